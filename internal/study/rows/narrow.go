package rows

import "math/bits"

// In a narrow strip, a set of rows is a few words with a bit for each possible row. Two sets come straight from tables:
// the rows below two rows from which the rule makes a third, and the rows that it can make from two rows with any
// row below. Each table covers only a few columns, so all are built in milliseconds and most stay in the cache.
//
// Sets make it cheap to look three rows ahead. A new row is kept only if the unknown rows in this triangle exist:
//
//	generation   -3   -2   -1    0
//	             known rows      new
//	              W    Y    X
//	              V    Z
//	              any
//
// Each row must be what the rule makes from the row on its left and the rows above and below that.

// rowSet has a bit for each row of up to 6, 7, 8, 9 or 10 columns.
type rowSet interface {
	[1]uint64 | [2]uint64 | [4]uint64 | [8]uint64 | [16]uint64
}

// The widths for which narrowTables can be built.
const minNarrow, maxNarrow = 4, 10

// narrowTables gives sets of rows. A set that depends on only the first six cells has the same bits in each word,
// and is kept as one word.
type narrowTables[Set rowSet] struct {
	// The rows below that give the right cells in the left, middle and right columns. The three indices
	// are 16-bit fields of a sum of keys: one for the row above, one for the row and one for the result.
	left          []uint64
	middle, right []Set
	keys          [1 << maxNarrow][3]uint64
	// The results whose left and right halves can be made, for each value of the two cells below that bear on both.
	leftResults  [][4]uint64
	rightResults [][4]Set
	halves       [1 << maxNarrow][2]uint32 // two 16-bit fields, for the row above and for the row
}

// narrowBytes returns a bound on the size of the tables.
func narrowBytes(columns int) float64 { return float64(int(6<<20) >> (3 * (maxNarrow - columns) / 2)) }

func newNarrowTables[Set rowSet](s *strip) *narrowTables[Set] {
	t, n := new(narrowTables[Set]), s.columns
	a := (n - 1) / 2
	b := n - min(3, (n-a+1)/2)
	for _, set := range t.belowTable(s, 0, 0, a) {
		t.left = append(t.left, set[0])
	}
	t.middle, t.right = t.belowTable(s, 1, a, b), t.belowTable(s, 2, b, n)
	half := (n + 1) / 2
	for _, sets := range t.resultTable(s, 0, 0, half, half) {
		t.leftResults = append(t.leftResults, [4]uint64{sets[0][0], sets[1][0], sets[2][0], sets[3][0]})
	}
	t.rightResults = t.resultTable(s, 1, half, n, half)
	return t
}

// window returns the first of the cells that bear on the columns from first to before end, and how many there are.
func (s *strip) window(first, end int) (start, size int) {
	start = max(first-1, 0)
	return start, min(end+1, s.columns) - start
}

// having returns the rows that have each value in some adjacent cells.
func having[Set rowSet](s *strip, start, size int) []Set {
	sets := make([]Set, 1<<size)
	for row := range 1 << s.columns {
		sets[row>>start&(1<<size-1)][row/64] |= 1 << (row % 64)
	}
	return sets
}

// belowTable returns the sets of rows below for some columns, and adds their indices to a field of the keys.
func (t *narrowTables[Set]) belowTable(s *strip, field, first, end int) []Set {
	start, size := s.window(first, end)
	mask, results := uint64(1)<<size-1, end-first
	for row := range s.mask + 1 {
		t.keys[row][0] |= row >> start & mask << (size + results) << (16 * field)
		t.keys[row][1] |= row >> start & mask << results << (16 * field)
		t.keys[row][2] |= row >> first & (1<<results - 1) << (16 * field)
	}
	table, sets := make([]Set, 1<<(2*size+results)), having[Set](s, start, size)
	for cells := range uint64(1) << (3 * size) {
		if result, ok := s.evolve(cells>>(2*size)<<start, cells>>size&mask<<start, cells&mask<<start, first, end); ok {
			unite(&table[cells>>size<<results|result>>first], &sets[cells&mask])
		}
	}
	return table
}

// resultTable returns the sets of results for the columns on one side of half, and adds their indices to a field of the halves.
func (t *narrowTables[Set]) resultTable(s *strip, field, first, end, half int) [][4]Set {
	start, size := s.window(first, end)
	mask := uint64(1)<<size - 1
	for row := range s.mask + 1 {
		t.halves[row][0] |= uint32(row >> start & mask << size << (16 * field))
		t.halves[row][1] |= uint32(row >> start & mask << (16 * field))
	}
	table, sets := make([][4]Set, 1<<(2*size)), having[Set](s, first, end-first)
	for cells := range uint64(1) << (3 * size) {
		below := cells & mask << start
		if result, ok := s.evolve(cells>>(2*size)<<start, cells>>size&mask<<start, below, first, end); ok {
			unite(&table[cells>>size][below>>(half-1)&3], &sets[result>>first])
		}
	}
	return table
}

func unite[Set rowSet](set, other *Set) {
	for i := range len(*set) {
		(*set)[i] |= (*other)[i]
	}
}

const rowMask = 1<<maxNarrow - 1 // spares checks of indices

// key returns the part of a key that two rows give.
func (t *narrowTables[Set]) key(above, row uint64) uint64 {
	return t.keys[above&rowMask][0] + t.keys[row&rowMask][1]
}

// below returns three sets, whose common rows are those that make a result with the two rows of a key.
func (t *narrowTables[Set]) below(key, result uint64) (left uint64, middle, right *Set) {
	key += t.keys[result&rowMask][2]
	return t.left[uint16(key)], &t.middle[uint16(key>>16)], &t.right[key>>32]
}

// addResults adds to a set the rows that the rule can make from two rows and any row below them.
func (t *narrowTables[Set]) addResults(set *Set, above, row uint64) {
	key := t.halves[above&rowMask][0] + t.halves[row&rowMask][1]
	l, r := &t.leftResults[uint16(key)], &t.rightResults[key>>16]
	for i := range len(*set) {
		(*set)[i] |= l[0]&r[0][i] | l[1]&r[1][i] | l[2]&r[2][i] | l[3]&r[3][i]
	}
}

// narrow is one thread's look ahead.
type narrow[Set rowSet] struct {
	*narrowTables[Set]
	c      *context
	row    uint64 // the new row
	ys, ws []option[Set]
	xs     Set // the results of any of ys
}

// option is a value that Y or W may have.
type option[Set rowSet] struct {
	row     uint64
	results Set // the values of X, or of Y, that it allows
	// For Y: the values of Z that some W and V allow, once they are needed.
	hasZs bool
	zs    Set
}

func (n *narrow[Set]) list(rows []uint64, c *context, from uint64) []uint64 {
	once := &c.earlier[0]
	left, middle, right := n.below(n.key(c.top, c.middle), c.result)
	var possible Set
	if once.status != unusable {
		n.addResults(&possible, once.above, once.row)
	}
	n.c, n.ys, n.ws = c, n.ys[:0], n.ws[:0]
	for i := int(from / 64); i < len(possible); i++ {
		word := left & (*middle)[i] & (*right)[i]
		if once.status != unusable {
			word &= possible[i]
		}
		for ; word != 0; word &= word - 1 {
			n.row = uint64(i*64 + bits.TrailingZeros64(word))
			if n.row >= from && (c.earlier[1].status == unusable || n.goesOn()) {
				if rows = append(rows, n.row); len(rows) == cap(rows) {
					return rows
				}
			}
		}
	}
	return rows
}

// options lists the values of the row below the new row's place, 2 or 3 generations earlier.
func (n *narrow[Set]) options(list []option[Set], generations int) []option[Set] {
	e := &n.c.earlier[generations-1]
	switch list = list[:0]; e.status {
	case isNew:
		list = append(list, option[Set]{row: n.row})
	case known:
		list = append(list, option[Set]{row: e.below})
	default:
		left, middle, right := n.below(n.key(e.above, e.row), n.c.earlier[generations-2].row)
		for i := range len(*middle) {
			for word := left & (*middle)[i] & (*right)[i]; word != 0; word &= word - 1 {
				list = append(list, option[Set]{row: uint64(i*64 + bits.TrailingZeros64(word))})
			}
		}
	}
	for i := range list {
		n.addResults(&list[i].results, e.row, list[i].row)
	}
	return list
}

// goesOn reports whether the triangle can be filled for the new row.
func (n *narrow[Set]) goesOn() bool {
	once, twice, thrice := &n.c.earlier[0], &n.c.earlier[1], &n.c.earlier[2]
	if len(n.ys) == 0 || twice.status == isNew || thrice.status == isNew {
		n.ys, n.ws = n.options(n.ys, 2), n.ws[:0]
		var xs Set
		for i := range n.ys {
			unite(&xs, &n.ys[i].results)
		}
		n.xs = xs
	}
	left, middle, right := n.below(n.key(once.above, once.row), n.row)
	var xs Set
	var some uint64
	for i := range len(xs) {
		xs[i] = left & (*middle)[i] & (*right)[i] & n.xs[i]
		some |= xs[i]
	}
	if some == 0 || thrice.status == unusable {
		return some != 0
	}
	for k := range n.ys {
		y := &n.ys[k]
		for i := range len(xs) {
			for word := xs[i] & y.results[i]; word != 0; word &= word - 1 {
				if !y.hasZs {
					n.findZs(y)
				}
				left, middle, right := n.below(n.key(twice.row, y.row), uint64(i*64+bits.TrailingZeros64(word)))
				var zs uint64
				for j := range len(xs) {
					zs |= (*middle)[j] & (*right)[j] & y.zs[j]
				}
				if zs&left != 0 {
					return true
				}
			}
		}
	}
	return false
}

func (n *narrow[Set]) findZs(y *option[Set]) {
	if len(n.ws) == 0 {
		n.ws = n.options(n.ws, 3)
	}
	y.hasZs = true
	for k := range n.ws {
		w := &n.ws[k]
		if w.results[y.row/64]>>(y.row%64)&1 == 0 {
			continue
		}
		left, middle, right := n.below(n.key(n.c.earlier[2].row, w.row), y.row)
		for i := range len(*middle) {
			for word := left & (*middle)[i] & (*right)[i]; word != 0; word &= word - 1 {
				n.addResults(&y.zs, w.row, uint64(i*64+bits.TrailingZeros64(word)))
			}
		}
	}
}
