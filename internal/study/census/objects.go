package census

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/rules/traits"
	"github.com/life/life/internal/study/apgcode"
)

// Objects calls visit with each object that evolves independently, in reading order, until that returns false.
// The objects are given as they are at a generation, which must be one at which the pattern has already settled.
func (f *Sifter) Objects(a *Ash, generation int64, visit func(code string, cells *world.World) bool) error {
	type object struct {
		code           string
		cells          shape
		origin, corner geom.Point
	}
	var objects []object
	for _, g := range a.groups {
		if g.orbit == nil {
			objects = append(objects, object{code: NoObject, cells: g.cells, corner: g.cells.bounds().Min})
			continue
		}
		phase, origin := g.after(generation - a.Generation)
		o, err := f.orbitOf(phase, g.orbit.period)
		if err != nil {
			return err
		}
		origin = origin.Add(phase[0].Sub(home()))
		for _, part := range f.split(o.phases, o.shift) {
			const bytesPerObject = 400
			code, err := f.codeOfPart(part, o.period)
			if err := cmp.Or(err, f.Budget.Check("the objects", bytesPerObject*float64(len(objects)))); err != nil {
				return err
			}
			objects = append(objects, object{code, part, origin, part.bounds().Min.Add(origin)})
		}
	}
	slices.SortFunc(objects, func(a, b object) int { return geom.ReadingOrder(a.corner, b.corner) })
	for _, o := range objects {
		cells := f.Blank()
		o.cells.drawOn(cells, o.origin)
		if err := f.Budget.Context.Err(); err != nil || !visit(o.code, cells) {
			return err
		}
	}
	return nil
}

// Recode brings a stored code up to date. Earlier releases chose a code among the square grid's
// symmetries only, and with no limit on the object's area. A code that neither affects is returned as it is.
func (f *Sifter) Recode(code string) (string, error) {
	drawn, err := apgcode.Decode(code, f.rule.States())
	if err != nil || len(drawn) == 0 || Countable(f.rule) != nil {
		return code, nil
	}
	cells := shape(drawn)
	cells.sort()
	const hexagonalRotations = 3
	if len(traits.Of(f.rule).Symmetries())%hexagonalRotations != 0 && !apgcode.Oversized(cells.bounds()) {
		return code, nil
	}
	o, err := f.orbitOf(cells, longestPeriod)
	if o == nil {
		return code, err
	}
	return f.codeOf(o), nil
}

// Period returns the number of generations after which every object is in the same phase again, or 0 if that is over 2^63.
func (a *Ash) Period() int64 {
	period := big.NewInt(1)
	for _, g := range a.groups {
		own := big.NewInt(g.orbit.period)
		period.Mul(period, own.Div(own, new(big.Int).GCD(nil, nil, period, own)))
	}
	if !period.IsInt64() {
		return 0
	}
	return period.Int64()
}
