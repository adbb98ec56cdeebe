package quad

import (
	"math/bits"

	"github.com/life/life/internal/memory"
)

// mostBytes keeps the numbers of squares within 31 bits.
const mostBytes = 64 << 30

// makeRoom learns how much memory there is, and collects if that is used up.
func (t *Tree) makeRoom() {
	limit := t.limits.Memory.For(float64(t.Bytes() + t.limits.Reserved + 1))
	t.room = min(limit-t.limits.Reserved, mostBytes)
	if t.Bytes() < t.room {
		return
	}
	// Remembered futures are worth keeping, but not at the price of collecting again at once.
	live := t.mark(true)
	if live.bytes > t.room*3/5 {
		live = t.mark(false)
	}
	if t.stopped() {
		return
	}
	t.work += int64(t.nodes.count+t.leaves.count)*5 + live.bytes
	t.compact(live)
	const headroom = 1.1
	t.err = memory.Check("the pattern's tree", float64(live.bytes)*headroom+float64(t.limits.Reserved), t.room+t.limits.Reserved)
}

// marks is a set of numbers that can give each its rank.
type marks struct {
	bits   []uint64
	before []uint32
}

func newMarks(count uint32) marks {
	m := marks{bits: make([]uint64, count/64+1)}
	m.bits[0] = 1
	return m
}

func (m *marks) has(i uint32) bool { return m.bits[i/64]>>(i%64)&1 != 0 }

func (m *marks) rank(i uint32) uint32 {
	return m.before[i/64] + uint32(bits.OnesCount64(m.bits[i/64]&(1<<(i%64)-1)))
}

func (m *marks) number() (count uint32) {
	m.before = make([]uint32, len(m.bits))
	for i, word := range m.bits {
		m.before[i] = count
		count += uint32(bits.OnesCount64(word))
	}
	return count
}

func (m *marks) all(yield func(id) bool) {
	for i, word := range m.bits {
		for ; word != 0; word &= word - 1 {
			if !yield(id(i*64 + bits.TrailingZeros64(word))) {
				return
			}
		}
	}
}

type survivors struct {
	kinds [2]marks // nodes, then leaves
	bytes int64
}

func (s *survivors) renumber(n *id) {
	if kind := &s.kinds[*n>>31]; *n != unknown && kind.has(n.index()) {
		*n = id(kind.rank(n.index())) | *n&leafBit
	} else {
		*n = unknown
	}
}

// roots yields every square that is held outside the tree's own nodes.
func (t *Tree) roots(visit func(*id)) {
	visit(&t.root.id)
	visit(&t.pinned.id)
	for level := range t.frames {
		f := &t.frames[level]
		visit(&f.node)
		for i := range f.ninths {
			visit(&f.ninths[i])
		}
		for i := range f.fourth {
			visit(&f.fourth[i])
		}
	}
}

func (t *Tree) mark(futures bool) *survivors {
	s := &survivors{kinds: [2]marks{newMarks(t.nodes.count), newMarks(t.leaves.count)}}
	var pending []id
	reach := func(n id) {
		if kind := &s.kinds[n>>31]; n != unknown && !kind.has(n.index()) {
			kind.bits[n.index()/64] |= 1 << (n % 64)
			if n&leafBit != 0 {
				s.bytes += t.leafFootage
			} else {
				s.bytes += nodeBytes + indexBytes
				pending = append(pending, n)
			}
		}
	}
	t.roots(func(n *id) { reach(*n) })
	for visited := 1; len(pending) > 0 && (visited%(1<<14) != 0 || !t.stopped()); visited++ {
		n := t.node(pending[len(pending)-1])
		pending = pending[:len(pending)-1]
		for _, kid := range n.kids {
			reach(kid)
		}
		if futures {
			reach(n.full)
			reach(n.partial)
		}
	}
	return s
}

// compact slides the survivors together, and returns the pages that this empties to the pool.
func (t *Tree) compact(s *survivors) {
	t.nodes.count, t.leaves.count = s.kinds[0].number(), s.kinds[1].number()
	var to id
	for from := range s.kinds[0].all {
		n := t.node(to)
		*n = *t.node(from)
		for i := range n.kids {
			s.renumber(&n.kids[i])
		}
		s.renumber(&n.full)
		s.renumber(&n.partial)
		to++
	}
	to = 0
	for from := range s.kinds[1].all {
		copy(t.leaf(to), t.leaf(from))
		to++
	}
	t.roots(s.renumber)

	release := func(pages []*page, keep uint32) []*page {
		t.spare = append(t.spare, pages[keep:]...)
		return pages[:keep]
	}
	t.nodePages = release(t.nodePages, (t.nodes.count-1)/nodesPerPage+1)
	t.leafPages = release(t.leafPages, (t.leaves.count-1)/(leavesPerPage>>t.leafShift)+1)
	t.nodes.forget()
	t.leaves.forget()
}
