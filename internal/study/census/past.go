package census

import (
	"slices"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/world"
)

// Objects that each repeat alone have a past by arithmetic, as far back as two of them would have met.

// Meeting is the latest generation in which two objects would have disturbed each other.
type Meeting struct {
	Ago int64
	At  geom.Point
}

// Past is a pattern of objects that each repeat alone.
type Past struct {
	sifter *Sifter
	groups []group
}

// mostCellsForLongLook spares a large pattern that does not repeat a look that would take longer than a search for its parent.
const mostCellsForLongLook = 500

// Past is Standing for a caller that has no use for a division with strays. It gives up on those sooner, and returns nil.
func (f *Sifter) Past(s *world.World) (*Past, error) {
	if !separable(f.rule) {
		return nil, nil
	}
	defer func(whole memory.Budget) { f.Budget = whole }(f.Budget)
	d := divider{Sifter: f, patience: regionWork / 8}
	groups := d.resolve(d.begin(s, commonPeriod), commonPeriod, 6)
	strayCells := 0
	for _, g := range groups {
		if isStray(g) {
			strayCells += len(g.cells)
		}
	}
	if strayCells <= mostCellsForLongLook {
		groups = d.resolve(groups, rarePeriod, widestGap)
	}
	if slices.ContainsFunc(groups, isStray) {
		return nil, d.err
	}
	if groups = d.joinDependent(groups, rarePeriod); d.err != nil {
		return nil, d.err
	}
	return &Past{f, groups}, nil
}

// AsOneObject returns the past of a pattern that repeats as a whole, such as a glider between two reflectors, or else nil.
func (p *Past) AsOneObject() (*Past, error) {
	cells := cellsOf(p.groups)
	if len(cells) > mostCellsForLongLook {
		return nil, nil
	}
	o, err := p.sifter.orbitOf(cells, rarePeriod)
	if o == nil {
		return nil, err
	}
	return &Past{p.sifter, []group{{cells: cells, at: cells[0].Sub(home()), orbit: o}}}, nil
}

// Before returns the objects so many generations ago, whether or not they would have met since.
func (p *Past) Before(ago int64) *world.World { return p.sifter.draw(ago, p.groups...) }

func (f *Sifter) draw(ago int64, groups ...group) *world.World {
	cells := f.Blank()
	for _, g := range groups {
		phase, origin := g.after(-ago)
		phase.drawOn(cells, origin)
	}
	return cells
}

// Meeting returns the latest meeting of two objects within so many generations ago, or nil.
func (p *Past) Meeting(within int64) (latest *Meeting, err error) {
	// follow goes back with two groups until they have parted for good, or for so many generations.
	follow := func(i, j int, longest int64) bool {
		a, b := p.groups[i], p.groups[j]
		for ago := int64(1); ago <= min(within, longest) && err == nil; {
			ours, theirs := a.zoneAt(ago), b.zoneAt(ago)
			gap := max(ours.Min.X-theirs.Max.X, theirs.Min.X-ours.Max.X, ours.Min.Y-theirs.Max.Y, theirs.Min.Y-ours.Max.Y)
			if gap >= 0 && !ours.Grow(2).Sweeps(b.orbit.driftFrom(a.orbit), theirs) {
				break
			}
			if gap < 0 && !p.recovers(ago, 1, a, b) && !p.recovers(ago, min(ago, longestRecovery), p.around(ours.Union(theirs), ago)...) {
				latest, within = &Meeting{ago, ours.Intersect(theirs).Min}, ago-1
			}
			ago, err = ago+max(gap/p.sifter.reach, 1), p.sifter.Budget.Context.Err()
		}
		return err == nil
	}
	boxes := zones(p.groups, 0)
	overlapping(boxes, func(i, j int) bool {
		a, b := &p.groups[i], &p.groups[j]
		if a.orbit.driftFrom(b.orbit) != (geom.Point{}) || !a.mayTouch(b) {
			return true
		}
		return follow(i, j, a.orbit.period/geom.GCD(a.orbit.period, b.orbit.period)*b.orbit.period)
	})
	eachOnCourse(p.groups, boxes, func(i, j int) bool { return follow(i, j, within) }, true)
	return latest, err
}

// zoneAt returns a box around the group and its neighbours, so many generations ago.
func (g *group) zoneAt(ago int64) geom.Rect {
	_, origin := g.after(-ago)
	return g.zone(0).Add(origin.Sub(g.at))
}

// around returns the groups that were near a box so many generations ago.
func (p *Past) around(box geom.Rect, ago int64) (near []group) {
	for _, g := range p.groups {
		if overlap(g.zoneAt(ago), box) {
			near = append(near, g)
		}
	}
	return near
}

// longestRecovery allows for a spark that a passing ship changes, and that dies all the same.
const longestRecovery = 16

// recovers reports whether groups, run together from so many generations ago, are what they would be apart within so many more.
func (p *Past) recovers(ago, within int64, groups ...group) bool {
	together := p.sifter.draw(ago, groups...)
	for t := int64(1); t <= within; t++ {
		if together.Step(); together.Matches(p.sifter.draw(ago-t, groups...), geom.Point{}) {
			return true
		}
	}
	return false
}
