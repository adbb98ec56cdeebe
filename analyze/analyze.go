// Package analyze says what a pattern is: its period and speed, when it settles
// and into what, or how fast it grows. No call changes the board that it is given.
// Under History and Super, only the live cells count.
package analyze

import (
	"context"

	"github.com/life/life/internal/base/fault"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/study/census"
	"github.com/life/life/sparse"
)

// follow returns a driver that runs start in place of a copy. The caller must call the driver's Return.
func follow(start *world.World, s settings, budget memory.Budget) (*census.Driver, error) {
	limits := census.Limits{Generations: s.generations}
	if s.generations == 0 {
		limits = census.Limits{Generations: 1_000_000, Work: 1e8, SkipsAreFree: true}
	}

	if err := start.Expand(budget); err != nil {
		return nil, fault.Errorf("the pattern cannot be analyzed: %w", err)
	}
	return census.BorrowSifter(start.Rule(), budget).WatchOrSkim(start, limits)
}

// Classify runs a copy of a board until it is sure what it is, or the budget is spent.
// If it is cancelled or meets its memory limit, the report is of kind Unknown, and has what was found by then.
func Classify(ctx context.Context, b *sparse.Board, options ...Option) (Report, error) {
	s, budget, err := configure(ctx, options)
	if err != nil {
		return Report{}, err
	}
	r, err := classifyLive(world.Of(b), s, budget)
	if err != nil {
		r.Kind = Unknown
	}
	return r, err
}

func classifyWorld(start *world.World, s settings, budget memory.Budget) (Report, error) {
	if start.Population() == 0 && !start.Traits().Fills() {
		return Report{Kind: Empty}, nil
	}
	d, err := follow(start, s, budget)
	if err != nil {
		return Report{}, err
	}
	defer d.Return()
	r, err := classify(d, start)
	if err != nil || r.Kind == Unknown {
		r = Report{Kind: Unknown, Generations: d.Generation, Population: d.Population(), FinalPeriod: r.FinalPeriod}
	}
	if r.Period == 0 || r.Kind == Grows {
		r.Name = builtinName(start)
	}
	return r, err
}

func classify(d *census.Driver, start *world.World) (Report, error) {
	r := Report{Kind: Unknown}
	for {
		switch found, err := d.Next(); {
		case err != nil:
			return r, err
		case found.Return != nil:
			return periodic(d, *found.Return)
		case found.Growth != nil:
			return growing(found.Growth), nil
		case found.Loop != 0:
			r.Kind, r.FinalPeriod = Settles, found.Loop
			r.Lifespan, r.FinalPopulation, err = d.LeadIn(start, found.Loop)
			if err != nil || r.Lifespan > 0 {
				return r, err
			}
		case found.Ash != nil:
			r.Kind, r.FinalPeriod = Settles, found.Ash.Period()
			r.Lifespan, r.FinalPopulation, err = d.Lifespan(start, found.Ash)
			// Ash that was there from the start, and keeps together, will come back as a whole.
			if err != nil || r.Lifespan > 0 || !found.Ash.Rigid() {
				return r, err
			}
		default:
			return r, nil
		}
	}
}
