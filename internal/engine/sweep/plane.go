package sweep

import (
	"github.com/life/life/internal/engine/kernel"
	"github.com/life/life/internal/engine/policy"
	"github.com/life/life/internal/engine/ships"
	"github.com/life/life/internal/engine/signals"
)

// Interval is the generations between two glances, and between two reviews of the ships.
const Interval = ships.Interval

// planeStepper is for the infinite plane. In a long run it lifts ships, lets oscillators sleep or follows signals, but only one at a time.
type planeStepper struct {
	ships       ships.Set // which has none between runs
	oscillators oscillators
	savings     policy.Savings
	activity    policy.Activity
	view        ships.Board
}

func (p *planeStepper) advance(r *run, n int64) (err error) {
	if r.Adviser == nil {
		r.Adviser = &p.savings
	}
	if r.Look == nil && !r.Adviser.IsLongRun(n) {
		return r.strides(n, 0)
	}
	// A glance needs every interval, and the board's own cells.
	mayLift, maySleep, mayFollow := ships.CanBeLifted(r.rule), r.Look == nil, r.Look == nil && signals.CanBeFollowed(r.rule)
	a := &p.activity
	*a = policy.Activity{End: r.Done + n, VisitWork: visitCost(r.kernel, kernel.MaxStride)}
	for p.measure(r); r.Done < a.End && err == nil; p.measure(r) {
		if mayFollow && r.Adviser.ShouldFollow(a) {
			err = r.followSignals(a.End)
			continue
		}
		if cycle, ok := r.Adviser.ShouldSleep(a); ok && maySleep && r.canSleep(cycle, p.ships.Lifted) {
			p.land(r)
			err = p.oscillators.sleep(r, cycle, a.End, &p.savings.Ash)
			continue
		}
		if mayLift {
			p.ships.Review(p.viewOf(r), r.Adviser.Ships(a))
			r.Work, a.ShipWork = r.Work+p.view.Work, a.ShipWork+p.view.Work
			if checker != nil {
				checker.afterReview(r, &p.ships)
			}
		}
		err = p.interval(r, a.End-r.Done, maySleep)
		r.noteProgress()
		if err == nil && r.Look != nil && !r.Look(Glance{r, &p.ships}) {
			a.End, r.Generations = r.Done, r.Done
		}
	}
	p.savings.End(a, r.Look == nil)
	p.land(r)
	return err
}

func (p *planeStepper) viewOf(r *run) *ships.Board {
	p.view = ships.Board{Cells: r.cells, Rule: r.rule, Awake: r.awake, Now: r.Done, Adviser: r.Adviser, Pool: &r.pool}
	return &p.view
}

func (p *planeStepper) land(r *run) {
	r.LiftedShips += p.ships.Lifts
	p.ships.Land(p.viewOf(r))
	r.Work, p.view = r.Work+p.view.Work, ships.Board{}
}

// measure brings the activity up to date.
func (p *planeStepper) measure(r *run) {
	a := &p.activity
	a.Done, a.Work, a.Tiles, a.Awake, a.Edited = r.Done, r.Work, r.cells.Count(), len(r.awake), len(r.cells.Edited())
	a.KnownShips, a.LiftedShips, a.FoundShips = p.ships.Count(), p.ships.Lifted, p.ships.Found
}

// interval takes an interval's generations, or all that remain if that is less or nothing more can happen.
func (p *planeStepper) interval(r *run, remaining int64, sampling bool) (err error) {
	reserved := r.cells.BytesFor(p.ships.Lifted)
	switch {
	case sampling && p.ships.Count() == 0 && r.Settled():
		return r.strides(remaining, reserved)
	case !sampling || r.Settled():
		return r.strides(min(remaining, Interval), reserved)
	}
	for left := min(remaining, Interval); left > 0 && err == nil; left -= policy.SampleInterval {
		err = r.strides(min(left, policy.SampleInterval), reserved)
		p.oscillators.look(r, min(left, policy.SampleInterval), &p.savings.Ash)
	}
	return err
}

// strides takes so many generations in the longest passes, and leaves room for so many more bytes.
func (r *run) strides(n int64, reserved float64) (err error) {
	for end := r.Done + n; r.Done < end && err == nil; {
		if err = r.check(reserved); err == nil && !r.skipSettled(end-r.Done) {
			err = r.pass(int(min((end-r.Done-1)|1, kernel.MaxStride)), r.Budget)
		}
	}
	r.cells.Changed()
	return err
}

// Glance is the board in the middle of a run, with the ships that are off it. It is valid only during the call of Look.
type Glance struct {
	run   *run
	ships *ships.Set // nil where no tile sleeps and no ship is lifted
}

// Done returns the generations that the run has taken.
func (g Glance) Done() int64 { return g.run.Done }

// Size returns the number of tiles.
func (g Glance) Size() int { return g.run.cells.Count() }

// Settled reports whether all but the ships repeats every two generations.
func (g Glance) Settled() bool { return g.run.Settled() }

// Population returns the number of cells.
func (g Glance) Population() int64 {
	if g.ships == nil {
		return g.run.cells.Population()
	}
	return g.run.cells.Population() + g.ships.Population(g.run.Done)
}

// AwakePopulation leaves out the tiles that sleep, and so costs only as much as there is activity.
func (g Glance) AwakePopulation() int64 {
	if g.ships == nil {
		return g.Population()
	}
	population := g.ships.Population(g.run.Done)
	for _, id := range g.run.awake {
		population += int64(kernel.Population(g.run.cells.Now(id)))
	}
	return population
}
