package advance

import (
	"cmp"
	"errors"
	"math"
	"math/big"
	"runtime"

	"github.com/life/life/internal/engine/cost"
	"github.com/life/life/internal/engine/policy"
	"github.com/life/life/internal/engine/quad"
	"github.com/life/life/internal/engine/ships"
	"github.com/life/life/internal/engine/signals"
)

// treeStepper is HashLife.
type treeStepper struct {
	// root is the pattern while this stepper has it. Afterwards it is out of date, but its store has results worth keeping.
	root    quad.Root
	current bool
}

func (t *treeStepper) pause(r *run) float64 {
	t.current = false
	if r.OnTree() {
		t.root, _ = r.Form().Tree(quad.Root{}, r.budget) // it has one
	}
	// The results are worth keeping for another trial, but not at the cost of the tiles' room.
	if !r.budget.Fits(policy.ResultsShare * t.root.Bytes()) {
		if r.OnTree() {
			r.Form().SetTree(t.root.Compact())
		}
		t.root = quad.Root{}
		runtime.GC()
	}
	return t.root.Bytes()
}

func (t *treeStepper) step(r *run, plan policy.Plan) (o policy.Outcome, err error) {
	if !t.current {
		if t.root, err = r.Form().Tree(t.root, r.budget); err != nil {
			return o, err
		}
		t.current = true
	}
	// The tiles are kept only while the pattern may go straight back to them.
	speedUp := 1.0
	if !plan.Forced {
		speedUp = r.treeSpeedUp()
	}
	limits := quad.Limits{Budget: r.budget, Work: int64(min(speedUp*plan.Work, math.MaxInt64/2)), Threads: r.Threads}
	onTree := plan.Forced || r.OnTree()
	if onTree {
		r.Form().SetTree(quad.Root{}) // which lets a collection free the old store
	} else {
		limits.Budget = r.budget.Holding(r.Form().Tiles().Bytes())
	}
	length := quad.Length{Exponent: plan.Exponent}
	// If no longer power of two fits in what remains, the step may be able to take all of it.
	if r.remaining.IsInt64() && r.remaining.BitLen() == plan.Exponent+1 {
		length = t.root.Longest(r.remaining.Int64())
	}
	// Remembered results are those of an even generation.
	if r.Traits().Alternates() && r.Generation().Bit(0) == 1 && !plan.Survey {
		length, limits.OddGeneration = quad.Length{}, true
	}
	var effort quad.Effort
	if plan.Survey {
		var restless quad.Restless
		restless, effort, err = t.root.Survey(limits)
		// A visit to a sparse tile computes only some of its rows.
		switch o.Rate = tileRate(r.World, restless.Leaves-restless.Sparse/2); {
		case ships.CanBeLifted(r.Rule()):
			o.Rate = policy.RateWithStreams(o.Rate, restless.Leaves, restless.Sparse, plan.Horizon)
		case signals.CanBeFollowed(r.Rule()):
			o.Rate = policy.RateWithSignals(o.Rate, restless.Cells)
		}
	} else {
		effort, err = t.leap(r, length, limits)
	}
	r.Effort.Work, r.Effort.Collections = r.Effort.Work+effort.Work, r.Effort.Collections+effort.Collections
	gained := err == nil && !plan.Survey
	if onTree || gained {
		r.Form().SetTree(t.root)
	}
	if gained {
		o.Generations = math.Ldexp(1, min(length.Exponent, 128)) + float64(length.Spare)
		r.scratch.Lsh(r.scratch.SetInt64(1), uint(length.Exponent))
		r.skipped(r.scratch.Add(&r.scratch, big.NewInt(int64(length.Spare))))
	}
	o.Work = float64(effort.Work) / speedUp
	if !plan.Forced && r.remaining.Sign() > 0 {
		o.Size = t.root.Leaves()
	}
	if errors.Is(err, quad.ErrBudget) {
		return o, nil
	}
	return o, err
}

// leap takes a step, unless its result is too large.
func (t *treeStepper) leap(r *run, length quad.Length, limits quad.Limits) (quad.Effort, error) {
	if !r.Small {
		return t.root.Step(length, limits)
	}
	before := t.root
	effort, err := t.root.Step(length, limits, &before)
	if err != nil || t.root.SurelySmall() {
		return effort, err
	}
	later := r.Blank()
	later.Form().SetTree(t.root)
	if err := later.CheckSmall(); err != nil {
		t.root = before
		return effort, tooLarge(err)
	}
	return effort, nil
}

// treeSpeedUp returns how much more HashLife gains from threads than tiles would, which need a large board for that.
func (r *run) treeSpeedUp() float64 {
	if cmp.Or(r.Threads, runtime.GOMAXPROCS(0)) > 1 && r.Size() >= cost.LeavesForThreads && r.Size() < cost.TilesForThreads {
		return cost.TreeSpeedUp
	}
	return 1
}
