package world

import (
	"math"
	"math/big"

	"github.com/life/life/internal/base/fault"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/quad"
	"github.com/life/life/internal/engine/sweep"
)

// This file's methods take generations by a method that the caller has chosen. Package advance chooses for itself.

// Effort is what some steps took.
type Effort struct {
	Work int64   // roughly, in nanoseconds of one thread
	Rate float64 // the work of a generation at the end of the last run, or 0 if that was short
	// Period is the number of generations after which the last run found the whole board to repeat, or 0.
	Period int64
	// These count the savings of a long run on tiles, and HashLife's collections.
	LiftedShips, PassesInCycle, Followed, Collections int64
}

// Step takes one generation. It panics if the rule needs tiles, and the cells are on a tree that cannot be made into them.
func (w *World) Step() {
	budget := memory.Unlimited()
	if w.OnTree() && !w.CanLeap() {
		if err := w.Expand(memory.Default()); err != nil {
			panic(fault.Errorf("cannot step under rule %v: %w", w.rule, err))
		}
	} else if w.OnTree() && w.isWorthExpanding() {
		_ = w.Expand(budget) // cells that are out of range stay on the tree
	}
	if w.OnTree() {
		_ = w.Leap(0, math.MaxInt64/2, budget) // it cannot fail
	} else {
		_ = w.Run(1, 0, budget) // nor can this
	}
}

// Run computes each generation in turn, on tiles. A threads of 0 means all. If it fails, the world is whole at an earlier generation.
func (w *World) Run(generations int64, threads int, budget memory.Budget) error {
	return w.Form().Sweep(sweep.Request{Generations: generations, Threads: threads, Budget: budget})
}

// Glance is what can be seen of a world in the middle of a run.
type Glance = sweep.Glance

// GlanceInterval is the generations between two glances: whole periods of a blinker and of a glider.
const GlanceInterval = sweep.Interval

// RunGlancing is Run on one thread, for a rule of range 1 on the infinite plane.
// It calls look after every interval and at the end, and stops if that returns false.
func (w *World) RunGlancing(generations int64, budget memory.Budget, look func(Glance) bool) error {
	return w.Form().Sweep(sweep.Request{Generations: generations, Threads: 1, Budget: budget, Look: look})
}

// Settled reports, at no cost, that the world repeats every two generations. It can miss a world that does.
func (w *World) Settled() bool { return !w.OnTree() && w.board.SettledAt(int(w.generation.Bit(0))) }

// CanLeap reports whether HashLife can run the rule.
func (w *World) CanLeap() bool { return !w.Traits().Finite() && w.Traits().Range() == 1 }

// ErrWork says that a leap gave up because it had done all the work allowed.
var ErrWork = quad.ErrBudget

// Leap takes 2^exponent generations by HashLife, within some work. If the rule alternates, a leap of more than one generation must start at an even generation.
func (w *World) Leap(exponent int, work int64, budget memory.Budget) error {
	limits := quad.Limits{Budget: budget, Work: work, OddGeneration: w.Traits().Alternates() && w.generation.Bit(0) == 1}
	err := w.changeTree(budget, func(tree quad.Root) (quad.Root, error) {
		effort, err := tree.Step(quad.Length{Exponent: exponent}, limits)
		w.Effort.Work, w.Effort.Collections = w.Effort.Work+effort.Work, w.Effort.Collections+effort.Collections
		return tree, err
	})
	if err == nil {
		w.generation.Add(&w.generation, new(big.Int).Lsh(big.NewInt(1), uint(exponent)))
	}
	return err
}
