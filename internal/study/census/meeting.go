package census

import (
	"container/heap"
	"math"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/engine/world"
)

// body is an object in a flight, whether it moves or not.
type body struct {
	ship
	taken bool // by a reaction

	due    int64 // the generation at which to look at it again, or never if it is not in the queue
	with   *body // what it may meet then, or nil if that has yet to be found
	place  int   // in the queue
	missed int   // how often what it was to meet had gone

	cachedZone geom.Rect
	cachedFor  int64
}

func (b *body) keepsPace(o *orbit) bool { return b.orbit.driftFrom(o) == geom.Point{} }

func (b *body) drawOn(cells *world.World, generation int64) {
	phase, origin := b.after(generation - b.since)
	phase.drawOn(cells, origin)
}

// zoneIn returns the object's zone in a generation. It counts whole periods first, so that no product overflows.
func (b *body) zoneIn(generation int64) geom.Rect {
	if generation != b.cachedFor {
		o, age := b.orbit, generation-b.since
		periods := age / o.period
		b.cachedZone, b.cachedFor = b.zone(periods*o.period-age).Add(geom.Point{X: periods * o.shift.X, Y: periods * o.shift.Y}), generation
	}
	return b.cachedZone
}

// never is later than any generation.
const never = math.MaxInt64

// earlier is a factor that outweighs the rounding of a time in floating point.
const earlier = 1 - 1e-12

// later adds a time to a generation, rounding down. A sum that is too large is still before never.
func later(generation int64, time float64) int64 {
	if time *= earlier; time >= float64(never-generation)*earlier {
		return never - 1
	}
	return generation + int64(time)
}

// inRangeUntil returns a generation up to which the object's coordinates are in range.
func (b *body) inRangeUntil() int64 {
	o, zone, periods := b.orbit, b.zone(0), math.Inf(1)
	axis := func(low, high, shift int64) {
		if shift > 0 {
			periods = min(periods, float64(geom.MaxCoordinate-high)/float64(shift))
		} else if shift < 0 {
			periods = min(periods, float64(geom.MaxCoordinate+low)/float64(-shift))
		}
	}
	axis(zone.Min.X, zone.Max.X, o.shift.X)
	axis(zone.Min.Y, zone.Max.Y, o.shift.Y)
	return later(b.since, max(periods, 0)*float64(o.period))
}

// meets returns a generation, from now on, before which the zones of two objects of different velocities do not overlap.
// That is never if they miss each other. Rounding errs towards an early meeting.
func (b *body) meets(other *body, now int64) int64 {
	ours, theirs, drift := b.zoneIn(now), other.zoneIn(now), b.orbit.driftFrom(other.orbit)
	if !ours.Sweeps(drift, theirs) {
		return never
	}
	axis := func(low, high, drift int64) float64 {
		if drift == 0 {
			return 0
		}
		return min(float64(low)/float64(drift), float64(high)/float64(drift))
	}
	time := max(0, axis(theirs.Min.X-ours.Max.X, theirs.Max.X-ours.Min.X, drift.X), axis(theirs.Min.Y-ours.Max.Y, theirs.Max.Y-ours.Min.Y, drift.Y))
	return later(now, time*float64(b.orbit.period)*float64(other.orbit.period))
}

// queue is a heap of objects, with the one that is due first at the top.
type queue []*body

// book makes an object due at a generation, unless it is due sooner.
func (q *queue) book(b *body, generation int64, with *body) {
	if generation >= b.due {
		return
	}
	queued := b.due != never
	if b.due, b.with = generation, with; queued {
		heap.Fix(q, b.place)
	} else {
		heap.Push(q, b)
	}
}

func (q *queue) Len() int           { return len(*q) }
func (q *queue) Less(i, j int) bool { return (*q)[i].due < (*q)[j].due }

func (q *queue) Swap(i, j int) {
	a, b := (*q)[i], (*q)[j]
	(*q)[i], (*q)[j], a.place, b.place = b, a, j, i
}

func (q *queue) Push(x any) {
	b, _ := x.(*body)
	b.place, *q = len(*q), append(*q, b)
}

func (q *queue) Pop() any {
	b := (*q)[len(*q)-1]
	b.due, b.with, *q = never, nil, (*q)[:len(*q)-1]
	return b
}
