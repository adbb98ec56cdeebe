package analyze

import (
	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/study/apgcode"
	"github.com/life/life/rule"
	"github.com/life/life/sparse"
)

// An apgcode draws an object on the infinite plane. One on a finite grid has a code only if it can be
// taken off the grid whole, even from across a seam, and then does on the plane just what it did there.

// namedOnGrid adds the code, the name and the parts to the report of a pattern that comes back on a finite grid.
func namedOnGrid(r Report, cells *world.World, budget memory.Budget) (Report, error) {
	plane, err := cells.Rule().On(rule.Grid{})
	if err != nil || !apgcode.CouldFit(r.MaxPopulation) {
		return r, nil
	}
	for _, whole := range []func(*world.World) []world.Cell{asItLies, unfolded} {
		object := world.New(plane, nil)
		object.Generation().Set(cells.Generation())
		for _, c := range whole(cells) {
			object.Put(c.Point, 1, c.State)
		}
		alone, err := Classify(budget.Context, world.Put(new(sparse.Board), object), WithGenerations(r.Period), sparse.WithMemoryLimit(int64(budget.Left())))
		if err != nil {
			return r, err
		}
		if alone.Kind == r.Kind && alone.Period == r.Period && alone.Heat == r.Heat && alone.MinPopulation == r.MinPopulation && alone.MaxPopulation == r.MaxPopulation {
			r.Apgcode, r.Name, r.Parts = alone.Apgcode, alone.Name, alone.Parts
			break
		}
	}
	return r, nil
}

func asItLies(w *world.World) (cells []world.Cell) {
	if w.Traits().Joined() && !w.Bounds().Grow(max(w.Bounds().Size().X, w.Bounds().Size().Y)/2).In(w.Traits().Area()) {
		return nil // its parts may be nearer to each other across a seam
	}
	for p, state := range w.Cells {
		cells = append(cells, world.Cell{Point: p, State: state})
	}
	return cells
}

// unfolded puts each cell on the plane as near as it can be to those that are there already. It searches
// outward from the first, across any seams, and whenever it finds a cell, searches around that one first.
func unfolded(w *world.World) (cells []world.Cell) {
	const mostSearched = 1 << 20
	var rings [][]geom.Point // by distance from a cell
	for first := range w.Cells {
		rings = [][]geom.Point{{first}}
		break
	}
	distances, taken := map[geom.Point]int{}, map[geom.Point]bool{}
	for distance := 0; distance < len(rings) && len(distances) < mostSearched && int64(len(cells)) < w.Population(); {
		if len(rings[distance]) == 0 {
			distance++
			continue
		}
		p := rings[distance][0]
		rings[distance] = rings[distance][1:]
		if at, _ := w.Traits().Fold(p); w.State(at) != 0 && !taken[at] {
			taken[at], cells, distance = true, append(cells, world.Cell{Point: p, State: w.State(at)}), 0
		}
		if distance+1 == len(rings) {
			rings = append(rings, nil)
		}
		for _, step := range geom.Around() {
			if before, ok := distances[p.Add(step)]; !ok || before > distance+1 {
				distances[p.Add(step)], rings[distance+1] = distance+1, append(rings[distance+1], p.Add(step))
			}
		}
	}
	return cells
}
