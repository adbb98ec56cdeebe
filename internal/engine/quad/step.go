package quad

// A step is a series of attempts. In each, the workers compute until they have the
// result or one of them must stop: for room, for the budget or for the context.
// Then all of them unwind, and the index grows or the store is collected while none
// runs. The next attempt starts from the root again, and is soon back where the
// last one stopped, because every result on the way there is remembered.
//
// A collection keeps the results on that way, so each new result brings the step nearer
// to its end. If there is no room for even one between two collections, the step fails.

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/bits"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/life/life/internal/base/fault"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/kernel"
)

// ErrBudget says that a step gave up because it had done all the work allowed.
var ErrBudget = fault.TooLarge("work budget spent")

// Limits say when a step gives up. It then leaves the pattern as it was, and keeps what it learnt.
type Limits struct {
	Budget  memory.Budget
	Work    int64 // roughly, in nanoseconds of one thread
	Threads int   // 0 for all
	// OddGeneration says that the step starts at an odd-numbered generation, under a rule with B0, whose transitions
	// alternate. The step must then be of one generation, since longer results are remembered only from even generations.
	OddGeneration bool
}

// Effort is what a step did.
type Effort struct {
	Work int64 // roughly, in nanoseconds of one thread
	// Nodes and Leaps count the results that were computed: from smaller results, and by the kernel.
	Nodes, Leaps int64
	Collections  int64
}

func (e *Effort) add(more Effort) {
	*e = Effort{e.Work + more.Work, e.Nodes + more.Nodes, e.Leaps + more.Leaps, e.Collections + more.Collections}
}

// attempt is what the workers share.
type attempt struct {
	ctx                context.Context
	exponent           int
	generationsPerLeap int // in one call of the kernel
	phase              int
	batch              int // the most nodes of one level that a worker has in hand
	threads            int
	stop               atomic.Bool
	workers            []*worker
	helpers            sync.WaitGroup

	_        [64]byte // what follows is written more often
	idle     atomic.Uint64
	_        [64]byte
	workLeft atomic.Int64
}

// mostThreads is how many bits the set of idle workers has.
const mostThreads = 64

// Length is 2^Exponent + Spare generations. Only [Root.Longest] gives one with a Spare.
type Length struct{ Exponent, Spare int }

// Longest returns the longest step of at most so many generations, which must be 1 or more. A step that one call
// of the kernel covers may have any length. Any other step, and every step in a cell store, is a power of two.
func (r Root) Longest(generations int64) Length {
	l := Length{Exponent: bits.Len64(uint64(generations)) - 1}
	if generations < kernel.MaxLeap && !r.store.stepsInCells() {
		l.Spare = int(generations) - 1<<l.Exponent
	}
	return l
}

// Step advances the pattern. If it must move the pattern to a new store,
// it takes along the others that share it, so that the old one can be freed.
func (r *Root) Step(length Length, limits Limits, others ...*Root) (Effort, error) {
	later, effort, err := r.future(length, limits, others)
	if err == nil {
		*r = later
	}
	return effort, err
}

func (r *Root) future(length Length, limits Limits, others []*Root) (later Root, effort Effort, err error) {
	exponent := length.Exponent
	if r.store.stepsInCells() {
		return r.futureInCells(exponent, limits, others)
	}
	var padded Root
	roots := append([]*Root{r, &padded}, others...)
	w := acquire(roots...)
	defer func() { w.release() }()
	threads := min(cmp.Or(limits.Threads, runtime.GOMAXPROCS(0)), mostThreads)
	ctx, batch := limits.Budget.Context, largestBatch
	if err := w.store.growIndexes(limits.Budget, threads); err != nil {
		return later, effort, err
	}
	// With the pattern in the middle quarter, nothing leaves the middle half in time.
	w = w.store.worker(0)
	padded = w.padded(*r, max(r.level+2, exponent+3))
	for collectedAt := int64(-1); ; { // in results computed
		a := &attempt{ctx: ctx, exponent: exponent, generationsPerLeap: 1<<min(exponent, leafLevel-1) + length.Spare, batch: batch, threads: threads}
		if limits.OddGeneration {
			a.phase = 1
		}
		a.workLeft.Store(limits.Work - effort.Work)
		w.store.room, w.store.threads = roomFor(w.store, limits.Budget), threads
		result, inHand := a.run(w.store, padded, &effort)
		switch {
		case result != unknown:
			w.store.room = math.Inf(1)
			return w.store.worker(0).trim(result, padded.level-1), effort, nil
		case ctx.Err() != nil:
			return later, effort, ctx.Err()
		case effort.Work >= limits.Work:
			return later, effort, ErrBudget
		}
		if bytes := w.store.bytes.Load(); float64(bytes) >= roomFor(w.store, limits.Budget) {
			var tight bool
			if results := effort.Nodes + effort.Leaps; results > collectedAt {
				w, tight, err = w.collect(roots, inHand, limits.Budget, &effort)
				collectedAt = results
			} else {
				err = fault.Errorf("the pattern's tree leaves no room to work within the %w", memory.ErrLimit)
			}
			switch {
			case errors.Is(err, memory.ErrLimit) && (batch > 1 || threads > 1):
				// One node at a time, on one thread, has the least in hand.
				batch, threads = 1, 1
				w, _, err = w.collect(roots, nil, limits.Budget, &effort)
			case tight:
				batch, threads = max(batch/4, 1), max(threads/2, 1)
			}
			if err != nil {
				return later, effort, err
			}
			freeGarbage(bytes)
		}
		if err := w.store.growIndexes(limits.Budget, threads); err != nil {
			return later, effort, err
		}
	}
}

// roomFor returns the bytes that a store's squares may take: a share of the budget that
// leaves room for their index, or for a copy of them. It asks the system only about a large store.
func roomFor(s *store, budget memory.Budget) float64 {
	const share, small = 0.55, 4 << 20
	if s.bytes.Load() < small && budget.Fits(small/share) {
		return small
	}
	const mostBytes = float64(mostSlots) / 2 * float64(nodeBytes)
	return math.Min(share*budget.Free(), mostBytes)
}

// run returns the root's result, or else unknown and the squares that the workers had in hand.
func (a *attempt) run(s *store, root Root, effort *Effort) (result id, inHand []id) {
	defer context.AfterFunc(a.ctx, func() { a.stop.Store(true) })()
	w := s.worker(0)
	a.workers = []*worker{w}
	w.begin(a)
	result = unknown
	if square := []known{w.know(root.id)}; w.results(square, root.level) {
		result = square[0].result
	}
	a.stop.Store(true)
	a.helpers.Wait()
	for _, w := range a.workers {
		effort.add(w.effort)
		inHand = append(inHand, w.inHand...)
		w.attempt, w.inHand = nil, nil
	}
	return result, inHand
}
