package view

import (
	"image"
	"math"
	"math/big"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/rules/traits"
	"github.com/life/life/internal/study/raster"
)

// The zooms, as the exponent of the cells across a pixel.
const (
	MinZoom = -6
	MaxZoom = world.MaxGenerationBits + 2
)

// fractionBits is how finely the camera divides a cell.
const fractionBits = 16

// Screen is what a viewer can show.
type Screen struct {
	Width, Height int // in pixels
	// Blocky says that a cell must be 4, 2 or 1 pixels wide, or a pixel a power of two cells, and that there are no hexagons.
	Blocky bool
	Light  bool
}

// camera is what part of the plane is shown. Its numbers are replaced, never changed, so copies are independent.
type camera struct {
	x, y      *big.Int // the middle of the screen, in fractions of a cell
	zoom      float64
	screen    Screen
	slanted   bool          // cells are hexagons, and each row lies half a cell to the left of the one above
	toFit     *geom.BigRect // once the screen is known
	following *velocity
}

// velocity is a move in so many generations. With no period, the camera keeps the whole pattern in sight.
type velocity struct{ dx, dy, period int64 }

const emptyZoom = -4

func (c *camera) middle() Cell {
	return Cell{new(big.Int).Rsh(c.x, fractionBits), new(big.Int).Rsh(c.y, fractionBits)}
}

func (c *camera) setZoom(zoom float64) {
	c.zoom = min(max(zoom, MinZoom), MaxZoom)
	if c.screen.Blocky {
		c.zoom = max(math.Ceil(c.zoom), -2)
	}
}

// unslant turns a distance on the screen into one along the rows and columns.
func (c *camera) unslant(x, y float64) (float64, float64) {
	if c.slanted {
		return x + y/raster.RowSpacing/2, y / raster.RowSpacing
	}
	return x, y
}

// pan moves the camera by pixels.
func (c *camera) pan(dx, dy float64) {
	whole, fraction := math.Modf(c.zoom)
	moved := func(from *big.Int, pixels float64) *big.Int {
		cells := big.NewFloat(pixels * math.Exp2(fraction))
		by, _ := cells.SetMantExp(cells, int(whole)+fractionBits).Int(nil)
		if by.Add(by, from).BitLen() > MaxZoom+fractionBits {
			return from
		}
		return by
	}
	dx, dy = c.unslant(dx, dy)
	c.x, c.y = moved(c.x, dx), moved(c.y, dy)
}

func (c *camera) centerOn(r geom.BigRect) {
	middle := func(from, length *big.Int) *big.Int {
		twice := new(big.Int).Lsh(from, 1)
		return twice.Lsh(twice.Add(twice, length), fractionBits-1)
	}
	c.x, c.y = middle(r.X, r.Width), middle(r.Y, r.Height)
}

func (c *camera) fit(r geom.BigRect) {
	c.toFit = nil
	if c.screen.Width == 0 {
		c.toFit = &r
		return
	}
	c.centerOn(r)
	width, height := log2(r.Width), log2(r.Height)
	if c.slanted {
		width = log2(new(big.Int).Add(r.Width, new(big.Int).Rsh(r.Height, 1)))
	}
	// The margin leaves room for a pattern to move in, and for a viewer's buttons.
	const share, nearest = 0.8, -4.5
	zoom := max(width-math.Log2(share*float64(c.screen.Width)), height-math.Log2(share*float64(c.screen.Height)), nearest)
	if r.Width.Sign() == 0 {
		zoom = emptyZoom
	}
	c.setZoom(zoom)
}

func log2(n *big.Int) float64 {
	var mantissa big.Float
	exponent := new(big.Float).SetInt(n).MantExp(&mantissa)
	fraction, _ := mantissa.Float64()
	return float64(exponent) + math.Log2(fraction)
}

// extent returns what there is to see: the cells, and a finite grid that does not dwarf them.
func (s *snapshot) extent() geom.BigRect {
	const longest = 512
	return raster.WithGrid(s.bounds, s.cells.Rule(), longest)
}

// follow moves the camera for a change of what is shown.
func (c *camera) follow(from, to *snapshot) {
	c.slanted = traits.Of(to.cells.Rule()).Hexagonal() && !c.screen.Blocky
	switch v := c.following; {
	case v == nil || to.population.Sign() == 0:
	case v.period > 0:
		elapsed := new(big.Int).Sub(to.generation(), from.generation())
		moved := func(from *big.Int, cells int64) *big.Int {
			by := big.NewInt(cells)
			return by.Add(from, by.Quo(by.Mul(by.Lsh(by, fractionBits), elapsed), big.NewInt(v.period)))
		}
		c.x, c.y = moved(c.x, v.dx), moved(c.y, v.dy)
	default:
		// To fit each generation would shake the picture.
		fitted := *c
		fitted.fit(to.extent())
		if !c.sees(to.bounds) || fitted.zoom < c.zoom-1 {
			*c = fitted
		}
	}
}

// frame returns dots that cover the screen, and where its middle is among them. A dot is always the same cells, so panning does not shimmer.
func (c *camera) frame() (f raster.Frame, middleX, middleY float64) {
	f.Shift = max(int(math.Ceil(c.zoom)), 0)
	across, down := c.unslant(float64(c.screen.Width)/2/c.dotSize(), float64(c.screen.Height)/2/c.dotSize())
	side := func(middle *big.Int, reach float64) (first *big.Int, dots int, at float64) {
		half := int(math.Ceil(reach))
		inDots := new(big.Int).Rsh(middle, uint(f.Shift))
		first = new(big.Int).Rsh(inDots, fractionBits)
		fraction := inDots.Sub(inDots, new(big.Int).Lsh(first, fractionBits)).Int64()
		first.Lsh(first.Sub(first, big.NewInt(int64(half))), uint(f.Shift))
		return first, 2*half + 1, float64(half) + math.Ldexp(float64(fraction), -fractionBits)
	}
	f.X, f.Width, middleX = side(c.x, across)
	f.Y, f.Height, middleY = side(c.y, down)
	return f, middleX, middleY
}

// dotSize returns the pixels across a dot.
func (c *camera) dotSize() float64 { return math.Exp2(max(math.Ceil(c.zoom), 0) - c.zoom) }

// loses reports whether a change of what is shown takes the pattern out of sight: off the
// screen, partly so where all of it was seen, or down to a speck.
func (c *camera) loses(from, to *snapshot) bool {
	if to.population.Sign() == 0 {
		return false
	}
	const speck = 4 // dots
	f, _, _ := c.frame()
	dots := f.Covering(to.bounds).Intersect(image.Rect(0, 0, f.Width, f.Height))
	return dots.Empty() || f.Shift > 0 && max(dots.Dx(), dots.Dy()) <= speck || from.population.Sign() != 0 && c.sees(from.bounds) && !c.sees(to.bounds)
}

// sees reports whether all of a rectangle is on the screen.
func (c *camera) sees(r geom.BigRect) bool {
	f, middleX, middleY := c.frame()
	dots := f.Covering(r)
	for _, corner := range []image.Point{dots.Min, dots.Max, {dots.Min.X, dots.Max.Y}, {dots.Max.X, dots.Min.Y}} {
		x, y := float64(corner.X)-middleX, float64(corner.Y)-middleY
		if c.slanted {
			x, y = x-y/2, y*raster.RowSpacing
		}
		if 2*math.Abs(x)*c.dotSize() > float64(c.screen.Width) || 2*math.Abs(y)*c.dotSize() > float64(c.screen.Height) {
			return false
		}
	}
	return true
}
