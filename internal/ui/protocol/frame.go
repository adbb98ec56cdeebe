package protocol

import (
	"errors"
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/life/life/internal/rules/automaton"
	"github.com/life/life/internal/study/raster"
	"github.com/life/life/internal/ui/view"
)

// frameRequest is what the page sends for each frame.
type frameRequest struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	// Look is how the user has moved the picture since the last frame: a magnification, and then pixels across and down.
	Look *[3]float64 `json:"look"`
	// Seen is the revision that the page shows, of which it needs no other picture.
	Seen  int  `json:"seen"`
	Graph bool `json:"graph"`
}

type status struct {
	Revision   int        `json:"revision"`
	Edits      int        `json:"edits"`
	Opened     int        `json:"opened"`
	Name       string     `json:"name"`
	Rule       string     `json:"rule"`
	States     int        `json:"states"`
	StateNames []string   `json:"stateNames"`
	Generation string     `json:"generation"`
	Population string     `json:"population"`
	Cursor     [2]string  `json:"cursor"`
	Selection  []string   `json:"selection"` // x, y, width and height, or null
	Zoom       [3]float64 `json:"zoom"`      // the least, the present and the most
	Graph      *graph     `json:"graph,omitempty"`

	Playing   bool `json:"playing"`
	Doubling  bool `json:"doubling"`
	Following bool `json:"following"`
	Speed     int  `json:"speed"`
	CanUndo   bool `json:"canUndo"`
	CanRedo   bool `json:"canRedo"`
	CanGoBack bool `json:"canGoBack"`

	Work         string  `json:"work"`
	Job          int     `json:"job"`
	Progress     float64 `json:"progress"`
	Notice       string  `json:"notice"`
	NoticeNumber int     `json:"noticeNumber"`

	Remark view.Remark `json:"remark"`
}

// picture is a view.Picture. Its rectangles are left, top, width and height.
type picture struct {
	Origin    [2]string  `json:"origin"`
	Shift     int        `json:"shift"`
	Middle    [2]float64 `json:"middle"`
	DotSize   float64    `json:"dotSize"`
	Slanted   bool       `json:"slanted"`
	Frame     [4]int     `json:"frame"`
	Occupied  [4]int     `json:"occupied"`
	Grid      [4]int     `json:"grid"`
	Selection [4]int     `json:"selection"`
	Cursor    [4]int     `json:"cursor"`
	Palette   []string   `json:"palette"`
	Line      string     `json:"line"`
	Outside   string     `json:"outside"`
}

func (q *request) frame(s *view.Session, out *reply) error {
	const longestSide = 8192
	if min(q.Width, q.Height) < 1 || q.Look != nil && (q.Look[0] <= 0 || max(math.Abs(q.Look[1]), math.Abs(q.Look[2])) > math.MaxFloat32) {
		return errors.New("a frame needs a size, and a magnification above 0")
	}
	s.SetScreen(view.Screen{Width: min(q.Width, longestSide), Height: min(q.Height, longestSide), Light: q.Light})
	s.WantGraph(q.Graph)
	if q.Look != nil {
		s.Look(q.Look[0], q.Look[1], q.Look[2])
	}
	now := s.Status()
	var err error
	if now.Revision != q.Seen {
		var p *view.Picture
		if p, now, err = s.Picture(); err == nil {
			out.Picture, out.body = pictureOf(p), p.Dots
		}
	}
	out.Status = statusOf(now, q.Graph)
	if now.Playing {
		go s.Tick() // the next generation is made while this one is drawn
	}
	return err
}

func statusOf(s view.Status, withGraph bool) *status {
	out := &status{
		Revision: s.Revision, Edits: s.Edits, Opened: s.Opened, Name: fmt.Sprintf("%.200s", s.About.Name), Rule: s.Rule.String(), States: s.Rule.States(),
		Generation: s.Generation.String(), Population: s.Population.String(),
		Cursor: [2]string{s.Cursor.X.String(), s.Cursor.Y.String()}, Zoom: [3]float64{view.MinZoom, s.Zoom, view.MaxZoom},
		Playing: s.Playing, Doubling: s.Doubling, Following: s.Following, Speed: s.Speed,
		CanUndo: s.CanUndo, CanRedo: s.CanRedo, CanGoBack: s.CanGoBack,
		StateNames: strings.Split(automaton.Of(s.Rule).Names, "\n"),
		Work:       s.Work, Job: s.Job, Progress: s.Progress, Notice: s.Notice.Text, NoticeNumber: s.Notice.Number, Remark: s.Remark,
	}
	if r := s.Selection; r != nil {
		out.Selection = []string{r.X.String(), r.Y.String(), r.Width.String(), r.Height.String()}
	}
	if withGraph {
		out.Graph = graphOf(s.Graph)
	}
	return out
}

func pictureOf(p *view.Picture) *picture {
	box := func(r image.Rectangle) [4]int { return [4]int{r.Min.X, r.Min.Y, r.Dx(), r.Dy()} }
	out := &picture{
		Origin: [2]string{p.X.String(), p.Y.String()}, Shift: p.Shift, Middle: [2]float64{p.MiddleX, p.MiddleY}, DotSize: p.DotSize, Slanted: p.Slanted,
		Frame: [4]int{0, 0, p.Width, p.Height}, Occupied: box(p.Occupied), Grid: box(p.Grid), Selection: box(p.Selection), Cursor: box(p.Cursor),
		Line: raster.Hex(p.Theme.Line), Outside: raster.Hex(p.Theme.Outside),
	}
	for _, c := range p.Palette {
		out.Palette = append(out.Palette, raster.Hex(c))
	}
	return out
}
