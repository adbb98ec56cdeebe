package analyze

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/engine/recurrence"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/study/apgcode"
	"github.com/life/life/internal/study/census"
	"github.com/life/life/rule"
)

// periodic describes a pattern that has just come back for the first time, by running one more period.
func periodic(d *census.Driver, cycle recurrence.Cycle) (Report, error) {
	shift, cells, r := cycle.Shift, d.Cells, Report{Kind: Oscillator, Period: cycle.Period, MinPopulation: math.MaxInt64}
	r.DX, r.DY = shift.X, shift.Y
	if err := d.Budget.Check("five copies of the board", 5*cells.CopyBytes()); err != nil {
		return Report{}, err
	}
	coder := apgcode.NewCoder(cells.Traits().Symmetries(), cells.Rule().States())
	later := cells.Clone()
	step := func(s *world.World) error {
		return s.Run(1, 0, d.Budget.Holding(cells.Bytes()))
	}
	var changes int64
	var used transitions
	// The range of rules and the parts take a look at every cell of every phase, which is slow, so only a modest object has them found.
	const mostExamined = 1 << 19
	first, onPlane := cells.Clone(), cells.Rule().Grid() == rule.Grid{}
	modest := float64(r.Period)*float64(cells.Population()) <= mostExamined
	family, whyNot := notationOf(cells.Rule())
	if r.NoRange = whyNot; family != nil && !modest {
		r.NoRange = "population times period is over 2^19"
	}
	ranged := r.NoRange == ""
	still := r.Period == 1 && shift == geom.Point{}
	for generation := range r.Period {
		if ranged {
			used.note(cells)
		}
		population := cells.Population()
		r.MinPopulation, r.MaxPopulation = min(r.MinPopulation, population), max(r.MaxPopulation, population)
		if onPlane && apgcode.CouldFit(population) {
			coder.Add(points(cells))
		}
		if still {
			break
		}
		if err := step(later); err != nil {
			return Report{}, err
		}
		if onPlane && r.Mod == 0 && r.Period%(generation+1) == 0 && isTurnedSomehow(first, later) {
			r.Mod = generation + 1
		}
		changes += later.Differences(cells)

		if err := step(cells); err != nil {
			return Report{}, err
		}
	}
	if onPlane {
		r.Symmetry, r.Mod = symmetryOf(first), cmp.Or(r.Mod, r.Period)
	}
	if ranged {
		r.MinRule, r.MaxRule = family.rules(cells.Rule(), &used)
	}
	r.Heat = float64(changes) / float64(r.Period)
	switch {
	case shift != geom.Point{}:
		r.Kind, r.Speed = Spaceship, speed(shift, r.Period)
	case r.Period == 1:
		r.Kind = StillLife
	default:
		if err := r.measureRotor(first, d.Budget); err != nil {
			return Report{}, err
		}
	}
	if !onPlane {
		return namedOnGrid(r, first, d.Budget)
	}
	countable := census.Countable(cells.Rule()) == nil
	if code, ok := coder.Code(r.Period, r.MinPopulation, r.Kind == Spaceship); ok && countable {
		r.Apgcode, r.Name = code, Name(code, cells.Rule())
	}
	if !modest || !countable {
		return r, nil
	}
	err := d.Parts(first, r.Period, func(code string) { r.Parts = r.Parts.with(code, 1) })
	return r, err
}

func points(cells *world.World) (all []apgcode.Cell) {
	for p, state := range cells.Cells {
		all = append(all, apgcode.Cell{Point: p, State: state})
	}
	return all
}

func speed(shift geom.Point, period int64) string {
	x, y := max(shift.X, -shift.X), max(shift.Y, -shift.Y)
	far, near := max(x, y), min(x, y)
	if near != 0 && near != far {
		by := geom.GCD(geom.GCD(far, near), period)
		return strings.TrimSuffix(fmt.Sprintf("(%d,%d)c/%d", far/by, near/by, period/by), "/1")
	}
	text, ratio := "c", big.NewRat(far, period)
	if ratio.Num().Int64() != 1 {
		text = ratio.Num().String() + text
	}
	if !ratio.IsInt() {
		text += "/" + ratio.Denom().String()
	}
	if near == 0 {
		return text + " orthogonal"
	}
	return text + " diagonal"
}
