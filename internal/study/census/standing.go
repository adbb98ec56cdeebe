package census

// A pattern is divided as it stands into groups that each repeat alone, whether or not they are about to collide.
//
// Nearly every cluster of cells is such a group. The others are strays, for one of two reasons. A stray may be
// a part of a larger object, so the groups around it are tried together, as a region, across ever wider gaps.
// Or it may hold several objects that are close, so an object is taken out of its region, and the rest is divided
// in the same way. If that fails, another object is tried. Only a division that leaves no stray counts, and
// large objects are tried first, so a pulsar is not mistaken for blinkers.
//
// Every group is proved to repeat, by running it. The search is bounded in work, so a stray is not proved to hold no object.

import (
	"cmp"
	"iter"
	"slices"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/world"
)

// NoObject stands in place of an apgcode for a stray.
const NoObject = "zz_NO_OBJECT"

const (
	commonPeriod, rarePeriod = 60, 1024
	// regionWork bounds the search of one region. Its unit is one generation of a small shape.
	regionWork = 120_000
)

// divider holds what one division of a pattern has spent and learnt.
type divider struct {
	*Sifter
	effort Effort
	work   int64 // what is left for the present region
	// patience is the work that each stage may spend on regions that it fails to divide.
	patience int64
	err      error

	failed     map[string]int64 // for a shape that does not repeat, the longest period that was looked for
	failedSize int              // in bytes
}

// Standing divides a pattern as it stands, into groups with periods up to longest, or to 1,024 if that is 0.
// Every cell is in just one group. A group with no orbit is a stray. The groups may be about to collide.
func (f *Sifter) Standing(s *world.World, longest int64) (*Ash, error) {
	defer func(whole memory.Budget) { f.Budget = whole }(f.Budget)
	d := divider{Sifter: f, patience: 4 * regionWork}
	longest = cmp.Or(longest, rarePeriod)
	groups := d.begin(s, min(longest, commonPeriod))
	groups = d.resolve(groups, min(longest, commonPeriod), 6)
	groups = d.resolve(groups, longest, widestGap)
	groups = d.joinDependent(d.salvage(groups), longest)
	if d.err != nil {
		return nil, d.err
	}
	return &Ash{groups: groups}, nil
}

// begin returns a pattern's clusters. It takes their memory from the budget, which the caller restores.
func (d *divider) begin(s *world.World, longest int64) []group {
	if d.err = d.reserveCells(s.Population(), s.Bytes()); d.err != nil {
		return nil
	}
	d.effort.Period, d.failed = longest, map[string]int64{}
	return d.examineClusters(appendShape(make(shape, 0, s.Population()), s))
}

func isStray(g group) bool { return g.orbit == nil }

// resolve replaces the strays that it can by groups that repeat. It tries whole regions first, since that costs least.
func (d *divider) resolve(groups []group, longest, widest int64) []group {
	d.effort.Period = longest
	for _, takeApart := range []bool{false, true} {
		for _, d.effort.Gap = range []int64{0, 3, 6, 16, widestGap} {
			if d.err != nil || d.effort.Gap > widest || !slices.ContainsFunc(groups, isStray) {
				break
			}
			patience, resolved := d.patience, make([]group, 0, len(groups))
			for _, region := range d.regions(groups) {
				var parts []group
				if slices.ContainsFunc(region, isStray) {
					if whole := d.examine(cellsOf(region)); !isStray(whole) {
						parts = []group{whole}
					} else if d.work = min(regionWork, patience); takeApart && patience > 0 {
						allowed := d.work
						if parts = d.takeApart(whole.cells); parts == nil {
							patience -= allowed - d.work
						}
					}
				}
				if parts == nil {
					parts = region
				}
				resolved = append(resolved, parts...)
			}
			groups = resolved
		}
	}
	return groups
}

// regions puts each stray together with the groups that are within the gap of it.
func (d *divider) regions(groups []group) [][]group {
	joined := newPartition(len(groups))
	joinStrays(groups, d.effort.Gap*(d.reach/2), joined)
	return classes(groups, joined)
}

func classes(groups []group, joined *partition) [][]group {
	labels, sizes := joined.number()
	all := make([][]group, len(sizes))
	for i, g := range groups {
		all[labels[i]] = append(all[labels[i]], g)
	}
	return all
}

func cellsOf(groups []group) (cells shape) {
	for _, g := range groups {
		cells = append(cells, g.cells...)
	}
	cells.sort()
	return cells
}

// takeApart divides cells that do not repeat as a whole into groups that do, or returns nil.
func (d *divider) takeApart(cells shape) []group {
	defer func(whole memory.Budget) { d.Budget = whole }(d.Budget)
	if d.err = cmp.Or(d.err, d.reserveCells(int64(len(cells)), 0)); d.spent() {
		return nil
	}
	// Ships are the usual intruders, and there may be many.
	islands := d.islands(cells)
	if parts := d.without(cells, disjoint(ships(d.objectsAmong(fewIslands(islands, 1, d.reach))))...); parts != nil {
		return parts
	}
	objects := d.objectsAmong(fewIslands(islands, mostIslands, d.reach), halves(islands))
	if parts := d.without(cells, disjoint(ships(objects))...); parts != nil {
		return parts
	}
	for _, object := range objects {
		if d.spent() {
			return nil
		}
		if rest := d.examine(cells.minus(object.cells)); !isStray(rest) {
			return []group{object, rest}
		}
	}
	for _, object := range objects {
		// A wrong choice must leave work for the others.
		kept := max(d.work, 0) / 2
		d.work -= kept
		parts := d.without(cells, object)
		if d.work += kept; parts != nil {
			return parts
		}
	}
	// A ship that touches other cells is an object only if it has just arrived, undisturbed.
	for _, ship := range ships(d.objectsAmong(halves(singleCells(cells)))) {
		if parts := d.without(cells, ship); parts != nil && d.arrived(parts) {
			return parts
		}
	}
	return nil
}

// without returns some objects and a division of the remaining cells, or nil if there are no objects or it finds no division.
func (d *divider) without(cells shape, objects ...group) []group {
	if len(objects) == 0 || d.spent() {
		return nil
	}
	parts := slices.Clone(objects)
	for _, region := range d.regions(d.examineClusters(cells.minus(cellsOf(objects)))) {
		if slices.ContainsFunc(region, isStray) {
			whole := d.examine(cellsOf(region))
			if region = []group{whole}; isStray(whole) {
				region = d.takeApart(whole.cells)
			}
			if region == nil {
				return nil
			}
		}
		parts = append(parts, region...)
	}
	return parts
}

// arrived reports whether groups had no cell in common a generation ago, and did not disturb each other then.
func (d *divider) arrived(groups []group) bool {
	earlier := d.draw(1, groups...)
	apart := earlier.Population() == (&Ash{groups: groups}).population(-1)
	earlier.Step()
	return apart && earlier.Matches(d.draw(0, groups...), geom.Point{})
}

// salvage takes out of each stray the islands that are objects, such as a glider beside an explosion.
func (d *divider) salvage(groups []group) (salvaged []group) {
	d.effort.Period = min(d.effort.Period, commonPeriod)
	patience := d.patience
	for _, g := range groups {
		if !isStray(g) || d.err != nil {
			salvaged = append(salvaged, g)
			continue
		}
		islands := d.islands(g.cells)
		var objects []group
		if d.work = regionWork; patience > 0 {
			objects = disjoint(d.objectsAmong(halves(islands), fewIslands(islands, mostIslands, d.reach)))
			patience -= regionWork - d.work
		}
		var rest shape
		for _, island := range d.islands(g.cells.minus(cellsOf(objects))) {
			if alone := d.examine(island); isStray(alone) {
				rest = append(rest, island...)
			} else {
				objects = append(objects, alone)
			}
		}
		rest.sort()
		salvaged = append(append(salvaged, objects...), d.examineClusters(rest)...)
	}
	return salvaged
}

// joinDependent joins groups of one velocity that come within reach, if they then repeat together, since they may be one object.
func (d *divider) joinDependent(groups []group, longest int64) []group {
	d.effort = Effort{Period: longest, Gap: 6}
	var strays []group
	for _, g := range groups {
		if isStray(g) {
			strays = append(strays, g)
		}
	}
	groups = slices.DeleteFunc(groups, isStray)
	for before := len(groups) + 1; len(groups) < before && d.err == nil; {
		before = len(groups)
		joined := newPartition(before)
		overlapping(zones(groups, 0), func(i, j int) bool {
			if groups[i].orbit.driftFrom(groups[j].orbit) == (geom.Point{}) && groups[i].mayTouch(&groups[j]) {
				joined.join(i, j)
			}
			d.err = d.Budget.Context.Err()
			return d.err == nil
		})
		all := classes(groups, joined)
		// A class that does not repeat may need its neighbours. If it fails with them too, its members stay as they were.
		united, members := make([]group, len(all)), map[cell][]group{}
		for i, class := range all {
			if united[i] = class[0]; len(class) > 1 {
				united[i] = d.examine(cellsOf(class))
			}
			if isStray(united[i]) {
				members[united[i].cells[0]] = class
			}
		}
		groups = groups[:0]
		for _, region := range d.regions(united) {
			if slices.ContainsFunc(region, isStray) {
				if whole := d.examine(cellsOf(region)); !isStray(whole) {
					region = []group{whole}
				}
			}
			for _, g := range region {
				if isStray(g) {
					groups = append(groups, members[g.cells[0]]...)
				} else {
					groups = append(groups, g)
				}
			}
		}
	}
	return append(groups, strays...)
}

func (d *divider) spent() bool { return d.work <= 0 || d.err != nil }

// examine runs a shape alone, and charges that to the region's work. The charge never depends on what the sifter remembers.
func (d *divider) examine(cells shape) group {
	g := group{cells: cells, at: cells[0].Sub(home())}
	const cellsPerUnit, bytesPerEntry, mostBytes = 128, 64, 1 << 20
	weight, key := 1+int64(len(cells))/cellsPerUnit, string(cells.appendKey(nil))
	d.work -= weight
	if d.err = cmp.Or(d.err, d.Budget.Check("the shapes that were tried", float64(d.failedSize))); d.err != nil || d.failed[key] >= d.effort.Period {
		return g
	}
	d.trial.Reset()
	if g.orbit, d.err = d.orbitOf(cells, d.effort.Period); g.orbit != nil {
		d.work -= weight * g.orbit.period
		return g
	}
	if run := d.trial.Generation().Int64(); run > 0 {
		d.work -= max(weight, d.trial.Population()/cellsPerUnit) * run
	} else {
		d.work -= weight * d.effort.Period
	}
	if d.failedSize += len(key) + bytesPerEntry; d.failedSize > mostBytes {
		clear(d.failed)
		d.failedSize = 0
	}
	d.failed[key] = d.effort.Period
	return g
}

func (d *divider) examineClusters(cells shape) []group {
	groups := d.clustersOf(cells, d.reach, make(shape, 0, len(cells)))
	for i, g := range groups {
		groups[i] = d.examine(g.cells)
	}
	return groups
}

// islands groups the cells that are in range of each other.
func (d *divider) islands(cells shape) (islands []shape) {
	for _, g := range d.clustersOf(cells, d.reach/2, make(shape, 0, len(cells))) {
		islands = append(islands, g.cells)
	}
	return islands
}

// objectsAmong returns the shapes that are each one object, the largest first, as far as the region's work goes.
func (d *divider) objectsAmong(shapes ...iter.Seq[shape]) (objects []group) {
	held := 0
	for _, some := range shapes {
		for cells := range some {
			if d.spent() {
				break
			}
			// Several objects are refused, or a pulsar would take with it a line of its neighbour, as a blinker.
			if g := d.examine(cells); !isStray(g) && len(d.split(g.orbit.phases, g.orbit.shift)) == 1 {
				const bytesPerCell = 24
				objects, held = append(objects, g), held+len(cells)
				d.err = d.Budget.Check("the objects", bytesPerCell*float64(held))
			}
		}
	}
	slices.SortFunc(objects, func(a, b group) int { return cmp.Or(len(b.cells)-len(a.cells), compareShapes(a.cells, b.cells)) })
	return slices.CompactFunc(objects, func(a, b group) bool { return slices.Equal(a.cells, b.cells) })
}

func ships(objects []group) []group {
	return slices.DeleteFunc(slices.Clone(objects), func(g group) bool { return g.orbit.shift == geom.Point{} })
}

// disjoint returns the groups that share no cell with any that it has already taken.
func disjoint(groups []group) (taken []group) {
	used := map[cell]bool{}
	for _, g := range groups {
		if !slices.ContainsFunc(g.cells, func(c cell) bool { return used[c] }) {
			taken = append(taken, g)
			for _, c := range g.cells {
				used[c] = true
			}
		}
	}
	return taken
}
