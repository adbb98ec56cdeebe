package sweep_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/kernel"
	"github.com/life/life/internal/engine/sweep"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
	"github.com/life/life/sparse"
)

// The board has enough tiles awake for threads to share every part of a pass, and few enough for the invariants to be checked.
func TestAnyAdviceIsSafeOnAnyNumberOfThreads(t *testing.T) {
	testkit.Seeds(t, 2, func(t *testing.T, seed int) {
		defer sweep.ForgetPromises()
		const side, generations = 20, 45
		rng, r := testkit.Rand(seed), rule.MustParse([]string{"Life", "HighLife", "B3/S2-i34q"}[seed%3])
		want := sparse.New(r)
		for i := range int64(side * side) {
			testkit.Sow(rng, want, testkit.Box(i%side*kernel.Width+rng.Int64N(kernel.Width), i/side*kernel.Height+rng.Int64N(kernel.Height), 6, 6))
		}
		start := world.Of(want).Form().Tiles().Moved(geom.Point{})
		require.NoError(t, want.Advance(t.Context(), generations, sparse.WithEngine(sparse.CountMap)))
		var alone sweep.Result
		for _, threads := range []int{1, 5} {
			b, adviser := sweep.New(start.Moved(geom.Point{}), r, nil), newAdviser(testkit.Rand(seed))
			adviser.long, adviser.follow, adviser.sleep = 1, 0, float64(seed%2)
			result, err := b.Run(sweep.Request{Generations: generations, Threads: threads, Budget: memory.Unlimited(), Adviser: adviser})
			require.NoError(t, err)
			require.True(t, b.Cells.Matches(world.Of(want).Form().Tiles(), geom.Point{}), "%d threads", threads)
			if threads == 1 {
				alone = result
			}
			require.Equal(t, alone, result, "%d threads do the same work as one", threads)
		}
	})
}

// The board has enough ships, many of them on course for another, for threads to share each review.
func TestThreadsShareTheReviewOfShips(t *testing.T) {
	testkit.Seeds(t, 1, func(t *testing.T, seed int) {
		defer sweep.ForgetPromises()
		const side, apart, generations = 16, 110, 350
		rng, want := testkit.Rand(seed), sparse.New(rule.Rule{})
		for i := range int64(side * side) {
			x, y, dx, dy := i%side*apart+rng.Int64N(apart/2), i/side*apart+rng.Int64N(apart/2), 1-2*rng.Int64N(2), 1-2*rng.Int64N(2)
			for _, cell := range [][2]int64{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}} {
				world.Of(want).Form().Tiles().Put(geom.Point{X: x + dx*cell[0], Y: y + dy*cell[1]}, 1, 1)
			}
			// Small soups keep enough tiles awake for the threads to go on running.
			testkit.Sow(rng, want, testkit.Box(i%side*apart, -(5+i/side)*apart, 8, 8))
		}
		start := world.Of(want).Form().Tiles().Moved(geom.Point{})
		require.NoError(t, want.Advance(t.Context(), generations, sparse.WithEngine(sparse.CountMap)))
		var results []sweep.Result
		for _, threads := range []int{1, 5} {
			b := sweep.New(start.Moved(geom.Point{}), rule.Rule{}, nil)
			result, err := b.Run(sweep.Request{Generations: generations, Threads: threads, Budget: memory.Unlimited()})
			require.NoError(t, err)
			require.True(t, b.Cells.Matches(world.Of(want).Form().Tiles(), geom.Point{}), "%d threads", threads)
			results = append(results, result)
		}
		require.Greater(t, results[0].LiftedShips, int64(side*side/2))
		require.Equal(t, results[0], results[1])
	})
}
