package rows

// Rows of any width are found by an automaton over the columns, as in Eppstein's gfind. Beside the new row it guesses
// X, the row below the new row's place a generation earlier, from which the rule must make the new row. A letter is
// a cell of each of the two rows, and the rule relates three letters side by side. There are 64 such triples, so the
// triples that the known rows allow about a column are one word, from tables that do not depend on the width.
// A pass from left to right drops the triples that cannot be reached, and then every choice from right to left
// leads to a row. The cost is a few operations for each column of each row found.
//
// A letter is the new row's cell plus twice X's cell. Triples and pairs have two bits for each letter, the leftmost lowest.

// wideTables gives the triples that known cells allow. Indices are cells of rows, side by side.
type wideTables struct {
	*strip
	// result is by three cells of top and of middle, and one of result.
	result [1 << 7]uint64
	// once is by three cells of the two known rows from which, with X, the rule makes the new row.
	once [1 << 6]uint64
	// twice says whether the rule can make X's cells from the generation before. It is by the status of that generation's
	// row below, five cells of its two known rows, and three of the row that the rule makes from the higher rows.
	twice [known + 1][1 << 13]uint64
	// left is the triples about the first column that agree with the edge or the mirror.
	left uint64
}

const (
	wideBytes = 1<<18 + 1<<13
	// These are the triples about the columns beyond the edges, in which only the cell within the strip may live.
	beyondLeft, beyondRight = anyThird, 0xf
	// anyThird times a set of pairs gives the triples that begin with them.
	anyThird = 0x0001_0001_0001_0001
)

func newWideTables(s *strip) *wideTables {
	t := &wideTables{strip: s}
	var withNew, withX [8]uint64 // the triples in which a row has these three cells
	for triple := range 64 {
		withNew[triple&1|triple>>1&2|triple>>2&4] |= 1 << triple
		withX[triple>>1&1|triple>>2&2|triple>>3&4] |= 1 << triple
		switch first, second, third := triple&3, triple>>2&3, triple>>4; {
		case !s.mirrored && first == 0,
			s.mirrored && s.width%2 == 0 && first == second,
			s.mirrored && s.width%2 == 1 && first == third:
			t.left |= 1 << triple
		}
	}
	withMiddle := [2]uint64{0x0f0f_0f0f_0f0f_0f0f, 0xf0f0_f0f0_f0f0_f0f0} // by the new row's middle cell
	for cells := range 512 {
		above, row, below := cells>>6, cells>>3&7, cells&7
		next := int(s.next[above][row][below])
		t.result[above<<4|row<<1|next] |= withNew[below]
		t.once[above<<3|row] |= withX[below] & withMiddle[next]
	}
	evolve := func(above, row, below int) (cells int) {
		for i := range 3 {
			cells |= int(s.next[above>>i&7][row>>i&7][below>>i&7]) << i
		}
		return cells
	}
	var reach [1 << 10]uint64 // the triples that two rows can make with any row below
	for cells := range 1 << 15 {
		reach[cells>>5] |= withX[evolve(cells>>10, cells>>5&31, cells&31)]
	}
	for cells := range 1 << 15 {
		index, below := cells>>5<<3|evolve(cells>>10, cells>>5&31, cells&31), cells&31
		t.twice[open][index] |= reach[cells&1023]
		t.twice[isNew][index] |= reach[cells&1023] & withNew[below>>1&7]
	}
	for index := range 1 << 13 {
		t.twice[known][index] = reach[index>>3]
	}
	return t
}

// wide is one thread's automaton.
type wide struct {
	*wideTables
	triples [maxColumns]uint64 // those about each column that can be reached from the left edge
	rows    []successor
	from    uint64
}

func (w *wide) list(rows []successor, c *surroundings, from uint64) []successor {
	once, twice := &c.earlier[0], &c.earlier[1]
	top, middle, result := w.padded(c.top), w.padded(c.middle), w.padded(c.result)
	above, row := w.padded(once.above), w.padded(once.row)
	first, second := w.padded(twice.above), w.padded(twice.row)
	if twice.status == known {
		first, second = second, w.padded(twice.below)
	}
	allowed := func(shift int) uint64 {
		return w.result[top>>shift&7<<4|middle>>shift&7<<1|result>>shift>>1&1] & w.once[above>>shift&7<<3|row>>shift&7]
	}
	reached := w.left
	if !w.mirrored {
		reached &= lastPairs(allowed(0)&beyondLeft) * anyThird
	}
	table := &w.twice[twice.status]
	for column := range w.columns {
		reached &= allowed(column+1) & table[first>>column&31<<8|second>>column&31<<3|row>>column>>1&7]
		if reached == 0 {
			return rows
		}
		w.triples[column] = reached
		reached = lastPairs(reached) * anyThird
	}
	w.rows, w.from = rows, from
	w.choose(w.columns-1, reached&allowed(w.columns+1)&beyondRight, 0)
	return w.rows
}

// choose lists the rows whose cells right of a column are those of row, given the triples about the next column.
func (w *wide) choose(column int, triples, row uint64) {
	const dead, alive = 0x5555, 0xaaaa // pairs, by the new row's cell in their first letter
	for len(w.rows) < cap(w.rows) {
		triples |= triples >> 32
		pairs := (triples | triples>>16) & 0xffff
		if pairs == 0 {
			return
		}
		if pairs&dead != 0 && pairs&alive != 0 {
			w.choose(column, pairs&dead, row)
			pairs &= alive
		}
		if pairs&alive != 0 {
			row |= 1 << column
		}
		if row|(1<<column-1) < w.from {
			return
		}
		if column == 0 {
			if len(w.rows) < cap(w.rows) {
				w.rows = append(w.rows, successor{row: row})
			}
			return
		}
		triples = endingWith(pairs) & w.triples[column]
		column--
	}
}

// lastPairs returns the pairs with which some triples end.
func lastPairs(triples uint64) uint64 {
	x := triples | triples>>2
	x = (x | x>>1) & 0x1111_1111_1111_1111
	x = (x | x>>3) & 0x0303_0303_0303_0303
	x = (x | x>>6) & 0x000f_000f_000f_000f
	x = (x | x>>12) & 0x0000_00ff_0000_00ff
	return (x | x>>24) & 0xffff
}

// endingWith returns the triples that end with some pairs.
func endingWith(pairs uint64) uint64 {
	x := (pairs | pairs<<24) & 0x0000_00ff_0000_00ff
	x = (x | x<<12) & 0x000f_000f_000f_000f
	x = (x | x<<6) & 0x0303_0303_0303_0303
	return (x | x<<3) & 0x1111_1111_1111_1111 * 15
}
