package ships

import (
	"iter"
	"math"
	"slices"

	"github.com/life/life/internal/base/geom"
)

// A ship is known only for as long as it cannot meet another known ship. Two hashes find the few that it might meet.
//
// The ships of one velocity are a fleet. Two ships of a fleet keep their distance, so only neighbours need comparing. Two ships
// of different fleets can meet only if they lie on one line along the difference of their velocities. Such a line is a lane,
// and ships are hashed by their lanes, so two streams pass each other at no cost.

type traffic struct {
	fleets []*course       // one of each velocity
	places hash[int32]     // the numbers of the near ships, by where they are
	lanes  hash[laneEntry] // each ship once for each other fleet
	listed []Ship          // by serial number, for the lanes
	gone   []bool          // by the same: it has been disturbed
	stale  int             // how many of those the lanes have
}

// laneEntry is a ship, and the lanes that it takes up as another fleet sees it. Those wrap round like an int64.
type laneEntry struct {
	first         int64
	width, serial int32
	fleet, seenBy int8
}

func (t *traffic) entry(s *Ship, own, seenBy int) laneEntry {
	drift := t.fleets[min(own, seenBy)].driftFrom(t.fleets[max(own, seenBy)])
	common := geom.GCD(drift.X, drift.Y)
	drift = geom.Point{X: drift.X / common, Y: drift.Y / common}
	lane := func(p geom.Point) int64 { return drift.X*p.Y - drift.Y*p.X }
	// Both fleets cross the lanes at one speed, which is taken off. It is rounded for each, hence the slack.
	first, last, slack := int64(math.MaxInt64), int64(math.MinInt64), min(max(lane(s.shift), -lane(s.shift)), 1)
	for phase, shape := range s.phases {
		crossed := lane(s.shift) * (s.since + int64(phase)) / s.period()
		for cell := range shape.points {
			at := lane(cell) - crossed
			first, last = min(first, at), max(last, at)
		}
	}
	reach := max(drift.X, -drift.X) + max(drift.Y, -drift.Y) + slack
	return laneEntry{lane(s.corner) + first - reach, int32(last - first + 2*reach), s.serial, int8(own), int8(seenBy)}
}

// keys yields those under which an entry is listed, or under which to look for those that it may meet.
func (e *laneEntry) keys(fleet, seenBy int8) iter.Seq[geom.Point] {
	const narrow = 3
	return func(yield func(geom.Point) bool) {
		for i := int64(0); i <= (e.first&(1<<narrow-1)+int64(e.width))>>narrow; i++ {
			if !yield(geom.Point{X: (e.first + i<<narrow) >> narrow, Y: int64(fleet)<<16 + int64(seenBy)}) {
				return
			}
		}
	}
}

// list adds a ship of a fleet to the lanes of every other.
func (t *traffic) list(s *Ship, own int) {
	for other := range t.fleets {
		if other == own {
			continue
		}
		e := t.entry(s, own, other)
		for key := range e.keys(e.fleet, e.seenBy) {
			t.lanes.add(key, e)
		}
	}
}

func (t *traffic) fleetOf(s *Ship) int {
	return slices.IndexFunc(t.fleets, func(c *course) bool { return s.driftFrom(c) == geom.Point{} })
}

// relist makes the hash of lanes anew.
func (t *traffic) relist(all *Set) {
	wasStale := t.stale > 0
	t.lanes.reset(4 * all.Count() * len(t.fleets))
	t.listed, t.gone, t.stale = t.listed[:0], t.gone[:0], 0
	for s := range all.Each {
		s.serial, t.gone = int32(len(t.gone)), append(t.gone, false)
		t.listed = append(t.listed, *s)
		t.list(s, t.fleetOf(s))
	}
	// Chains are long only where ships come and go among many.
	if wasStale {
		t.lanes.tidy()
	}
}

func (t *traffic) reset() { t.fleets = t.fleets[:0] }

func (t *traffic) forget(s *Ship) { t.gone[s.serial], t.stale = true, t.stale+1 }

// neighborhood is the side of the squares in which ships are hashed by place. No zone is as large.
const neighborhood = 32

func placeKey(zone geom.Rect) geom.Point { return geom.Point{X: zone.Min.X >> 5, Y: zone.Min.Y >> 5} }

// listPlaces hashes the near ships, with room for those of so many tiles.
func (t *traffic) listPlaces(near []Ship, generation int64, tileCount int) {
	t.places.reset(len(near) + tileCount)
	for i := range near {
		t.places.add(placeKey(near[i].zone(generation)), int32(i))
	}
}

// admit adds a ship that has just been found, unless it may soon meet another.
func (t *traffic) admit(all *Set, s Ship) bool {
	zone := s.zone(s.since)
	for step := range geom.Square(1).Points {
		for i := range t.places.find(placeKey(zone).Add(step)) {
			if other := &all.near[*i]; s.driftFrom(other.course) == (geom.Point{}) && s.touches(other) {
				return false
			}
		}
	}
	const mostFleets = 12
	own := t.fleetOf(&s)
	if own < 0 && len(t.fleets) == mostFleets {
		return false
	}
	if own < 0 {
		own, t.fleets = len(t.fleets), append(t.fleets, s.course)
		t.relist(all)
	} else if t.lanes.isFull() || t.stale > len(t.gone)/4+16 {
		t.relist(all)
	}
	if s.serial, s.until = int32(len(t.gone)), t.clearUntil(&s, s.since, all.needed); s.until < all.needed {
		return false
	}
	all.horizon = min(all.horizon, s.until)
	t.list(&s, own)
	t.places.add(placeKey(zone), int32(len(all.near)))
	t.listed, t.gone, all.near = append(t.listed, s), append(t.gone, false), append(all.near, s)
	return true
}

// clearUntil returns the last generation before which a ship cannot meet a known ship of another fleet. It stops
// looking once that is earlier than needed, and returns the present if there are too many ships to compare.
func (t *traffic) clearUntil(s *Ship, now, needed int64) int64 {
	const mostCompared = 200
	until, compared, own, zone := int64(never), 0, t.fleetOf(s), s.zone(now)
	for fleet := range t.fleets {
		if fleet == own {
			continue
		}
		e := t.entry(s, own, fleet)
		for key := range e.keys(e.seenBy, e.fleet) {
			for lanes := range t.lanes.find(key) {
				if gap := lanes.first - e.first; lanes.fleet != e.seenBy || lanes.seenBy != e.fleet || gap > int64(e.width) || -gap > int64(lanes.width) || t.gone[lanes.serial] {
					continue
				}
				other := &t.listed[lanes.serial]
				if compared++; compared > mostCompared {
					until = now
				} else if drift, theirs := s.driftFrom(other.course), other.zone(now); zone.Sweeps(drift, theirs) {
					until = min(until, now+timeApart(zone, theirs, drift, s.period()*other.period()))
				}
				if until < needed {
					return until
				}
			}
		}
	}
	return until
}

// timeApart returns for how many generations two zones surely do not overlap, if the first gains a drift on the second in a period.
func timeApart(a, b geom.Rect, drift geom.Point, period int64) int64 {
	// Each zone is rounded as it moves. No run is as long as furthest, which keeps the product in range.
	const rounding, furthest = 2, 1 << 40
	along := func(gap, speed int64) int64 {
		return (min(gap, furthest) - rounding) * period / max(speed, -speed, 1)
	}
	return max(along(max(b.Min.X-a.Max.X, a.Min.X-b.Max.X), drift.X), along(max(b.Min.Y-a.Max.Y, a.Min.Y-b.Max.Y), drift.Y), 0)
}

// touches reports whether a ship that has just been found, and another of its velocity, ever have a neighbour in common.
func (s *Ship) touches(other *Ship) bool {
	if s.zone(s.since).Intersect(other.zone(s.since)).Empty() {
		return false
	}
	for t := s.since; t == s.since || (t-s.since)%s.period() != 0 || (t-s.since)%other.period() != 0; t++ {
		if !s.at(t).bounds().Grow(2).Intersect(other.at(t).bounds()).Empty() {
			return true
		}
	}
	return false
}
