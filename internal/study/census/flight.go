package census

// A flight follows a pattern whose objects are all known, at a cost that follows its collisions and not its distances.
//
// An object is kept as arithmetic for as long as nothing can reach it. A queue says when each may next meet an
// object of another velocity, and the flight goes straight to the earliest such meeting. The two objects are then
// drawn on a board and run, as a reaction. Before each stride, the reaction takes in every object that it could reach at
// the speed of light, and every pair that meets elsewhere meanwhile. Once it has fallen into objects that repeat,
// they are arithmetic again.

import (
	"container/heap"
	"slices"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/rules/automaton"
)

const (
	// stride is how many generations a reaction runs between two looks at what is near it.
	stride = 16
	// longestReaction is the age at which a reaction is left to the watcher, since it may be one that grows.
	longestReaction = 1 << 14
	// workPerLook is what it costs to compare an object with another, in the units of Limits.Work.
	workPerLook = 0.25
)

type flight struct {
	*Sifter
	generation int64
	horizon    int64 // up to which every object's coordinates are in range

	fleets [][]*body // the objects, by velocity
	queue  queue     // for each pair that may meet, one of the two is due here no later than that
	orbits map[*orbit]bool
	held   float64 // bytes, in those orbits

	reaction reaction
	// lastChange is the latest stretch in which the objects did not just pass each other.
	lastChange stretch

	began      int64 // the generation
	firstShips int
	mayLoop    bool // a collision has left as many ships as there were at first

	work float64
	// earned is the work at the time when one of the first ships was last taken. A salvo earns all its work, and a loop only one lap.
	earned float64
	ran    int64 // generations that were not skipped
}

// reaction is the objects that are being run. It has no inputs between collisions.
type reaction struct {
	cells           *world.World
	inputs          []*body
	since, nextSift int64
}

// progress is how far a flight has got.
type progress int

const (
	underWay  progress = iota
	ended              // no two objects can meet any more
	atLimit            // it would have to pass the last generation that it may examine
	stuck              // a reaction does not fall into objects
	abandoned          // only plain running can be exact from here
)

// newFlight starts with objects that may be on course to collide.
func (f *Sifter) newFlight(objects *Ash, lastChange stretch) *flight {
	const latest = 1 << 62 // leaves room to add to a generation
	l := &flight{Sifter: f, began: objects.Generation, generation: objects.Generation, horizon: latest, orbits: map[*orbit]bool{}, lastChange: lastChange}
	l.reaction.cells = f.Blank()
	for _, g := range objects.groups {
		l.add(g)
	}
	// Every pair that may meet has a member outside the largest fleet.
	slices.SortStableFunc(l.fleets, func(a, b []*body) int { return len(b) - len(a) })
	for _, b := range slices.Concat(l.fleets[1:]...) {
		l.queue.book(b, l.generation, nil)
	}
	l.firstShips = l.ships()
	return l
}

// add takes a group that is in its first phase now.
func (l *flight) add(g group) *body {
	b := &body{ship: ship{group{at: g.at, orbit: g.orbit}, l.generation}, due: never, cachedFor: never}
	v := slices.IndexFunc(l.fleets, func(fleet []*body) bool { return fleet[0].keepsPace(g.orbit) })
	if v < 0 {
		v, l.fleets = len(l.fleets), append(l.fleets, nil)
	}
	l.fleets[v] = append(l.fleets[v], b)
	l.horizon = min(l.horizon, b.inRangeUntil())
	if !l.orbits[g.orbit] {
		l.orbits[g.orbit] = true
		l.held += bytesPerPhaseCell * float64(g.orbit.period) * float64(len(g.orbit.start))
	}
	return b
}

func (l *flight) ships() (ships int) {
	for _, fleet := range l.fleets {
		if fleet[0].orbit.shift != (geom.Point{}) {
			ships += len(fleet)
		}
	}
	return ships
}

func (l *flight) bytes() float64 {
	const bytesPerBody = 200
	bodies := len(l.queue)
	for _, fleet := range l.fleets {
		bodies += len(fleet)
	}
	return l.held + bytesPerBody*float64(bodies) + l.reaction.cells.Bytes() + l.lastChange.from.Bytes()
}

// step does a little of the work, and never goes beyond a generation.
func (l *flight) step(limit int64) (progress, error) {
	if err := l.Budget.Check("the objects in flight", l.bytes()); err != nil {
		return underWay, err
	}
	reacting := len(l.reaction.inputs) > 0
	switch {
	case len(l.queue) > 0 && (!reacting || l.queue[0].due <= l.generation+stride):
		return l.meet(limit), l.Budget.Context.Err()
	case !reacting:
		return ended, nil
	case l.generation >= limit:
		return atLimit, nil
	case l.generation+stride > l.horizon:
		return abandoned, nil
	case l.generation-l.reaction.since >= longestReaction:
		return stuck, nil
	}
	return l.react(limit)
}

// meet deals with the object that is due first.
func (l *flight) meet(limit int64) progress {
	b := l.queue[0]
	stands := b.with != nil && !b.with.taken
	switch {
	case b.taken:
		heap.Pop(&l.queue)
	case stands && b.due > l.generation+stride:
		if b.due >= limit {
			return atLimit
		}
		if b.due > l.horizon {
			return abandoned
		}
		l.generation = b.due
	case stands && b.meets(b.with, l.generation) <= l.generation+stride:
		l.take(b)
		l.take(b.with)
	default:
		if b.with != nil && !stands {
			b.missed++
		}
		heap.Pop(&l.queue)
		l.schedule(b)
	}
	return underWay
}

// schedule books each meeting of an object, for whichever of the two has missed fewer. Otherwise every
// object in the lane of a salvo would wait for each glider in turn, and be scheduled again when that has gone.
func (l *flight) schedule(b *body) {
	for _, fleet := range l.fleets {
		if b.keepsPace(fleet[0].orbit) {
			continue
		}
		l.work += workPerLook * float64(len(fleet))
		for _, other := range fleet {
			switch {
			case other.taken:
			case other.missed < b.missed:
				l.queue.book(other, b.meets(other, l.generation), b)
			default:
				l.queue.book(b, b.meets(other, l.generation), other)
			}
		}
	}
}

// take makes an object part of the reaction.
func (l *flight) take(b *body) {
	r := &l.reaction
	if len(r.inputs) == 0 {
		r.since, r.nextSift = l.generation, l.generation+4*stride
	}
	if b.since == l.began && b.orbit.shift != (geom.Point{}) {
		l.earned = l.work
	}
	b.taken, r.inputs = true, append(r.inputs, b)
	b.drawOn(r.cells, l.generation)
}

// takeNear takes the objects whose zones are within a margin of some areas, and reports whether there were any.
func (l *flight) takeNear(areas []geom.Rect, margin int64) bool {
	var outline geom.Rect
	for _, area := range areas {
		outline = outline.Union(area)
	}
	before := len(l.reaction.inputs)
	for _, fleet := range l.fleets {
		l.work += workPerLook * float64(len(fleet))
		for _, b := range fleet {
			zone := b.zoneIn(l.generation).Grow(margin)
			if b.taken || !overlap(zone, outline) {
				continue
			}
			l.work += workPerLook * float64(len(areas)) / 8
			if slices.ContainsFunc(areas, func(area geom.Rect) bool { return overlap(zone, area) }) {
				l.take(b)
			}
		}
	}
	return len(l.reaction.inputs) > before
}

// react runs the reaction for a stride, and at each doubling of its age looks whether it is over.
func (l *flight) react(limit int64) (progress, error) {
	whole, r := l.Budget, &l.reaction
	defer func() { l.Budget = whole }()
	l.Budget = whole.Holding(l.bytes() - r.cells.Bytes())

	patches, err := r.cells.Patches(l.Budget)
	if err != nil {
		return underWay, err
	}
	// In a generation, the reaction and an object can each come a range nearer.
	l.takeNear(patches, l.reach*(stride+1))
	generations := min(stride, limit-l.generation)
	if err := r.cells.Run(generations, 1, l.Budget); err != nil {
		return underWay, err
	}
	const withSifting = 4
	l.generation, l.ran = l.generation+generations, l.ran+generations
	l.work += withSifting * float64(generations) * max(r.cells.Size(), 1) * tileWeight(automaton.Of(l.rule))
	if l.generation < min(r.nextSift, limit) {
		return underWay, nil
	}
	r.nextSift += l.generation - r.since
	for {
		outputs, err := l.separate(r.cells, l.generation, r.effort(l.generation), refuseNone)
		if outputs == nil {
			return underWay, err
		}
		// The queue does not cover objects of one velocity, so those that may touch must be sifted together.
		if !l.takeNear(zones(outputs.groups, 0), 0) {
			return l.endReaction(outputs)
		}
	}
}

func refuseNone([]group, []geom.Rect) bool { return false }

// effort is enough to find the inputs again, and grows with the reaction's age.
func (r *reaction) effort(generation int64) Effort {
	const longestNew, narrowest = 256, 6
	age := generation - r.since
	effort := Effort{Period: min(max(age/4, stride), longestNew), Gap: min(max(age/stride, narrowest), widestGap)}
	for _, b := range r.inputs {
		effort.Period = max(effort.Period, b.orbit.period)
	}
	return effort
}

// endReaction puts what the reaction has left in the place of its inputs.
func (l *flight) endReaction(outputs *Ash) (progress, error) {
	r := &l.reaction
	s := stretch{l.drawBodies(r.since, r.inputs), r.since, outputs}
	changed, err := l.changes(s)
	if err != nil {
		return underWay, err
	}
	if changed {
		l.lastChange = s
	} else if longAgo := r.since - 1<<40; !outputs.is(l.drawBodies(longAgo, r.inputs), longAgo) {
		// A ship has turned out to be part of a larger object, which may have formed at any time before.
		return abandoned, nil
	}
	for v := range l.fleets {
		l.fleets[v] = slices.DeleteFunc(l.fleets[v], func(b *body) bool { return b.taken })
	}
	l.fleets = slices.DeleteFunc(l.fleets, func(fleet []*body) bool { return len(fleet) == 0 })
	for _, g := range outputs.groups {
		l.queue.book(l.add(g), l.generation, nil)
	}
	r.cells.Reset()
	r.inputs = nil
	l.mayLoop = l.mayLoop || changed && l.ships() == l.firstShips
	return underWay, nil
}

func (f *Sifter) drawBodies(generation int64, bodies []*body) *world.World {
	cells := f.Blank()
	for _, b := range bodies {
		b.drawOn(cells, generation)
	}
	return cells
}

// ash returns the objects of a flight that has ended.
func (l *flight) ash() (*Ash, error) {
	lifespan, err := l.endOfChange(l.lastChange)
	if err != nil {
		return nil, err
	}
	if lifespan == 0 {
		return l.lastChange.to, nil // the first objects have only passed each other
	}
	ash := &Ash{Generation: l.generation, lifespan: lifespan}
	for _, b := range slices.Concat(l.fleets...) {
		phase, origin := b.after(l.generation - b.since)
		o, err := l.orbitOf(phase, b.orbit.period)
		if o == nil {
			return nil, err
		}
		ash.groups = append(ash.groups, group{at: origin.Add(phase[0].Sub(home())), orbit: o})
	}
	return ash, nil
}
