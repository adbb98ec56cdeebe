package policy

import (
	"math"

	"github.com/life/life/internal/engine/cost"
)

// riskedShare of what the whole run would cost on tiles may be lost in trials.
const riskedShare = 0.3

// trial is the state of a stay on HashLife.
type trial struct {
	stake        float64 // the credit with which it began
	credit       float64
	exponent     int     // of the next step, if enough generations remain
	lastRate     float64 // the work of a generation in the last step
	work         float64
	nextSurvey   float64 // the work at which the rate is estimated anew
	justSurveyed bool
}

func (h History) earnings(exponent int) float64 { return math.Ldexp(h.rate, min(exponent, 128)) }

// likelyLoss returns what a step may well take from the credit.
func (h History) likelyLoss(exponent int) float64 {
	if h.lastRate == 0 {
		return h.earnings(exponent)
	}
	const dearer = 1.25
	return math.Ldexp(dearer*h.lastRate-h.rate, min(exponent, 128))
}

// setUpIn returns the part of a trial's first step that is more than even chaos would cost. It went on learning
// what stands still, which is done once and says nothing of later steps.
func (h History) setUpIn(work float64, exponent int) float64 {
	const chaos = 4 // times the work of tiles
	return max(work-chaos*h.earnings(exponent), 0)
}

// isSpent reports whether the credit is gone, or would pay only for steps that are too short to learn from.
func (h History) isSpent() bool {
	return h.credit <= 0 || h.lastRate > h.rate && h.work > h.stake && h.likelyLoss(firstExponent) > h.credit
}

// isNearlyDone reports whether so little remains of a run on the tree that it is not worth going back to tiles.
func (h History) isNearlyDone(remaining float64) bool {
	// It may be dearer than its last step, and nothing more will be measured.
	loss := max(h.lastRate-h.rate, h.rate/4) * remaining
	return h.onTree && h.lastRate > 0 && (remaining < 1<<firstExponent || h.isSpent() && loss < cost.Convert*h.size)
}

// treeCredit is the most credit that a pattern on the tree may have: old winnings must not pay for a long losing run.
func (h History) treeCredit(remaining float64) float64 {
	return cost.NewTree + cost.Convert*h.size + min(riskedShare*h.rate*remaining, max(h.work, h.earnings(longestHorizon)))
}

// longestHorizon is the exponent of the generations beyond which the present rate says little.
const longestHorizon = 12

// trialCredit returns the credit for a trial of a pattern that is on tiles, or 0 if it is not time for one.
func (h History) trialCredit(remaining float64) float64 {
	if h.population.counts < 2 || h.sinceTrial < h.lost {
		return 0
	}
	// Work that is done earns a second share, so that a pattern that has changed since a trial gets another.
	credit := riskedShare * (2*h.tileWork + h.rate*min(remaining, lookAhead*h.tileGenerations))
	// Chaos burns down, and until it has, HashLife has nothing to learn.
	if h.population.falling {
		credit = riskedShare / 2 * min(h.tileWork, h.rate*remaining)
	}
	// A credit must be less than there is to win, and not small beside those that failed. They count double, since another is likely to fail too.
	credit = min(credit-2*h.lost, h.rate*remaining/2)
	if credit < max(h.lost/2, cost.NewTree+2*cost.Convert*h.size) {
		return 0
	}
	return credit
}

// lookAhead is how many times as many generations as it has seen the estimate may cover.
const lookAhead = 32

// population is its trend on tiles, over the last half of the generations or more.
type population struct {
	earlier, later float64
	laterAt        float64 // the generation of that count
	counts         int     // up to 2
	falling        bool
}

func (p population) after(count, generation float64) population {
	if generation >= 2*p.laterAt {
		p.earlier, p.later, p.laterAt = p.later, count, generation
	}
	const slightFall = 31.0 / 32 // oscillators change the population too
	p.counts, p.falling = min(p.counts+1, 2), count < slightFall*p.earlier
	return p
}
