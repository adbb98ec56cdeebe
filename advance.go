package life

import (
	"context"
	"math/big"

	"github.com/life/life/hashlife"
	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/patternio"
	"github.com/life/life/pattern"
	"github.com/life/life/sparse"
)

// Advance is [sparse.Board.Advance] for any number of generations and a result
// of any size. Afterwards, even after an error, the pattern is in p.Board if a
// Board can hold it and in p.Universe if not, and the other is nil. Do not use
// a pointer that was taken from either before the call.
func Advance(ctx context.Context, p *pattern.Pattern, n *big.Int, options ...sparse.Option) error {
	world, err := patternio.World(p)
	if err != nil {
		return err
	}
	settings := engine.Configure(engine.Settings{}, options)
	err = world.Advance(ctx, n, settings)
	if p.Board, p.Universe = (*sparse.Board)(world), nil; world.Fits(&settings.Limit) != nil {
		p.Board, p.Universe = nil, (*hashlife.Universe)(world)
	}
	return err
}
