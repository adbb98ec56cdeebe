package census

import (
	"cmp"
	"slices"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/engine/world"
)

// wick is a strand that grows longer. Each of its cells comes back, with all that lies around it, moved as one of its
// two ends has moved. Between the ends it repeats in space, so there the cells come back by both shifts.
type wick struct {
	shifts [2]geom.Point // the lesser first
	ends   [2]shape      // the cells that come back by only that shift
	middle shape
}

// wickMargin is how much must come back around a cell of a wick, in ranges of the rule.
const wickMargin = 4

func dot(a, b geom.Point) int64 { return a.X*b.X + a.Y*b.Y }

func (w *wick) hasEnd(shift geom.Point) bool { return w != nil && slices.Contains(w.shifts[:], shift) }

func (w *wick) end(shift geom.Point) shape { return w.ends[slices.Index(w.shifts[:], shift)] }

// isStretchedBy reports whether an end moves outward. Otherwise it holds the wick, or burns it.
func (w *wick) isStretchedBy(shift geom.Point) bool {
	other := w.shifts[1-slices.Index(w.shifts[:], shift)]
	return dot(shift, shift.Sub(other)) > 0
}

// findWicks looks among the strands that are in no assembly, and returns the shifts of the wicks' ends.
func (d *division) findWicks(likely geom.Point) (shifts []geom.Point) {
	d.wicks = map[int]*wick{}
	for i, s := range d.strands {
		if d.taken[i] || s.gain() <= 0 {
			continue
		}
		before, after := unite(s.before), unite(s.after)
		from, to := d.Blank(), d.Blank()
		before.drawOn(from, geom.Point{})
		after.drawOn(to, geom.Point{})
		for _, ends := range likelyEnds(before, after, likely) {
			if d.Budget.Context.Err() != nil {
				return nil
			}
			// Most strands fail with no margin too, which costs far less.
			if d.wickOf(before, after, from, to, ends, 0) == nil {
				continue
			}
			if w := d.wickOf(before, after, from, to, ends, wickMargin*d.reach/2); w != nil && len(w.ends[0]) > 0 && len(w.ends[1]) > 0 {
				d.wicks[i], shifts = w, append(shifts, ends[:]...)
				break
			}
		}
	}
	return shifts
}

// likelyEnds returns pairs of shifts to try. A strand's outermost cells mostly move with its ends,
// but not where other strands feed an end, so the likeliest shift of the whole pattern is tried too.
func likelyEnds(before, after shape, likely geom.Point) (pairs [][2]geom.Point) {
	for _, along := range []geom.Point{{X: 1}, {Y: 1}, {X: 1, Y: 1}, {X: 1, Y: -1}} {
		further := func(a, b cell) int { return cmp.Compare(dot(a.Sub(b.Point), along), 0) }
		back := slices.MinFunc(after, further).Sub(slices.MinFunc(before, further).Point)
		front := slices.MaxFunc(after, further).Sub(slices.MaxFunc(before, further).Point)
		for _, pair := range [][2]geom.Point{{back, front}, {back, likely}, {front, likely}} {
			if pair[0] != pair[1] && !slices.Contains(pairs, pair) {
				pairs = append(pairs, pair)
			}
		}
	}
	return pairs
}

// wickOf returns nil unless each cell of a strand comes back by one of the shifts, with a margin around it, and most by both.
// The two boards hold the strand alone, before and after.
func (d *division) wickOf(before, after shape, from, to *world.World, shifts [2]geom.Point, margin int64) *wick {
	if dot(shifts[0], shifts[0]) > dot(shifts[1], shifts[1]) {
		shifts[0], shifts[1] = shifts[1], shifts[0]
	}
	// A cell may come back in the whole pattern, as where other strands feed this one, or in the strand alone, as beside a leftover.
	w := &wick{shifts: shifts}
	for i, c := range slices.Concat(before, after) {
		var recurs [2]bool
		for end, shift := range shifts {
			at := c.Point
			if i >= len(before) {
				at = at.Sub(shift)
			}
			recurs[end] = sameAround(d.start, d.end, at, shift, margin) || sameAround(from, to, at, shift, margin)
		}
		switch {
		case recurs == [2]bool{} || d.Budget.Context.Err() != nil:
			return nil
		case i >= len(before):
		case !recurs[1]:
			w.ends[0] = append(w.ends[0], c)
		case !recurs[0]:
			w.ends[1] = append(w.ends[1], c)
		default:
			w.middle = append(w.middle, c)
		}
	}
	// The middle must be most of it, and several times what a period adds.
	if 2*len(w.middle) < len(before) || len(w.middle) < 2*(len(after)-len(before)) {
		return nil
	}
	return w
}

func sameAround(a, b *world.World, at, shift geom.Point, margin int64) bool {
	for p := range geom.At(at).Grow(margin).Points {
		if a.State(p) != b.State(p.Add(shift)) {
			return false
		}
	}
	return true
}
