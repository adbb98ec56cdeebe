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

// pause is how often Settle counts the whole population.
const pause = 16 * leg

// LongLived is the generation from which Settle keeps what makes Lifespan quick.
const LongLived = 3000

// Settle advances a board of two states until it has settled, or returns nil. It leaves the board in no particular state.
func (f *Sifter) Settle(ctx context.Context, s *tiles.Store, budget Budget) (a *Ash, err error) {
	var signs signs
	var away flights
	var kept [2]*tiles.Store // at the last two pauses
	for generation := int64(leg); signs.population() <= budget.Population; generation += leg {
		if _, err := s.Run(ctx, leg, 1, f.limit); err != nil {
			return nil, err
		}
		if generation%pause == 0 && generation >= LongLived-2*pause {
			if kept[0], kept[1] = kept[1], kept[0]; kept[1] == nil {
				kept[1] = s.Blank()
			}
			kept[1].Reset()
			kept[1].Combine(s, tiles.Union)
			away.putOn(kept[1], generation)
		}
		effort, last := signs.read(s, away.population(generation), generation), generation >= budget.Generations
		if last {
			effort = Effort{Period: longestPeriod, Gap: widestGap}
		}
		if effort != (Effort{}) {
			away.putOn(s, generation)
			away = away[:0]
			if a, err = f.Sift(ctx, s, generation, effort); a != nil {
				a.earlier, a.earlierAt = kept[0], generation-generation%pause-pause
			}
		} else if generation%(2*leg) == 0 && len(away) < mostFlights {
			away, err = f.takeOff(ctx, away, s, generation)
		}
		if a != nil || err != nil || last {
			return a, err
		}
		away = away.landThreatened(s, generation)
	}
	return nil, nil
}

// mostFlights keeps a gun from making the checks quadratic.
const mostFlights = 64

const longestPeriod, widestGap = 2048, 32

// signs are what suggests that a pattern has settled. Sifting is dear, so it waits for one.
type signs struct {
	stirring    [4]int64 // the population of the awake tiles after the last legs, the latest first
	steady      int      // legs for which that has had a period of three legs
	populations []int64  // at each pause

	notBefore, notThoroughBefore int64
}

func (n *signs) population() int64 {
	if len(n.populations) == 0 {
		return 0
	}
	return n.populations[len(n.populations)-1]
}

// read returns the effort that is worth making now, which is mostly none.
func (n *signs) read(s *tiles.Store, inFlight, generation int64) (effort Effort) {
	n.stirring = [4]int64{s.Stirring() + inFlight, n.stirring[0], n.stirring[1], n.stirring[2]}
	if n.steady++; n.stirring[0] != n.stirring[3] {
		n.steady = 0
	}
	if n.steady > 3 {
		effort = Effort{Period: 3 * leg, Gap: 6}
	} else if s.Settled() || n.stirring[0] == n.stirring[1] && n.stirring[0] == n.stirring[2] {
		effort = Effort{Period: 4, Gap: 3}
	}
	if generation < n.notBefore {
		effort = Effort{}
	}
	if generation%pause == 0 {
		p := append(n.populations, s.Population()+inFlight)
		n.populations = p
		for now, then := len(p)-1, len(p)-2; then > 0 && generation >= n.notThoroughBefore; then-- {
			if p[now] == p[then] && p[now-1] == p[then-1] {
				effort, n.notThoroughBefore = Effort{Period: min(generation/4, longestPeriod), Gap: widestGap}, generation+generation/2
			}
		}
	}
	if effort != (Effort{}) {
		n.notBefore = generation + generation/16
	}
	return effort
}
