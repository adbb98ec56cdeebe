package engine

import (
	"math"
	"math/big"

	"github.com/life/life/internal/geom"
	"github.com/life/life/internal/memory"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/tiles"
	"github.com/life/life/rule"
)

// Window returns the cells of a rectangle as a world on the infinite plane, with (x, y) at its origin.
func (w *World) Window(x, y *big.Int, size geom.Point, limit *memory.Limit) (*World, error) {
	r, err := w.rule.On(rule.Grid{})
	if err != nil {
		r = rule.Rule{} // B0 has no infinite plane
	}
	view, area := New(r, w.isa), geom.Rect{Max: size}
	if w.generation.IsInt64() {
		view.generation.Set(&w.generation)
	}
	cells := view.Edit()
	return view, read(w, func(s *tiles.Store) error {
		eachRunIn(s, x, y, big.NewInt(size.X), big.NewInt(size.Y), func(run tiles.Run) {
			run.X, run.Y = run.X-x.Int64(), run.Y-y.Int64()
			cells.Fill(run)
		})
		return nil
	}, func(t *quad.Tree) error {
		t.Store(cells, x, y, area, float64(limit.Bytes()))
		err := limit.Check("the window's cells", cells.Bytes())
		cells.Crop(area)
		return err
	})
}

func eachRunIn(s *tiles.Store, x, y, width, height *big.Int, visit func(tiles.Run)) {
	clamp := func(n *big.Int) int64 {
		if n.IsInt64() {
			return n.Int64()
		}
		return int64(n.Sign()) * math.MaxInt64
	}
	for run := range s.Runs(geom.Rect{
		Min: geom.Point{X: clamp(x), Y: clamp(y)},
		Max: geom.Point{X: clamp(new(big.Int).Add(x, width)), Y: clamp(new(big.Int).Add(y, height))},
	}) {
		visit(run)
	}
}

// Shade returns, for each pixel of a picture whose corner is the cell (x, y), the
// share of it that cells cover. A pixel is 2^shift cells wide. No share of a pixel with a cell is 0.
func (w *World) Shade(x, y *big.Int, pixels geom.Point, shift int) []float32 {
	shares := make([]float32, pixels.X*pixels.Y)
	add := func(pixel geom.Point, share float64) {
		shares[pixel.Y*pixels.X+pixel.X] += float32(max(share, math.SmallestNonzeroFloat32))
	}
	const exactUpTo = 40 // beyond this, a picture's width in cells may not fit an int64
	if w.tree != nil || shift > exactUpTo {
		w.WithTree(func(t *quad.Tree) { t.Shade(x, y, pixels, shift, add) })
		return shares
	}
	cell := math.Ldexp(1, -2*shift)
	eachRunIn(w.Tiles(), x, y, big.NewInt(pixels.X<<shift), big.NewInt(pixels.Y<<shift), func(run tiles.Run) {
		from, row := run.X-x.Int64(), (run.Y-y.Int64())>>shift
		for end := from + run.Length; from < end; {
			to := min(end, (from>>shift+1)<<shift)
			add(geom.Point{X: from >> shift, Y: row}, float64(to-from)*cell)
			from = to
		}
	})
	return shares
}
