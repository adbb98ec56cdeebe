package census

import (
	"math"
	"slices"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/world"
)

// Ash is a settled pattern at one generation.
type Ash struct {
	Generation int64
	groups     []group

	// earlier has the generations that the skimmer kept shortly before, the latest first.
	earlier []keptGeneration
	// lifespan is set if generations were skipped, since running them again to find it would take too long.
	lifespan int64
}

type keptGeneration struct {
	cells      *world.World
	generation int64
}

type group struct {
	cells shape      // after Sift has returned, no longer valid
	at    geom.Point // leads from the orbit's positions to the board's
	orbit *orbit     // nil if it does not repeat
}

// Effort bounds a sifting.
type Effort struct {
	Period int64 // the longest to look for
	Gap    int64 // the widest between the parts of one object, in ranges of the rule
}

// Sift returns nil unless it can prove that the pattern has settled.
func (f *Sifter) Sift(s *world.World, generation int64, effort Effort) (*Ash, error) {
	return f.separate(s, generation, effort, mayCollide)
}

// separate divides a pattern into groups that repeat alone. It returns nil if it cannot, or if refuse rejects the groups.
func (f *Sifter) separate(s *world.World, generation int64, effort Effort, refuse func([]group, []geom.Rect) bool) (*Ash, error) {
	defer func(whole memory.Budget) { f.Budget = whole }(f.Budget)
	if err := f.reserveCells(s.Population(), s.Bytes()); err != nil {
		return nil, err
	}
	f.cells = appendShape(slices.Grow(f.cells[:0], int(s.Population())), s)
	return f.regroup(f.clusters(), generation, effort, refuse)
}

// reserveCells takes from the budget what a board and the sifting of its cells need. The caller restores the budget.
func (f *Sifter) reserveCells(population int64, boardBytes float64) error {
	const bytesPerCell = 120
	bytes := boardBytes + bytesPerCell*float64(population)
	if err := f.Budget.Check("the list of cells", bytes); err != nil {
		return err
	}
	f.Budget = f.Budget.Holding(bytes)
	return nil
}

// regroup is separate for groups that are out of reach of each other now. It joins those that depend on each other.
func (f *Sifter) regroup(groups []group, generation int64, effort Effort, refuse func([]group, []geom.Rect) bool) (*Ash, error) {
	for gap := f.reach; ; {
		repeats, err := f.findOrbits(groups, effort.Period)
		if err != nil {
			return nil, err
		}
		joined := newPartition(len(groups))
		if repeats {
			boxes := zones(groups, 0)
			if refuse(groups, boxes) {
				return nil, nil
			}
			overlapping(boxes, func(i, j int) bool {
				if groups[i].orbit.driftFrom(groups[j].orbit) == (geom.Point{}) && groups[i].mayTouch(&groups[j]) {
					joined.join(i, j)
				}
				return f.Budget.Context.Err() == nil
			})
		} else {
			// What does not repeat alone may be part of something that does.
			for joined.merges == 0 {
				gap += gap / 2
				if gap/(f.reach/2) > effort.Gap {
					return nil, nil
				}
				joinStrays(groups, gap, joined)
			}
		}
		if err := f.Budget.Context.Err(); err != nil {
			return nil, err
		}
		if joined.merges == 0 {
			return &Ash{Generation: generation, groups: groups}, nil
		}
		groups = merge(groups, joined)
	}
}

// findOrbits examines the groups that are new, and reports whether all repeat.
func (f *Sifter) findOrbits(groups []group, longest int64) (repeats bool, err error) {
	repeats = true
	for i := range groups {
		g := &groups[i]
		if g.at == unexamined {
			if g.orbit, err = f.orbitOf(g.cells, longest); err != nil {
				return false, err
			}
			g.at = g.cells[0].Sub(home())
		}
		repeats = repeats && g.orbit != nil
	}
	return repeats, nil
}

// unexamined is no cell's position.
var unexamined = geom.Point{X: math.MinInt64}

// clusters groups the cells that are within reach of each other.
func (f *Sifter) clusters() []group {
	f.spare = slices.Grow(f.spare[:0], len(f.cells))
	return f.clustersOf(f.cells, f.reach, f.spare)
}

// clustersOf groups the cells that are within any distance of each other, and keeps their copies in room.
func (f *Sifter) clustersOf(cells shape, reach int64, room shape) []group {
	joined := newPartition(len(cells))
	cursors := memory.Resize(&f.cursors, int(reach)+1) // one for this row and for each above it
	clear(cursors)
	for i, c := range cells {
		for up := range cursors {
			y, j := c.Y-int64(up), cursors[up]
			for j < i && (cells[j].Y < y || cells[j].Y == y && cells[j].X < c.X-reach) {
				j++
			}
			cursors[up] = j
			for ; j < i && cells[j].Y == y && cells[j].X <= c.X+reach; j++ {
				joined.join(i, j)
			}
		}
	}
	labels, sizes := joined.number()
	groups := make([]group, len(sizes))
	for i, size := range sizes {
		groups[i], room = group{cells: room[:0:size], at: unexamined}, room[size:size]
	}
	for i, c := range cells {
		groups[labels[i]].cells = append(groups[labels[i]].cells, c)
	}
	return groups
}

func merge(groups []group, joined *partition) []group {
	labels, sizes := joined.number()
	merged := make([]group, len(sizes))
	for i, g := range groups {
		if m := &merged[labels[i]]; sizes[labels[i]] == 1 {
			*m = g
		} else {
			*m = group{cells: append(m.cells, g.cells...), at: unexamined}
		}
	}
	for _, m := range merged {
		if m.at == unexamined {
			m.cells.sort()
		}
	}
	return merged
}

func joinStrays(groups []group, gap int64, joined *partition) {
	boxes := make([]geom.Rect, len(groups))
	for i, g := range groups {
		if boxes[i] = g.cells.bounds(); g.orbit == nil {
			boxes[i] = boxes[i].Grow(gap)
		}
	}
	overlapping(boxes, func(i, j int) bool {
		if groups[i].orbit == nil || groups[j].orbit == nil {
			joined.join(i, j)
		}
		return true
	})
}
