package quad

// A collection marks the squares that are still needed, and copies them in order
// to a new store, where each one's number is its rank among the marked. It keeps
// the remembered results too if they fit, and always those of the squares that the
// interrupted step had in hand, so that the step goes on from where it was.

import (
	"context"
	"math/bits"
	"runtime"
	"sync/atomic"

	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/cost"
)

// collect moves the roots to a new store, and returns its first worker. It reports whether results had to be dropped.
func (w *worker) collect(roots []*Root, inHand []id, budget memory.Budget, effort *Effort) (next *worker, tight bool, err error) {
	old, room := w.store, roomFor(w.store, budget)
	// Results are worth keeping, but not at the price of collecting again at once.
	const mostKept, headroom = 0.6, 1.1
	live := old.mark(budget.Context, roots, inHand, true)
	if live.bytes > mostKept*room {
		live, tight = old.mark(budget.Context, roots, inHand, false), true
	}
	// The squares have only a share of the budget.
	if err := budget.Check("the pattern's tree", headroom*live.bytes*max(budget.Free(), 1)/max(room, 1)); err != nil {
		return w, tight, err
	}

	effort.add(Effort{Work: int64(cost.CollectByte * live.bytes), Collections: 1})
	old.indexes[nodeKind].drop()
	old.indexes[leafKind].drop()
	fresh := old.copyOut(budget.Context, live, roots)
	if fresh == nil {
		return w, tight, budget.Context.Err()
	}
	fresh.adding.Lock()
	w.release()
	return fresh.worker(0), tight, nil
}

// freeGarbage has Go free an old store now, if it is large. Go would wait until the new one is as large again.
func freeGarbage(bytes int64) {
	const large = 4 << 20
	if bytes >= large {
		runtime.GC()
	}
}

// marks is a set of numbers that can give each its rank.
type marks struct {
	bits   []uint64
	before []uint32
}

func newMarks(count int) marks {
	m := marks{bits: make([]uint64, count/64+1)}
	m.bits[0] = 1
	return m
}

func (m *marks) has(i uint32) bool { return int(i/64) < len(m.bits) && m.bits[i/64]>>(i%64)&1 != 0 }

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
	kinds [2]marks
	bytes float64
}

// renumbered returns a square's new number, or unknown if it has none.
func (s *survivors) renumbered(n id) id {
	if kind := &s.kinds[n>>31]; n < firstMark && kind.has(n&^leafBit) {
		return kind.rank(n&^leafBit) | n&leafBit
	}
	return unknown
}

// checkEvery is how many squares a long loop handles between looks at its context.
const checkEvery = 1 << 14

// mark finds what the roots in this store need, with every result or with only those of inHand.
// If ctx ends, its answer is incomplete.
func (s *store) mark(ctx context.Context, roots []*Root, inHand []id, results bool) *survivors {
	all := s.squares.Load()
	live := &survivors{kinds: [2]marks{newMarks(len(all.nodePages) * nodesPerPage), newMarks(len(all.leafPages) * leavesPerPage)}}
	sizes := [2]float64{float64(s.bytesOf(nodeKind)), float64(s.bytesOf(leafKind))}
	var reached []id
	reach := func(n id) {
		if kind, i := &live.kinds[n>>31], n&^leafBit; n < firstMark && !kind.has(i) {
			kind.bits[i/64] |= 1 << (i % 64)
			live.bytes += sizes[n>>31]
			if !isLeaf(n) {
				reached = append(reached, n)
			}
		}
	}
	for cell := id(1); s.ofCells && cell < cellNumbers; cell++ {
		reach(cell)
	}
	for _, r := range roots {
		if r.store == s {
			reach(r.id)
		}
	}
	for _, n := range inHand {
		reach(n)
		reach(all.node(n).result)
	}
	var batch [listBatch]id
	var addresses [listBatch]uintptr
	for rounds := 1; len(reached) > 0 && (rounds%(checkEvery/listBatch) != 0 || ctx.Err() == nil); rounds++ {
		rest := max(len(reached)-len(batch), 0)
		nodes := batch[:copy(batch[:], reached[rest:])]
		reached = reached[:rest]
		for i, n := range nodes {
			addresses[i] = address(all.node(n))
		}
		memory.Prefetch(addresses[:len(nodes)])
		for _, n := range nodes {
			for _, kid := range all.node(n).kids {
				reach(kid)
			}
			if results {
				reach(all.node(n).result)
			}
		}
	}
	return live
}

// copyOut moves the roots in this store to a new one, unless ctx ends first.
func (s *store) copyOut(ctx context.Context, live *survivors, roots []*Root) *store {
	fresh := newStore(s.kernel, live.kinds[nodeKind].number(), live.kinds[leafKind].number())
	fresh.ofCells = s.ofCells
	from, to := s.squares.Load(), fresh.squares.Load()
	var next id
	for n := range live.kinds[nodeKind].all {
		old, copied := from.node(n), to.node(next)
		for i, kid := range old.kids {
			copied.kids[i] = kid
			if kid < firstMark {
				copied.kids[i] = live.renumbered(kid)
			}
		}
		copied.result = live.renumbered(atomic.LoadUint32(&old.result))
		next++
		if next%checkEvery == 0 && ctx.Err() != nil {
			return nil
		}
	}
	next = 0
	for n := range live.kinds[leafKind].all {
		copy(to.leaf(next), from.leaf(n))
		next++
		if next%checkEvery == 0 && ctx.Err() != nil {
			return nil
		}
	}
	for _, r := range roots {
		if r.store == s {
			r.store, r.id = fresh, live.renumbered(r.id)
		}
	}
	return fresh
}
