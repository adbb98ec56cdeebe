package solve

// What the caller asks for becomes a problem for each direction of flight, or is refused with the reason.

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/life/life/internal/base/fault"
	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/codec/format"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/rules/automaton"
	"github.com/life/life/internal/rules/traits"
	"github.com/life/life/internal/study/problem"
	"github.com/life/life/rule"
)

// description is a problem that has no Shift yet.
type description struct {
	problem.Problem
	rule    rule.Rule
	shifts  []geom.Point // the displacements that need a search
	tooFast bool         // in every direction, even one that is not sought
	corner  geom.Point   // where the box's top left lies on an answer's board
	count   int
}

const longestSide = format.LongestSketchSide

var symmetries = map[string][]geom.Orientation{
	"C1":   nil,
	"C2":   {geom.Rotate180},
	"C4":   {geom.Rotate90, geom.Rotate180, geom.Rotate270},
	"D2_+": {geom.FlipX},
	"D2_x": {geom.FlipDiagonal},
	"D4_+": {geom.Rotate180, geom.FlipX, geom.FlipY},
	"D4_x": {geom.Rotate180, geom.FlipDiagonal, geom.FlipAntidiagonal},
	"D8":   {geom.Rotate90, geom.Rotate180, geom.Rotate270, geom.FlipX, geom.FlipY, geom.FlipDiagonal, geom.FlipAntidiagonal},
}

func describe(speed Speed, space Space, s settings, budget memory.Budget) (*description, error) {
	d := &description{count: *cmp.Or(s.count, new(1))}
	d.Period, d.MaxCells = speed.Period, *cmp.Or(s.maxCells, new(0))
	if s.rule != nil {
		d.rule = *s.rule
	} else if space.sketch != nil {
		d.rule = space.sketch.Board.Rule()
	}
	if err := cmp.Or(speed.check(), s.check(), d.takeRule(), d.takeSpace(space, budget)); err != nil {
		return nil, err
	}
	d.shifts = speed.shifts()
	d.tooFast = !slices.ContainsFunc(d.shifts, func(shift geom.Point) bool { return !tooFast(d.Rule, d.Period, shift) })
	if d.shifts[0].X == 0 {
		d.shifts = d.shifts[:1] // an orthogonal ship flies north
	}
	if space.anyLength && (d.shifts[0].X != 0 || d.shifts[0].Y == 0) {
		return nil, fault.New("only an orthogonal ship may have any length: give a box in place of a width")
	}
	if err := d.takeSymmetry(cmp.Or(s.symmetry, "C1")); err != nil {
		return nil, err
	}
	d.dropNeedlessShifts()
	return d, nil
}

func (s settings) check() error {
	switch {
	case s.count != nil && *s.count < 1:
		return fault.New("the count of answers must be at least 1")
	case s.count != nil && s.smallest:
		return fault.New("ask for the smallest answer or for a count of answers, but not both")
	case s.maxCells != nil && *s.maxCells < 1:
		return fault.New("the bound on cells must be at least 1")
	}
	return nil
}

func (d *description) takeRule() error {
	reason := ""
	switch d.Rule = automaton.Of(d.rule); {
	case d.Rule.States != 2:
		reason = "it has more than two states"
	case traits.Of(d.rule).Range() > 1:
		reason = "its range is over 1"
	case d.Rule.Literal().Fills():
		reason = "it has B0, so empty space does not stay empty"
	case d.rule.Grid() != rule.Grid{}:
		reason = "its grid is finite"
	}
	if reason != "" {
		return fault.Errorf("solving under rule %v is %w: %s", d.rule, rule.ErrUnsupported, reason)
	}
	if d.Rule.Kind != automaton.ByLive { // as in the notation of Larger than Life
		d.Rule = automaton.Intern(automaton.Tabulate(d.Rule.Name, 2, func(state, live uint8) uint8 {
			block := automaton.Block{automaton.Middle: state}
			for bit := range 8 {
				block[automaton.Place(bit)] = live >> bit & 1
			}
			return d.Rule.Next(&block, 0)
		}))
	}
	return nil
}

func (d *description) takeSpace(space Space, budget memory.Budget) error {
	if space.sketch != nil {
		return d.takeSketch(*space.sketch, space.margin, budget)
	}
	d.Width, d.Height = space.width, space.height
	switch {
	case d.Width < 1 || d.Height < 1 && !space.anyLength:
		return fault.New("a width or a height must be at least 1")
	case max(d.Width, d.Height) > longestSide:
		return errTooWide()
	}
	return nil
}

func errTooWide() error {
	return fault.TooLarge("the space is over the limit of %d cells a side", longestSide)
}

func (d *description) takeSketch(sketch Sketch, margin int, budget memory.Budget) error {
	const bytesPerCell = 64
	drawn, cells := geom.Rect{Min: geom.Point(sketch.Box.Min), Max: geom.Point(sketch.Box.Max)}, world.Of(sketch.Board)
	box := drawn.Grow(int64(min(max(margin, 0), longestSide)))
	switch live, small := cells.BigBounds().Small(); {
	case margin < 0:
		return fault.New("the margin must not be negative")
	case drawn.Empty():
		return fault.New("the sketch has no cells")
	case !small || !drawn.In(geom.Square(geom.MaxCoordinate-2*longestSide)):
		return fault.Errorf("the sketch is %w", geom.ErrOutOfRange)
	case max(box.Size().X, box.Size().Y) > longestSide:
		return errTooWide()
	case !live.Empty() && !live.In(drawn):
		return fault.New("the sketch has live cells outside its box")
	case cells.Rule().States() != 2:
		return fault.Errorf("a sketch under rule %v is %w: it has more than two states", cells.Rule(), rule.ErrUnsupported)
	}
	if err := budget.Check("the sketch", float64(bytesPerCell*drawn.Size().X*drawn.Size().Y)); err != nil {
		return err
	}
	d.corner, d.Width, d.Height, d.Sketch = box.Min, int(box.Size().X), int(box.Size().Y), map[geom.Point]bool{}
	for p := range drawn.Points {
		d.Sketch[p.Sub(d.corner)] = cells.State(p) != 0
	}
	for _, cell := range sketch.Free {
		if !drawn.Contains(geom.Point(cell)) {
			return fault.Errorf("the sketch's free cell %v is outside its box", cell)
		}
		delete(d.Sketch, geom.Point(cell).Sub(d.corner))
	}
	return nil
}

// takeSymmetry also drops the shifts that lack the symmetry.
func (d *description) takeSymmetry(name string) error {
	names := slices.Sorted(maps.Keys(symmetries))
	i := slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(known, name) })
	if i < 0 {
		return fault.Errorf("unknown symmetry %.40q: want one of %s", name, strings.Join(names, ", "))
	}
	name, d.Symmetry = names[i], symmetries[names[i]]
	fixed := slices.SortedFunc(maps.Keys(d.Sketch), geom.ReadingOrder)
	for _, o := range d.Symmetry {
		d.shifts = slices.DeleteFunc(d.shifts, func(shift geom.Point) bool { return o.Apply(shift) != shift })
		switch {
		case !slices.Contains(traits.Of(d.rule).Symmetries(), o):
			return fault.Errorf("rule %v lacks symmetry %s: it is another rule after %v", d.rule, name, o)
		case len(d.shifts) == 0:
			return fault.Errorf("a ship of that direction cannot have symmetry %s: an orthogonal ship can have D2_+, and a diagonal one D2_x", name)
		case !d.keepsBox(o):
			return fault.Errorf("symmetry %s needs a square box, and this one is %d×%d", name, d.Width, d.Height)
		}
		for _, p := range fixed {
			if alive, drawn := d.Sketch[d.Image(o, p)]; drawn && alive != d.Sketch[p] {
				return fault.Errorf("the sketch lacks symmetry %s: its cells %v and %v differ", name, p.Add(d.corner), d.Image(o, p).Add(d.corner))
			}
		}
	}
	return nil
}

// keepsBox reports whether an orientation about the middle of the box leaves the box as it is.
func (d *description) keepsBox(o geom.Orientation) bool {
	exchange, _, _ := o.Steps()
	return o.OfSquares() && (!exchange || d.Width == d.Height)
}

// dropNeedlessShifts drops a shift if it is too fast, or if its answers are those of an earlier shift, turned.
func (d *description) dropNeedlessShifts() {
	var needed []geom.Point
	for _, shift := range d.shifts {
		turned := d.Sketch == nil && slices.ContainsFunc(traits.Of(d.rule).Symmetries(), func(o geom.Orientation) bool {
			return d.keepsBox(o) && slices.Contains(needed, o.Apply(shift))
		})
		if !turned && !tooFast(d.Rule, d.Period, shift) {
			needed = append(needed, shift)
		}
	}
	d.shifts = needed
}
