package census

// A ship comes back after its period, moved by its shift. So one phase of it, the first in a fixed order, is seen
// at positions that differ by whole shifts, and two ships pass through the very same cells just when they
// have the same first phase and their positions differ so. A lane numbers these classes. It has three digits:
//
//   - the line along the shift on which the position lies;
//   - the position's remainder on that line, for a ship such as the LWSS whose shift passes over some cells;
//   - which mirror image it is, for a ship such as the loafer that never turns into its own.

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/rules/traits"
)

// Course is where and when a ship flies. Package analyze documents the fields.
type Course struct {
	Direction    string
	Lane, Timing int64
}

// heading is what the courses of all ships with one orbit have in common.
type heading struct {
	first         int   // the number of the first phase
	image, images int64 // which of the mirror images with this direction it is, and how many there are
}

// CourseOf returns the course of an object, given alone as it is at a generation.
// It returns nil unless the object is a ship whose lane and timing fit in 64 bits.
func (f *Sifter) CourseOf(object *world.World, generation int64) (*Course, error) {
	g, err := f.groupOf(object)
	if g.orbit == nil {
		return nil, err
	}
	return f.courseOf(g, generation), nil
}

// groupOf returns an object that is known to repeat, as a group.
func (f *Sifter) groupOf(object *world.World) (group, error) {
	cells := appendShape(nil, object)
	o, err := f.orbitOf(cells, math.MaxInt64)
	return group{at: cells[0].Sub(home()), orbit: o}, err
}

// courseOf is CourseOf for a group that is one object.
func (f *Sifter) courseOf(g group, generation int64) *Course {
	o := g.orbit
	if o.shift == (geom.Point{}) {
		return nil
	}
	if o.heading == nil {
		o.heading = f.headingOf(o)
	}
	n := big.NewInt
	products := func(a, b, c, d int64) *big.Int {
		sum := new(big.Int).Mul(n(a), n(b))
		return sum.Add(sum, new(big.Int).Mul(n(c), n(d)))
	}
	at := o.phases[o.heading.first].bounds().Min.Add(g.at)
	steps := n(geom.GCD(o.shift.X, o.shift.Y)) // in one period
	step := geom.Point{X: o.shift.X / steps.Int64(), Y: o.shift.Y / steps.Int64()}
	along := products(at.X, step.X, at.Y, step.Y)
	along.Div(along, products(step.X, step.X, step.Y, step.Y))
	periods, remainder := along.DivMod(along, steps, new(big.Int))

	lane := products(step.X, at.Y, -step.Y, at.X)
	lane.Mul(lane, steps).Add(lane, remainder).Mul(lane, n(o.heading.images)).Add(lane, n(o.heading.image))
	timing := periods.Mul(periods, n(-o.period))
	timing.Add(timing, n(generation)).Add(timing, n(int64(o.heading.first)))
	if !lane.IsInt64() || !timing.IsInt64() {
		return nil
	}
	return &Course{direction(o.shift), lane.Int64(), timing.Int64()}
}

func (f *Sifter) headingOf(o *orbit) *heading {
	var images []shape
	for _, turn := range traits.Of(f.rule).Symmetries() {
		if direction(turn.Apply(o.shift)) == direction(o.shift) {
			_, image := firstPhase(o, turn.Apply)
			images = append(images, image)
		}
	}
	slices.SortFunc(images, compareShapes)
	images = slices.CompactFunc(images, slices.Equal)
	first, own := firstPhase(o, func(p geom.Point) geom.Point { return p })
	image, _ := slices.BinarySearchFunc(images, own, compareShapes)
	return &heading{first, int64(image), int64(len(images))}
}

// firstPhase turns an orbit, and returns the phase that then comes first by compareShapes, with its corner at the origin.
func firstPhase(o *orbit, turn func(geom.Point) geom.Point) (number int, first shape) {
	for t, phase := range o.phases {
		turned := make(shape, len(phase))
		for i, c := range phase {
			turned[i] = cell{Point: turn(c.Point), State: c.State}
		}
		turned.sort()
		corner := turned.bounds().Min
		for i := range turned {
			turned[i].Point = turned[i].Sub(corner)
		}
		if first == nil || compareShapes(turned, first) < 0 {
			number, first = t, turned
		}
	}
	return number, first
}

func compareShapes(a, b shape) int {
	return slices.CompareFunc(a, b, func(c, d cell) int {
		return cmp.Or(geom.ReadingOrder(c.Point, d.Point), cmp.Compare(c.State, d.State))
	})
}

// direction names a shift by the compass. An oblique shift has three letters, such as NNE.
func direction(shift geom.Point) string {
	northSouth := [...]string{"N", "", "S"}[1+cmp.Compare(shift.Y, 0)]
	westEast := [...]string{"W", "", "E"}[1+cmp.Compare(shift.X, 0)]
	switch x, y := max(shift.X, -shift.X), max(shift.Y, -shift.Y); {
	case x == 0 || y == 0 || x == y:
		return northSouth + westEast
	case x < y:
		return northSouth + northSouth + westEast
	}
	return westEast + northSouth + westEast
}
