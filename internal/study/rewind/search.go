// Package rewind finds what came before a pattern, with a SAT solver.
//
// Each cell within a margin of the pattern is a variable in each earlier generation, and the rule is
// a constraint between them. A failure there proves nothing, since a parent may be larger. So the solver is
// then asked only for the cells of a window, with everything around it free. If that fails too, there is no parent of any size.
package rewind

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"runtime"
	"slices"
	"sync"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/rules/automaton"
	"github.com/life/life/internal/study/sat"
)

// Search is one question: what leads to some cells in so many generations?
type Search struct {
	Generations int64
	Definition  *automaton.Definition
	Parity      int // of the target's generation
	// Fold returns the cell that is at a place, if any is.
	Fold     func(geom.Point) (geom.Point, bool)
	Margin   int
	Smallest bool
	Budget   memory.Budget
	Progress func(done float64)

	alive map[geom.Point]bool
	rules [2]*sat.Rule // for the last step, and for the one before
}

// Answer is a parent, a proof that there is none, or neither.
type Answer struct {
	Parent        []geom.Point
	Found, Orphan bool
	Smallest      bool // no parent within the margin has fewer cells
}

// Run searches within the margin of some parts, which are cells that are Apart. Every live cell is in one.
// If it is stopped once it has a parent, it returns that.
func (s *Search) Run(live []geom.Point, parts [][]geom.Point) (Answer, error) {
	s.rules = [2]*sat.Rule{ruleOf(s.Definition, s.Parity^1), ruleOf(s.Definition, s.Parity)}
	s.alive = make(map[geom.Point]bool, len(live))
	for _, p := range live {
		s.alive[p] = true
	}
	parents, stages := make([][]geom.Point, len(parts)), float64(len(parts))
	if s.Smallest {
		stages *= 2
	}
	answer, known := Answer{Found: true, Smallest: s.Smallest}, shapes{}
	for i, part := range parts {
		var err error
		parents[i], err = known.reuse(part, func() ([]geom.Point, error) { return s.solve(part) })
		switch {
		case errors.Is(err, errOrphan):
			return Answer{Orphan: true}, nil
		case errors.Is(err, errNone):
			answer = Answer{} // another part may yet be an orphan
		case err != nil:
			return Answer{}, err
		}
		s.Progress(float64(i+1) / stages)
	}
	clear(known)
	for i := 0; i < len(parts) && answer.Smallest; i++ {
		var err error
		parents[i], err = known.reuse(parts[i], func() ([]geom.Point, error) { return s.shrink(parts[i], parents[i]) })
		answer.Smallest = err == nil
		s.Progress(float64(len(parts)+i+1) / stages)
	}
	if answer.Found {
		answer.Parent = slices.Concat(parents...)
	}
	return answer, nil
}

var errOrphan, errNone = errors.New("an orphan"), errors.New("no parent within the margin")

// regions yields the cells within wider and wider margins of a part, until the margin or the grid ends.
// A narrow margin is quick, but one too narrow is slow to fail.
func (s *Search) regions(part []geom.Point) iter.Seq[[]geom.Point] {
	return func(yield func([]geom.Point) bool) {
		for margin, size := 3, -1; ; margin *= 2 {
			region := s.grown(part, min(margin, s.Margin))
			if len(region) == size || !yield(region) || margin >= s.Margin {
				return
			}
			size = len(region)
		}
	}
}

func (s *Search) solve(part []geom.Point) ([]geom.Point, error) {
	for region := range s.regions(part) {
		if parent, err := s.within(region); !errors.Is(err, errNone) {
			return parent, err
		}
	}
	return nil, errNone
}

// within looks for a parent and for a proof that there is none. Only one can succeed, so with a second core they race.
func (s *Search) within(region []geom.Point) ([]geom.Point, error) {
	ctx, cancel := context.WithCancelCause(s.Budget.Context)
	defer cancel(nil)
	racer := *s
	// One generation of a whole grid is its own window, so the search is the proof.
	isWindow := s.Generations == 1 && len(s.grown(region, 1)) == len(region)
	prove := sync.OnceFunc(func() {
		if _, found, err := racer.try(region, 1, true); !found && err == nil {
			cancel(errOrphan)
		}
	})
	// A small problem is solved before a second one is set up.
	const smallRegion = 100
	if !isWindow && runtime.GOMAXPROCS(0) > 1 && len(region) > smallRegion && s.Budget.Fits(2*formulaBytes(2*len(region), s.Generations)) {
		racer.Budget = s.Budget.Share(2) // which also leaves each its room for the clauses that it learns
		racer.Budget.Context = ctx
		go prove()
		defer prove() // which waits for it
	}
	f, found, err := racer.try(region, s.Generations, false)
	if found {
		cancel(nil)
		return f.solution(region), nil
	}
	if err == nil && isWindow {
		return nil, errOrphan
	} else if err == nil {
		prove()
	}
	return nil, cmp.Or(context.Cause(ctx), err, errNone)
}

func (s *Search) try(region []geom.Point, generations int64, window bool) (f *formula, found bool, err error) {
	if f, err = s.formulate(region, generations, window); err == nil {
		found, err = f.Solve()
	}
	return f, found, err
}

// shrink returns the smallest parent that it has found, even with an error.
func (s *Search) shrink(part, best []geom.Point) ([]geom.Point, error) {
	for region := range s.regions(part) {
		f, err := s.formulate(region, s.Generations, false)
		var count []sat.Lit
		if err == nil {
			count, err = f.count(region, len(best))
		}
		for smaller := true; smaller && err == nil && len(best) > 0; {
			if len(best) <= len(count) {
				f.Clause(count[len(best)-1].Not())
			}
			if smaller, err = f.Solve(); smaller {
				best = f.solution(region)
			}
		}
		if err != nil {
			return best, err
		}
	}
	return best, nil
}

// grown returns the cells within a distance of some, in reading order.
func (s *Search) grown(cells []geom.Point, distance int) []geom.Point {
	all, has := slices.Clone(cells), make(map[geom.Point]bool, len(cells))
	for _, p := range cells {
		has[p] = true
	}
	// Past what the memory allows, the formula is refused in any case.
	for from := 0; distance > 0 && from < len(all) && s.Budget.Fits(formulaBytes(len(all), 1)); distance-- {
		ring := all[from:]
		from = len(all)
		for _, p := range ring {
			for _, step := range geom.Around() {
				if next, ok := s.Fold(p.Add(step)); ok && !has[next] {
					has[next], all = true, append(all, next)
				}
			}
		}
	}
	slices.SortFunc(all, geom.ReadingOrder)
	return all
}
