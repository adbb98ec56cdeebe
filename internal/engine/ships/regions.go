package ships

import (
	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/engine/tiles"
)

// regions is a set of places of tiles, kept in blocks of 64×64 of them. It finds large areas empty at little cost.
type regions struct {
	indexes map[tiles.Place]int
	places  []tiles.Place // in blocks
	blocks  [][64]uint64
	recent  int // the block of the last place added, which spares most look-ups
}

const blockShift = 6

func (set *regions) reset() {
	if set.indexes == nil {
		set.indexes = map[tiles.Place]int{}
	}
	clear(set.indexes)
	set.places, set.blocks = set.places[:0], set.blocks[:0]
}

func blockOf(at tiles.Place) tiles.Place {
	return tiles.Place{X: at.X >> blockShift, Y: at.Y >> blockShift}
}

func (set *regions) add(at tiles.Place) {
	if block := blockOf(at); len(set.places) == 0 || set.places[set.recent] != block {
		var ok bool
		if set.recent, ok = set.indexes[block]; !ok {
			set.recent = len(set.blocks)
			set.indexes[block], set.places, set.blocks = set.recent, append(set.places, block), append(set.blocks, [64]uint64{})
		}
	}
	set.blocks[set.recent][at.Y&63] |= 1 << (at.X & 63)
}

// meets only reads, so threads may call it together.
func (set *regions) meets(area geom.Rect) bool {
	first, last := tiles.Span(area)
	has := func(block tiles.Place, index int) bool {
		left, right := max(first.X-block.X<<blockShift, 0), min(last.X-block.X<<blockShift, 63)
		top, bottom := max(first.Y-block.Y<<blockShift, 0), min(last.Y-block.Y<<blockShift, 63)
		var columns uint64
		for _, row := range set.blocks[index][top : bottom+1] {
			columns |= row
		}
		return columns&(uint64(2)<<right-1<<left) != 0
	}
	from, to := blockOf(first), blockOf(last)
	const comparisonsPerLookUp = 16
	if (to.X-from.X+1)*(to.Y-from.Y+1)*comparisonsPerLookUp > int64(len(set.places)) {
		for index, block := range set.places {
			if (block.X-from.X)|(to.X-block.X)|(block.Y-from.Y)|(to.Y-block.Y) >= 0 && has(block, index) {
				return true
			}
		}
		return false
	}
	for y := from.Y; y <= to.Y; y++ {
		for x := from.X; x <= to.X; x++ {
			if index, ok := set.indexes[tiles.Place{X: x, Y: y}]; ok && has(tiles.Place{X: x, Y: y}, index) {
				return true
			}
		}
	}
	return false
}
