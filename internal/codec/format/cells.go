package format

import (
	"cmp"
	"math/big"
	"math/bits"
	"strings"

	"github.com/life/life/internal/base/fault"
	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/base/text"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/rules/traits"
	"github.com/life/life/rule"
)

// State returns what a state in the file stands for.
func (b *builder) State(state int64) (uint8, error) {
	if state >= int64(b.States()) {
		return 0, fault.Errorf("%w as %d in rule %v, whose states are 0 to %d", world.ErrState, state, b.rule, b.States()-1)
	}
	if b.marks > 0 {
		state &= 1
	}
	return uint8(state), nil
}

// cells returns the world that is being drawn. The first call makes it, and so fixes the rule.
func (b *builder) cells() *world.World {
	if b.store == nil {
		b.store, b.allowed = world.New(b.rule, nil), geom.Square(geom.MaxCoordinate)
		if !b.Floating {
			b.allowed = b.allowed.Intersect(traits.Of(b.rule).Area())
		}
	}
	return b.store
}

// admit checks a row of cells before it is drawn.
func (b *builder) admit(p geom.Point, length int64) error {
	s := b.cells()
	if last := (geom.Point{X: p.X + length - 1, Y: p.Y}); !b.allowed.Contains(p) || !b.allowed.Contains(last) {
		if b.allowed.Contains(p) {
			p = last
		}
		return fault.Errorf("cell %v is %w", p, traits.Of(b.rule).CheckPoint(p))
	}
	if s.Size() <= b.checked {
		return nil
	}
	err := b.checkMemory()
	if err == nil {
		b.checked = s.Size()
	}
	return err
}

func (b *builder) checkMemory() error { return b.left().Check("the cells", b.store.Bytes()) }

// WordCells is how many cells a word of Put holds.
const WordCells = world.RowCells

// Put brings to life the cells of a row from p onward, given as bits.
func (b *builder) Put(p geom.Point, words ...uint64) error {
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
	err := b.admit(geom.Point{X: p.X + int64(first), Y: p.Y}, int64(end-first))
	if err == nil {
		b.store.PutRow(p, words)
	}
	return err
}

// Fill draws a run, whose coordinates and length are at most 2^61 in magnitude.
func (b *builder) Fill(run geom.Run) error {
	if run.State == 0 || run.Length == 0 {
		return nil
	}
	if err := b.admit(run.Point, run.Length); err != nil {
		return err
	}
	if run.Length < world.LongRun {
		b.store.Fill(run)
		return nil
	}
	b.long = append(memory.Grow(b.long, 1), run)
	return b.checkMemory()
}

// Finish completes the document. If it is floating, settle says how far to move it, given its bounds.
func (b *builder) Finish(settle func(bounds geom.Rect) geom.Point) error {
	s := b.cells()
	if err := b.checkMemory(); err != nil {
		return err
	}
	if err := s.FillAll(b.long, b.left()); err != nil {
		return err
	}
	b.long = nil
	// A format that lists its cells is not for more than could be listed. Such a count is a slip.
	if err := s.CheckExpansion(b.left()); err != nil {
		return cmp.Or(b.Budget.Context.Err(), fault.Errorf("the pattern is too large: %w", err))
	}
	if b.Floating {
		by := settle(s.Bounds())
		if err := s.Shift(big.NewInt(by.X), big.NewInt(by.Y), b.left()); err != nil {
			return err
		}
	}
	return b.FinishAs(s)
}

// CenterOnGrid settles a pattern in the middle of a finite grid, and leaves it be on the plane.
func (b *builder) CenterOnGrid(bounds geom.Rect) geom.Point {
	return traits.Of(b.rule).Centering(bounds)
}

// FinishAs completes the document with the cells of a world.
func (b *builder) FinishAs(w *world.World) (err error) {
	if b.lateRule == nil && b.Settings.Rule == nil && b.rule == (rule.Rule{}) {
		b.lateRule = &b.Assumed
	}
	if b.lateRule != nil && !b.stated && *b.lateRule != b.rule {
		by := traits.Of(*b.lateRule).Centering(w.Bounds())
		if b.placed {
			by = geom.Point{}
		}
		if err = w.Shift(big.NewInt(by.X), big.NewInt(by.Y), b.left()); err == nil {
			w, err = w.Under(*b.lateRule, b.left())
		}
		if err != nil {
			return err
		}
	}
	w.Generation().Set(&b.generation)
	if err := w.CheckGrid(); err != nil {
		return fault.Errorf("under rule %v, some live cells are %w", b.rule, err)
	}
	b.World = w
	return nil
}

// Picture draws a row of dots and marks, each of which may have a count before it.
func (b *builder) Picture(p geom.Point, row []byte) error {
	var word uint64 // the single marks from p onward
	var count, used int64
	flush := func() error {
		err := b.Put(p, word)
		p.X, word, used = p.X+used, 0, 0
		return err
	}
	for i, c := range row {
		alive := strings.IndexByte(liveMarks, c) >= 0 || c == '#'
		var err error
		switch {
		case isDigit(c) && i < len(row)-1:
			count = min(count, geom.MaxCoordinate/8)*10 + int64(c-'0')
		case c != '.' && !alive:
			return text.Unexpected(row[i:], `in a row of cells: want "." for dead, and "O" or "*" for alive`)
		case i > 0 && isDigit(row[i-1]):
			err = flush()
			if err == nil && alive {
				err = b.Fill(geom.Run{Point: p, Length: count, State: 1})
			}
			p.X, count = min(p.X+count, 2*geom.MaxCoordinate), 0
		case alive:
			word, used = word|1<<used, used+1
		default:
			used++
		}
		if err == nil && (used == WordCells || i == len(row)-1) {
			err = flush()
		}
		if err != nil {
			return err
		}
	}
	return nil
}
