package census

// These are the parts of a region that are worth trying as objects. A small object has few islands,
// and a large object can nearly always be parted from its neighbour by a straight line.

import (
	"cmp"
	"iter"
	"slices"

	"github.com/life/life/internal/base/geom"
)

// mostIslands is enough for each phase of the standard spaceships, with their sparks.
const mostIslands = 4

// unite returns the cells of all the pieces.
func unite(pieces []shape) shape {
	cells := slices.Concat(pieces...)
	cells.sort()
	return cells
}

// minus returns a shape's cells but for some of them.
func (s shape) minus(some shape) shape {
	rest := make(shape, 0, len(s)-len(some))
	for _, c := range s {
		if len(some) > 0 && c == some[0] {
			some = some[1:]
		} else {
			rest = append(rest, c)
		}
	}
	return rest
}

func singleCells(cells shape) []shape { return slices.Collect(slices.Chunk(cells, 1)) }

// fewIslands yields each set of up to so many islands that hang together within reach, the smallest first. It leaves out the set of all.
func fewIslands(islands []shape, most int, reach int64) iter.Seq[shape] {
	return func(yield func(shape) bool) {
		var sets [][]int
		boxes, near := make([]geom.Rect, len(islands)), make([][]int, len(islands))
		for i, island := range islands {
			if len(islands) == 1 || !yield(island) {
				return
			}
			sets, boxes[i] = append(sets, []int{i}), island.bounds().Grow(reach/2)
		}
		overlapping(boxes, func(i, j int) bool {
			near[i], near[j] = append(near[i], j), append(near[j], i)
			return true
		})
		for size := 2; size <= most && size < len(islands); size++ {
			smaller, seen := sets, map[[mostIslands]int]bool{}
			sets = nil
			for _, set := range smaller {
				for _, member := range set {
					for _, other := range near[member] {
						place, has := slices.BinarySearch(set, other)
						larger := slices.Insert(slices.Clip(set), place, other)
						var key [mostIslands]int
						if copy(key[:], larger); has || seen[key] {
							continue
						}
						seen[key], sets = true, append(sets, larger)
						pieces := make([]shape, size)
						for i, island := range larger {
							pieces[i] = islands[island]
						}
						if !yield(unite(pieces)) {
							return
						}
					}
				}
			}
		}
	}
}

// halves yields the pieces whose middles lie on either side of each line, in eight directions.
func halves(pieces []shape) iter.Seq[shape] {
	return func(yield func(shape) bool) {
		origin, pieces := pieces[0][0].Point, slices.Clone(pieces)
		for _, across := range []geom.Point{{X: 1}, {Y: 1}, {X: 1, Y: 1}, {X: 1, Y: -1}, {X: 2, Y: 1}, {X: 2, Y: -1}, {X: 1, Y: 2}, {X: 1, Y: -2}} {
			level := func(piece shape) int64 {
				middle := piece[0].Sub(origin).Add(piece[len(piece)-1].Sub(origin))
				return middle.X*across.X + middle.Y*across.Y
			}
			slices.SortFunc(pieces, func(a, b shape) int { return cmp.Compare(level(a), level(b)) })
			for i := 1; i < len(pieces); i++ {
				if level(pieces[i-1]) != level(pieces[i]) && (!yield(unite(pieces[:i])) || !yield(unite(pieces[i:]))) {
					return
				}
			}
		}
	}
}
