package quad

import (
	"math"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/kernel"
	"github.com/life/life/internal/engine/sweep"
	"github.com/life/life/internal/engine/tiles"
	"github.com/life/life/internal/rules/automaton"
	"github.com/life/life/rule"
)

func soup(tb testing.TB, seed uint64, side int64) (Root, *tiles.Store) {
	k, rng := kernel.New(automaton.Life, nil), rand.New(rand.NewPCG(seed, 1))
	cells := tiles.New(1)
	for y := range side {
		for x := int64(0); x < side; x += 32 {
			cells.Put(geom.Point{X: x - side/3, Y: y - side/2}, uint64(rng.Uint32()), 1)
		}
	}
	r, err := Empty(k).With(cells, memory.Unlimited())
	require.NoError(tb, err)
	return r, cells
}

func unlimited(threads int) Limits {
	return Limits{Budget: memory.Unlimited(), Work: math.MaxInt64, Threads: threads}
}

// requireCanonical checks that no square of a pattern is stored twice, and that only square 0 is empty.
func requireCanonical(t *testing.T, r Root) {
	all, nodes, leaves := r.squares(), map[quarters]id{{}: 0}, map[kernel.Leaf]id{{}: 0}
	var walk func(n id, level int)
	walk = func(n id, level int) {
		if n == 0 {
			return
		}
		require.Equal(t, level == leafLevel, isLeaf(n))
		var known id
		var seen bool
		if isLeaf(n) {
			known, seen = leaves[all.leaf(n)[0]]
			leaves[all.leaf(n)[0]] = n
		} else {
			known, seen = nodes[all.node(n).kids]
			nodes[all.node(n).kids] = n
		}
		require.True(t, !seen || known == n, "squares %d and %d are equal", known, n)
		for i := 0; i < 4 && !seen && !isLeaf(n); i++ {
			walk(all.node(n).kids[i], level-1)
		}
	}
	walk(r.id, r.level)
}

func requireCells(t *testing.T, want *tiles.Store, got Root) {
	r, err := Empty(kernel.New(automaton.Life, nil)).With(want, memory.Unlimited())
	require.NoError(t, err)
	require.True(t, r.Equal(got))
	require.Equal(t, want.Population(), got.Population().Int64())
	requireCanonical(t, got)
}

func TestThreadsAndCollectionsChangeNothing(t *testing.T) {
	for _, threads := range []int{1, 2, 3, 16} {
		for _, limit := range []memory.Limit{1 << 30, 1 << 20} {
			r, cells := soup(t, 1, 256)
			board := sweep.New(cells, rule.Rule{}, nil)
			limits := unlimited(threads)
			limits.Budget = limit.Budget(t.Context())
			for _, exponent := range []int{0, 3, 9, 5} {
				_, err := r.Step(Length{Exponent: exponent}, limits)
				require.NoError(t, err)
				_, err = board.Run(sweep.Request{Generations: 1 << exponent, Budget: memory.Unlimited()})
				require.NoError(t, err)
				requireCells(t, cells, r)
			}
		}
	}
}

func TestRootsAreValues(t *testing.T) {
	start, cells := soup(t, 2, 128)
	later := make([]Root, 4)
	var all sync.WaitGroup
	for i := range later {
		all.Go(func() {
			later[i] = start
			if _, err := later[i].Step(Length{Exponent: 8}, unlimited(2)); err != nil {
				t.Error(err)
			}
			start.Population()
		})
	}
	all.Wait()
	requireCells(t, cells, start)
	_, err := sweep.New(cells, rule.Rule{}, nil).Run(sweep.Request{Generations: 256, Budget: memory.Unlimited()})
	require.NoError(t, err)
	for _, r := range later {
		requireCells(t, cells, r)
	}
}

func TestAStepOverBudgetLeavesThePattern(t *testing.T) {
	r, cells := soup(t, 3, 256)
	_, err := r.Step(Length{Exponent: 12}, Limits{Budget: memory.Unlimited(), Work: 100_000})
	require.ErrorIs(t, err, ErrBudget)
	requireCells(t, cells, r)
}

// The steps start from one root in one store, so a result that was remembered under the wrong length would show.
func TestAShortStepHasAnyLength(t *testing.T) {
	start, cells := soup(t, 3, 96)
	board := sweep.New(cells, rule.Rule{}, nil)
	for generations := int64(1); generations <= kernel.MaxLeap; generations++ {
		later := start
		_, err := later.Step(later.Longest(generations), unlimited(1), &start)
		require.NoError(t, err)
		_, err = board.Run(sweep.Request{Generations: 1, Budget: memory.Unlimited()})
		require.NoError(t, err)
		requireCells(t, cells, later)
	}
	require.Equal(t, Length{Exponent: 4}, start.Longest(31))
}
