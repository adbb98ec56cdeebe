package quad

import (
	"math"
	"sync/atomic"
	"unsafe"

	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/kernel"
)

// worker is one thread's hold on a store.
type worker struct {
	squares // copies, which spare each look-up two loads
	indexes [2]index
	blocks  [2]block

	store   *store
	kernel  kernel.Kernel
	scratch []kernel.Leaf

	lookups lookups
	leaps   leaps
	stepper
}

// known is a node and its result, as far as that was known when the node was found.
type known struct{ node, result id }

func address[T any](of *T) uintptr { return uintptr(unsafe.Pointer(of)) }

func (s *squares) know(n id) known { return known{n, atomic.LoadUint32(&s.node(n).result)} }

// probe returns the one node with these quarters, searching from a slot onward, or unknown if the store has no more room.
func (w *worker) probe(key *quarters, at, tag uint32) id {
	if key.empty() {
		return 0
	}
	x, b := &w.indexes[nodeKind], &w.blocks[nodeKind]
	for {
		slot := atomic.LoadUint32(&x.slots[at])
		if slot != 0 {
			if n := slot ^ tag; n <= x.mask && w.node(n).kids.equal(key) {
				return n
			}
			at = (at + 1) & x.mask
			continue
		}
		if b.next == b.end && !w.refill(nodeKind) {
			return unknown
		}
		fresh := w.node(b.next)
		fresh.kids, fresh.result = *key, unknown
		if atomic.CompareAndSwapUint32(&x.slots[at], 0, tag|b.next) {
			b.next++
			return b.next - 1
		}
		fresh.kids = quarters{} // another worker took the slot, perhaps for the same node
	}
}

func (w *worker) refill(kind int) bool {
	w.blocks[kind] = w.store.takeBlock(kind)
	return w.blocks[kind].next < w.blocks[kind].end
}

// intern returns the one leaf with these cells, or unknown if the store has no more room.
func (w *worker) intern(planes []kernel.Leaf) id {
	hash, occupied := hashLeaf(planes)
	if !occupied {
		return 0
	}
	return w.internHashed(planes, hash)
}

func (w *worker) internHashed(planes []kernel.Leaf, hash uint64) id {
	x, b := &w.indexes[leafKind], &w.blocks[leafKind]
	at, tag := uint32(hash)&x.mask, x.tag(hash)
	for {
		slot := atomic.LoadUint32(&x.slots[at])
		if slot != 0 {
			if n := slot ^ tag; n <= x.mask && sameLeaf(w.leaf(n), planes) {
				return n | leafBit
			}
			at = (at + 1) & x.mask
			continue
		}
		if b.next == b.end && !w.refill(leafKind) {
			return unknown
		}
		copy(w.leaf(b.next), planes)
		if atomic.CompareAndSwapUint32(&x.slots[at], 0, tag|b.next) {
			b.next++
			return (b.next - 1) | leafBit
		}
		clear(w.leaf(b.next))
	}
}

func sameLeaf(a, b []kernel.Leaf) bool {
	for p := range a {
		if a[p] != b[p] {
			return false
		}
	}
	return true
}

// The rest of this file is for a worker that is alone. Its caller watches the memory.

// join returns the one node with these quarters.
func (w *worker) join(key quarters) id {
	for hash := key.hash(); ; w.grow() {
		if x := &w.indexes[nodeKind]; x.slots != nil {
			if n := w.probe(&key, uint32(hash)&x.mask, x.tag(hash)); n != unknown {
				return n
			}
		}
	}
}

// addLeaf returns the one leaf with these cells.
func (w *worker) addLeaf(planes []kernel.Leaf) id {
	for ; ; w.grow() {
		if w.indexes[leafKind].slots != nil {
			if n := w.intern(planes); n != unknown {
				return n
			}
		}
	}
}

func (w *worker) grow() {
	w.store.room = math.Inf(1)
	_ = w.store.growIndexes(memory.Unlimited().Holding(math.Inf(1)), 1) // it cannot end, and has no memory to spare
	w.store.worker(0)
}
