package analyze

import (
	"context"
	"errors"
	"math/big"

	"github.com/life/life/hashlife"
	"github.com/life/life/internal/patternio"
	"github.com/life/life/pattern"
	"github.com/life/life/sparse"
)

// Sample is a pattern's population at one generation.
type Sample struct{ Generation, Population *big.Int }

// Populations returns the population after each of these numbers of generations, which must not decrease.
func Populations(ctx context.Context, p *pattern.Pattern, after []*big.Int, options ...sparse.Option) ([]Sample, error) {
	world, err := patternio.World(p)
	if err != nil {
		return nil, err
	}
	u, done := (*hashlife.Universe)(world.Clone()), new(big.Int)
	options = append([]sparse.Option{sparse.WithEngine(sparse.Auto)}, options...)
	samples := make([]Sample, len(after))
	for i, n := range after {
		if n.Cmp(done) < 0 {
			return nil, errors.New("the generations to sample must not be negative or decrease")
		}
		if err := u.Advance(ctx, new(big.Int).Sub(n, done), options...); err != nil {
			return nil, err
		}
		samples[i], done = Sample{u.Generation(), u.Population()}, n
	}
	return samples, nil
}
