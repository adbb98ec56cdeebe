package policy

// This file says how long a step is.
//
// A step of HashLife is a power of two of generations, and doubles whenever what remains allows it. That keeps each
// step in phase with the results that earlier ones left. A step that passes its limit of work gives up, and gains nothing.
// The last few generations of a run are one step of any length, if one call of the kernel covers them.
//
// A step on tiles ends with a look at every tile, for a cycle and for the population, and the next step must set its savings up
// anew. So steps are long enough that this overhead is small, and short enough that a turn of HashLife is not long delayed.

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"

	"github.com/life/life/internal/engine/cost"
)

// exponent returns the exponent of the next step of HashLife, if credit is no object.
func (p *Policy) exponent(remaining *big.Int) int {
	return min(cmp.Or(p.turn.exponent, firstExponent), remaining.BitLen()-1)
}

// generations returns the length of a step of HashLife, capped as roughly caps a number.
func generations(exponent int) float64 { return math.Ldexp(1, min(exponent, 128)) }

// leapWithin returns the longest step of HashLife whose likely loss a credit covers, or false if there is none worth taking.
func (p *Policy) leapWithin(credit float64, remaining *big.Int) (Plan, bool) {
	credit = max(credit, 0)
	loss, shortest := p.turn.nextRate-p.rate, firstExponent
	if p.turn.rate == 0 {
		loss, shortest = (chaosRate-1)*p.rate, shortestExponent
	}
	exponent := p.exponent(remaining)
	for exponent > shortest && loss*generations(exponent) > credit {
		exponent--
	}
	plan := Plan{Method: HashLife, Exponent: exponent, Work: min(overrun*credit+p.rate*generations(exponent), p.mostWork(exponent, remaining))}
	return plan, loss*generations(exponent) < credit
}

// mostWork bounds any step of HashLife. The two halves of one that gives up find most of its results.
func (p *Policy) mostWork(exponent int, remaining *big.Int) float64 {
	switch {
	case exponent <= shortestExponent:
		return math.Inf(1)
	case remaining.BitLen() > exponent+hopelessSteps:
		return max(longestWork, p.turn.work/stepMargin) // longer steps may cost no more
	}
	return longestWork
}

// resizeLeap halves the next step of HashLife if this one gave up, and doubles it if that is allowed.
func (p *Policy) resizeLeap(plan Plan, o Outcome, remaining *big.Int) {
	t := &p.turn
	switch t.exponent = cmp.Or(t.exponent, firstExponent); {
	case o.Generations == 0:
		t.exponent = max(plan.Exponent-1, shortestExponent)
	case plan.Exponent == t.exponent && remaining.Bit(t.exponent) == 0 && stepMargin*o.Work < p.mostWork(plan.Exponent, remaining):
		t.exponent++
	}
}

// stepOnTiles plans a step on tiles or on the count map. The first after a turn of HashLife is long enough to measure the rate.
func (p *Policy) stepOnTiles(method Method, remaining *big.Int) Plan {
	plan := Plan{Method: method, Generations: max(p.tileStep, shortestStep), Forced: p.forced != Auto}
	if p.turn.begun || plan.Forced {
		plan.Generations = max(plan.Generations, min(measuredRun, wholeSteps(workPerReport/max(p.rate, 1))), longRun)
	}
	// What remains is taken along if it is less than another step, and nothing is then left to look for.
	last := roughly(remaining) < 2*float64(plan.Generations)
	plan.Watch, plan.Count = !plan.Forced && !last, !plan.Forced && (!last || p.beyond > 0)
	if last {
		plan.Generations *= 2
	} else if plan.Watch && !p.turn.begun && p.tileGenerations < shortestStep && !p.unusable[HashLife] {
		plan.Generations = shortestStep / 2 // two quick counts show the population's trend
	}
	return plan
}

// lengthenStep sets the length of the next step on tiles, which never shrinks within a run.
func (p *Policy) lengthenStep(plan Plan, o Outcome) {
	overhead := cost.Step + o.Size*cost.LookAtTile + max(o.Work-p.rate*o.Generations, 0)
	length, growth := workPerReport/max(p.rate, 1), float64(stepGrowth)
	if plan.Forced || p.turn.surveyed {
		growth = sureGrowth
	}
	if p.unusable[HashLife] && !plan.Forced {
		length = 0 // only steps of one length find a cycle of any period
	} else if !plan.Forced {
		length = min(length, p.tileGenerations/stepsPerRun)
	}
	length = max(length, overheadShare*overhead/max(p.rate, 1))
	p.tileStep = max(p.tileStep, longRun, wholeSteps(min(length, growth*o.Generations)))
}

// wholeSteps rounds down to the shortest step times a power of two. The sooner a length is a multiple of a period, the sooner that is found.
func wholeSteps(generations float64) int64 {
	return shortestStep << bits.Len64(uint64(min(generations, longestStep))/(2*shortestStep))
}
