package census

// A soup's census names a region by its population only if that region has an engine, by the test in this file.
// What an engine has made repeats when alone, so the engine is the rest: the active cells. Its period is the least after
// which those come back, with all that lies around them, moved by some offset, and each such period adds the same objects.
//
// A survey finds more engines, and says more of them. But the results of a search are stored, resumed and merged,
// so which regions pass this test must never change.

import (
	"maps"
	"slices"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/world"
)

// moment is a pattern at one generation, in groups.
type moment struct {
	cells  *world.World
	groups []group
	active shape // the cells of the groups that do not repeat alone
}

// surroundings is how far around its active cells an engine's resting parts are taken to lie.
const surroundings = 48

func (f *Sifter) momentOf(s *world.World) (m moment, err error) {
	const longestOutputPeriod, bytesPerCell = 60, 4 * 120
	if err := f.Budget.Check("the list of cells", 4*s.CopyBytes()+bytesPerCell*float64(s.Population())); err != nil {
		return m, err
	}
	f.cells, f.spare = appendShape(f.cells[:0], s), nil
	m = moment{cells: s.Clone(), groups: f.clusters()}
	f.spare = nil // the groups keep it
	// An object such as a pulsar is several clusters in some phases.
	for _, gap := range []int64{0, 3, 5} {
		if gap > 0 {
			joined := newPartition(len(m.groups))
			joinStrays(m.groups, gap*f.reach/2, joined)
			m.groups = merge(m.groups, joined)
		}
		if _, err := f.findOrbits(m.groups, longestOutputPeriod); err != nil {
			return m, err
		}
	}
	for _, g := range m.groups {
		if g.orbit == nil {
			m.active = append(m.active, g.cells...)
		}
	}
	m.active.sort()
	return m, nil
}

// after examines the pattern so many generations later.
func (f *Sifter) after(m moment, generations int64) (moment, error) {
	s := m.cells.Clone()
	if err := s.Run(generations, 1, f.Budget.Holding(3*s.Bytes())); err != nil {
		return moment{}, err
	}
	return f.momentOf(s)
}

// recursIn reports whether the active cells and their surroundings are the same at a later moment, and how far they have moved.
func (m moment) recursIn(later moment) (shift geom.Point, ok bool) {
	if len(later.active) != len(m.active) {
		return shift, false
	}
	shift = later.active[0].Sub(m.active[0].Point)
	near, ours, theirs := m.active.bounds().Grow(surroundings), m.cells.Clone(), later.cells.Clone()
	_, _ = ours.Crop(near, memory.Unlimited()), theirs.Crop(near.Add(shift), memory.Unlimited()) // neither can fail
	return shift, ours.Matches(theirs, shift)
}

// findEngine returns the engine of a pattern whose population follows a trend, or nil unless it has exactly one.
func (f *Sifter) findEngine(s *world.World, trend Trend) (*Engine, error) {
	// The first of the output must have left the engine's surroundings.
	const mostWork, mostSide, mostTries, mostMultiples = 4e7, 2000, 64, 12
	size := s.Bounds().Size()
	lead := 1024 + 4*trend.Period + 4*min(max(size.X, size.Y), mostSide)
	if Countable(f.rule) != nil || s.Size()*float64(lead+mostMultiples*trend.Period) > mostWork {
		return nil, nil
	}
	start, err := f.after(moment{cells: s}, lead)
	// There may be moments at which every part is a ship that is about to meet another.
	for try := 0; err == nil && len(start.active) == 0 && try < mostTries; try++ {
		start, err = f.after(start, 1+trend.Period/mostTries)
	}
	if err != nil || len(start.active) == 0 {
		return nil, err
	}
	later := start
	for multiple := int64(1); multiple <= mostMultiples; multiple++ {
		if later, err = f.after(later, trend.Period); err != nil {
			return nil, err
		}
		if shift, ok := start.recursIn(later); ok {
			return f.shortestEngine(start, multiple*trend.Period, shift)
		}
	}
	return nil, nil
}

// shortestEngine tries each divisor of a period.
func (f *Sifter) shortestEngine(start moment, whole int64, shift geom.Point) (*Engine, error) {
	for period := int64(1); period <= whole; period++ {
		if times := whole / period; whole%period != 0 || shift.X%times != 0 || shift.Y%times != 0 {
			continue
		}
		later, err := f.after(start, period)
		if err != nil {
			return nil, err
		}
		if shift, ok := start.recursIn(later); ok {
			if output, err := f.steadyOutput(start, later, period); output != nil || err != nil {
				return &Engine{Period: period, Shift: shift}, err
			}
		}
	}
	return nil, nil
}

// steadyOutput returns the objects that two periods in a row each add, or nil.
func (f *Sifter) steadyOutput(first, second moment, period int64) (map[string]int64, error) {
	third, err := f.after(second, period)
	gains := [2]map[string]int64{{}, {}}
	for i, m := range []moment{first, second, third} {
		if err == nil {
			err = f.Census(m.repeating(), func(code string) {
				gains[0][code] += [...]int64{-1, 1, 0}[i]
				gains[1][code] += [...]int64{0, -1, 1}[i]
			})
		}
	}
	steady := maps.Equal(gains[0], gains[1])
	maps.DeleteFunc(gains[0], func(_ string, gain int64) bool { return gain == 0 })
	if err != nil || !steady || len(gains[0]) == 0 || slices.Min(slices.Collect(maps.Values(gains[0]))) < 0 {
		return nil, err
	}
	return gains[0], nil
}

func (m moment) repeating() *Ash {
	return &Ash{groups: slices.DeleteFunc(slices.Clone(m.groups), func(g group) bool { return g.orbit == nil })}
}
