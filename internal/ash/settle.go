package ash

import (
	"context"

	"github.com/life/life/internal/geom"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/tiles"
)

// Budget says when Settle gives up. It counts only what is the same on every machine.
type Budget struct{ Generations, Population int64 }

// leg is whole strides, and whole periods of a blinker and a glider. Three are whole periods of a pulsar.
const leg = 4 * kernel.MaxStride

// Settle advances a board until it has settled, or returns nil.
func (f *Sifter) Settle(ctx context.Context, s *tiles.Store, budget Budget) (*Ash, error) {
	var recent [5]int64 // populations, the latest first
	const firstThorough = 4096
	var notBefore, thorough int64 = 4 * leg, firstThorough
	for generation := int64(leg); generation <= budget.Generations && recent[0] <= budget.Population; generation += leg {
		if _, err := s.Run(ctx, leg, 1, f.limit); err != nil {
			return nil, err
		}
		copy(recent[1:], recent[:])
		recent[0] = s.Population()

		// Sifting is dear, so it waits for a steady population, or now and then looks for longer periods.
		effort := Effort{Period: 48, Gap: 4}
		if generation >= thorough {
			effort, thorough = Effort{Period: generation / 8, Gap: 32}, 2*thorough
		} else if generation < notBefore || recent[0] != recent[3] || recent[1] != recent[4] && (recent[0] != recent[1] || recent[0] != recent[2]) {
			continue
		}
		if a, err := f.Sift(ctx, s, generation, effort); a != nil || err != nil {
			return a, err
		}
		notBefore = generation + max(leg, generation/16)
	}
	return nil, nil
}

// Lifespan advances a board from generation 0, and returns the first generation
// from which it is the ash for ever, and the population then.
func (f *Sifter) Lifespan(ctx context.Context, s *tiles.Store, a *Ash) (lifespan, population int64, err error) {
	for _, g := range a.groups {
		if _, err := f.phasesOf(ctx, g.orbit); err != nil {
			return 0, 0, err
		}
	}
	// A first run, in whole legs, finds a late generation whose population is not the ash's.
	ahead, generation := s.Clone(), int64(0)
	for t := generation; t < a.Generation; t += leg {
		if ahead.Population() != a.population(t) {
			generation = t
		}
		if _, err := ahead.Run(ctx, leg, 1, f.limit); err != nil {
			return 0, 0, err
		}
	}
	if _, err := s.Run(ctx, generation, 1, f.limit); err != nil {
		return 0, 0, err
	}

	// A pattern may look like the ash and yet be disturbed, so this is the last change, not the first match.
	for lifespan = generation; ; generation++ {
		if generation == lifespan {
			population = s.Population()
		}
		if !a.is(s, generation) {
			lifespan = generation + 1
		} else if generation >= a.Generation {
			return lifespan, population, nil
		}
		if _, err := s.Run(ctx, 1, 1, f.limit); err != nil {
			return 0, 0, err
		}
	}
}

// back returns a group's phase at a generation, and where its positions count from.
func (a *Ash) back(g *group, generation int64) (phase shape, origin geom.Point) {
	o := g.orbit
	periods, t := (generation-a.Generation)/o.period, (generation-a.Generation)%o.period
	if t < 0 {
		periods, t = periods-1, t+o.period
	}
	return o.phases[t], g.at.Add(geom.Point{X: periods * o.shift.X, Y: periods * o.shift.Y})
}

func (a *Ash) population(generation int64) (population int64) {
	for i := range a.groups {
		phase, _ := a.back(&a.groups[i], generation)
		population += int64(len(phase))
	}
	return population
}

// is reports whether a board is the ash, run back to a generation.
func (a *Ash) is(s *tiles.Store, generation int64) bool {
	if a.population(generation) != s.Population() {
		return false
	}
	for i := range a.groups {
		phase, origin := a.back(&a.groups[i], generation)
		for _, c := range phase {
			if s.State(c.Add(origin)) != c.state {
				return false
			}
		}
	}
	return true
}
