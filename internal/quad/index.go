package quad

import (
	"math/bits"
	"unsafe"

	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/memory"
)

// index finds a square by its contents. It is open-addressed. A slot's low bits
// hold a number, and the rest hold more of the hash, so that a probe seldom
// fetches a square that does not match.
type index struct {
	slots  []uint32
	mask   uint32
	count  uint32 // squares that exist, the empty one included
	listed uint32 // those from here on are not yet in slots, which is so only in a rebuild
	full   uint32 // the count at which to grow
}

func newIndex() index {
	x := index{count: 1}
	x.resize(1 << 10)
	return x
}

func (x *index) resize(slots int) {
	x.slots, x.mask, x.listed, x.full = memory.Large[uint32](slots), uint32(slots-1), 1, uint32(slots/8*5)
}

func (x *index) forget() {
	clear(x.slots)
	x.listed = 1
}

// catchUp makes the index whole and roomy, unless stop says otherwise first.
func (x *index) catchUp(hash func(id) uint64, stop func() bool) bool {
	if x.count >= x.full {
		x.resize(2 * len(x.slots))
	}
	// Hashing a batch first lets the cache misses of its insertions overlap.
	var batch [256]uint64
	for x.listed < x.count {
		if x.listed%(1<<16) == 1 && stop != nil && stop() {
			return false
		}
		hashes := batch[:min(x.count-x.listed, uint32(len(batch)))]
		for i := range hashes {
			hashes[i] = hash(id(x.listed) + id(i))
		}
		for _, h := range hashes {
			at := uint32(h) & x.mask
			for x.slots[at] != 0 {
				at = (at + 1) & x.mask
			}
			x.slots[at] = x.tag(h) | x.listed
			x.listed++
		}
	}
	return true
}

func (x *index) tag(hash uint64) uint32 { return uint32(hash>>32) &^ x.mask }

func (x *index) ready() bool { return x.listed == x.count && x.count < x.full }

// claim numbers a new square and lists it in an empty slot.
func (x *index) claim(at, tag uint32) id {
	n := x.count
	x.slots[at], x.count, x.listed = tag|n, n+1, n+1
	return id(n)
}

func fold(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return high ^ low
}

func hashQuarters(north, south uint64) uint64 {
	return fold(fold(north^0x9e3779b97f4a7c15, south^0xc2b2ae3d27d4eb4f), 0xd6e8feb86659fd93)
}

func pair(west, east id) uint64 { return uint64(west) | uint64(east)<<32 }

func words(leaf *kernel.Leaf) *[leafBytes / 8]uint64 {
	return (*[leafBytes / 8]uint64)(unsafe.Pointer(leaf))
}

// hashLeaf also reports whether the leaf has a cell.
func hashLeaf(planes []kernel.Leaf) (hash uint64, occupied bool) {
	var cells uint64
	for p := range planes {
		w, salt := words(&planes[p]), uint64(0x9e3779b97f4a7c15)
		for i := 0; i < len(w); i += 2 {
			salt += 0xa0761d6478bd642f
			hash += fold(w[i]^salt, w[i+1]^0xc2b2ae3d27d4eb4f^salt>>7)
			cells |= w[i] | w[i+1]
		}
		hash = fold(hash, 0xd6e8feb86659fd93)
	}
	return hash, cells != 0
}

// prepare makes room in both indexes for the few squares that come before the next call.
func (t *Tree) prepare(stop func() bool) bool {
	return t.nodes.ready() && t.leaves.ready() ||
		t.nodes.catchUp(func(n id) uint64 {
			kids := &t.node(n).kids
			return hashQuarters(pair(kids[nw], kids[ne]), pair(kids[sw], kids[se]))
		}, stop) && t.leaves.catchUp(func(n id) uint64 {
			hash, _ := hashLeaf(t.leaf(n))
			return hash
		}, stop)
}

// add is join for callers outside a step.
func (t *Tree) add(kids quarters) id {
	t.prepare(nil)
	return t.join(kids[nw], kids[ne], kids[sw], kids[se])
}

// addLeaf is intern for callers outside a step.
func (t *Tree) addLeaf(planes []kernel.Leaf) id {
	t.prepare(nil)
	return t.intern(planes)
}

// join returns the one node with these quarters.
func (t *Tree) join(northWest, northEast, southWest, southEast id) id {
	north, south := pair(northWest, northEast), pair(southWest, southEast)
	if north|south == 0 {
		return 0
	}
	x, hash := &t.nodes, hashQuarters(north, south)
	at, tag := uint32(hash)&x.mask, x.tag(hash)
	for ; x.slots[at] != 0; at = (at + 1) & x.mask {
		if n := x.slots[at] ^ tag; n <= x.mask {
			if kids := &t.node(id(n)).kids; pair(kids[nw], kids[ne]) == north && pair(kids[sw], kids[se]) == south {
				return id(n)
			}
		}
	}
	n := x.claim(at, tag)
	if int(n/nodesPerPage) == len(t.nodePages) {
		t.nodePages = append(t.nodePages, t.takePage())
	}
	*t.node(n) = node{kids: quarters{northWest, northEast, southWest, southEast}, full: unknown, partial: unknown}
	return n
}

// intern returns the one leaf with these cells.
func (t *Tree) intern(planes []kernel.Leaf) id {
	hash, occupied := hashLeaf(planes)
	if !occupied {
		return 0
	}
	x := &t.leaves
	at, tag := uint32(hash)&x.mask, x.tag(hash)
	for ; x.slots[at] != 0; at = (at + 1) & x.mask {
		if n := x.slots[at] ^ tag; n <= x.mask && sameLeaf(t.leaf(id(n)), planes) {
			return id(n) | leafBit
		}
	}
	n := x.claim(at, tag)
	if int(n)<<t.leafShift/leavesPerPage == len(t.leafPages) {
		t.leafPages = append(t.leafPages, t.takePage())
	}
	copy(t.leaf(n), planes)
	return n | leafBit
}

func sameLeaf(a, b []kernel.Leaf) bool {
	for p := range a {
		if a[p] != b[p] {
			return false
		}
	}
	return true
}
