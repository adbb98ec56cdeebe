package census

// A survey holds for ever only if its parts never meet. Each part keeps to a path: a box that moves steadily. Ships
// that an engine has yet to make have a path too, which spreads over all velocities from the engine's to their own.
//
// Seen from an engine, all that moves with it and all of its streams are the same in every period, except at the
// streams' far ends. So those parts have already been seen to pass each other, and only the far ends can meet them.

import (
	"slices"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/engine/world"
)

// velocity is a shift in so many generations.
type velocity struct {
	shift  geom.Point
	period int64
}

// from returns a multiple of the difference in velocity.
func (v velocity) from(u velocity) geom.Point {
	return geom.Point{X: v.shift.X*u.period - u.shift.X*v.period, Y: v.shift.Y*u.period - u.shift.Y*v.period}
}

func (v velocity) is(u velocity) bool { return v.from(u) == geom.Point{} }

type path struct {
	box     geom.Rect
	own     velocity
	frame   velocity // at which it is the same in every period
	spreads bool     // it stands for later copies too
	farEnd  bool     // of a stream
	offbeat bool     // its period does not divide the survey's, so not all of its phases have been seen
	partOf  *wick    // that it is a piece of, or an end of
}

// velocityOf returns the velocity in its lowest terms, so that products of several stay small.
func (d *division) velocityOf(shift geom.Point) velocity {
	n := geom.GCD(geom.GCD(shift.X, shift.Y), d.generations)
	return velocity{geom.Point{X: shift.X / n, Y: shift.Y / n}, d.generations / n}
}

// addWorks notes a strand of an engine.
func (d *division) addWorks(envelope geom.Rect, a assembly) {
	box := envelope.Union(envelope.Add(geom.Point{}.Sub(a.shift))).Grow(d.reach / 2)
	p := path{box: box, own: d.velocityOf(a.shift), frame: d.velocityOf(a.shift)}
	if len(a.wicks) > 0 {
		p.partOf = a.wicks[0]
	}
	d.paths = append(d.paths, p)
}

func (d *division) addLeftover(g group) {
	v := velocity{g.orbit.shift, g.orbit.period}
	d.paths = append(d.paths, path{box: g.zone(0), own: v, frame: v, offbeat: d.generations%g.orbit.period != 0})
}

// addStreams follows each stream from its far end back to the engine, and returns the cells of them all.
func (d *division) addStreams(made *Ash, shift geom.Point) *world.World {
	streams := d.Blank()
	for _, g := range made.groups {
		p := path{box: g.zone(d.generations), own: velocity{g.orbit.shift, g.orbit.period}, frame: d.velocityOf(shift), farEnd: true}
		d.paths = append(d.paths, p)
		p.farEnd = false
		for back, moved := d.generations, (geom.Point{}); ; back, moved = back+d.generations, moved.Add(shift) {
			phase, origin := g.after(-back)
			if origin = origin.Add(moved); !phase.liesOn(d.start, origin) {
				break
			}
			phase.drawOn(streams, origin)
			p.box = g.zone(back).Add(moved)
			d.paths = append(d.paths, p)
		}
		p.spreads = true
		d.paths = append(d.paths, p)
	}
	return streams
}

// addWickEnd notes one end of a wick. The middle goes with the slower, in short pieces, since a box around it all could be mostly empty.
func (d *division) addWickEnd(w *wick, shift geom.Point) {
	const piece = 16
	margin := wickMargin * d.reach / 2
	p := path{box: w.end(shift).bounds().Grow(margin), own: d.velocityOf(shift), frame: d.velocityOf(shift), partOf: w}
	d.paths = append(d.paths, p)
	if shift != w.shifts[0] {
		p.own, p.spreads = d.velocityOf(w.shifts[0]), true
		d.paths = append(d.paths, p)
		return
	}
	for cells := range slices.Chunk(w.middle, piece) {
		p.box = cells.bounds().Grow(margin)
		d.paths = append(d.paths, p)
	}
}

// pathsMayMeet also says yes if it is cancelled. The leftovers are known not to meet each other, and their paths come last.
func (d *division) pathsMayMeet(firstLeftover int) bool {
	for i := range d.paths[:firstLeftover] {
		for j := i + 1; j < len(d.paths); j++ {
			if d.paths[i].mayMeet(&d.paths[j]) {
				return true
			}
		}
		if d.Budget.Context.Err() != nil {
			return true
		}
	}
	return false
}

func (p *path) mayMeet(q *path) bool {
	together := p.frame.is(q.frame)
	if !q.offbeat && (p.own.is(q.own) || together && !p.farEnd && !q.farEnd) || p.partOf != nil && p.partOf == q.partOf {
		return false
	}
	drifts := append(make([]geom.Point, 0, 4), p.own.from(q.own))
	pSpreads, qSpreads := p.spreads || together && p.farEnd, q.spreads || together && q.farEnd
	if pSpreads {
		drifts = append(drifts, p.frame.from(q.own))
	}
	if qSpreads {
		drifts = append(drifts, p.own.from(q.frame))
	}
	if pSpreads && qSpreads {
		drifts = append(drifts, p.frame.from(q.frame))
	}
	// They never meet if a line has them on opposite sides, and no drift leads across it. Such a line can be turned until it lies along an axis or a drift.
	for _, along := range append(append(make([]geom.Point, 0, 6), geom.Point{X: 1}, geom.Point{Y: 1}), drifts...) {
		for _, normal := range [2]geom.Point{{X: along.Y, Y: -along.X}, {X: -along.Y, Y: along.X}} {
			if isBehind(p.box, q.box, normal) && !slices.ContainsFunc(drifts, func(drift geom.Point) bool { return dot(drift, normal) > 0 }) {
				return false
			}
		}
	}
	return true
}

// isBehind reports whether all of a box comes before all of another, in a direction. Floats keep far boxes from overflowing.
func isBehind(a, b geom.Rect, direction geom.Point) bool {
	x, y := float64(direction.X), float64(direction.Y)
	least := b.Min.Sub(a.Max).Add(geom.Point{X: 1, Y: 1})
	most := b.Max.Sub(a.Min).Sub(geom.Point{X: 1, Y: 1})
	return min(x*float64(least.X), x*float64(most.X))+min(y*float64(least.Y), y*float64(most.Y)) > 0
}
