package view

import (
	"cmp"
	"fmt"
	"math"
	"math/big"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/codec/format"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/rules/traits"
	"github.com/life/life/rule"
)

// longestStroke is more cells than any screen has pixels across.
const longestStroke = 1 << 16

// Draw gives a line of cells a state. A click on a cell in that state erases it, but a stroke that goes on from there draws.
// The lines that continue a stroke are undone with it.
func (s *Session) Draw(from, to Cell, state uint8, continued bool) error {
	return s.edit("drawing", stroke, continued, func(v version, budget memory.Budget) (version, error) {
		r := v.now.cells.Rule()
		dx, dy := new(big.Int).Sub(to.X, from.X), new(big.Int).Sub(to.Y, from.Y)
		if dx.CmpAbs(big.NewInt(longestStroke)) > 0 || dy.CmpAbs(big.NewInt(longestStroke)) > 0 {
			return v, fmt.Errorf("a line is limited to %d cells", longestStroke)
		}
		if err := checkState(state, r); err != nil {
			return v, err
		}
		pen := state
		if !continued && dx.Sign() == 0 && dy.Sign() == 0 {
			under, err := v.now.cells.States(from.X, from.Y, geom.Point{X: 1, Y: 1}, budget)
			if err != nil {
				return v, err
			}
			if under[0] == state {
				pen = 0
			}
		}
		line, inside := world.New(r, nil), within(r, from)
		steps := max(dx.Int64(), -dx.Int64(), dy.Int64(), -dy.Int64())
		for i := range steps + 1 {
			along := func(d *big.Int) int64 { return int64(math.Round(float64(d.Int64()*i) / float64(max(steps, 1)))) }
			if p := (geom.Point{X: along(dx), Y: along(dy)}); inside.Contains(p) {
				line.Put(p, 1, max(pen, 1))
			}
		}
		if !continued && line.BigPopulation().Sign() == 0 {
			return v, fmt.Errorf("cell (%v,%v) is %w", from.X, from.Y, traits.ErrOutsideGrid)
		}
		op := geom.Union
		if pen == 0 {
			op = geom.Difference
		}
		cells := v.now.cells.Clone()
		if err := cmp.Or(line.Transform(geom.Identity, from.X, from.Y, budget), cells.Combine(line, op, budget)); err != nil {
			return v, err
		}
		return v.edited(snapshotOf(cells)), nil
	})
}

// DrawAtCursor is a click on the cursor, which it first brings into sight.
func (s *Session) DrawAtCursor(state uint8) error {
	s.MoveCursor(0, 0, false)
	at := s.Status().Cursor
	return s.Draw(at, at, state, false)
}

func checkState(state uint8, r rule.Rule) error {
	if int(state) >= r.States() {
		return fmt.Errorf("%w as %d in rule %v", world.ErrState, state, r)
	}
	return nil
}

// within returns the cells of a rule's grid that a stroke can reach, counted from its start.
func within(r rule.Rule, from Cell) geom.Rect {
	reach := between(from, from).Grown(big.NewInt(longestStroke)).Intersect(gridOf(r))
	inside, _ := reach.Moved(new(big.Int).Neg(from.X), new(big.Int).Neg(from.Y)).Small()
	return inside
}

// MoveCursor moves the cell that keys draw on by dots, and keeps it in sight. It may extend a selection as it goes.
func (s *Session) MoveCursor(dx, dy int, selecting bool) {
	s.redrawn(func() {
		if !s.camera.sees(between(s.cursor, s.cursor)) {
			s.cursor, s.anchor = s.camera.middle(), nil
		}
		if !selecting || s.selection == nil {
			s.anchor = nil
		}
		if selecting && s.anchor == nil {
			s.anchor = new(s.cursor)
		}
		f, _, _ := s.camera.frame()
		across, down := new(big.Int).Lsh(big.NewInt(int64(dx)), uint(f.Shift)), new(big.Int).Lsh(big.NewInt(int64(dy)), uint(f.Shift))
		s.cursor = s.cursor.moved(across, down)
		if !s.camera.sees(between(s.cursor, s.cursor)) {
			s.camera.centerOn(between(s.cursor, s.cursor))
		}
		if selecting {
			s.selection, s.lifted = new(between(*s.anchor, s.cursor)), nil
		}
	})
}

const changingRule = "changing the rule"

// SetRule changes the rule, to one that has room for every cell and its state.
func (s *Session) SetRule(text string) error {
	return s.edit(changingRule, other, false, func(v version, budget memory.Budget) (version, error) {
		r, err := format.Configure(s.readerOptions(budget)).FindRule(text)
		if err != nil {
			return v, err
		}
		return v.under(r, budget)
	})
}

func (v version) under(r rule.Rule, budget memory.Budget) (version, error) {
	cells := v.now.cells
	if bounds, small := v.now.bounds.Small(); small && traits.Of(r).Finite() && r.Grid() != cells.Rule().Grid() {
		// It is centred as a file's pattern would be. On the way it is on neither grid.
		by := traits.Of(r).Centering(bounds)
		cells = cells.Clone()
		if err := cells.Shift(big.NewInt(by.X), big.NewInt(by.Y), budget); err != nil {
			return v, err
		}
		v.selection, v.lifted = nil, nil
	}
	cells, err := cells.Under(r, budget)
	if err != nil {
		return v, err
	}
	next := v.edited(snapshotOf(cells))
	// Lifted cells stay so, unless the rule has no room for what they cover.
	if v.lifted != nil {
		above, aboveErr := v.lifted.cells.Under(r, budget)
		below, belowErr := v.lifted.under.Under(r, budget)
		if aboveErr == nil && belowErr == nil {
			next.lifted = &lifted{above, below}
		}
	}
	return next, nil
}
