package sweep

import (
	"math/bits"
	"slices"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/tiles"
	"github.com/life/life/internal/rules/automaton"
	"github.com/life/life/internal/rules/traits"
	"github.com/life/life/rule"
)

// gridStepper makes the infinite plane behave as a finite grid. Before each generation it copies the cells on
// a joined edge to where they appear outside, and afterwards it clears all that lies outside.
// That costs as much as there are cells on the edge, whatever its length.
type gridStepper struct {
	traits.Traits
	area geom.Rect
	// The rim is the tiles that reach the edge or lie beyond it, if they have ever had a cell.
	rim   []uint32
	onRim []bool       // by tile
	store *tiles.Store // that those are of

	images []geom.Point
	states []uint8 // of the images
}

func newGridStepper(r rule.Rule) *gridStepper {
	return &gridStepper{Traits: traits.Of(r), area: traits.Of(r).Area()}
}

// bytesToFill returns the memory that a rule with B0 takes by covering its grid, or 0 for any other.
func bytesToFill(r rule.Rule) float64 {
	t := traits.Of(r)
	if !t.Fills() {
		return 0
	}
	size := t.Area().Size()
	return float64((size.X/width+2)*(size.Y/height+2)) * tiles.BytesPerTile(automaton.Of(r).Planes())
}

func (g *gridStepper) advance(r *run, n int64) error {
	if err := r.check(bytesToFill(r.rule)); err != nil || r.skipSettled(n) {
		return err
	}
	if g.Fills() {
		// A missing tile does not stay empty.
		for at := range tiles.Places(g.area) {
			r.cells.Touch(r.cells.Obtain(at), self)
		}
	}
	if g.store != r.Cells {
		g.store = r.Cells
		g.updateRim(r, slices.Collect(r.cells.All))
	}
	if g.Joined() {
		g.updateRim(r, r.cells.Edited())
		g.joinEdges(r)
	}
	_ = r.pass(1, memory.Unlimited()) // it must not fail, with the edges joined
	g.updateRim(r, r.visited)
	for _, id := range g.rim {
		r.cells.CropTile(id, g.area)
	}
	return nil
}

// updateRim drops the tiles that are gone, and adds those of some others that belong.
func (g *gridStepper) updateRim(r *run, others []uint32) {
	first, last := tiles.Span(g.area.Grow(-1))
	interior := g.area.Grow(-1)
	belongs := func(id uint32) bool {
		if !r.cells.Has(id) {
			return false
		}
		at := r.cells.Place(id)
		return (at.X <= first.X || at.X >= last.X || at.Y <= first.Y || at.Y >= last.Y) && !at.Area().In(interior)
	}
	for len(g.onRim) < r.cells.Numbers() {
		g.onRim = append(g.onRim, false)
	}
	g.rim = slices.DeleteFunc(g.rim, func(id uint32) bool {
		g.onRim[id] = belongs(id)
		return !g.onRim[id]
	})
	for _, id := range others {
		if !g.onRim[id] && belongs(id) {
			g.onRim[id], g.rim = true, append(g.rim, id)
		}
	}
}

// joinEdges copies the cells on the edge to where they appear outside it.
func (g *gridStepper) joinEdges(r *run) {
	g.images, g.states = g.images[:0], g.states[:0]
	interior := g.area.Grow(-1)
	for _, id := range g.rim {
		planes, corner := r.cells.Now(id), r.cells.Place(id).Area().Min
		inside := r.cells.Place(id).ColumnsIn(interior)
		for row := range height {
			y, live := corner.Y+int64(row), tiles.Occupied(planes, row)
			if y >= interior.Min.Y && y < interior.Max.Y {
				live &^= inside
			}
			for ; live != 0; live &= live - 1 {
				g.images = g.AppendImages(g.images, geom.Point{X: corner.X + int64(bits.TrailingZeros64(live)), Y: y})
				state, _ := tiles.StateAt(planes, bits.TrailingZeros64(live), row)
				for len(g.states) < len(g.images) {
					g.states = append(g.states, state)
				}
			}
		}
	}
	for i, image := range g.images {
		r.cells.Put(image, 1, g.states[i])
	}
}
