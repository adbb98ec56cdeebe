package view

import (
	"context"
	"math/big"
	"slices"
	"time"

	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/advance"
	"github.com/life/life/internal/engine/policy"
	"github.com/life/life/internal/engine/world"
)

// While someone looks at the graph, a goroutine fills in its curves by running a copy of the pattern again.
// It counts every generation until a curve has had its allowance of work, and then takes evenly spaced samples.
// The allowance is not one of time, so a slow device gets the same graph, only later.
// The goroutine is no job: it has its own share of the memory limit, and nothing waits for it.

// Work is in tiles, of which each generation costs those of the pattern and some more. A small pattern gets over 100,000 generations.
const allowance, workPerGeneration = 1 << 25, 256

// graphState is the session's part in the graph.
type graphState struct {
	curves   []*curve // of the present version, from the start on
	counter  *counter // nil while no one looks at the graph
	reserved float64  // the bytes that jobs leave to the counter
}

// counter is the goroutine that fills in the graph.
type counter struct {
	stop context.CancelFunc
	wake chan struct{}

	// The session's mu guards curve and abandon.
	curve   *curve
	abandon context.CancelFunc // ends the work on that curve

	// Only the goroutine uses the rest.
	from   *snapshot
	cells  *world.World // what has become of from, or nil
	policy policy.Policy
}

// WantGraph says whether anyone looks at the graph. It is called for each frame.
func (s *Session) WantGraph(on bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch g := &s.graph; {
	case !on && g.counter != nil:
		g.counter.stop()
	case on && g.counter == nil && s.job == nil: // a job that is under way may use the counter's share of the memory
		const mostBytes = 256 << 20
		ctx, stop := context.WithCancel(s.ctx)
		g.counter, g.reserved = &counter{stop: stop, wake: make(chan struct{}, 1)}, float64(min(s.settings.Limit.Bytes()/8+1, mostBytes))
		go g.counter.fill(ctx, s, memory.Limit(g.reserved))
	}
}

// changed tells the counter that there are other curves, or longer ones.
func (g *graphState) changed() {
	if g.counter == nil {
		return
	}
	if g.counter.curve != nil && !slices.Contains(g.curves, g.counter.curve) {
		g.counter.abandon()
	}
	select {
	case g.counter.wake <- struct{}{}:
	default:
	}
}

// unfinished returns the first curve that lacks a sample, or nil.
func (g *graphState) unfinished() *curve {
	for _, c := range g.curves {
		if c.next().Cmp(c.end()) < 0 || c.work < allowance && c.counted.Cmp(c.end()) < 0 {
			return c
		}
	}
	return nil
}

// next returns the generation that the curve needs next, which may be beyond its end.
func (c *curve) next() *big.Int {
	if c.work < allowance {
		return after(c.counted)
	}
	// HashLife is quickest in steps that are a power of two. The curve gets 64 to 128 of them.
	stride := stepAt(c.span().BitLen() - 7)
	return stride.Add(stride, slices.MaxFunc([]*big.Int{c.counted, c.sampled}, (*big.Int).Cmp))
}

func (k *counter) fill(ctx context.Context, s *Session, limit memory.Limit) {
	defer s.locked(func() { s.graph.counter, s.graph.reserved = nil, 0 })
	for ctx.Err() == nil {
		turn, abandon := context.WithCancel(ctx)
		var c *curve
		s.locked(func() {
			c = s.graph.unfinished()
			k.curve, k.abandon = c, abandon
		})
		if c != nil {
			k.extend(s, c, limit.Budget(s.yielding(turn)))
		} else {
			select {
			case <-k.wake:
			case <-ctx.Done():
			}
		}
		abandon()
	}
}

// extend gives a curve its next evenly spaced sample, or as many generations as can be counted in a moment.
func (k *counter) extend(s *Session, c *curve, budget memory.Budget) {
	const moment, mostSamples = 50 * time.Millisecond, 1024
	var next, end *big.Int
	var work float64
	s.locked(func() { next, end, work = c.next(), c.end(), c.work })
	counting, started := work < allowance, time.Now()
	var samples []Sample
	var err error
	for more := next.Cmp(end) <= 0; more; {
		s.awaitJob()
		if err = k.runTo(c.from, next, budget); err != nil {
			k.cells = nil
			break
		}
		samples = append(samples, Sample{Generation: next, Population: k.cells.BigPopulation()})
		next, work = after(next), work+k.cells.Size()+workPerGeneration
		more = work < allowance && next.Cmp(end) <= 0 && len(samples) < mostSamples && time.Since(started) < moment
	}
	failed := err != nil && budget.Context.Err() == nil
	s.locked(func() {
		c.add(samples...)
		c.work = work
		// What does not fit in the memory stays a gap, which the graph shows.
		switch {
		case failed && counting:
			c.work = allowance
		case failed:
			c.sampled = end
		case !counting && len(samples) > 0:
			c.sampled = samples[0].Generation
		}
	})
}

// runTo brings the counter's cells to a generation that follows from a snapshot.
func (k *counter) runTo(from *snapshot, generation *big.Int, budget memory.Budget) error {
	if err := budget.Check("a copy of the pattern", from.bytes); err != nil {
		return err
	}
	if k.cells == nil || k.from != from || k.cells.Generation().Cmp(generation) > 0 {
		k.from, k.cells, k.policy = from, from.cells.Snapshot(), policy.Policy{}
	}
	distance := new(big.Int).Sub(generation, k.cells.Generation())
	return advance.Run(budget.Context, k.cells, distance, advance.Settings{Limit: budget.Left(), Threads: 1, Adviser: &k.policy})
}

// awaitJob leaves the processor to the job, if there is one.
func (s *Session) awaitJob() {
	var busy bool
	if s.locked(func() { busy = s.job != nil }); busy {
		s.working.Lock()
		defer s.working.Unlock()
	}
}

// yielding returns a context that lets other goroutines run, where the settings ask for that.
func (s *Session) yielding(ctx context.Context) context.Context {
	if s.settings.Yield == nil {
		return ctx
	}
	return yielding{ctx, s.settings.Yield}
}
