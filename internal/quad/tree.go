// Package quad is HashLife: a quadtree in which equal squares are one node, and
// each node remembers what becomes of its middle.
//
// A square of level n has side 2^n. Leaves are of level 5, and the vector kernel
// computes the future of four of them. Nodes are numbered, and lie in
// pointer-free pages that Go's collector never scans.
package quad

import (
	"unsafe"

	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/memory"
)

const (
	leafLevel = 5
	leafSide  = kernel.LeafSide
	// centerY is where a root's south half begins, as in macrocell files. Its east half begins at 0.
	centerY = 1
)

// id names a square. The empty one is 0 at every level.
type id uint32

const (
	leafBit id = 1 << 31
	unknown id = 1<<32 - 1
)

func (n id) index() uint32 { return uint32(n &^ leafBit) }

// quarters are in reading order.
type quarters [4]id

const (
	nw = iota
	ne
	sw
	se
)

type node struct {
	kids     quarters
	full     id      // the middle, 2^(level-2) generations on
	partial  id      // the middle, 2^exponent generations on
	exponent uint32  // less than level-2
	leaves   float32 // how many leaves that are not empty it expands to; 0 until asked
}

const (
	pageBytes     = 64 << 10
	nodeBytes     = 32
	leafBytes     = leafSide * 4
	nodesPerPage  = pageBytes / nodeBytes
	leavesPerPage = pageBytes / leafBytes
	// indexBytes is an entry's share of its hash table, and of those it has outgrown.
	indexBytes = 24
)

// page holds nodes or leaves. They share a pool, so memory that one gives up serves the other.
type page [pageBytes / 8]uint64

// Tree is a pattern and everything known about its future. It is for one goroutine at a time.
type Tree struct {
	root   Root
	pinned Root

	kernel    *kernel.Kernel
	planes    int
	leafShift uint // a leaf takes 2^leafShift places in its page

	nodes, leaves         index
	nodePages, leafPages  []*page
	spare                 []*page
	slab                  memory.Slab[page]
	scratch               []kernel.Leaf
	leapWork, leafFootage int64

	stepper
}

// Root is one generation of a pattern.
type Root struct {
	id    id
	level int // above leafLevel
}

// New returns an empty tree, which takes the kernel for its own.
func New(k *kernel.Kernel) *Tree {
	t := &Tree{root: Root{level: leafLevel + 1}, kernel: k, planes: k.Planes(), scratch: make([]kernel.Leaf, k.Planes())}
	for 1<<t.leafShift < t.planes {
		t.leafShift++
	}
	t.leafFootage = leafBytes<<t.leafShift + indexBytes
	t.leapWork = k.LeapCost()
	t.nodes, t.leaves = newIndex(), newIndex()
	t.nodePages, t.leafPages = []*page{t.takePage()}, []*page{t.takePage()}
	return t
}

// Bytes returns the memory in use.
func (t *Tree) Bytes() int64 {
	return int64(t.nodes.count)*(nodeBytes+indexBytes) + int64(t.leaves.count)*t.leafFootage
}

// Footprint returns the memory held, which a collection does not lessen.
func (t *Tree) Footprint() int64 {
	return int64(len(t.nodePages)+len(t.leafPages)+len(t.spare))*pageBytes + 4*int64(len(t.nodes.slots)+len(t.leaves.slots))
}

// Pin remembers the present generation for Restore.
func (t *Tree) Pin() { t.pinned = t.root }

// Unpin lets the generation that Pin remembered go.
func (t *Tree) Unpin() { t.pinned = Root{} }

// Restore goes back to the generation that Pin remembered.
func (t *Tree) Restore() { t.root = t.pinned }

func (t *Tree) takePage() *page {
	if last := len(t.spare) - 1; last >= 0 {
		p := t.spare[last]
		t.spare = t.spare[:last]
		return p
	}
	return &t.slab.Take(1)[0]
}

func (t *Tree) node(n id) *node {
	return &(*[nodesPerPage]node)(unsafe.Pointer(t.nodePages[n/nodesPerPage]))[n%nodesPerPage]
}

// leaf returns the planes of a leaf.
func (t *Tree) leaf(n id) []kernel.Leaf {
	at := uint(n.index()) << (t.leafShift & 3)
	return (*[leavesPerPage]kernel.Leaf)(unsafe.Pointer(t.leafPages[at/leavesPerPage]))[at%leavesPerPage:][:t.planes]
}

// Clone returns a tree with the same pattern and none of the remembered futures.
func (t *Tree) Clone() *Tree {
	clone := New(t.kernel.Clone())
	copies := map[id]id{0: 0}
	var transfer func(n id) id
	transfer = func(n id) id {
		result, ok := copies[n]
		if ok {
			return result
		}
		if n&leafBit != 0 {
			result = clone.addLeaf(t.leaf(n))
		} else {
			kids := t.node(n).kids
			result = clone.add(quarters{transfer(kids[nw]), transfer(kids[ne]), transfer(kids[sw]), transfer(kids[se])})
		}
		copies[n] = result
		return result
	}
	clone.root = Root{transfer(t.root.id), t.root.level}
	return clone
}

// Kernel returns the kernel that computes the leaves.
func (t *Tree) Kernel() *kernel.Kernel { return t.kernel }
