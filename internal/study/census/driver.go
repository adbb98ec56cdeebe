package census

// A driver advances a pattern, and every so often asks an observer whether the last
// generations suggest anything. What they suggest is then put to a proof: that the
// pattern has come back, that it has settled, or that it grows. An observer can only
// make the answer come sooner or later, never change it.
//
// The skimmer looks every few dozen generations, which is enough for nearly all soups. The
// watcher looks at every generation, and so also finds periods and growth. Where all objects are known, a
// flight (skip.go) goes from one collision straight to the next.

import (
	"github.com/life/life/internal/engine/recurrence"
	"github.com/life/life/internal/engine/world"
)

// Limits say when a driver gives up. They count only what is the same on every machine. Those that are 0 do not apply.
type Limits struct {
	Generations int64
	Population  int64
	Work        float64 // tiles, weighted by their rule and summed over generations
	// SkipsAreFree says that only the generations that are run count towards Generations.
	SkipsAreFree bool
}

// Finding is what a driver has proved. At most one field is set.
type Finding struct {
	// Return says that the first generation has come back.
	Return *recurrence.Cycle
	// Loop is the period of a pattern on a finite grid that now repeats.
	Loop   int64
	Ash    *Ash
	Growth *Growth
}

// hint is what an observer thinks worth proving, or has proved.
type hint struct {
	Finding
	effort Effort
	trend  Trend
	rising bool // the population keeps rising, with no trend
	review bool // the watcher has reviewed the populations
}

type observer interface {
	// advance runs the driver's pattern until there is something to say, or the limits are spent.
	advance(d *Driver) (hint, error)
	// population returns the population that the observer last counted.
	population() int64
}

// Driver follows one pattern.
type Driver struct {
	*Sifter
	Cells      *world.World
	Generation int64

	limits   Limits
	observer observer

	work    float64
	settled bool
	growth  growthCheck

	skipper *skipper // nil if every generation is to be run
	skipped int64    // generations that the watcher has not seen
}

// Population returns the population that was last counted.
func (d *Driver) Population() int64 { return d.observer.population() }

func (d *Driver) spent() bool {
	counted := d.Generation
	if d.limits.SkipsAreFree {
		counted -= d.skipped
	}
	return counted >= d.limits.Generations || d.limits.Work > 0 && d.work >= d.limits.Work
}

func (d *Driver) overgrown() bool {
	return d.limits.Population > 0 && d.observer.population() > d.limits.Population
}

// Next advances the pattern until it has proved something new, or returns the zero Finding.
func (d *Driver) Next() (Finding, error) {
	for !d.spent() && !d.overgrown() {
		h, err := d.observer.advance(d)
		if err == nil {
			err = d.prove(&h)
		}
		if err != nil || h.Finding != (Finding{}) {
			return h.Finding, err
		}
	}
	return Finding{}, nil
}

func (d *Driver) prove(h *hint) (err error) {
	switch {
	case h.Return != nil && d.skipped > 0:
		*h = hint{} // this may not be the first return
		d.restart()
	case d.settled:
	case h.effort != Effort{} && d.skipper != nil:
		h.Ash, err = d.siftOrFly(h.effort)
	case h.effort != Effort{}:
		h.Ash, err = d.Sift(d.Cells, d.Generation, h.effort)
	case h.trend != Trend{}:
		h.Growth, err = d.growth.linear(d, h.trend)
	case h.rising:
		h.Growth, err = d.growth.quadratic(d)
	}
	if err == nil && h.review && h.Finding == (Finding{}) && d.skipper != nil && d.skipper.flight != nil {
		h.Ash, err = d.fly()
	}
	d.settled = d.settled || h.Ash != nil
	return err
}
