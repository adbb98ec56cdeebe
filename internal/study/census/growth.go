package census

import (
	"errors"
	"math"
	"math/big"

	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/world"
)

// Growth is how a pattern grows. Only linear growth has a trend, and a survey.
type Growth struct {
	Order int // the power of time that the population follows
	Trend
	Survey
}

// growthCheck tests a trend with HashLife, ever further out, to beyond generation
// 2^80. By then whatever was on the board has had time to interfere.
type growthCheck struct {
	work           int64   // that all its tests have taken
	surveyed       float64 // the work of all its surveys
	quadraticTests int
	byEngineOnly   bool // is for a soup's census: it takes what findEngine finds as enough, and runs no HashLife
}

// allowance returns the work, in rough nanoseconds, that one more test may take. HashLife's cost has no other bound.
func (c *growthCheck) allowance(d *Driver) int64 {
	const forOne, forAll, timesTheDriver = 1_500_000_000, 5_000_000_000, 30
	earned := timesTheDriver * d.Cells.Effort.Work
	return min(forOne+earned, forAll+earned-c.work)
}

// linear returns the growth if a trend lasts, or else nil. Where HashLife costs too much to tell, finding an engine counts as proof.
func (c *growthCheck) linear(d *Driver, trend Trend) (*Growth, error) {
	refuted, err := c.refute(d, trend)
	unsure := isTooCostly(err)
	if refuted || err != nil && !unsure {
		return nil, err
	}
	found := &Growth{Order: 1, Trend: trend}
	if c.byEngineOnly {
		var engine *Engine
		if engine, err = d.findEngine(d.Cells, trend); engine != nil {
			found.Engines = []Engine{*engine}
		}
	} else {
		found.Survey, err = c.survey(d, trend)
	}
	// An error is passed on, since a result must not depend on the memory limit.
	if err != nil || found.Engines == nil && unsure {
		return nil, err
	}
	return found, nil
}

func isTooCostly(err error) bool {
	return errors.Is(err, world.ErrWork) || errors.Is(err, memory.ErrLimit)
}

func (c *growthCheck) start(d *Driver, work int64) (*farRun, error) {
	far := &farRun{World: d.Cells.Clone(), budget: d.Budget.Holding(d.Cells.Bytes()), allowed: work}
	if work <= 0 || c.byEngineOnly || !far.CanLeap() {
		return far, world.ErrWork
	}
	return far, nil
}

func (c *growthCheck) refute(d *Driver, trend Trend) (bool, error) {
	const lastExponent = 80
	far, err := c.start(d, c.allowance(d))
	defer func() { c.work += far.Effort.Work }()
	want := big.NewInt(d.Cells.Population())
	for exponent := 0; exponent <= lastExponent && err == nil; exponent++ {
		want.Add(want, new(big.Int).Lsh(big.NewInt(trend.latestGain), uint(exponent)))
		err = far.advance(trend.Period, exponent)
		if err == nil && far.BigPopulation().Cmp(want) != 0 {
			return true, nil
		}
	}
	return false, err
}

// quadratic measures the population at each doubling of the time, to generation 2^26. It must end by
// growing fourfold, within 2%, several times in a row. Chaos makes HashLife give up, and so it is tried only twice.
func (c *growthCheck) quadratic(d *Driver) (*Growth, error) {
	const firstExponent, lastExponent, fewestInARow, tolerance, work, mostTests = 10, 25, 5, 0.08, 700_000_000, 2
	if c.quadraticTests == mostTests {
		return nil, nil
	}
	c.quadraticTests++
	far, err := c.start(d, work)
	before, inARow := 1.0, 0
	for exponent := firstExponent - 1; exponent <= lastExponent && err == nil; exponent++ {
		err = far.advance(1, max(exponent, firstExponent))
		now, _ := far.BigPopulation().Float64()
		inARow++
		if math.Abs(now/before-4) > tolerance {
			inARow = 0
		}
		before = max(now, 1)
	}
	if err != nil && !isTooCostly(err) {
		return nil, err
	}
	if err != nil || inARow < fewestInARow {
		return nil, nil
	}
	return &Growth{Order: 2}, nil
}

// farRun is HashLife within a budget of work.
type farRun struct {
	*world.World
	budget  memory.Budget
	allowed int64
}

// advance takes generations*2^exponent.
func (r *farRun) advance(generations int64, exponent int) error {
	for ; generations > 0; generations, exponent = generations>>1, exponent+1 {
		if generations&1 == 0 {
			continue
		}
		if err := r.Leap(exponent, r.allowed-r.Effort.Work, r.budget); err != nil {
			return err
		}
		if r.Effort.Work >= r.allowed {
			return world.ErrWork
		}
	}
	return nil
}
