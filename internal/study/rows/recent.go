package rows

// recent remembers the successors of the latest surroundings. Where a ship moves more than one cell in a period, a row
// does not bear on the very next row, so many nodes have the same surroundings.
type recent struct {
	// An entry is a key, then one more than the number of successors, and then their rows and hints.
	entries []uint64
	size    int // in entries
	// key is the rows of a state that are in its surroundings, the two hints, and which slot it is where slots differ.
	key  []uint64
	mask []uint64 // the bits of a state that are in its surroundings
}

const (
	recentBytes         = 512 << 10
	maxRecentSuccessors = 4
)

func (r *recent) entryWords() int { return len(r.key) + 1 + 2*maxRecentSuccessors }

// prepare makes ready for the row at an index.
func (r *recent) prepare(g *graph, index int) {
	if r.entries == nil {
		r.entries, r.key, r.mask = make([]uint64, recentBytes/8), make([]uint64, g.words+3), make([]uint64, g.words+1)
		r.size = len(r.entries) / r.entryWords()
	}
	if g.factor > 1 {
		r.key[g.words+2] = uint64(index % g.period)
	}
	clear(r.mask)
	add := func(back int) {
		if at := (back - 1) * g.columns; back > 0 && back <= g.history {
			r.mask[at/64] |= g.mask << (at % 64)
			r.mask[at/64+1] |= g.mask >> (64 - at%64)
		}
	}
	s := &g.slots[index%g.period]
	add(s.result)
	for _, back := range append(s.earlier[:], g.period) {
		add(back - g.period)
		add(back)
		add(back + g.period)
	}
}

// listRecent is successors.list from row 0, for a node whose hints are in the worker's surroundings.
func (w *worker) listRecent(rows []successor, node []uint64, s *slot) []successor {
	r := &w.recent
	key := r.key
	for i, word := range node[:w.words] {
		key[i] = word & r.mask[i]
	}
	key[w.words], key[w.words+1] = w.around.earlier[1].hint, w.around.earlier[2].hint
	entry := r.entries[placeOf(hash(0, key), r.size)*r.entryWords():]
	var differs uint64
	for i, word := range key {
		differs |= entry[i] ^ word
	}
	value := entry[len(key):]
	if count := int(value[0]) - 1; differs == 0 && count >= 0 && count <= cap(rows) {
		for i := range count {
			rows = append(rows, successor{value[1+2*i], value[2+2*i]})
		}
		return rows
	}
	w.read(&w.around, node, s)
	rows = w.successors.list(rows, &w.around, 0)
	if len(rows) <= maxRecentSuccessors && len(rows) < cap(rows) {
		copy(entry, key)
		value[0] = uint64(len(rows) + 1)
		for i, next := range rows {
			value[1+2*i], value[2+2*i] = next.row, next.hint
		}
	}
	return rows
}
