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
// Each row must be what the rule makes from the row on its left and the rows above and below that. The X of one row
// is the Y of a later row, and then the W. So the values of X that pass are handed on as a hint, which spares work
// and in effect widens the triangle.

// rowSet has a bit for each row of up to 6, 7, 8, 9 or 10 columns.
type rowSet interface {
	[1]uint64 | [2]uint64 | [4]uint64 | [8]uint64 | [16]uint64
}

// The widths for which narrowTables can be built.
const minNarrow, maxCombined, maxNarrow = 4, 8, 10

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
	// results is those halves combined for every two rows, unless that would be too large.
	results  []Set
	everyRow Set
	columns  int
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
	t.columns, t.everyRow = n, having[Set](s, 0, 0)[0]
	if n <= maxCombined {
		t.results = make([]Set, 1<<(2*n))
		for i := range t.results {
			t.combine(&t.results[i], uint64(i>>n), uint64(i)&s.mask)
		}
	}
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

// combine sets a set to the rows that the rule can make from two rows and any row below them.
func (t *narrowTables[Set]) combine(set *Set, above, row uint64) *Set {
	key := t.halves[above&rowMask][0] + t.halves[row&rowMask][1]
	l, r := &t.leftResults[uint16(key)], &t.rightResults[key>>16]
	for i := range len(*set) {
		(*set)[i] = l[0]&r[0][i] | l[1]&r[1][i] | l[2]&r[2][i] | l[3]&r[3][i]
	}
	return set
}

// narrow is one thread's look ahead.
type narrow[Set rowSet] struct {
	*narrowTables[Set]
	scratch      Set
	news, ys, ws rowList
}

type rowList [1 << maxNarrow]uint16

// resultsOf returns the rows that the rule can make from two rows and any row below them, until the next call.
func (n *narrow[Set]) resultsOf(above, row uint64) *Set {
	if n.results == nil {
		return n.combine(&n.scratch, above, row)
	}
	return &n.results[above<<(n.columns&63)|row]
}

// common lists the rows that are in three sets.
func common[Set rowSet](list *rowList, left uint64, middle, right *Set) []uint16 {
	count := 0
	for i := range len(*middle) {
		for word := left & (*middle)[i] & (*right)[i]; word != 0; word &= word - 1 {
			list[count&rowMask] = uint16(i*64 + bits.TrailingZeros64(word))
			count++
		}
	}
	return list[:count]
}

// isSet is 1 or 0 without a branch, which the processor could not foresee.
func isSet(word uint64) uint {
	if word != 0 {
		return 1
	}
	return 0
}

func (n *narrow[Set]) list(rows []successor, c *surroundings, from uint64) []successor {
	once := &c.earlier[0]
	left, middle, right := n.below(n.key(c.top, c.middle), c.result)
	set, possible := *middle, n.resultsOf(once.above, once.row)
	for i := range len(set) {
		set[i] &= (*possible)[i]
	}
	news := common(&n.news, left, &set, right)
	for len(news) > 0 && uint64(news[0]) < from {
		news = news[1:]
	}
	for len(news) > 0 && len(rows) < cap(rows) {
		// New rows share the work, unless the new row is itself in the triangle.
		count := min(len(news), cap(rows)-len(rows))
		if c.earlier[1].status == isNew || c.earlier[2].status == isNew {
			count = 1
		}
		rows, news = n.lookAhead(rows, c, news[:count]), news[count:]
	}
	return rows
}

// lookAhead appends the new rows for which the triangle can be filled.
func (n *narrow[Set]) lookAhead(rows []successor, c *surroundings, news []uint16) []successor {
	var xs, good Set
	key := n.key(c.earlier[0].above, c.earlier[0].row)
	for _, row := range news {
		left, middle, right := n.below(key, uint64(row))
		for i := range len(xs) {
			xs[i] |= left & (*middle)[i] & (*right)[i]
		}
	}
	if !n.sift(&good, &xs, c, news[0]) {
		return rows
	}
	count := uint(len(rows))
	rows = rows[:cap(rows)]
	for _, row := range news {
		left, middle, right := n.below(key, uint64(row))
		some := left & folded(&good, middle, right)
		rows[count] = successor{uint64(row), ^some}
		count += isSet(some)
	}
	return rows[:count]
}

// values lists the values of Y or of W, which lie 2 or 3 generations before the new row.
func (n *narrow[Set]) values(list *rowList, c *surroundings, generations int, newRow uint16) []uint16 {
	switch e := &c.earlier[generations-1]; e.status {
	case isNew:
		list[0] = newRow
	case known:
		list[0] = uint16(e.below)
	default:
		left, middle, right := n.below(n.key(e.above, e.row), c.earlier[generations-2].row)
		return common(list, left&^e.hint, middle, right)
	}
	return list[:1]
}

// sift moves from xs to good the values of X for which the triangle can be filled, and reports whether there are any.
func (n *narrow[Set]) sift(good, xs *Set, c *surroundings, newRow uint16) bool {
	twice, thrice := &c.earlier[1], &c.earlier[2]
	var ws []uint16
	var found uint
	for _, y := range n.values(&n.ys, c, 2, newRow) {
		var toTry, zs Set
		var some uint64
		results := n.resultsOf(twice.row, uint64(y))
		for i := range len(toTry) {
			toTry[i] = (*xs)[i] & (*results)[i]
			some |= toTry[i]
		}
		if some == 0 {
			continue
		}
		if thrice.status == unusable {
			zs = n.everyRow
		} else if ws == nil {
			ws = n.values(&n.ws, c, 3, newRow)
		}
		for _, w := range ws {
			left, middle, right := n.below(n.key(thrice.row, uint64(w)), uint64(y))
			for i := range len(zs) {
				for vs := left & (*middle)[i] & (*right)[i]; vs != 0; vs &= vs - 1 {
					unite(&zs, n.resultsOf(uint64(w), uint64(i*64+bits.TrailingZeros64(vs))))
				}
			}
		}
		key := n.key(twice.row, uint64(y))
		for i := range len(toTry) {
			var passed uint64
			for word := toTry[i]; word != 0; word &= word - 1 {
				left, middle, right := n.below(key, uint64(i*64+bits.TrailingZeros64(word)))
				passed |= word & -word & -uint64(isSet(left&folded(&zs, middle, right)))
			}
			(*good)[i] |= passed
			(*xs)[i] &^= passed
			found |= isSet(passed)
		}
	}
	return found != 0
}

// folded returns the rows that are in three sets, by their first six cells.
func folded[Set rowSet](a, b, c *Set) (rows uint64) {
	for i := range len(*a) {
		rows |= (*a)[i] & (*b)[i] & (*c)[i]
	}
	return rows
}
