package sweep

import (
	"slices"

	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/kernel"
	"github.com/life/life/internal/engine/policy"
	"github.com/life/life/internal/engine/tiles"
)

// Many rules leave ash that is full of oscillators of period 3, 4 or 6, and those keep tiles awake.
//
// If every pass is of 6 generations, a tile's two parities are 6 apart, and a pass overwrites the
// generation 12 before. A tile may then sleep while nothing within 6 cells of it differs from 12
// generations before, as is so for every period that divides 12. That wakes more tiles around
// chaos, and to begin and to end costs a look at all. So it is done only where a sample says that it pays.

const (
	sleepStride = 6
	sleepPeriod = 2 * sleepStride
	// sampleSpan is whole periods, and whole intervals.
	sampleSpan = 3 * Interval
)

// oscillators is what a board knows of its own, from one run to the next.
type oscillators struct {
	ash policy.Ash
	// The sample is a copy of a few awake tiles.
	sampledAt int64
	places    []tiles.Place
	planes    []kernel.Plane
}

// begin takes the first sample of a run.
func (o *oscillators) begin(r *run) {
	const most = 24
	o.sampledAt, o.places, o.planes = r.Done, o.places[:0], o.planes[:0]
	for i := 0; i < len(r.awake); i += len(r.awake)/most + 1 {
		o.places, o.planes = append(o.places, r.cells.Place(r.awake[i])), append(o.planes, r.cells.Now(r.awake[i])...)
	}
}

// worthSleeping keeps the sample up to date, and asks the policy.
func (o *oscillators) worthSleeping(r *run, liftedShips int, remaining int64) bool {
	if r.Done >= o.sampledAt+sampleSpan {
		o.ash = policy.Ash{Sampled: len(o.places), Awake: len(r.awake), LiftedShips: liftedShips}
		for i, at := range o.places {
			if now := r.cells.Now(r.cells.Find(at)); r.Done == o.sampledAt+sampleSpan && slices.Equal(now, o.planes[i*len(now):][:len(now)]) {
				o.ash.Repeated++
			}
		}
		o.begin(r)
	}
	o.ash.Tiles = r.cells.Count()
	// A large board shares tiles that this would have to copy.
	return !r.cells.Interns() && remaining >= sampleSpan && o.ash.ShouldSleep(remaining/kernel.MaxStride)
}

// sleep takes as many passes as fit before an end. It stops early if too few tiles sleep.
func (o *oscillators) sleep(r *run, end int64) error {
	// One ordinary pass deals with any edits.
	err := r.strides(kernel.MaxStride, 0)
	if err != nil || len(r.awake) == 0 {
		o.ash = policy.Ash{}
		return err
	}
	r.beginSleep()
	defer r.endSleep()
	for asleepBy := r.Done + 3*sleepStride; end-r.Done >= sleepStride && err == nil; {
		if len(r.awake) == 0 {
			r.Done += (end - r.Done - sleepStride) / sleepPeriod * sleepPeriod
		}
		if r.Done >= asleepBy && o.ash.SleepIsFailing(len(r.awake)) {
			o.ash = policy.Ash{}
			break
		}
		o.pass(r)
		err = r.check(0)
	}
	return err
}

// beginSleep takes the present for 6 generations before too. That is true of a tile that sleeps among sleepers, and the rest are woken.
func (r *run) beginSleep() {
	for id := range r.cells.All {
		r.cells.Own(id)
		copy(r.tiles.Next(id), r.tiles.Now(id))
	}
	for _, id := range r.awake {
		r.wakeLinks(id, kernel.WakeAll)
	}
	for _, id := range r.awake {
		r.changes[id] = kernel.AllChanged
	}
}

// endSleep leaves the board as if its cells had just been drawn.
func (r *run) endSleep() {
	for id := range r.cells.All {
		r.cells.Own(id)
		clear(r.tiles.Next(id))
		r.queued[id], r.changes[id] = false, 0
		if tiles.IsEmpty(r.tiles.Now(id)) {
			r.vacant = append(r.vacant, id)
		} else {
			r.cells.Touch(id, kernel.WakeAll)
		}
	}
	r.awake, r.longPass = r.awake[:0], false
}

func (o *oscillators) pass(r *run) {
	visited, reports := r.awake, memory.Resize(&r.reports, len(r.awake))
	for _, id := range visited {
		r.cells.Own(id)
	}
	r.visit(visited, reports, kernel.Pass{Generations: sleepStride, InCycle: true}, true)
	for i, id := range visited {
		r.queued[id], r.changes[id] = false, reports[i].Changes()
	}
	r.Work += int64(len(visited)) * visitCost(r.kernel, kernel.MaxStride)
	r.Done, r.PassesOfSix = r.Done+sleepStride, r.PassesOfSix+1
	r.tiles.Present ^= 1
	r.awake, r.visited = r.visited[:0], visited
	for i, id := range visited {
		if reports[i] != 0 {
			r.wakeLinks(id, reports[i].Changes().Reach())
		} else if tiles.IsEmpty(r.tiles.All(id)) {
			r.vacant = append(r.vacant, id)
		}
	}
	r.tidy()
}
