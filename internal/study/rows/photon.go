package rows

import "math/bits"

// A photon is a ship that moves at the speed of light. Its rows come in groups of p, one for each generation. The rule
// makes each row of a group from the row before it and the two above that, and makes the first again from the last.
// So only the first row of a group is a choice.

// maxMisses is how many first rows may fail one after another before the next is listed anyway, so that a call is
// soon over. The row is then refused when its group is whole.
const maxMisses = 32

// listPhoton is successors.list for the row of a photon at an index.
func (g *graph) listPhoton(rows []successor, state []uint64, index int, from uint64) []successor {
	p := g.period
	made, ok := g.evolve(g.row(state, 2*p+1), g.row(state, p+1), g.row(state, 1), 0, g.columns)
	if ok && index%p > 0 {
		return append(rows, successor{row: made})
	} else if !ok || made != g.row(state, p) {
		return rows
	}
	for row, misses := from, 0; row <= g.mask && len(rows) < cap(rows); {
		wrong := g.photonErrors(state, row)
		if misses++; wrong == 0 || misses > maxMisses {
			rows, misses = append(rows, successor{row: row}), 0
		}
		// A wrong cell stays wrong until a cell within p columns of it changes.
		row |= 1<<max(bits.Len64(wrong)-1-p, 0) - 1
		row++
	}
	return rows
}

// photonErrors returns the cells in which a group fails to make its first row again, and any birth beyond the right edge.
func (g *graph) photonErrors(state []uint64, first uint64) (wrong uint64) {
	row := first
	for back := g.period; back > 0; back-- {
		top, middle := g.row(state, back+g.period), g.row(state, back)
		if _, ok := g.evolve(top, middle, row, g.columns, g.columns); !ok {
			return 1 << g.columns
		}
		row, _ = g.evolve(top, middle, row, 0, g.columns)
	}
	return row ^ first
}
