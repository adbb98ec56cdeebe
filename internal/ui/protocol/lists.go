package protocol

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/life/life/analyze"
	"github.com/life/life/internal/ui/view"
	"github.com/life/life/internal/ui/words"
	"github.com/life/life/pattern/builtin"
)

// entry is a built-in pattern, or a kind of object in a census.
type entry struct {
	ID    string `json:"id"` // what opens it
	Name  string `json:"name"`
	Note  string `json:"note"`
	Image string `json:"image"` // SVG, or ""
}

func builtins(light bool) (entries []entry, err error) {
	for _, name := range builtin.Names() {
		p, err := builtin.Load(name)
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry{name, p.Name, p.Comments[0], view.Thumbnail(p.Board, light)})
	}
	return entries, nil
}

// census lists the commonest first.
func census(s *view.Session, light bool, out *reply) error {
	objects, engines, of, err := s.Census()
	if len(engines) > 0 {
		out.Facts = append(words.DescribeEngines(engines, of.Rule), words.Measured)
	}
	var total int64
	for _, count := range objects {
		total += count
	}
	if total > 0 {
		out.Facts = append(out.Facts, words.Fact{Label: "total", Value: words.Counted(total, "object") + " of " + words.Counted(len(objects), "kind")})
	}
	const mostDrawn = 200
	for i, code := range slices.SortedFunc(maps.Keys(objects), func(a, b string) int { return cmp.Or(cmp.Compare(objects[b], objects[a]), cmp.Compare(a, b)) }) {
		e := entry{ID: code, Name: analyze.Name(code, of.Rule), Note: words.Grouped(objects[code])}
		if b, err := analyze.ParseApgcodeUnder(code, of.Rule); err == nil && i < mostDrawn {
			e.Image = view.Thumbnail(b, light)
		}
		out.Patterns = append(out.Patterns, e)
	}
	out.Status = statusOf(of, false)
	return err
}

// recentWork answers the requests about the list of recent work. A session with a shelf keeps the list, and otherwise the page does.
func (q *request) recentWork(s *view.Session, out *reply) (err error) {
	var piece view.Piece
	switch shelf := s.Shelf(); {
	case q.Op == "unkept" && shelf == nil:
		piece, out.body, err = s.Unkept()
		out.Pieces = []view.Piece{piece}
	case q.Op == "describe" && shelf == nil:
		piece, err = view.Describe(context.Background(), q.body)
		out.Pieces = []view.Piece{piece}
	case q.Op == "recent" && shelf != nil:
		out.Pieces, err = s.Pieces()
	case q.Op == "open-recent" && shelf != nil:
		err = s.OpenPiece(q.Text)
	case q.Op == "open-recent":
		err = s.OpenKept(q.body, q.Name)
	case q.Op == "rename-recent" && shelf != nil:
		err = s.RenamePiece(q.Text, q.Name)
	case q.Op == "delete-recent":
		err = s.DeletePiece(q.Text)
	default:
		err = fmt.Errorf("unknown request %.40q", q.Op)
	}
	return err
}
