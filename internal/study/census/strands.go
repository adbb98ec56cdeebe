package census

// A strand is a part of a pattern that has had no effect on the rest, nor the rest on it, for some generations.
// Every cell of the first generation starts as a strand of its own. Two strands become one when their cells are
// neighbours, give birth together, or prevent a birth. An island is the cells of one generation that are neighbours.

import (
	"slices"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/engine/world"
)

// tracer runs a pattern and follows its strands.
type tracer struct {
	*Sifter
	start, end  *world.World
	first, last shape // their cells
	generations int64 // between them

	ancestors []int32     // for each of the last cells, one of the first that is in its strand
	reached   []geom.Rect // for each of the first cells, around all the cells whose ancestor it has been
	strands   *partition  // of the first cells
	// alone marks those of the last cells that had no other strand within reach when last examined. Two such cells need no second look.
	alone []bool
}

type strand struct {
	before, after []shape // its islands in the first generation and the last
	envelope      geom.Rect
}

// bytesPerTracedCell allows for the tracer's lists, and for what is built from its strands.
const bytesPerTracedCell = 600

func (f *Sifter) newTracer(s *world.World) (*tracer, error) {
	if err := f.Budget.Check("the list of cells", 4*s.CopyBytes()+bytesPerTracedCell*float64(s.Population())); err != nil {
		return nil, err
	}
	t := &tracer{Sifter: f, start: s, end: s.Clone(), first: appendShape(nil, s)}
	t.last, t.strands, t.alone = t.first, newPartition(len(t.first)), make([]bool, len(t.first))
	for i, c := range t.first {
		t.ancestors, t.reached = append(t.ancestors, int32(i)), append(t.reached, geom.At(c.Point))
	}
	return t, nil
}

// eachNear calls visit with each cell of a that skip does not mark, and each of b that is within a distance of it.
func eachNear(a, b shape, skip []bool, distance int64, visit func(i, j int)) {
	cursors := make([]int, 2*distance+1) // one for each row
	for i, c := range a {
		if skip != nil && skip[i] {
			continue
		}
		for row, j := range cursors {
			y := c.Y - distance + int64(row)
			for j < len(b) && (b[j].Y < y || b[j].Y == y && b[j].X < c.X-distance) {
				j++
			}
			cursors[row] = j
			for ; j < len(b) && b[j].Y == y && b[j].X <= c.X+distance; j++ {
				visit(i, j)
			}
		}
	}
}

func (t *tracer) step() error {
	t.joinNeighbors()
	held := 3*t.end.CopyBytes() + bytesPerTracedCell*float64(max(len(t.first), len(t.last)))
	if err := t.Budget.Check("the list of cells", held); err != nil {
		return err
	}
	if err := t.end.Run(1, 1, t.Budget.Holding(held)); err != nil {
		return err
	}
	next := appendShape(make(shape, 0, t.end.Population()), t.end)
	ancestors := slices.Repeat([]int32{-1}, len(next))
	// A cell that stays is already in one strand with its neighbours, so only a birth needs its parents found.
	stays, alone, old := make([]bool, len(next)), make([]bool, len(next)), 0
	for i, c := range next {
		for old < len(t.last) && (t.last[old].Y < c.Y || t.last[old].Y == c.Y && t.last[old].X < c.X) {
			old++
		}
		if old < len(t.last) && t.last[old].Point == c.Point {
			stays[i], alone[i], ancestors[i] = true, t.alone[old], t.ancestors[old]
		}
	}
	eachNear(next, t.last, stays, t.reach/2, func(i, j int) {
		if a := t.ancestors[j]; ancestors[i] < 0 {
			ancestors[i], t.reached[a] = a, t.reached[a].Union(geom.At(next[i].Point))
		} else if a != ancestors[i] {
			t.strands.join(int(ancestors[i]), int(a))
		}
	})
	t.last, t.ancestors, t.alone = next, ancestors, alone
	t.generations++
	return nil
}

// joinNeighbors joins the strands that touch in the last generation, or that keep a cell between them from being born.
func (t *tracer) joinNeighbors() {
	strandOf := func(i int) int { return t.strands.find(int(t.ancestors[i])) }
	within := func(i int) geom.Rect { return geom.At(t.last[i].Point).Grow(t.reach / 2) }
	var between []geom.Point
	skip := t.alone
	t.alone = slices.Repeat([]bool{true}, len(t.last))
	eachNear(t.last, t.last, skip, t.reach, func(i, j int) {
		switch {
		case j >= i && !skip[j] || t.ancestors[i] == t.ancestors[j] || strandOf(i) == strandOf(j):
		case within(i).Contains(t.last[j].Point):
			t.strands.join(strandOf(i), strandOf(j))
		default:
			t.alone[i], t.alone[j] = false, false
			between = slices.AppendSeq(between, within(i).Intersect(within(j)).Points)
		}
	})
	liveStrand := func(p geom.Point) int {
		if t.end.State(p) != 1 {
			return -1
		}
		i, _ := slices.BinarySearchFunc(t.last, p, func(c cell, p geom.Point) int { return geom.ReadingOrder(c.Point, p) })
		return strandOf(i)
	}
	slices.SortFunc(between, geom.ReadingOrder)
	around := t.neighbors()
	for _, at := range slices.Compact(between) {
		if t.Budget.Context.Err() != nil {
			return
		}
		if t.end.State(at) != 0 {
			continue
		}
		for _, c := range t.appendContest(nil, liveStrand, around, at, 0) {
			for _, claim := range c {
				t.strands.join(c[0].island, claim.island)
			}
		}
	}
}

// list returns the strands so far.
func (t *tracer) list() []strand {
	t.joinNeighbors()
	labels, sizes := t.strands.number()
	strands := make([]strand, len(sizes))
	for i, box := range t.reached {
		strands[labels[i]].envelope = strands[labels[i]].envelope.Union(box)
	}
	t.eachIsland(t.first, func(first int, island shape) {
		s := &strands[labels[first]]
		s.before = append(s.before, island)
	})
	t.eachIsland(t.last, func(first int, island shape) {
		s := &strands[labels[t.ancestors[first]]]
		s.after = append(s.after, island)
	})
	return strands
}

// eachIsland calls visit with each island and the index of its first cell.
func (t *tracer) eachIsland(cells shape, visit func(first int, island shape)) {
	joined := newPartition(len(cells))
	eachNear(cells, cells, nil, t.reach/2, joined.join)
	labels, sizes := joined.number()
	islands := make([]shape, len(sizes))
	for i, c := range cells {
		island := &islands[labels[i]]
		if *island = append(*island, c); len(*island) == sizes[labels[i]] {
			visit(joined.find(i), *island)
		}
	}
}

// movesTo reports whether another shape has the same cells, moved by an offset.
func (s shape) movesTo(other shape, by geom.Point) bool {
	return slices.EqualFunc(s, other, func(a, b cell) bool { return a.Add(by) == b.Point && a.State == b.State })
}

// liesOn reports whether a board has all the cells, counted from an origin.
func (s shape) liesOn(w *world.World, origin geom.Point) bool {
	return !slices.ContainsFunc(s, func(c cell) bool { return w.State(c.Add(origin)) != c.State })
}
