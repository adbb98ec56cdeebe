package patternio

import (
	"fmt"
	"math/big"
	"math/bits"

	"github.com/life/life/hashlife"
	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/geom"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/tiles"
	"github.com/life/life/pattern"
	"github.com/life/life/rule"
	"github.com/life/life/sparse"
)

// State returns what a state in the file stands for.
func (c *Canvas) State(state int64) (uint8, error) {
	if state >= int64(c.States()) {
		return 0, fmt.Errorf("%w as %d in rule %v, whose states are 0 to %d", sparse.ErrState, state, c.rule, c.States()-1)
	}
	if c.history {
		state &= 1
	}
	return uint8(state), nil
}

// Kernel fixes the rule, and returns a kernel for it.
func (c *Canvas) Kernel() *kernel.Kernel { return c.cells().Kernel() }

func (c *Canvas) cells() *tiles.Store {
	if c.store == nil {
		c.store, c.allowed = tiles.New(c.rule, kernel.New(c.rule, kernel.Fastest)), geom.Square(geom.MaxCoordinate)
		if !c.Floating {
			c.allowed = c.allowed.Intersect(geom.Area(c.rule.Grid()))
		}
	}
	return c.store
}

// admit checks a row of cells before it is drawn.
func (c *Canvas) admit(p geom.Point, length int64) error {
	s := c.cells()
	if last := (geom.Point{X: p.X + length - 1, Y: p.Y}); !c.allowed.Contains(p) || !c.allowed.Contains(last) {
		if c.allowed.Contains(p) {
			p = last
		}
		return fmt.Errorf("cell %v is %w", sparse.Cell(p), geom.CheckPoint(p, c.rule.Grid()))
	}
	if s.Count() <= c.checked {
		return nil
	}
	c.checked = s.Count()
	return c.checkMemory()
}

func (c *Canvas) checkMemory() error {
	return c.Limit.Check("the cells", c.store.Bytes()+c.long.tiles()*tiles.BytesPerTile(c.store.Kernel().Planes()))
}

// WordCells is how many cells a word of Put holds.
const WordCells = kernel.Width

// Put brings to life the cells of a row from p onward, given as bits.
func (c *Canvas) Put(p geom.Point, words ...uint64) error {
	for len(words) > 0 && words[len(words)-1] == 0 {
		words = words[:len(words)-1]
	}
	for len(words) > 0 && words[0] == 0 {
		words, p.X = words[1:], p.X+WordCells
	}
	if len(words) == 0 {
		return nil
	}
	first, end := bits.TrailingZeros64(words[0]), (len(words)-1)*WordCells+bits.Len64(words[len(words)-1])
	err := c.admit(geom.Point{X: p.X + int64(first), Y: p.Y}, int64(end-first))
	if err == nil {
		c.store.PutRow(p, words)
	}
	return err
}

// Fill draws a run, whose coordinates and length are at most 2^61 in magnitude.
func (c *Canvas) Fill(run tiles.Run) error {
	if run.State == 0 || run.Length == 0 {
		return nil
	}
	if err := c.admit(run.Point, run.Length); err != nil {
		return err
	}
	if run.Length < longRun {
		c.store.Fill(run)
		return nil
	}
	c.long.add(run)
	return c.checkMemory()
}

// Finish returns the pattern. If it is floating, settle says how far to move it, given its bounds.
func (c *Canvas) Finish(settle func(bounds geom.Rect) geom.Point) (*pattern.Pattern, error) {
	s := c.cells()
	for _, run := range c.long.runs {
		if err := c.Context.Err(); err != nil {
			return nil, err
		}
		s.Fill(run)
	}
	if c.Floating {
		if by := settle(s.Bounds()); by != (geom.Point{}) {
			s = s.Moved(by)
		}
	}
	world := engine.New(c.rule, kernel.Fastest)
	world.Replace(c.rule, s)
	return c.FinishAs(world)
}

// CenterOnGrid settles a pattern in the middle of a finite grid, and leaves it be on the plane.
func (c *Canvas) CenterOnGrid(bounds geom.Rect) geom.Point {
	if c.rule.Grid() == (rule.Grid{}) {
		return geom.Point{}
	}
	return geom.Point{X: -bounds.Min.X - bounds.Size().X/2, Y: -bounds.Min.Y - bounds.Size().Y/2}
}

// FinishAs returns the pattern with the cells of a world.
func (c *Canvas) FinishAs(world *engine.World) (*pattern.Pattern, error) {
	world.Generation().Set(&c.generation)
	if grid := c.rule.Grid(); grid != (rule.Grid{}) {
		if bounds, ok := world.Bounds().Small(); !ok || geom.Check(bounds, grid) != nil {
			return nil, fmt.Errorf("under rule %v, some live cells are %w", c.rule, geom.ErrOutsideGrid)
		}
	}
	p := c.Pattern
	switch err := world.Fits(&c.Limit); {
	case err == nil:
		p.Board = (*sparse.Board)(world)
	case c.Settings.Universe:
		p.Universe = (*hashlife.Universe)(world)
	default:
		return nil, fmt.Errorf("the pattern, of %s cells, is %w", Approximately(world.Population()), err)
	}
	return &p, nil
}

// Approximately prints a number in full if that is short.
func Approximately(n *big.Int) string {
	if n.IsInt64() {
		return n.String()
	}
	return new(big.Float).SetInt(n).Text('e', 1)
}

// longRun is the length from which a run is counted at once and drawn last, so
// that a few lines that describe too many cells are refused before any is expanded.
const longRun = 4096

// longRuns estimates the tiles that runs need, given that they come in reading order.
type longRuns struct {
	runs               []tiles.Run
	earlier, band, row float64 // cells across: in earlier bands of tiles, in this band, and in this row
}

func (l *longRuns) add(run tiles.Run) {
	if n := len(l.runs); n > 0 && l.runs[n-1].Y != run.Y {
		if l.row = 0; l.runs[n-1].Y&^(kernel.Height-1) != run.Y&^(kernel.Height-1) {
			l.earlier, l.band = l.earlier+l.band, 0
		}
	}
	l.row += float64(run.Length)
	l.band = max(l.band, l.row)
	l.runs = append(l.runs, run)
}

func (l *longRuns) tiles() float64 { return (l.earlier + l.band) / kernel.Width }

// Picture draws a row of dots and marks.
func (c *Canvas) Picture(p geom.Point, row []byte) error {
	var word uint64
	for i, mark := range row {
		switch mark {
		case '.':
		case 'O', '*', 'o', 'X', 'x':
			word |= 1 << (i % WordCells)
		default:
			return Unexpected(row[i:], `in a row of cells: want "." for dead, and "O" or "*" for alive`)
		}
		if i%WordCells == WordCells-1 || i == len(row)-1 {
			if err := c.Put(geom.Point{X: p.X + int64(i-i%WordCells), Y: p.Y}, word); err != nil {
				return err
			}
			word = 0
		}
	}
	return nil
}
