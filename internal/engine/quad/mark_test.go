package quad

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// Short turns let threads share the collections of the small trees in this package's tests.
func init() { perTurn = 128 }

func TestAnyNumberOfThreadsCollectsTheSameSquares(t *testing.T) {
	r, _ := soup(t, 5, 512)
	_, err := r.Step(Length{Exponent: 7}, unlimited(1))
	require.NoError(t, err)
	for _, results := range []bool{false, true} {
		want := r.store.mark(t.Context(), []*Root{&r}, nil, results, 1)
		for _, threads := range []int{2, 3, 16, 64} {
			moved := r
			got := r.store.mark(t.Context(), []*Root{&moved}, nil, results, threads)
			require.Equal(t, want, got)
			require.NotNil(t, r.store.copyOut(t.Context(), got, []*Root{&moved}, threads))
			require.NotSame(t, r.store, moved.store)
			require.True(t, moved.Equal(r))
		}
	}
}
