package soup

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/life/life/internal/base/fault"
	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/rules/traits"
	"github.com/life/life/internal/study/census"
)

// worker searches soups on one thread, and keeps its memory from one to the next.
type worker struct {
	seed     string
	symmetry Symmetry
	source   source
	team     *team
	budget   memory.Budget // the whole team's
	sifter   *census.Sifter
	cells    *world.World

	codes   []string
	found   *Results
	settled []candidate
}

// team is the workers that share a memory limit.
type team struct {
	size   int
	memory sync.RWMutex // is held for writing by one that needs all of it
}

// candidate is a soup with an upper bound on its lifespan.
type candidate struct {
	Lifespan
	remains *census.Ash // kept only if it is likely to be needed
}

func newWorker(ctx context.Context, seed string, s *settings) *worker {
	sifter := census.NewSifter(traits.Unmarked(s.rule), s.limit.Budget(ctx))
	return &worker{seed: seed, symmetry: s.symmetry, source: s.source, team: &team{size: 1}, budget: sifter.Budget, sifter: sifter, cells: sifter.Blank()}
}

func (w *worker) sow(number int64) error {
	w.cells.Reset()
	// In the middle of a tile, a soup wakes the fewest.
	return w.source(Soup{ID{w.seed, number}, w.symmetry}, w.cells, world.Home().Sub(geom.Point{X: side / 2, Y: side / 2}))
}

func (w *worker) settle(number int64) (remains *census.Ash, generation int64, err error) {
	if err := w.sow(number); err != nil {
		return nil, 0, err
	}
	return w.sifter.Settle(w.cells, census.Limits{Generations: 1 << 16, Population: 20_000})
}

// search adds a soup to what the worker has found.
func (w *worker) search(number int64) error {
	w.team.memory.RLock()
	remains, err := w.examine(number, w.budget.Share(w.team.size))
	w.team.memory.RUnlock()
	if errors.Is(err, memory.ErrLimit) && w.team.size > 1 {
		w.team.memory.Lock()
		remains, err = w.examine(number, w.budget)
		w.team.memory.Unlock()
	}
	if err != nil {
		if w.seed == "" {
			return fault.Errorf("soup %d: %w", number, err)
		}
		return fault.Errorf("soup %d of seed %q: %w", number, w.seed, err)
	}
	found := w.found
	found.Soups++
	for _, code := range w.codes {
		found.Objects[code]++
		if samples := found.Samples[code]; len(samples) < samplesKept && !slices.Contains(samples, number) {
			found.Samples[code] = append(samples, number)
		}
	}
	if remains == nil {
		found.Unsettled++
		found.UnsettledSoups = append(found.UnsettledSoups, number)
		return nil
	}
	w.settled = append(w.settled, candidate{Lifespan: Lifespan{number, remains.Generation}})
	if remains.Generation > census.LongLived {
		w.settled[len(w.settled)-1].remains = remains
	}
	return nil
}

// examine lists a soup's objects in codes, and returns its ash if it settles.
func (w *worker) examine(number int64, budget memory.Budget) (*census.Ash, error) {
	w.sifter.Budget, w.codes = budget, w.codes[:0]
	count := func(code string) { w.codes = append(w.codes, code) }
	remains, generation, err := w.settle(number)
	if remains != nil {
		return remains, w.sifter.Census(remains, count)
	}
	if err == nil {
		err = w.sow(number)
	}
	if err == nil {
		err = w.sifter.CensusUnsettled(w.cells, generation, count)
	}
	w.sifter.Release()
	w.cells = w.sifter.Blank()
	return nil, err
}

func (w *worker) lifespan(c candidate) (exact Lifespan, err error) {
	w.sifter.Budget = w.budget
	if c.remains == nil {
		if c.remains, _, err = w.settle(c.Soup); err != nil {
			return exact, err
		}
	}
	if err := w.sow(c.Soup); err != nil {
		return exact, err
	}
	c.Generations, _, err = w.sifter.Lifespan(w.cells, c.remains)
	return c.Lifespan, err
}
