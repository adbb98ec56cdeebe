package quad

import (
	"context"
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

// lookupBatch is how many look-ups are in flight together: far more than a core can wait for, and few enough for its first cache.
const lookupBatch = 128

// lookups are those in flight. A byte indexes them, which needs no bounds check.
type lookups struct {
	key        [256]uint8
	place, tag [256]uint32
	candidate  [256]id
	slots      [256]uintptr
	nodeSpans  [256][2]uintptr
}

// known is a node and its result, as far as that was known when the node was found.
type known struct{ node, result id }

// span gives the addresses between which a node's quarters and result lie, which may be on two cache lines.
func (s *squares) span(to *[2]uintptr, n id) {
	first := address(s.node(n))
	to[0], to[1] = first, first+unsafe.Offsetof(node{}.result)
}

func address[T any](of *T) uintptr { return uintptr(unsafe.Pointer(of)) }

func prefetchSpans(spans [][2]uintptr) {
	memory.Prefetch(unsafe.Slice((*uintptr)(unsafe.Pointer(unsafe.SliceData(spans))), 2*len(spans)))
}

func (s *squares) know(n id) known { return known{n, atomic.LoadUint32(&s.node(n).result)} }

// joinAll finds or makes the node of each key. It reports false if the store has no more room.
//
// A look-up is two cache misses, the slot and then the node, and a large run does
// little else. So each is issued for a whole batch before anything waits for one.
func (w *worker) joinAll(nodes []known, keys []quarters) bool {
	for len(keys) > 0 {
		batch := keys[:min(len(keys), lookupBatch)]
		count := w.findSlots(batch)
		memory.Prefetch(w.lookups.slots[:count])
		clear(nodes[:len(batch)])
		w.findCandidates(count)
		prefetchSpans(w.lookups.nodeSpans[:count])
		if !w.confirm(nodes, batch, count) {
			return false
		}
		nodes, keys = nodes[len(batch):], keys[len(batch):]
	}
	return true
}

// findSlots starts a look-up for each key that is not empty, and returns how many that is.
func (w *worker) findSlots(keys []quarters) (count uint8) {
	x, l := &w.indexes[nodeKind], &w.lookups
	slots, mask := address(unsafe.SliceData(x.slots)), x.mask
	for i := range keys {
		hash := keys[i].hash()
		l.key[count], l.place[count], l.tag[count] = uint8(i), uint32(hash)&mask, uint32(hash>>32)&^mask
		l.slots[count] = slots + 4*uintptr(uint32(hash)&mask)
		count += keys[i].occupied() // a third of all keys are empty, at random, so a branch would cost more
	}
	return count
}

// findCandidates goes on to the first slot that has the right tag, or none.
func (w *worker) findCandidates(count uint8) {
	slots, mask, l := w.indexes[nodeKind].slots, w.indexes[nodeKind].mask, &w.lookups
	for j := range count {
		at, tag := l.place[j], l.tag[j]
		slot := atomic.LoadUint32(&slots[at])
		for slot^tag > mask && slot != 0 {
			at = (at + 1) & mask
			slot = atomic.LoadUint32(&slots[at])
		}
		l.place[j], l.candidate[j] = at, slot&mask
		w.span(&l.nodeSpans[j], slot&mask)
	}
}

func (w *worker) confirm(nodes []known, keys []quarters, count uint8) bool {
	l := &w.lookups
	for j := range count {
		n, key := l.candidate[j], &keys[l.key[j]]
		if !w.node(n).kids.equal(key) {
			n = w.probe(key, l.place[j], l.tag[j])
			if n == unknown {
				return false
			}
		}
		nodes[l.key[j]] = w.know(n)
	}
	return true
}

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
	_ = w.store.growIndexes(context.Background(), 1) // it cannot end
	w.store.worker(0)
}
