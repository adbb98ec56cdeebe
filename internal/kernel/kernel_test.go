package kernel

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/rule"
)

var testRules = []string{"B3/S23", "B36/S23", "B3678/S34678", "B37/S2-i34q", "B2/S34H", "345/2/4", "WireWorld"}

// randomTiles returns a tile and its eight neighbours, of which about one in sparseness rows has cells.
func randomTiles(rng *rand.Rand, planes, sparseness int) *Tiles {
	t := &Tiles{Cells: make([][]Plane, 10), Links: make([]Links, 10), Parity: rng.IntN(2)}
	for id := range t.Cells {
		t.Cells[id] = make([]Plane, 2*planes)
		for p := range t.Cells[id] {
			for y := 0; y < Height && id > 0; y++ {
				if rng.IntN(sparseness) == 0 {
					for ; y < Height && rng.IntN(4) > 0; y++ {
						t.Cells[id][p][y] = rng.Uint64() & RowMask
					}
				}
			}
		}
	}
	t.Links[5] = Links{1, 2, 3, 4, 5, 6, 7, 8, 9}
	return t
}

// The portable kernel is held to the count map in package sparse. This holds the others to it, reports and all.
func TestVectorKernelsMatchThePortableOne(t *testing.T) {
	for _, name := range testRules {
		r := rule.MustParse(name)
		portable := New(r, Portable)
		for _, isa := range Available() {
			k := New(r, isa)
			for seed := range uint64(400) {
				sparseness, stride := []int{1, 10, 50, 200}[seed%4], 1+2*int(seed/4%4)
				want := randomTiles(rand.New(rand.NewPCG(seed, 0)), k.Planes(), sparseness)
				got := randomTiles(rand.New(rand.NewPCG(seed, 0)), k.Planes(), sparseness)
				var wantReport, gotReport [1]Report
				portable.Visit(want, []uint32{5}, wantReport[:], stride)
				k.Visit(got, []uint32{5}, gotReport[:], stride)
				require.Equal(t, want.Cells[5], got.Cells[5], "%s on %v, seed %d", name, isa, seed)
				require.Equal(t, wantReport, gotReport, "%s on %v, seed %d", name, isa, seed)

				square := randomSquare(rand.New(rand.NewPCG(seed, 0)), k.Planes())
				wantLeaf, gotLeaf := make([]Leaf, k.Planes()), make([]Leaf, k.Planes())
				portable.Leap(wantLeaf, square, int(seed%(MaxLeap+1)))
				k.Leap(gotLeaf, square, int(seed%(MaxLeap+1)))
				require.Equal(t, wantLeaf, gotLeaf, "%s on %v, seed %d", name, isa, seed)
			}
		}
	}
}

func randomSquare(rng *rand.Rand, planes int) *[4][]Leaf {
	var square [4][]Leaf
	for i := range square {
		square[i] = make([]Leaf, planes)
		for p := range planes {
			for y := range LeafSide {
				square[i][p][y] = rng.Uint32()
			}
		}
	}
	return &square
}

func BenchmarkKernel(b *testing.B) {
	for _, name := range testRules[:4] {
		for _, isa := range Available() {
			k, rng := New(rule.MustParse(name), isa), rand.New(rand.NewPCG(1, 0))
			tiles, ids, reports := randomTiles(rng, k.Planes(), 1), []uint32{5}, make([]Report, 1)
			for _, stride := range []int{1, MaxStride} {
				b.Run(fmt.Sprint(name, "/", isa, "/visit", stride), func(b *testing.B) {
					for b.Loop() {
						k.Visit(tiles, ids, reports, stride)
					}
				})
			}
			square, result := randomSquare(rng, k.Planes()), make([]Leaf, k.Planes())
			b.Run(fmt.Sprint(name, "/", isa, "/leap"), func(b *testing.B) {
				for b.Loop() {
					k.Leap(result, square, MaxLeap)
				}
			})
		}
	}
}
