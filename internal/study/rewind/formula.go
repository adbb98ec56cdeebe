package rewind

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/rules/automaton"
	"github.com/life/life/internal/study/sat"
)

// formula is a problem for the solver, with a variable for each cell that is not known.
type formula struct {
	*sat.Solver
	earliest []sat.Lit // the cells of the first generation, in the order of the region
}

func ruleOf(d *automaton.Definition, parity int) *sat.Rule {
	type key struct{ table string }
	return automaton.Derive(d, key{d.Table(parity)}, func() *sat.Rule { return sat.NewRule(d.Table(parity)) })
}

// formulaBytes estimates the memory for a formula of so many cells in each generation.
func formulaBytes(cells int, generations int64) float64 {
	all := float64(cells) * float64(generations)
	return sat.Bytes(all, all, 0)
}

// formulate asks for so many generations within a region that lead to the target. If the region is
// a window, only its cells must be right, and all around it are free. Otherwise all around it are dead.
func (s *Search) formulate(region []geom.Point, generations int64, window bool) (*formula, error) {
	free, checked := region, s.grown(region, 1)
	if err := s.Budget.Check(fmt.Sprintf("the search for %d cells over %d generations", len(free), generations), formulaBytes(len(checked), generations)); err != nil {
		return nil, err
	}
	if window {
		free, checked = checked, free
	}
	f := &formula{Solver: sat.New(s.Budget)}
	// A cell that is missing from a generation's map is sat.False.
	later := map[geom.Point]sat.Lit{}
	for _, p := range checked {
		if s.alive[p] {
			later[p] = sat.True
		}
	}
	for ago := range generations {
		earlier := make(map[geom.Point]sat.Lit, len(free))
		f.earliest = f.earliest[:0]
		for _, p := range free {
			earlier[p] = f.Variable()
			f.earliest = append(f.earliest, earlier[p])
		}
		for i, p := range checked {
			if i%256 == 0 && s.Budget.Context.Err() != nil {
				return nil, s.Budget.Context.Err()
			}
			block := sat.Block{8: earlier[p], 9: later[p]}
			for bit, step := range geom.Around() {
				if neighbor, ok := s.Fold(p.Add(step)); ok {
					block[bit] = earlier[neighbor]
				}
			}
			f.Cell(s.rules[ago&1], block)
		}
		later = earlier
	}
	return f, nil
}

// solution returns the live cells of the first generation.
func (f *formula) solution(region []geom.Point) (cells []geom.Point) {
	for i, m := range f.earliest {
		if f.Value(m) {
			cells = append(cells, region[i])
		}
	}
	return cells
}

// count returns literals of which literal k is true if the first generation has more than k cells, for k below a limit.
// It halves the region across and down in turn, since the solver can learn more about the count of a patch than of a row.
func (f *formula) count(region []geom.Point, limit int) ([]sat.Lit, error) {
	literals := make(map[geom.Point]sat.Lit, len(region))
	for i, p := range region {
		literals[p] = f.earliest[i]
	}
	byColumns := func(p, q geom.Point) int { return cmp.Or(cmp.Compare(p.X, q.X), cmp.Compare(p.Y, q.Y)) }
	var ordered []sat.Lit
	var halve func(patch []geom.Point, order, next func(p, q geom.Point) int)
	halve = func(patch []geom.Point, order, next func(p, q geom.Point) int) {
		if len(patch) == 1 {
			ordered = append(ordered, literals[patch[0]])
		} else if len(patch) > 1 {
			slices.SortFunc(patch, order)
			halve(patch[:len(patch)/2], next, order)
			halve(patch[len(patch)/2:], next, order)
		}
	}
	halve(slices.Clone(region), geom.ReadingOrder, byColumns)
	return f.Count(ordered, limit)
}
