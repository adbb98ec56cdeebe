package census

// A soup that has not settled has something in it that grows. Each active region is
// followed alone, and named by its population as Catagolue names it. The soup's other
// objects are counted as usual, but not the output of an engine, which has no end.

import (
	"crypto/md5"
	"fmt"
	"math"
	"slices"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/engine/world"
)

// CensusUnsettled is Census for a soup that has not settled by a generation. It is given the soup's first generation.
func (f *Sifter) CensusUnsettled(s *world.World, generation int64, count func(code string)) error {
	power, err := f.powerOfGrowth(s, generation)
	if err != nil {
		return err
	}
	m, err := f.momentOf(s)
	if err != nil {
		return err
	}
	rest, irregular := m.repeating(), false
	regions := m.activeRegions()
	for _, region := range regions {
		// So many active cells are chaos, and following them alone would take long and say nothing.
		const mostActive, mostRegions = 1000, 8
		var found Finding
		if len(m.active) <= mostActive*len(regions) && len(regions) <= mostRegions {
			if found, err = f.countAlone(m, region, count); err != nil {
				return err
			}
		}
		rest.groups = slices.DeleteFunc(rest.groups, func(g group) bool { return meets(g, region) })
		switch {
		case found.Growth != nil:
			if err := f.dropOutput(rest, m, found.Growth.Engines[0]); err != nil {
				return err
			}
		case found.Ash == nil:
			irregular = true
		}
	}
	if irregular {
		count(irregularCode(power))
		rest.groups = slices.DeleteFunc(rest.groups, func(g group) bool { return g.orbit.shift != geom.Point{} })
	}
	return f.Census(rest, count)
}

func meets(g group, region geom.Rect) bool { return !g.cells.bounds().Intersect(region).Empty() }

// powerOfGrowth advances a pattern, and returns the power of time that the sum of its populations follows.
func (f *Sifter) powerOfGrowth(s *world.World, generations int64) (float64, error) {
	const samples = 32
	var sums [samples + 1]float64
	for i := range int64(samples) {
		before := s.Population()
		if err := s.Run((i+1)*generations/samples-i*generations/samples, 1, f.Budget); err != nil {
			return 0, err
		}
		sums[i+1] = sums[i] + float64(before+s.Population())
	}
	return math.Log2(sums[samples]/sums[samples/8]) / 3, nil
}

// irregularCode has Catagolue's thresholds.
func irregularCode(power float64) string {
	switch {
	case power < 1.10:
		return "PATHOLOGICAL"
	case power < 1.65:
		return "zz_REPLICATOR"
	case power < 2.1:
		return "zz_LINEAR"
	case power < 2.9:
		return "zz_EXPLOSIVE"
	}
	return "zz_QUADRATIC"
}

// activeRegions returns boxes around the active groups and their surroundings.
func (m moment) activeRegions() []geom.Rect {
	var boxes []geom.Rect
	for _, g := range m.groups {
		if g.orbit == nil {
			boxes = append(boxes, g.cells.bounds().Grow(2*surroundings))
		}
	}
	joined := newPartition(len(boxes))
	overlapping(boxes, func(i, j int) bool {
		joined.join(i, j)
		return true
	})
	labels, sizes := joined.number()
	regions := make([]geom.Rect, len(sizes))
	for i, box := range boxes {
		regions[labels[i]] = regions[labels[i]].Union(box)
	}
	return regions
}

// countAlone follows the groups of a region without the rest, and counts them if they settle or have an engine.
func (f *Sifter) countAlone(m moment, region geom.Rect, count func(code string)) (Finding, error) {
	alone, budget := f.Blank(), f.Budget
	defer func() { f.Budget = budget }()
	for _, g := range m.groups {
		if meets(g, region) {
			g.cells.drawOn(alone, geom.Point{})
		}
	}
	d, err := f.Watch(alone, Limits{Generations: 20_000, Work: 5e5})
	if err != nil {
		return Finding{}, err
	}
	d.growth.byEngineOnly = true
	found, err := d.Next()
	if found.Return != nil {
		found.Ash, err = f.Sift(d.Cells, d.Generation, Effort{Period: found.Return.Period, Gap: geom.MaxCoordinate})
	}
	switch {
	case err != nil:
	case found.Ash != nil:
		err = f.Census(found.Ash, count)
	case found.Growth != nil:
		var code string
		code, err = f.linearCode(d.Cells, found.Growth.Period)
		count(code)
	}
	return found, err
}

// linearCode gives the population's period p, the period q of what it gains in p generations, and three moments of what it gains in q.
func (f *Sifter) linearCode(s *world.World, p int64) (string, error) {
	populations := make([]int64, 3*p)
	for i := range populations {
		populations[i] = s.Population()
		if err := s.Run(1, 1, f.Budget); err != nil {
			return "", err
		}
	}
	q := shortestPeriod(2*int(p), func(i int) int64 { return populations[i+int(p)] - populations[i] })
	var moments [3]int64
	for i := range int(p) {
		gain := populations[i+q] - populations[i]
		moments = [3]int64{moments[0] + gain, moments[1] + gain*gain, moments[2] + gain*gain*gain}
	}
	return fmt.Sprintf("yl%d_%d_%d_%x", p, q, moments[0], md5.Sum(fmt.Appendf(nil, "%d#%d", moments[1], moments[2]))), nil
}

// dropOutput removes the objects that an engine has made. A period later, each of those has a copy that has moved as the engine has.
func (f *Sifter) dropOutput(rest *Ash, m moment, e Engine) error {
	later := m.cells.Clone()
	err := later.Run(e.Period, 1, f.Budget)
	rest.groups = slices.DeleteFunc(rest.groups, func(g group) bool {
		if e.Shift == (geom.Point{}) && g.orbit.shift == (geom.Point{}) {
			return false // what stands still is its own copy
		}
		return !slices.ContainsFunc(g.cells, func(c cell) bool { return later.State(c.Add(e.Shift)) == 0 })
	})
	return err
}
