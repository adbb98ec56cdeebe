package rle

import (
	"io"
	"strconv"

	"github.com/life/life/internal/geom"
	"github.com/life/life/internal/patternio"
	"github.com/life/life/pattern"
	"github.com/life/life/rule"
)

const lineWidth = 70

// Write writes a pattern in RLE. The first line gives the position and the
// generation, unless they are all 0 on the infinite plane.
func Write(w io.Writer, p *pattern.Pattern, options ...pattern.Option) error {
	sink, err := patternio.NewSink(w, p, "RLE", options)
	if err != nil {
		return err
	}
	cells, err := sink.Cells()
	if err != nil {
		return err
	}
	bounds, r, generation := cells.Bounds(), sink.World.Rule(), sink.World.Generation()
	// On a finite grid, a pattern with no position would be centred.
	if bounds.Min != (geom.Point{}) || generation.Sign() != 0 || r.Grid() != (rule.Grid{}) {
		sink.Printf("#CXRLE Pos=%d,%d Gen=%v\n", bounds.Min.X, bounds.Min.Y, generation)
	}
	sink.Describe("#N ", "#O ", "#C ")
	sink.Printf("x = %d, y = %d, rule = %v\n", bounds.Size().X, bounds.Size().Y, r)

	e, at, tags := encoder{Sink: sink}, bounds.Min, stateTags(r)
	for run := range cells.Runs(bounds) {
		if run.Y > at.Y {
			e.token(run.Y-at.Y, "$")
			at = geom.Point{X: bounds.Min.X, Y: run.Y}
		}
		e.token(run.X-at.X, tags[0])
		e.token(run.Length, tags[run.State])
		if at.X = run.X + run.Length; e.failed {
			break
		}
	}
	e.token(1, "!")
	sink.Bytes(append(e.line, '\n'))
	return sink.Close()
}

func stateTags(r rule.Rule) []string {
	if r.States() == 2 {
		return []string{"b", "o"}
	}
	tags := []string{"."}
	for i := range r.States() - 1 {
		tag := string(rune('A' + i%lettersPerPrefix))
		if i >= lettersPerPrefix {
			tag = string(rune('o'+i/lettersPerPrefix)) + tag
		}
		tags = append(tags, tag)
	}
	return tags
}

type encoder struct {
	*patternio.Sink
	line, spare []byte
	failed      bool
}

func (e *encoder) token(count int64, tag string) {
	if count == 0 {
		return
	}
	start := len(e.line)
	if count > 1 {
		e.line = strconv.AppendInt(e.line, count, 10)
	}
	if e.line = append(e.line, tag...); len(e.line) > lineWidth {
		e.spare = append(e.spare[:0], e.line[start:]...)
		e.failed = !e.Bytes(append(e.line[:start], '\n'))
		e.line, e.spare = e.spare, e.line
	}
}
