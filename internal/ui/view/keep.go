package view

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/codec/format"
	"github.com/life/life/rule"
)

// kept is a session as a browser stores it. It is stored data: add to it, but change nothing.
type kept struct {
	Version int   `json:"version"`
	About   About `json:"about"`
	// Boards has the start, each later edit, and last the present, each as a sparse.Board encodes itself.
	Boards []json.RawMessage `json:"boards"`
	Rules  []rule.Rule       `json:"rules,omitempty"`
	X      *big.Int          `json:"x"`
	Y      *big.Int          `json:"y"`
	Zoom   float64           `json:"zoom"`
	Speed  int               `json:"speed"`
	ID     string            `json:"id,omitempty"`
	Drawn  bool              `json:"drawn,omitempty"`
	Entry  string            `json:"entry,omitempty"`
	// Lifted is cells that are not yet placed, and the board beneath them.
	Lifted    []json.RawMessage `json:"lifted,omitempty"`
	Selection *geom.BigRect     `json:"selection,omitempty"`
}

const keptVersion = 1

// Keep returns all that Restore needs: the session without what there is to undo. It does not wait for a job.
func (s *Session) Keep() ([]byte, error) {
	var w work
	s.locked(func() { w = s.work(s.version) })
	return w.encode()
}

// work is a version, and how it was looked at.
type work struct {
	version
	kept  kept
	light bool
}

func (s *Session) work(v version) work {
	return work{v, kept{
		Version: keptVersion, About: *v.about, Rules: s.ruleFiles, X: s.camera.x, Y: s.camera.y, Zoom: s.camera.zoom, Speed: s.speed - s.doubled,
		ID: v.id, Drawn: v.drawn, Entry: v.entry,
	}, s.camera.screen.Light}
}

func (w work) encode() ([]byte, error) {
	v, k := w.version, w.kept
	if v.lifted != nil {
		cells, cellsErr := format.Marshal(v.lifted.cells.Snapshot())
		under, underErr := format.Marshal(v.lifted.under.Snapshot())
		if err := cmp.Or(cellsErr, underErr); err != nil {
			return nil, err
		}
		k.Lifted, k.Selection = []json.RawMessage{cells, under}, v.selection
	}
	for _, board := range append(slices.DeleteFunc(slices.Clone(v.past), func(earlier *snapshot) bool { return earlier.checkpoint }), v.now) {
		data, err := board.encoded()
		if err != nil {
			return nil, err
		}
		k.Boards = append(k.Boards, data)
	}
	return json.Marshal(k)
}

// Restore is the reverse of Keep. Unless it resumes that very session, later edits are kept apart from the earlier ones.
func (s *Session) Restore(data []byte, resume bool) error { return s.restore(data, resume, "") }

// OpenKept shows what Keep gave. A name, if there is one, replaces the pattern's own.
func (s *Session) OpenKept(data []byte, name string) error { return s.restore(data, false, name) }

func (s *Session) restore(data []byte, resume bool, name string) error {
	var k kept
	err := json.Unmarshal(data, &k)
	switch {
	case k.Version > keptVersion:
		return fmt.Errorf("the stored work is of version %d, and this release reads up to %d", k.Version, keptVersion)
	case err != nil:
		return fmt.Errorf("the stored work is damaged: %w", err)
	case len(k.Boards) < 2 || k.X == nil || k.Y == nil:
		return errors.New("the stored work is damaged: it lacks its boards or its camera")
	}
	k.About.Name = cmp.Or(name, k.About.Name)
	err = s.edit("opening", other, false, func(version, memory.Budget) (version, error) {
		v := version{about: &k.About, filing: filing{drawn: k.Drawn, entry: cmp.Or(k.ID, k.Entry)}}
		if resume {
			v.id = k.ID
		}
		for i, board := range k.Boards {
			if i > 0 && bytes.Equal(board, k.Boards[i-1]) {
				continue
			}
			cells, err := format.Unmarshal(board)
			if cells == nil {
				return v, fmt.Errorf("the stored work is damaged: %w", cmp.Or(err, errors.New("a board is null")))
			}
			v = v.edited(snapshotOf(cells))
			v.now.checkpoint = i == len(k.Boards)-1 && len(v.past) > 1
		}
		if r := k.Selection; len(k.Lifted) == 2 && r != nil && !slices.Contains([]*big.Int{r.X, r.Y, r.Width, r.Height}, nil) {
			cells, _ := format.Unmarshal(k.Lifted[0])
			under, _ := format.Unmarshal(k.Lifted[1])
			if here := v.now.cells.Rule(); cells != nil && under != nil && cells.Rule() == here && under.Rule() == here {
				v.lifted, v.selection = &lifted{cells, under}, r
			}
		}
		return v, nil
	})
	if err != nil {
		return err
	}
	s.SetSpeed(k.Speed)
	s.redrawn(func() {
		if s.edits == 1 {
			s.undo = nil
		}
		s.ruleFiles = append(slices.DeleteFunc(slices.Clone(s.ruleFiles), func(r rule.Rule) bool { return slices.Contains(k.Rules, r) }), k.Rules...)
		s.camera.x, s.camera.y, s.camera.toFit = k.X, k.Y, nil
		s.camera.setZoom(k.Zoom)
	})
	return nil
}
