package quad_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/quad"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
	"github.com/life/life/sparse"
)

// The limits are around the least that a step needs, where a collection frees next to nothing.
func TestAStepGainsOrFailsUnderAnyLimit(t *testing.T) {
	testkit.Seeds(t, 6, func(t *testing.T, seed int) {
		rng := testkit.Rand(seed)
		side, exponent, r := 20+rng.Int64N(200), rng.IntN(9), rule.MustParse([]string{"Life", "Life", "345/2/4"}[seed%3])
		start, err := world.Of(testkit.Sow(rng, sparse.New(r), testkit.Box(0, 0, side, side))).Form().Tree(quad.Root{}, memory.Unlimited())
		require.NoError(t, err)
		want := start.Compact()
		free, err := want.Step(quad.Length{Exponent: exponent}, quad.Limits{Budget: memory.Unlimited(), Work: math.MaxInt64})
		require.NoError(t, err)
		const slowest = 100
		for limit, passed := start.Bytes(), 0; passed < 5; limit *= 1.02 {
			got := start.Compact()
			_, err := got.Step(quad.Length{Exponent: exponent}, quad.Limits{Budget: memory.Limit(limit).Budget(t.Context()), Work: slowest*free.Work + 1e7, Threads: 1 + seed%2})
			if err != nil {
				require.ErrorIs(t, err, memory.ErrLimit, "side %d, exponent %d, %.0f bytes", side, exponent, limit)
				require.True(t, got.Equal(start))
				continue
			}
			require.True(t, got.Equal(want))
			passed++
		}
	})
}
