package census

// When a sifting finds objects that are on course to collide, a flight goes ahead with them while the watcher stays behind.
// A flight cannot tell a period or growth, and never ends for a glider loop or a gun. So the two take turns, with work in
// proportion, and the first to prove something gives the answer.
//
// The watcher itself skips ahead only if the flight can go no further. It may then have missed the pattern's first return, or the
// generation at which a loop formed. If there is a sign of either, it starts again from the beginning and skips nothing.

import (
	"math/big"
	"slices"

	"github.com/life/life/internal/engine/world"
)

// skipper is what a driver needs to skip generations.
type skipper struct {
	start     *world.World
	flight    *flight // nil unless one is under way
	notBefore int64   // the first generation at which another flight may start

	work float64 // of all flights
	ran  int64   // generations that they did not skip

	// resumed is the pattern from which the watcher went on after its last skip, or else the start.
	resumed stretch
}

// siftOrFly is Sift, but starts a flight if the objects may collide.
func (d *Driver) siftOrFly(effort Effort) (*Ash, error) {
	k := d.skipper
	refuse := refuseNone
	if d.Generation < k.notBefore || k.flight != nil && k.flight.generation >= d.Generation {
		refuse = mayCollide
	}
	objects, err := d.separate(d.Cells, d.Generation, effort, refuse)
	if objects == nil {
		return nil, err
	}
	sofar := k.resumed
	sofar.to = objects
	if d.skipped > 0 {
		if changed, err := d.changes(sofar); !changed {
			d.restart()
			return nil, err
		}
	}
	if mayCollide(objects.groups, zones(objects.groups, 0)) {
		k.flight = d.newFlight(objects, sofar)
		return nil, nil
	}
	if k.flight = nil; d.skipped > 0 {
		if objects.lifespan, err = d.endOfChange(sofar); err != nil {
			return nil, err
		}
	}
	return objects, nil
}

// fly gives the flight its turn, and returns the ash if it ends.
func (d *Driver) fly() (*Ash, error) {
	k, l, limit := d.skipper, d.skipper.flight, d.limits.Generations
	if d.limits.SkipsAreFree {
		limit = never
	}
	whole := d.Budget
	d.Budget = whole.Holding(d.Cells.Bytes())
	l.work, l.ran = k.work, k.ran
	var state progress
	var err error
	for state == underWay && err == nil && d.allows(l) {
		state, err = l.step(limit)
	}
	d.Budget, k.work, k.ran = whole, l.work, l.ran
	if err != nil || state == underWay {
		return nil, err
	}

	k.flight, k.notBefore = nil, l.generation
	switch {
	case state == ended:
		return l.ash()
	case state == stuck:
		return nil, d.skipTo(l, l.reaction.since)
	case state == atLimit && !l.mayLoop && len(l.reaction.inputs) > 0:
		k.notBefore = never
		return nil, d.skipTo(l, min(l.reaction.since, limit-1))
	case state == atLimit && !l.mayLoop:
		k.notBefore = never
		return nil, d.skipTo(l, limit-1)
	}
	k.notBefore = never
	return nil, nil
}

// allows reports whether it is still the flight's turn.
func (d *Driver) allows(l *flight) bool {
	if l.ran > d.limits.Generations || d.limits.Work > 0 && l.work >= d.limits.Work {
		return false
	}
	const lead, workPerShip = 2, 2000
	return d.spent() || l.work < lead*(d.work+l.earned)+workPerShip*float64(l.firstShips)
}

// skipTo moves the watcher to a generation in which the flight's objects were all apart, unless it would soon be there anyway.
func (d *Driver) skipTo(l *flight, generation int64) error {
	if generation-d.Generation < longestReaction {
		return nil
	}
	if err := d.Budget.Check("two copies of the board", l.bytes()+3*d.Cells.CopyBytes()); err != nil {
		return err
	}
	cells := d.drawBodies(generation, slices.Concat(l.fleets...))
	cells.Generation().Add(d.skipper.start.Generation(), big.NewInt(generation))
	d.Budget = d.Budget.Holding(cells.Bytes() - d.skipper.heldBytes())
	d.skipper.resumed = stretch{from: cells, since: generation}
	d.skipped += generation - d.Generation
	d.Cells, d.Generation = cells.Clone(), generation
	d.observer = newWatcher(d.skipper.start, d.Cells, generation)
	return nil
}

// heldBytes returns the memory that the last skip has taken from the budget.
func (k *skipper) heldBytes() float64 {
	if k.resumed.from == k.start {
		return 0
	}
	return k.resumed.from.Bytes()
}

// restart goes back to the first generation, to run plainly from there.
func (d *Driver) restart() {
	start := d.skipper.start
	d.Budget = d.Budget.Holding(-d.skipper.heldBytes())
	*d = Driver{Sifter: d.Sifter, Cells: start.Clone(), limits: d.limits, observer: newWatcher(start, start, 0)}
}
