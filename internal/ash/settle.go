package ash

import (
	"context"

	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/tiles"
)

// Budget says when Settle gives up. It counts only what is the same on every machine.
type Budget struct{ Generations, Population int64 }

// leg is whole strides, and whole periods of a blinker and a glider. Three are whole periods of a pulsar.
const leg = 4 * kernel.MaxStride

// LongLived is the generation from which Settle keeps what makes Lifespan quick.
const LongLived = 3000

// Settle advances a board until it has settled, or returns nil.
func (f *Sifter) Settle(ctx context.Context, s *tiles.Store, budget Budget) (*Ash, error) {
	// Sifting is dear, so it waits until the population of the awake tiles is steady,
	// and looks for longer periods only as the cheaper attempts fail.
	var recent [4]int64 // the latest first
	var steady, notBefore int64
	const pause = 16 * leg
	var kept [2]*tiles.Store // at the last two pauses
	for generation, thorough := int64(leg), int64(4096); generation <= budget.Generations; generation += leg {
		if _, err := s.Run(ctx, leg, 1, f.limit); err != nil {
			return nil, err
		}
		if generation%pause == 0 {
			if s.Population() > budget.Population {
				break
			}
			if generation >= LongLived-2*pause {
				if kept[0], kept[1] = kept[1], kept[0]; kept[1] == nil {
					kept[1] = s.Blank()
				}
				kept[1].Reset()
				kept[1].Combine(s, tiles.Union)
			}
		}
		recent = [4]int64{s.Stirring(), recent[0], recent[1], recent[2]}
		if steady++; recent[0] != recent[3] {
			steady = 0
		}
		effort := Effort{Period: 4, Gap: 3}
		switch {
		case generation >= thorough:
			effort, thorough = Effort{Period: generation / 16, Gap: 32}, 2*generation
		case generation < notBefore:
			continue
		case steady > 3:
			effort = Effort{Period: 30, Gap: 6}
		case !s.Settled() && (recent[0] != recent[1] || recent[0] != recent[2]):
			continue
		}
		a, err := f.Sift(ctx, s, generation, effort)
		if a != nil {
			a.earlier, a.earlierAt = kept[0], generation-generation%pause-pause
		}
		if a != nil || err != nil {
			return a, err
		}
		notBefore = generation + generation/16
	}
	return nil, nil
}

// Lifespan returns the first generation from which a pattern is the ash for ever, and the population then.
func (f *Sifter) Lifespan(ctx context.Context, start *tiles.Store, a *Ash) (lifespan, population int64, err error) {
	// One run in long legs finds a late generation that is not the ash, and keeps it.
	var generation int64
	if a.earlier != nil && !a.is(a.earlier, a.earlierAt) {
		start, generation = a.earlier, a.earlierAt
	}
	s, ahead := start.Clone(), start.Clone()
	for t := generation; a.Generation-t > 2*leg; {
		stride := max((a.Generation-t)/2, leg)
		if _, err := ahead.Run(ctx, stride, 1, f.limit); err != nil {
			return 0, 0, err
		}
		if t += stride; !a.is(ahead, t) {
			s, generation = ahead.Clone(), t
		}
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

func (a *Ash) population(generation int64) (population int64) {
	for i := range a.groups {
		phase, _ := a.groups[i].after(generation - a.Generation)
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
		phase, origin := a.groups[i].after(generation - a.Generation)
		for _, c := range phase {
			if s.State(c.Add(origin)) != c.state {
				return false
			}
		}
	}
	return true
}
