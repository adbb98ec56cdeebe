// Package problem holds what the methods of finding a pattern share: the description of what is wanted,
// and the means of reporting to the caller.
//
// A method is one function, Search(Problem, Run) (exhausted bool, err error). It reports only patterns of exactly
// the period and the shift, and never the empty board. It may report a pattern in several places, orientations or
// phases, for the caller drops repeats. Exhausted means that no answer within the bound on cells was left unreported,
// up to those equivalences where the rule and the sketch allow them. A search that Found stops returns false and no
// error, and a search whose context ends returns the context's error.
package problem

import (
	"sync/atomic"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/rules/automaton"
)

// Problem describes a still life, an oscillator or a ship on the infinite plane.
type Problem struct {
	// Rule has two states, range 1 and no B0. It need not be isotropic.
	Rule *automaton.Definition
	// Generation Period is generation 0 moved by Shift, in which north is negative Y.
	Period int
	Shift  geom.Point
	// Generations 0 to Period-1 lie in the box of this size, whose top left cell is (0, 0). The box does not move, and
	// generation Period of a ship may leave it. Height is 0 for a ship that flies north and may have any length.
	Width, Height int
	// Symmetry lists the orientations about the middle of the box that keep each phase the same: a whole group,
	// less the identity. The rule and the shift have each of them.
	Symmetry []geom.Orientation
	// Sketch says whether each of some cells of the box is alive in generation 0. It is nil if there is no sketch.
	// With a sketch, answers that differ in any cell of generation 0 are different answers.
	Sketch map[geom.Point]bool
	// MaxCells, unless it is 0, bounds the population of generation 0 of a sketch, or else of the smallest phase.
	// The smallest phase of a ship need not be a phase from which a whole period fits the box.
	MaxCells int
}

// Image returns where an orientation about the middle of the box takes a cell.
func (p Problem) Image(o geom.Orientation, cell geom.Point) geom.Point {
	box := geom.Rect{Max: geom.Point{X: int64(p.Width), Y: int64(max(p.Height, 1))}}
	return o.Apply(cell).Sub(box.Turned(o).Min)
}

// Run is what a method may use, and how it reports. Only one thread at a time may call its functions.
// A method begins with [Run.Filled]. Until then, a nil Save says that no state is wanted.
type Run struct {
	Budget  memory.Budget
	Threads int // at least 1
	// Found takes the live cells of generation 0 of an answer, and says whether to go on. It does not keep the slice.
	Found func(cells []geom.Point) (goOn bool)
	// Bound begins as MaxCells, or as math.MaxInt64 if that is 0, and Found may lower it.
	// Answers with more cells, counted as for MaxCells, need not be reported, and the caller drops them.
	Bound *atomic.Int64
	// Progress takes an estimate of the part of the search that is done, from 0 to 1.
	Progress func(done float64)
	// Partial takes the cells of one phase of a partial result that is longer or fuller than any before it.
	Partial func(cells []geom.Point)

	// Resume is a state that Save was given for the same Problem, or nil. It may have been damaged since.
	Resume []byte
	// SaveDue is cheap, and says whether to call Save now.
	SaveDue func() bool
	// Save takes a state from which the search would report every answer that it has not yet reported, and perhaps
	// some that it has. A method calls Save when that is due, and when its context ends or its memory runs out.
	// An error ends the search.
	Save func(state []byte) error
}

// Filled returns r with defaults for what it lacks: one thread, the problem's bound, and functions that do nothing.
func (r Run) Filled(p Problem) Run {
	r.Threads = max(r.Threads, 1)
	if r.Budget.Context == nil {
		r.Budget = memory.Default()
	}
	if r.Bound == nil {
		r.Bound = new(atomic.Int64)
		if r.Bound.Store(int64(p.MaxCells)); p.MaxCells == 0 {
			r.Bound.Store(1<<63 - 1)
		}
	}
	if r.Progress == nil {
		r.Progress = func(float64) {}
	}
	if r.Partial == nil {
		r.Partial = func([]geom.Point) {}
	}
	if r.Save == nil {
		r.SaveDue, r.Save = func() bool { return false }, func([]byte) error { return nil }
	}
	return r
}
