package view

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/rules/traits"
	"github.com/life/life/rule"
)

// lifted is cells that were pasted or moved, and what they cover. While they stay selected, moving them on uncovers that again.
type lifted struct{ cells, under *world.World }

// between returns the rectangle that has two cells for corners.
func between(a, b Cell) geom.BigRect {
	one := big.NewInt(1)
	return geom.BigRect{X: a.X, Y: a.Y, Width: one, Height: one}.Union(geom.BigRect{X: b.X, Y: b.Y, Width: one, Height: one})
}

func (s *Session) setSelection(choose func() *geom.BigRect) {
	s.redrawn(func() { s.selection, s.lifted, s.anchor = choose(), nil, nil })
}

// Select selects the rectangle that has two cells for corners.
func (s *Session) Select(a, b Cell) {
	s.setSelection(func() *geom.BigRect { return new(between(a, b)) })
}

// SelectNothing drops the selection for good: Undo does not bring an earlier one back, since the user may have taken another tool.
func (s *Session) SelectNothing() {
	s.redrawn(func() {
		s.anchor = nil
		s.eachVersion(func(v *version) { v.selection, v.lifted = nil, nil })
	})
}

// SelectAll selects the pattern's bounds.
func (s *Session) SelectAll() {
	s.setSelection(func() *geom.BigRect {
		if s.now.population.Sign() == 0 {
			return nil
		}
		return &s.now.bounds
	})
}

// selected returns a copy of the selected cells, or of all if there is no selection.
func (v version) selected(budget memory.Budget) (*world.World, error) {
	if v.lifted != nil {
		return v.lifted.cells.Clone(), nil
	}
	cells := v.now.cells.Clone()
	if v.selection == nil {
		return cells, nil
	}
	return cells, cells.CropBig(*v.selection, budget)
}

// lift parts the selected cells from the rest.
func (v version) lift(budget memory.Budget) (*lifted, error) {
	cells, err := v.selected(budget)
	if err != nil {
		return nil, err
	}
	if v.lifted != nil {
		return &lifted{cells, v.lifted.under}, nil
	}
	under := v.now.cells.Clone()
	return &lifted{cells, under}, under.Combine(cells, geom.Difference, budget)
}

// put returns the version with lifted cells on the board, and selected.
func (v version) put(l *lifted, selection geom.BigRect, budget memory.Budget) (version, error) {
	cells := l.under.Clone()
	if err := cells.Combine(l.cells, geom.Union, budget); err != nil {
		return v, err
	}
	v = v.edited(snapshotOf(cells))
	v.lifted, v.selection = l, &selection
	return v, nil
}

var errNoSelection = errors.New("nothing is selected")

// Delete empties the selection and drops it, or empties the whole board. A second Delete in a row does not go on to the whole board.
func (s *Session) Delete() error {
	return s.edit("deleting", deletion, false, func(v version, budget memory.Budget) (version, error) {
		if v.now.population.Sign() == 0 || s.follows(deletion) && v.selection == nil {
			return v, errNoSelection
		}
		l, err := v.lift(budget)
		if err != nil {
			return v, err
		}
		next := v.edited(snapshotOf(l.under))
		if next.selection = nil; v.selection == nil {
			s.remarkOn(next.now, "Nothing was selected, so the whole pattern is deleted. Undo brings it back.")
		}
		return next, nil
	})
}

// Move moves the selection and its cells. The moves that continue one are undone with it.
func (s *Session) Move(dx, dy *big.Int, continued bool) error {
	return s.transform(geom.Identity, Cell{dx, dy}, continued)
}

// Turn rotates or flips the selection, or the whole pattern, about its middle.
func (s *Session) Turn(t geom.Orientation) error {
	return s.transform(t, Cell{new(big.Int), new(big.Int)}, false)
}

func (s *Session) transform(t geom.Orientation, by Cell, continued bool) error {
	return s.edit("moving", move, continued, func(v version, budget memory.Budget) (version, error) {
		if err := v.now.cells.Traits().CheckOrientation(t); err != nil {
			return v, err
		}
		from := *cmp.Or(v.selection, &v.now.bounds)
		if from.Width.Sign() == 0 {
			return v, errNoSelection
		}
		l, err := v.lift(budget)
		if err != nil {
			return v, err
		}
		// Halves are rounded alike for both sides, so that four rotations end where they began.
		to := from.Turned(t)
		fromX, fromY := from.Middle()
		toX, toY := to.Middle()
		by = by.moved(fromX.Sub(fromX, toX), fromY.Sub(fromY, toY))
		if err := l.cells.Transform(t, by.X, by.Y, budget); err != nil {
			return v, err
		}
		return v.put(l, to.Moved(by.X, by.Y), budget)
	})
}

// Fill replaces the selection, or else a square in the middle of the screen, by a soup. Half its cells are in a state.
func (s *Session) Fill(state uint8, rng *rand.Rand) error {
	var middle Cell
	s.locked(func() { middle = s.camera.middle() })
	return s.edit("filling", filling, false, func(v version, budget memory.Budget) (version, error) {
		const reach = 16
		r := v.now.cells.Rule()
		area := cmp.Or(v.selection, new(between(middle, middle).Grown(big.NewInt(reach)))).Intersect(gridOf(r))
		if area.Width.Sign() == 0 {
			return v, fmt.Errorf("the cells to fill are %w", traits.ErrOutsideGrid)
		}
		v.selection = &area
		l, err := v.lift(budget)
		if err != nil {
			return v, err
		}
		// A soup that replaces most of a drawing starts another piece of recent work, unless it only replaces the last soup.
		if again := v.lifted != nil && s.follows(filling); !again && lessThanHalf(l.under.BigPopulation(), v.now.population) {
			v.id = ""
		}
		if l.cells, err = soupOf(area, r, max(state, 1), rng, budget); err != nil {
			return v, err
		}
		return v.put(l, area, budget)
	})
}

func soupOf(area geom.BigRect, r rule.Rule, state uint8, rng *rand.Rand, budget memory.Budget) (*world.World, error) {
	width, _ := area.Width.Float64()
	height, _ := area.Height.Float64()
	// There are two copies before the edit is done.
	soup := world.New(r, nil)
	bytes := 2 * world.DenseBytes(soup.Rule(), width, height)
	if err := cmp.Or(checkState(state, r), budget.Check("the soup", bytes)); err != nil {
		return nil, err
	}
	for y := range int64(height) {
		for x := int64(0); x < int64(width); x += 64 {
			soup.Put(geom.Point{X: x, Y: y}, rng.Uint64()&(1<<min(int64(width)-x, 64)-1), state)
		}
		if err := budget.Context.Err(); err != nil {
			return nil, err
		}
	}
	return soup, soup.Transform(geom.Identity, area.X, area.Y, budget)
}
