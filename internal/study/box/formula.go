package box

import (
	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/rules/automaton"
	"github.com/life/life/internal/study/problem"
	"github.com/life/life/internal/study/sat"
)

// formula is a problem as a solver holds it. Every formula of a problem numbers its variables in the same way.
type formula struct {
	*sat.Solver
	problem.Problem
	budget memory.Budget
	box    geom.Rect
	scan   []geom.Point // the cells of the box, in the order that canonical.go compares them
	cells  []sat.Lit    // by phase, row and column
	// rotor says, by row and column, that a cell of an oscillator does not repeat in the period over its greatest prime.
	rotor  []sat.Lit
	counts [][]sat.Lit // of the phases to which the bound applies, once there is a bound
	bound  int64
}

// formulaBytes estimates the memory of a problem's formula, with no bound on cells and nothing learnt.
func formulaBytes(p problem.Problem) float64 {
	cells := (float64(p.Width) + 2) * (float64(p.Height) + 2) * float64(p.Period)
	// A cell has a variable of its own, and about one more for the period and the canonical form.
	const orientations = 7
	compared := orientations*longestComparison + float64(p.Period)*min(float64(p.Period), longestComparison)
	return sat.Bytes(2*cells+compared, cells, 5*cells+3*compared)
}

func newFormula(p problem.Problem, budget memory.Budget) (*formula, error) {
	f := &formula{Solver: sat.New(budget), Problem: p, budget: budget, box: boxOf(p), scan: scanOrder(p), bound: int64(p.Width * p.Height)}
	for _, step := range []func() error{f.addCells, f.addRule, f.addExactPeriod, f.addCanonicalForm} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func boxOf(p problem.Problem) geom.Rect {
	return geom.Rect{Max: geom.Point{X: int64(p.Width), Y: int64(p.Height)}}
}

func (f *formula) index(cell geom.Point, phase int) int {
	return (phase*f.Height+int(cell.Y))*f.Width + int(cell.X)
}

// at returns the literal that says that a cell, which may be anywhere, is alive in a generation.
func (f *formula) at(cell geom.Point, generation int) sat.Lit {
	for ; generation >= f.Period; generation -= f.Period {
		cell = cell.Sub(f.Shift)
	}
	if !f.box.Contains(cell) {
		return sat.False
	}
	return f.cells[f.index(cell, generation)]
}

// phase returns the literals of a phase, in the order of the scan.
func (f *formula) phase(phase int) (literals []sat.Lit) {
	for _, cell := range f.scan {
		literals = append(literals, f.at(cell, phase))
	}
	return literals
}

// live returns the cells of generation 0 whose literals pass a test.
func (f *formula) live(holds func(sat.Lit) bool) (cells []geom.Point) {
	for _, cell := range f.scan {
		if holds(f.at(cell, 0)) {
			cells = append(cells, cell)
		}
	}
	return cells
}

// addCells gives each cell a variable, which its images under the symmetry share, and fixes the cells of the sketch.
func (f *formula) addCells() error {
	f.cells = make([]sat.Lit, len(f.scan)*f.Period)
	for _, cell := range f.scan {
		for phase := range f.Period {
			if f.at(cell, phase) == sat.False {
				f.share(f.cells, cell, phase, f.Variable())
			}
		}
		if err := f.budget.Context.Err(); err != nil {
			return err
		}
	}
	for _, cell := range f.scan {
		if alive, fixed := f.Sketch[cell]; fixed {
			f.Clause(literal(f.at(cell, 0), alive))
		}
	}
	return nil
}

// share gives a literal to a cell and to its images under the symmetry.
func (f *formula) share(literals []sat.Lit, cell geom.Point, phase int, m sat.Lit) {
	literals[f.index(cell, phase)] = m
	for _, o := range f.Symmetry {
		literals[f.index(f.Image(o, cell), phase)] = m
	}
}

// literal returns the literal that says that m has a value.
func literal(m sat.Lit, value bool) sat.Lit {
	if value {
		return m
	}
	return m.Not()
}

// addRule makes every cell in the box or next to it obey the rule, so that nothing is born outside.
func (f *formula) addRule() error {
	type key struct{}
	rule := automaton.Derive(f.Rule, key{}, func() *sat.Rule { return sat.NewRule(string(transitions(f.Rule))) })
	area := f.box.Grow(1)
	for phase := range f.Period {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				cell := geom.Point{X: x, Y: y}
				block := sat.Block{8: f.at(cell, phase), 9: f.at(cell, phase+1)}
				for i, step := range geom.Around() {
					block[i] = f.at(cell.Add(step), phase)
				}
				f.Cell(rule, block)
				if err := f.budget.Context.Err(); err != nil {
					return err
				}
			}
		}
	}
	// A ship's last step cannot put a cell further out than that.
	for _, cell := range f.scan {
		if !area.Contains(cell.Add(f.Shift)) {
			f.Clause(f.at(cell, 0).Not())
		}
	}
	return nil
}

// transitions returns a rule's next states, in whose index the low 8 bits are the neighbours and the ninth is the cell.
func transitions(rule *automaton.Definition) (table []byte) {
	for cells := range 2 * automaton.LiveSets {
		block := automaton.Block{automaton.Middle: uint8(cells >> 8)}
		for bit := range 8 {
			block[automaton.Place(bit)] = uint8(cells >> bit & 1)
		}
		table = append(table, rule.Next(&block, 0))
	}
	return table
}

// addExactPeriod rules out the empty board and every lower period. A lower period divides the period over some prime,
// and that prime divides the shift.
func (f *formula) addExactPeriod() error {
	f.Clause(f.phase(0)...)
	for prime, rest := 2, f.Period; rest > 1; prime++ {
		if rest%prime != 0 {
			continue
		}
		for rest%prime == 0 {
			rest /= prime
		}
		if f.Shift.X%int64(prime) == 0 && f.Shift.Y%int64(prime) == 0 {
			if err := f.forbidRepeats(prime); err != nil {
				return err
			}
		}
	}
	return nil
}

// forbidRepeats rules out the patterns that repeat so many times in a period.
//
// Each cell gets a variable that says that it does not repeat. The solver can then reason about where an oscillator's
// rotor lies, whatever the stator, and that is what keeps it from trying every still life in turn.
func (f *formula) forbidRepeats(times int) error {
	period, shift := f.Period/times, geom.Point{X: f.Shift.X / int64(times), Y: f.Shift.Y / int64(times)}
	differs := make([]sat.Lit, len(f.scan))
	var outside []sat.Lit // the cells after the shorter period that the moved box does not reach
	for _, cell := range f.scan {
		if !f.box.Contains(cell.Sub(shift)) {
			outside = append(outside, f.at(cell, period))
		}
		if differs[f.index(cell, 0)] != sat.False {
			continue
		}
		var varying []sat.Lit
		for phase := range period {
			var states []sat.Lit
			for i, moved := 0, cell; i < times; i, moved = i+1, moved.Add(shift) {
				states = append(states, f.at(moved, phase+i*period))
			}
			varying = append(varying, f.notAllEqual(states))
		}
		f.share(differs, cell, 0, f.anyOf(varying))
		if err := f.budget.Context.Err(); err != nil {
			return err
		}
	}
	f.Clause(append(outside, differs...)...)
	if f.Shift == (geom.Point{}) {
		f.rotor = differs
	}
	return nil
}

// notAllEqual returns a literal that is true just when some literals are true and some false.
func (f *formula) notAllEqual(literals []sat.Lit) sat.Lit {
	result := f.Variable()
	someTrue, someFalse := []sat.Lit{result.Not()}, []sat.Lit{result.Not()}
	for i, m := range literals {
		f.Clause(result, m.Not(), literals[(i+1)%len(literals)])
		someTrue, someFalse = append(someTrue, m), append(someFalse, m.Not())
	}
	f.Clause(someTrue...)
	f.Clause(someFalse...)
	return result
}

// anyOf returns a literal that is true just when one of some literals is.
func (f *formula) anyOf(literals []sat.Lit) sat.Lit {
	if len(literals) == 1 {
		return literals[0]
	}
	result := f.Variable()
	for _, m := range literals {
		f.Clause(result, m.Not())
	}
	f.Clause(append(literals, result.Not())...)
	return result
}

// lowerBound allows at most so many cells, in generation 0 of a sketch or else in some phase.
// The counts go up to the first bound that any formula of the search met, so that all have the same variables.
func (f *formula) lowerBound(bound, first int64) error {
	if bound >= f.bound {
		return nil
	}
	phases := f.Period
	if f.Sketch != nil {
		phases = 1
	}
	for phase := len(f.counts); phase < phases; phase++ {
		count, err := f.Count(f.phase(phase), int(max(first, 0))+1)
		if err != nil {
			return err
		}
		f.counts = append(f.counts, count)
	}
	var within []sat.Lit
	for _, count := range f.counts {
		within = append(within, count[max(bound, 0)].Not())
	}
	f.Clause(within...)
	f.bound = bound
	return nil
}
