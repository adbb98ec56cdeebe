package solve

import (
	"errors"
	"io"

	"github.com/life/life/internal/base/fault"
	"github.com/life/life/internal/base/text"
	"github.com/life/life/internal/codec/format"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/pattern"
	"github.com/life/life/sparse"
)

// Space is where a pattern is sought. [Box], [Width] and [Around] make one.
type Space struct {
	width, height int
	anyLength     bool
	sketch        *Sketch
	margin        int
}

// Box is a rectangle that holds every phase. It stands still, so a ship needs room to move in it for all but the last step of a period.
func Box(width, height int) Space { return Space{width: width, height: height} }

// Width is the whole width of an orthogonal ship, which may have any length. A list leaves out ships that merely follow each other.
func Width(cells int) Space { return Space{width: cells, anyLength: true} }

// Around is a sketch's box, with a margin of cells to choose on every side. It holds every phase.
func Around(sketch Sketch, margin int) Space { return Space{sketch: &sketch, margin: margin} }

// Sketch fixes some of generation 0. Each cell of Box is as Board has it, unless it is among those that are Free to choose.
type Sketch struct {
	Board *sparse.Board
	Box   sparse.Rect
	Free  []sparse.Cell
	// Warnings are what a reader had to say of the file.
	Warnings []string
}

// ReadSketch reads plaintext or RLE in which "?" is a cell to choose. The box holds all that is drawn, alive or dead,
// and all that RLE's header states. A fault in the text is a [pattern.SyntaxError].
func ReadSketch(r io.Reader, options ...pattern.Option) (_ Sketch, err error) {
	if r == nil {
		return Sketch{}, fault.ErrNilStream
	}
	defer fault.Reading(&r, &err)()
	read, err := format.ReadSketch(r, format.Configure(options))
	if at, ok := errors.AsType[*text.LineError](err); ok {
		return Sketch{}, &pattern.SyntaxError{Line: at.Line, Err: fault.Sort(at.Err)}
	}
	if err != nil {
		return Sketch{}, fault.Sort(err)
	}
	box := sparse.Rect{Min: sparse.Cell(read.Box.Min), Max: sparse.Cell(read.Box.Max)}
	sketch := Sketch{Board: world.Put(new(sparse.Board), read.World), Box: box, Warnings: read.Warnings}
	for _, p := range read.Free {
		sketch.Free = append(sketch.Free, sparse.Cell(p))
	}
	return sketch, nil
}
