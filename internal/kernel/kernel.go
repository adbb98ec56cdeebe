// Package kernel advances small windows of bit-packed cells.
//
// It is the neighbour-count map with the counts held in bit planes. A window is
// 64 cells wide, a row to a word with the leftmost cell in bit 0. Each
// generation spoils one more cell at its rim, so a window with a margin of n
// yields its middle n generations on without a look at anything else.
// [Kernel.Visit] uses that for tiles, and [Kernel.Leap] for quadtree leaves.
//
// Life has hand-built logic. Every other rule is compiled to a circuit.
package kernel

import (
	"math/bits"

	"github.com/life/life/rule"
)

//go:generate go run -C _asm -tags purego . -out ../vector_amd64.s -stubs ../vector_amd64.go -pkg kernel

// The geometry of a tile.
const (
	Width  = 48
	Height = 32
	// Margin is how far a visit sees into the tiles around.
	Margin = 8
	// MaxStride is the most generations that one visit advances.
	MaxStride = Margin - 1
	// Border is how near a tile a change must be to wake it for the next pass.
	Border = 2
	// RowMask covers the bits of a Plane's row that hold cells.
	RowMask = 1<<Width - 1

	visitRows = Height + 2*Margin
)

// The geometry of a quadtree leaf.
const (
	LeafSide = 32
	// MaxLeap is the most generations that one leap advances.
	MaxLeap = LeafSide / 2
)

// MaxPlanes is how many bits a cell's state can take.
const MaxPlanes = 8

// Plane holds one bit of the state of each cell of a tile.
type Plane [Height]uint64

// Leaf holds one bit of the state of each cell of a quadtree leaf.
type Leaf [LeafSide]uint32

// Links names a tile and those around it, in reading order. Tile 0 is empty.
type Links [9]uint32

// Self is the tile's own place in its Links.
const Self = 4

// Report says what a visit found. Bit i asks that the tile at Links[i] be
// visited next, because a cell within Border of it differs from two generations before.
type Report uint32

const (
	// WakeAll covers the bits that ask for a visit.
	WakeAll Report = 1<<9 - 1
	// Occupied is set when either generation that the tile holds has a cell.
	Occupied Report = 1 << 9

	spillShift = 10
)

// Spills has bit i set if the tile at Links[i] should have been visited too: from the
// second generation on, one of its cells that touch this tile differed from two generations before.
func (r Report) Spills() Report { return r >> spillShift }

// Tiles is a set of linked tiles. Each holds two generations: the planes of
// parity 0, then those of parity 1.
type Tiles struct {
	Cells  [][]Plane
	Links  []Links
	Parity int // which of the two is the present
}

// ISA is an instruction set to compute with.
type ISA uint8

// The instruction sets. Fastest stands for the best that the processor has.
const (
	Fastest ISA = iota
	Portable
	AVX2
	AVX512
)

func (isa ISA) String() string { return [...]string{"fastest", "portable", "avx2", "avx512"}[isa] }

// Kernel computes one rule. It holds scratch space, so each goroutine needs its own Clone.
type Kernel struct {
	isa     ISA
	planes  int
	cost    int64
	circuit *circuit // nil for Life
	work    []uint64 // windows, one to a slot; made on first use
	earlier []window // for each plane, the last even and the last odd generation of a visit
}

// PlanesFor returns how many bits a cell's state takes under r.
func PlanesFor(r rule.Rule) int { return bits.Len(uint(r.States() - 1)) }

// New returns a kernel for r, whose grid it ignores.
func New(r rule.Rule, isa ISA) *Kernel {
	if isa == Fastest {
		isa = Available()[0]
	}
	k := &Kernel{isa: isa, planes: PlanesFor(r), cost: [...]int64{Portable: 80, AVX2: 25, AVX512: 10}[isa]}
	if !isLife(r) {
		k.circuit = compile(r)
		k.cost = int64(16+len(k.circuit.program)) * [...]int64{Portable: 30, AVX2: 5, AVX512: 3}[isa] / 2
	}
	return k
}

// isLife reports whether r has Conway's transitions, on whatever grid.
func isLife(r rule.Rule) bool {
	plain, err := r.On(rule.Grid{})
	return err == nil && plain == rule.Rule{}
}

// Clone returns a kernel for the same rule with scratch space of its own.
func (k *Kernel) Clone() *Kernel {
	return &Kernel{isa: k.isa, planes: k.planes, circuit: k.circuit, cost: k.cost}
}

// Planes returns how many bits a cell's state takes.
func (k *Kernel) Planes() int { return k.planes }

// Cost returns roughly how many nanoseconds one generation of one window takes.
// Only its ratio to other costs matters.
func (k *Kernel) Cost() int64 { return k.cost }

// LeapCost is Cost for a generation of a leap.
func (k *Kernel) LeapCost() int64 {
	if k.circuit != nil {
		return 2 * k.cost
	}
	return k.cost * 4 / 3
}

// Visit advances each tile in ids by an odd number of generations, at most
// MaxStride, writes the result to the tile's other parity, and reports on it.
//
// When generations is 1, the generation that is overwritten stands for "two
// generations before". Otherwise that is computed, and the tile also asks for
// itself unless its two parities now hold consecutive generations.
func (k *Kernel) Visit(t *Tiles, ids []uint32, reports []Report, generations int) {
	if k.circuit == nil && k.isa != Portable {
		visitLifeVector(k.isa, t, ids, reports[:len(ids)], generations)
		return
	}
	for i, id := range ids {
		if k.circuit == nil {
			reports[i] = k.visitLife(t, id, generations)
		} else {
			reports[i] = k.VisitWithin(t, id, generations, nil)
		}
	}
}

// Leap writes to result the middle of a square of four leaves, given in reading
// order, from 0 to MaxLeap generations on. Each slice holds one leaf's planes.
func (k *Kernel) Leap(result []Leaf, square *[4][]Leaf, generations int) {
	if k.circuit == nil && k.isa != Portable {
		leapLifeVector(k.isa, &result[0], square, generations)
		return
	}
	k.leapWindows(result, square, generations)
}
