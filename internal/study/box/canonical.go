package box

import (
	"slices"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/rules/automaton"
	"github.com/life/life/internal/study/problem"
	"github.com/life/life/internal/study/sat"
)

// With no sketch, an answer that is moved, reflected or begun at another phase is the same answer, and the search needs
// only one form of it. Read a form as a binary number, cell by cell in the order of the scan. The digits of an
// oscillator say which cells are in its rotor, and those of a still life or a ship are the states in every phase.
// The clauses here all hold of a greatest form, so they lose no answer:
//
//   - It cannot move towards the start of the scan, or it would be greater.
//   - It is no less than its reflections and turns.
//   - An oscillator's number is the same from any phase, so the phase is chosen by the first cell of the rotor.
//
// A ship that begins at another phase may not fit the box. But it can always begin later until generation Period
// leaves the box, so only such forms are compared, and a move counts only if it is not against the ship's direction.
//
// A saved state lists what is left of the forms that these clauses allow, so a change to them needs a new stateVersion.

// longestComparison is the most digits on which two forms are compared. Forms seldom agree on so many.
const longestComparison = 128

// scanAxes returns the step from one line of the scan to the next, and the step along a line.
// Lines are short, which lets a proof go line by line, and a ship's front comes first.
func scanAxes(p problem.Problem) (across, along geom.Point) {
	across, along = geom.Point{Y: 1}, geom.Point{X: 1}
	if p.Shift.Y > 0 {
		across.Y = -1
	}
	if p.Shift.X > 0 {
		along.X = -1
	}
	if x, y := p.Shift.X*p.Shift.X, p.Shift.Y*p.Shift.Y; x > y || x == y && p.Width > p.Height {
		return along, across
	}
	return across, along
}

func scanOrder(p problem.Problem) (cells []geom.Point) {
	across, along := scanAxes(p)
	lines, length := p.Height, p.Width
	if across.X != 0 {
		lines, length = length, lines
	}
	back := across.Add(along)
	start := geom.Point{X: max(0, -back.X) * int64(p.Width-1), Y: max(0, -back.Y) * int64(p.Height-1)}
	for range lines {
		for cell, i := start, 0; i < length; cell, i = cell.Add(along), i+1 {
			cells = append(cells, cell)
		}
		start = start.Add(across)
	}
	return cells
}

func (f *formula) addCanonicalForm() error {
	if f.Sketch != nil {
		return nil
	}
	var none geom.Point
	across, along := scanAxes(f.Problem)
	for _, move := range []geom.Point{none.Sub(across), none.Sub(along), none.Sub(across).Sub(along), along.Sub(across)} {
		breaksSymmetry := slices.ContainsFunc(f.Symmetry, func(o geom.Orientation) bool { return o.Apply(move) != move })
		if !breaksSymmetry && move.X*f.Shift.X >= 0 && move.Y*f.Shift.Y >= 0 {
			f.forbidMove(move, f.Period)
		}
	}
	if f.Shift != none {
		f.forbidMove(f.Shift, 1)
	}
	if f.rotor != nil {
		if err := f.fixBeginning(); err != nil {
			return err
		}
	}
	for _, o := range f.equivalentOrientations()[1:] {
		var form, image []sat.Lit
		for _, cell := range f.scan {
			form, image = f.appendDigits(form, cell), f.appendDigits(image, f.Image(o, cell))
		}
		f.requireNoLess(form, image)
		if err := f.budget.Context.Err(); err != nil {
			return err
		}
	}
	return nil
}

// appendDigits appends what a cell adds to the number of a form.
func (f *formula) appendDigits(digits []sat.Lit, cell geom.Point) []sat.Lit {
	if f.rotor != nil {
		return append(digits, f.rotor[f.index(cell, 0)])
	}
	for phase := range f.Period {
		digits = append(digits, f.at(cell, phase))
	}
	return digits
}

// fixBeginning makes an oscillator begin at the phase from which the states of its first rotor cell read as the greatest number.
func (f *formula) fixBeginning() error {
	var states []sat.Lit
	for range f.Period {
		states = append(states, f.Variable())
	}
	noneYet := sat.True
	for _, cell := range f.scan {
		inRotor, stillNone := f.rotor[f.index(cell, 0)], f.Variable()
		for phase, state := range states {
			f.Clause(noneYet.Not(), inRotor.Not(), state, f.at(cell, phase).Not())
			f.Clause(noneYet.Not(), inRotor.Not(), state.Not(), f.at(cell, phase))
		}
		f.Clause(noneYet.Not(), inRotor, stillNone)
		f.Clause(stillNone.Not(), inRotor.Not())
		f.Clause(stillNone.Not(), noneYet)
		noneYet = stillNone
		if err := f.budget.Context.Err(); err != nil {
			return err
		}
	}
	f.Clause(noneYet.Not())
	// The states are not all the same, so the greatest number starts with 1 and ends with 0.
	f.Clause(states[0])
	f.Clause(states[f.Period-1].Not())
	for later := 1; later < f.Period; later++ {
		f.requireNoLess(states, slices.Concat(states[later:], states[:later]))
	}
	return nil
}

// forbidMove asks for a live cell, in the first so many phases, that a move would take out of the box.
func (f *formula) forbidMove(move geom.Point, phases int) {
	var edge []sat.Lit
	for _, cell := range f.scan {
		if !f.box.Contains(cell.Add(move)) {
			for phase := range phases {
				edge = append(edge, f.at(cell, phase))
			}
		}
	}
	f.Clause(edge...)
}

// requireNoLess makes one binary number no less than another, as far as longestComparison.
func (f *formula) requireNoLess(number, other []sat.Lit) {
	equal, compared := sat.True, 0 // so far
	for i, a := range number {
		if b := other[i]; a != b && compared < longestComparison {
			stillEqual := f.Variable()
			f.Clause(equal.Not(), a, b.Not())
			f.Clause(equal.Not(), a, stillEqual)
			f.Clause(equal.Not(), b.Not(), stillEqual)
			equal, compared = stillEqual, compared+1
		}
	}
}

// equivalentOrientations lists the orientations that take every answer to an answer: those that keep the box, the
// shift, the rule and the symmetry. Of several that differ only by the symmetry, it lists one.
func (f *formula) equivalentOrientations() (list []geom.Orientation) {
	// Where an orientation takes this cell tells which orientation it is.
	probe := geom.Point{X: 1, Y: 2}
	group := append([]geom.Orientation{geom.Identity}, f.Symmetry...)
	related := func(from, to geom.Point) bool {
		return slices.ContainsFunc(group, func(s geom.Orientation) bool { return s.Apply(from) == to })
	}
	for o := geom.Identity; o.OfSquares(); o++ {
		exchanges, _, _ := o.Steps()
		changesSymmetry := slices.ContainsFunc(group, func(s geom.Orientation) bool { return !related(o.Apply(probe), o.Apply(s.Apply(probe))) })
		listed := slices.ContainsFunc(list, func(l geom.Orientation) bool { return related(l.Apply(probe), o.Apply(probe)) })
		if (!exchanges || f.Width == f.Height) && o.Apply(f.Shift) == f.Shift && !changesSymmetry && !listed && keepsRule(o, f.Rule) {
			list = append(list, o)
		}
	}
	return list
}

func keepsRule(o geom.Orientation, rule *automaton.Definition) bool {
	table, around := transitions(rule), geom.Around()
	for cells, next := range table {
		turned := cells &^ (automaton.LiveSets - 1)
		for i, step := range around {
			turned |= cells >> i & 1 << slices.Index(around[:], o.Apply(step))
		}
		if table[turned] != next {
			return false
		}
	}
	return true
}
