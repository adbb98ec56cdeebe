package census

import (
	"cmp"
	"maps"
	"slices"

	"github.com/life/life/internal/base/geom"
)

// assembly is a set of strands that reproduces itself.
type assembly struct {
	shift   geom.Point
	strands []int
	extra   []shape // the islands of the last generation that stand for none of the first
	wicks   []*wick
}

// likelyShifts returns the offsets by which most islands have come back, in the strands that have changed. A rare shape counts for more.
func (d *division) likelyShifts() []geom.Point {
	const mostShifts, mostAlike = 16, 32
	type outline struct {
		cells        int
		size, across geom.Point
	}
	outlineOf := func(s shape) outline { return outline{len(s), s.bounds().Size(), s[len(s)-1].Sub(s[0].Point)} }
	var before []shape
	after := map[outline][]shape{}
	for _, s := range d.strands {
		if len(s.after) == 1 && len(s.before) == 1 && s.gain() == 0 {
			continue
		}
		before = append(before, s.before...)
		for _, island := range s.after {
			after[outlineOf(island)] = append(after[outlineOf(island)], island)
		}
	}
	votes, possible := map[geom.Point]int{}, geom.At(geom.Point{}).Grow(d.generations*d.reach/2)
	for _, island := range before {
		alike := after[outlineOf(island)]
		for _, other := range alike[:min(len(alike), mostAlike)] {
			if shift := other[0].Sub(island[0].Point); possible.Contains(shift) && island.movesTo(other, shift) {
				votes[shift] += 1 + mostAlike*len(island)/len(alike)
			}
		}
	}
	shifts := slices.SortedFunc(maps.Keys(votes), func(a, b geom.Point) int { return cmp.Or(votes[b]-votes[a], geom.ReadingOrder(a, b)) })
	return append(shifts[:min(len(shifts), mostShifts)], geom.Point{})
}

// assemble returns the assemblies that have one of the shifts, and that grow or hold an end of a wick.
func (d *division) assemble(shifts []geom.Point) (all []assembly) {
	d.taken = make([]bool, len(d.strands))
	type source struct {
		island shape
		strand int
	}
	sources := map[geom.Point]source{}
	for i, s := range d.strands {
		for _, island := range s.after {
			sources[island[0].Point] = source{island, i}
		}
	}
	for n, shift := range shifts {
		if d.Budget.Context.Err() != nil {
			break
		}
		if slices.Contains(shifts[:n], shift) {
			continue
		}
		// A strand is out if one of its islands does not come back, or comes from a strand that is out.
		feeds, out := make([][]int, len(d.strands)), make([]bool, len(d.strands))
		var dropped []int
		for i, s := range d.strands {
			for _, island := range s.before {
				if from := sources[island[0].Add(shift)]; island.movesTo(from.island, shift) {
					feeds[from.strand] = append(feeds[from.strand], i)
				} else {
					out[i] = true
				}
			}
			if out[i] = (out[i] || d.taken[i]) && !d.wicks[i].hasEnd(shift); out[i] {
				dropped = append(dropped, i)
			}
		}
		for ; len(dropped) > 0; dropped = dropped[1:] {
			for _, i := range feeds[dropped[0]] {
				if !out[i] && !d.wicks[i].hasEnd(shift) {
					out[i], dropped = true, append(dropped, i)
				}
			}
		}
		all = append(all, d.connect(shift, feeds, out)...)
	}
	return all
}

// connect divides the strands that are not out into assemblies that do not feed each other, and takes those that matter.
func (d *division) connect(shift geom.Point, feeds [][]int, out []bool) []assembly {
	joined, renewed := newPartition(len(d.strands)), map[geom.Point]bool{}
	for i, s := range d.strands {
		if out[i] {
			continue
		}
		for _, fed := range feeds[i] {
			if !out[fed] {
				joined.join(i, fed)
			}
		}
		for _, island := range s.before {
			renewed[island[0].Add(shift)] = true
		}
	}
	labels, sizes := joined.number()
	all := make([]assembly, len(sizes))
	for i, s := range d.strands {
		if out[i] {
			continue
		}
		a := &all[labels[i]]
		a.shift, a.strands = shift, append(a.strands, i)
		if w := d.wicks[i]; w != nil {
			a.wicks = append(a.wicks, w)
		}
		for _, island := range s.after {
			if !renewed[island[0].Point] && d.wicks[i] == nil {
				a.extra = append(a.extra, island)
			}
		}
	}
	all = slices.DeleteFunc(all, func(a assembly) bool { return len(a.extra)+len(a.wicks) == 0 })
	for _, a := range all {
		for _, i := range a.strands {
			d.taken[i] = true
		}
	}
	return all
}
