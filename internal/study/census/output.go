package census

import (
	"cmp"
	"slices"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/engine/world"
)

// engineOf describes an assembly and notes its paths. It fails unless the output is objects.
func (d *division) engineOf(a assembly) (e Engine, ok bool, err error) {
	made, err := d.siftIslands(a.extra, d.generation+d.generations)
	// What keeps pace with the engine is no output, but a phase of something with a longer period.
	if made == nil || slices.ContainsFunc(made.groups, func(g group) bool { return d.velocityOf(a.shift).is(velocity{g.orbit.shift, g.orbit.period}) }) {
		return e, false, err
	}
	streams := d.addStreams(made, a.shift)
	var cells shape
	for _, i := range a.strands {
		s, works := d.strands[i], false
		if d.wicks[i] != nil {
			continue
		}
		for _, c := range slices.Concat(s.before...) {
			if streams.State(c.Point) == 0 {
				cells, works, e.Box = append(cells, c), true, e.Box.Union(geom.At(c.Point))
			}
		}
		if works {
			d.addWorks(s.envelope, a)
		}
	}
	for _, w := range a.wicks {
		end := w.end(a.shift)
		cells, e.Box = append(cells, end...), e.Box.Union(end.bounds())
		if w.isStretchedBy(a.shift) {
			cells, e.Wick = append(cells, w.middle...), true
		}
		d.addWickEnd(w, a.shift)
	}
	// The engine's period is the first divisor of the survey's that suits both its working parts and its output.
	later, done := d.start.Clone(), int64(0)
	for e.Period = 1; len(cells) > 0 && e.Period <= d.generations; e.Period++ {
		times := d.generations / e.Period
		if d.generations%e.Period != 0 || a.shift.X%times != 0 || a.shift.Y%times != 0 {
			continue
		}
		if err := later.Run(e.Period-done, 1, d.Budget); err != nil {
			return e, false, err
		}
		done, e.Shift = e.Period, geom.Point{X: a.shift.X / times, Y: a.shift.Y / times}
		if times == 1 || cells.liesOn(later, e.Shift) {
			if e.Output, ok, err = d.products(made, e); ok || err != nil {
				return e, ok, err
			}
		}
	}
	return e, false, nil
}

// products returns the first object of each stream. What was made may be the output of several of the engine's
// periods, and it fails unless each stream has then had an object for each of those.
func (d *division) products(made *Ash, e Engine) (products []Product, ok bool, err error) {
	type place struct {
		code   string
		bounds geom.Rect
		first  geom.Point
	}
	placeOf := func(code string, cells *world.World, by geom.Point) place {
		return place{code, cells.Bounds().Add(by), appendShape(nil, cells)[0].Add(by)}
	}
	var all []place
	var failure error
	firsts := map[place]Product{}
	err = d.Objects(made, made.Generation, func(code string, cells *world.World) bool {
		var g group
		if g, failure = d.groupOf(cells); g.orbit == nil {
			return false
		}
		all = append(all, placeOf(code, cells, geom.Point{}))
		firsts[all[len(all)-1]] = Product{code, g.orbit.shift != geom.Point{}, d.courseOf(g, made.Generation)}
		return true
	})
	err = cmp.Or(err, failure)
	// An object's followers are where it was some periods ago, moved as the engine has.
	const mostBehind = 512
	streams := len(all) / int(d.generations/e.Period)
	for ago, moved := e.Period, e.Shift; err == nil && len(firsts) > streams && ago < min(made.Generation, mostBehind*e.Period); ago, moved = ago+e.Period, moved.Add(e.Shift) {
		err = d.Objects(made, made.Generation-ago, func(code string, cells *world.World) bool {
			delete(firsts, placeOf(code, cells, moved))
			return true
		})
	}
	for _, p := range all {
		if product, ok := firsts[p]; ok {
			products = append(products, product)
		}
	}
	return products, err == nil && len(products)*int(d.generations/e.Period) == len(all), err
}
