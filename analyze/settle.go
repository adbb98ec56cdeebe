package analyze

import (
	"context"

	"github.com/life/life/internal/base/fault"
	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/study/census"
	"github.com/life/life/sparse"
)

// ErrUnsettled is wrapped by the error of a [Census] of a pattern that did not settle. It is a [sparse.ErrTooLarge].
var ErrUnsettled = errUnsettled

var errUnsettled = fault.TooLarge("the pattern has not settled")

// settle returns what a pattern settles into. If it grows, that is what lies beside its engines and their output.
func settle(ctx context.Context, b *sparse.Board, options []Option) (d *census.Driver, start *world.World, ash *census.Ash, grows bool, err error) {
	s, budget, err := configure(ctx, options)
	if err == nil {
		start, err = countable(world.Of(b), s, budget)
	}
	if err == nil {
		d, err = follow(start, s, budget)
	}
	if err != nil {
		return nil, nil, nil, false, err
	}
	found, err := d.Next()
	if found.Return != nil {
		found.Ash, err = d.Sift(d.Cells, d.Generation, census.Effort{Period: found.Return.Period, Gap: geom.MaxCoordinate})
		if found.Ash == nil && err == nil {
			found.Ash, err = d.Whole(d.Cells, d.Generation, found.Return.Period)
		}
	}
	switch {
	case err != nil:
	case found.Growth != nil && found.Growth.Order > 1:
		err = fault.Errorf("%w, and grows quadratically", ErrUnsettled)
	case found.Growth != nil && s.onEngine != nil && found.Growth.Engines == nil:
		err = fault.Errorf("%w, and its growth has no census: %s", ErrUnsettled, found.Growth.Obstacle)
	case found.Growth != nil && s.onEngine != nil:
		for _, e := range engines(found.Growth) {
			s.onEngine(e)
		}
		return d, start, found.Growth.Rest, true, nil
	case found.Growth != nil:
		err = fault.Errorf("%w, and never will: it gains %d cells every %d generations", ErrUnsettled, found.Growth.Gain, found.Growth.Period)
	case found.Ash == nil:
		err = fault.Errorf("%w after %d generations", ErrUnsettled, d.Generation)
	}
	return d, start, found.Ash, false, err
}
