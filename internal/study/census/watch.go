package census

import (
	"github.com/life/life/internal/engine/recurrence"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/rules/automaton"
)

// watcher follows a pattern's population in every generation. Its shape says what is worth proving.
type watcher struct {
	start       recurrence.Snapshot[*world.World]
	loops       recurrence.Finder[*world.World] // where the parts cannot be told apart
	observed    int64                           // the generation that loops was last shown
	populations []int64                         // since the last review
	latest      int64
	since       int64        // the generation at which it began to watch
	nextReview  int64        // counted from since
	reviewed    int64        // the population at the last review
	rises       int          // reviews in a row at which the population had grown
	unskimmed   *world.World // the start, if the skimmer is to have a try at it
}

const firstReview = 32

// Watch returns a driver for a copy of a pattern, which must not change while the driver is in use.
func (f *Sifter) Watch(start *world.World, limits Limits) (*Driver, error) {
	f.Budget = f.Budget.Holding(start.Bytes())
	if err := f.Budget.Check("a copy of the board", start.Bytes()); err != nil {
		return nil, err
	}

	return &Driver{Sifter: f, Cells: start.Clone(), limits: limits, observer: newWatcher(start, start, 0)}, nil
}

// newWatcher returns a watcher for a pattern that has become some cells by a generation.
func newWatcher(start, cells *world.World, generation int64) *watcher {
	grid := start.Rule().Grid()
	w := &watcher{start: recurrence.Of(start, grid), since: generation, nextReview: firstReview}
	if w.loops.Grid = grid; generation > 0 {
		w.latest = cells.Population()
	}
	return w
}

// WatchOrSkim is Watch with two short cuts. Most small patterns that do not come back at once soon settle, which the skimmer shows in a fraction of the time.
// And objects that are on course to collide go straight to their meeting.
func (f *Sifter) WatchOrSkim(start *world.World, limits Limits) (*Driver, error) {
	d, err := f.Watch(start, limits)
	if err != nil {
		return nil, err
	}
	d.skipper = &skipper{start: start, resumed: stretch{from: start}}
	if Countable(f.rule) == nil && start.Population() <= mostSkimmedCells {
		d.observer.(*watcher).unskimmed = start
		d.skipper.notBefore = firstReview + 1 // the skimmer is quicker for a collision that is near
	}
	return d, nil
}

// These bound what is lost on a pattern that does not settle.
const mostSkimmedCells, mostSkimmedGenerations = 2000, 12 * countEvery

func (w *watcher) advance(d *Driver) (h hint, err error) {
	if start := w.unskimmed; start != nil && d.Generation == firstReview {
		w.unskimmed = nil
		limits := Limits{Generations: min(d.limits.Generations, mostSkimmedGenerations), Population: mostSkimmedCells}
		if h.Ash, err = d.skimCopy(start, limits, d.limits.Generations <= mostSkimmedGenerations); h.Ash != nil || err != nil {
			d.settled = true
			return h, err
		}
	}
	budget := d.Budget
	if d.skipper != nil && d.skipper.flight != nil {
		budget = budget.Holding(d.skipper.flight.bytes())
	}
	if err := d.Cells.Run(1, 0, budget); err != nil {
		return h, err
	}
	d.Generation++
	d.work += d.Cells.Size() * tileWeight(automaton.Of(d.rule))
	return w.look(d, d.spent())
}

func (w *watcher) population() int64 { return w.latest }

func (w *watcher) look(d *Driver, last bool) (h hint, err error) {
	w.latest = d.Cells.Population()
	if d.Generation%2 == 1 && automaton.Of(d.rule).Alternates() {
		return h, nil
	}
	if shift, ok := w.start.Recurs(d.Cells); ok {
		h.Return = &recurrence.Cycle{Period: d.Generation, Shift: shift}
		return h, nil
	}
	if !separable(d.rule) {
		elapsed := d.Generation - w.observed
		w.observed = d.Generation
		cycle, _ := w.loops.Observe(d.Cells, elapsed, d.Budget.Fits(2*d.Cells.Bytes()))
		h.Loop = cycle.Period
		return h, nil
	}
	w.populations = append(w.populations, w.latest)
	age := d.Generation - w.since
	if age < w.nextReview && !last {
		return h, d.Budget.Check("the populations", d.Cells.Bytes()+16*float64(cap(w.populations)))
	}
	h.review = true
	trend := trendOf(w.populations)
	// This is the last review, so also look for a steady population in ever shorter tails of the record.
	for rest := w.populations; last && trend == (Trend{}) && len(rest) > firstReview; {
		rest = rest[len(rest)/2:]
		if late := trendOf(rest); late.Gain == 0 {
			trend = late
		}
	}
	w.populations, w.nextReview = w.populations[:0], w.nextReview+w.nextReview/2
	if trend.Gain != 0 {
		h.trend = trend
	} else if trend.Period != 0 {
		h.effort = Effort{Period: age / 2, Gap: age / 2}
	}
	w.rises++
	if w.latest <= w.reviewed {
		w.rises = 0
	}
	const fewestRises, earliest = 3, 1000
	w.reviewed, h.rising = w.latest, w.rises >= fewestRises && age >= earliest
	// Objects of many periods have no trend together. So a pattern that is wide enough for a long flight gets a short sifting anyway.
	if size := d.Cells.Bounds().Size(); d.skipper != nil && trend == (Trend{}) && !h.rising && age >= earliest && max(size.X, size.Y) > age {
		const share = 64
		h.effort = Effort{Period: age / share, Gap: min(age/share, widestGap)}
	}
	return h, nil
}

// LeadIn returns the first generation of a pattern that comes back after a period, and its population.
func (f *Sifter) LeadIn(start *world.World, period int64) (generation, population int64, err error) {
	if err := f.Budget.Check("two copies of the board", 2*start.CopyBytes()); err != nil {
		return 0, 0, err
	}
	behind, ahead := start.Clone(), start.Clone()
	err = ahead.Run(period, 0, f.Budget.Holding(behind.Bytes()))
	for ; err == nil; generation++ {
		snapshot := recurrence.Of(behind, f.rule.Grid())
		if _, ok := snapshot.Recurs(ahead); ok {
			return generation, ahead.Population(), nil
		}
		err = ahead.Run(1, 0, f.Budget.Holding(behind.Bytes()))
		if err == nil {
			err = behind.Run(1, 0, f.Budget.Holding(ahead.Bytes()))
		}
	}
	return 0, 0, err
}

// tileWeight returns roughly how many of Life's tiles cost as much as one under a rule.
func tileWeight(d *automaton.Definition) float64 {
	switch d.Kind {
	case automaton.ByCount:
		return float64(12 * d.Planes())
	case automaton.ByTree:
		return 16
	}
	return float64(2*d.Planes() - 1)
}
