package quad

import (
	"slices"
	"sync/atomic"

	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/cost"
	"github.com/life/life/internal/engine/kernel"
)

// leapBatch is how many squares go to the kernel together. Their leaves and results fit the first cache.
const leapBatch = 16

// leaps is the scratch space for one batch of squares.
type leaps struct {
	squares   [leapBatch]kernel.Square
	results   []kernel.Leaf
	hashes    [leapBatch]uint64
	occupied  [leapBatch]bool
	addresses [8 * leapBatch]uintptr
}

func (s *squares) square(q *quarters) kernel.Square {
	return kernel.Square{&s.leaf(q[nw])[0], &s.leaf(q[ne])[0], &s.leaf(q[sw])[0], &s.leaf(q[se])[0]}
}

// leap has the kernel compute nodes that are made of leaves. It reports false if the attempt stops, or the store has no more room.
func (w *worker) leap(nodes []id) bool {
	short, generations, l := w.isShort(leafLevel+1), w.generationsPerLeap, &w.leaps
	for batch := range slices.Chunk(nodes, leapBatch) {
		for i, n := range batch {
			l.squares[i] = w.square(w.kidsOf(n, short))
			for k, leaf := range l.squares[i] {
				l.addresses[8*i+2*k], l.addresses[8*i+2*k+1] = address(&leaf[0]), address(&leaf[leafSide/2])
			}
		}
		memory.Prefetch(l.addresses[:8*len(batch)])
		results := memory.Resize(&l.results, len(batch)*w.planes)
		w.kernel.Leap(results, l.squares[:len(batch)], generations, w.phase)

		x := &w.indexes[leafKind]
		for i := range batch {
			l.hashes[i], l.occupied[i] = hashLeaf(results[i*w.planes:][:w.planes])
			l.addresses[i] = address(&x.slots[uint32(l.hashes[i])&x.mask])
		}
		memory.Prefetch(l.addresses[:len(batch)])
		for i := range batch {
			slot := atomic.LoadUint32(&x.slots[uint32(l.hashes[i])&x.mask])
			if slot^x.tag(l.hashes[i]) > x.mask {
				slot = 0
			}
			leaf := &w.leaf(slot & x.mask)[0]
			l.addresses[2*i], l.addresses[2*i+1] = address(&leaf[0]), address(&leaf[leafSide/2])
		}
		memory.Prefetch(l.addresses[:2*len(batch)])
		for i, n := range batch {
			var result id
			if l.occupied[i] {
				result = w.internHashed(results[i*w.planes:][:w.planes], l.hashes[i])
			}
			if result == unknown {
				return false
			}
			atomic.StoreUint32(&w.node(n).result, result)
		}
		w.effort.add(Effort{Work: int64(len(batch)) * (cost.Leaf*int64(w.planes) + kernel.LeapCost(w.kernel, generations)), Leaps: int64(len(batch))})
		if w.stop.Load() {
			return false
		}
	}
	return true
}
