package view

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/advance"
	"github.com/life/life/internal/engine/policy"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/rewind"
	"github.com/life/life/sparse"
)

// The speeds. At 0 a frame gains one generation, and each speed is twice the one below.
const (
	MinSpeed = -6
	MaxSpeed = world.MaxGenerationBits - 1
)

// Running is the name of the job that advances the pattern.
const Running = "running"

type playback struct {
	playing, doubling bool
	speed             int
	doubled           int // how much of the speed doubling has added
	lastTick          time.Time
	ticking           bool // the job is a step of playing
}

// stepAt returns the generations in one step at a speed.
func stepAt(speed int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(max(speed, 0))) }

// Play plays or pauses. Playing goes on only as [Session.Tick] is called, and so only while someone watches.
func (s *Session) Play(on bool) {
	s.locked(func() {
		s.playing = on
		if !on && s.ticking && s.job != nil {
			s.job.cancel()
		}
	})
}

// SetSpeed sets the speed, or the nearest that there is.
func (s *Session) SetSpeed(speed int) {
	s.locked(func() {
		speed = min(max(speed, MinSpeed), MaxSpeed)
		// A step that doubling has built up is still that after one notch faster or slower.
		if by := speed - s.speed; s.doubled > 0 && max(by, -by) <= 1 {
			s.doubled += by
		} else {
			s.doubled = 0
		}
		s.speed = speed
	})
}

// dropDoubledStep goes back to the speed that the user chose.
func (p *playback) dropDoubledStep() { p.speed, p.doubled = p.speed-p.doubled, 0 }

// SetDoubling makes each step of playing twice as long as the last.
func (s *Session) SetDoubling(on bool) { s.locked(func() { s.doubling = on }) }

// Tick takes a step if the session is playing, one is due, and no other job is running.
func (s *Session) Tick() {
	if !s.working.TryLock() {
		return
	}
	defer s.working.Unlock()
	var due bool
	s.locked(func() {
		// Frames do not come evenly, and one that is a little early must not be passed over.
		const frame, slack, doublingSpeed = time.Second / 60, time.Second / 100, -3
		pace := min(s.speed, 0)
		if s.doubling {
			pace = min(pace, doublingSpeed)
		}
		due = s.playing && time.Since(s.lastTick) > frame<<-pace-slack
		if due {
			s.lastTick, s.ticking = time.Now(), true
		}
	})
	if !due {
		return
	}
	err := s.doLocked(Running, func(v version, budget memory.Budget) error {
		status := s.Status()
		if !status.Playing {
			return context.Canceled
		}
		return s.runTo(v, new(big.Int).Add(v.now.generation(), stepAt(status.Speed)), false, budget)
	})
	failed := err != nil && !errors.Is(err, context.Canceled)
	s.locked(func() {
		s.ticking, s.playing = false, s.playing && !failed
		if s.doubling && err == nil && s.speed < MaxSpeed {
			s.speed, s.doubled = s.speed+1, s.doubled+1
		}
	})
	if failed {
		s.tell(err.Error())
	}
}

// Step pauses, and goes one step on.
func (s *Session) Step() error {
	return s.travel(func(v version) *big.Int { return new(big.Int).Add(v.now.generation(), stepAt(s.Status().Speed)) })
}

// Back pauses, and goes one step back, or to the start if that is nearer. At the start it offers to find a parent.
func (s *Session) Back() error {
	return s.travel(func(v version) *big.Int {
		switch start := "This is the start."; {
		case v.now != v.past[0]:
		case v.now.population.Sign() == 0:
			s.remarkOn(v.now, start)
		default:
			s.offer(remark{Remark: Remark{Text: start, Offer: "Find a parent"}, of: v.now, job: findingParent, act: s.parent})
		}
		earlier := new(big.Int).Sub(v.now.generation(), stepAt(s.Status().Speed))
		return slices.MaxFunc([]*big.Int{earlier, v.past[0].generation()}, (*big.Int).Cmp)
	})
}

// Reset pauses, and goes back to the start.
func (s *Session) Reset() error {
	return s.travel(func(v version) *big.Int {
		s.locked(s.dropDoubledStep)
		return v.past[0].generation()
	})
}

// GoTo pauses, and goes to any generation from the start on. Going back leaves out the edits of later generations.
func (s *Session) GoTo(generation *big.Int) error {
	return s.travel(func(version) *big.Int { return generation })
}

func (s *Session) travel(goalOf func(version) *big.Int) error {
	s.Play(false)
	return s.do(Running, func(v version, budget memory.Budget) error {
		goal := goalOf(v)
		if goal.Cmp(v.now.generation()) >= 0 {
			return s.runTo(v, goal, false, budget)
		}
		kept := v.before(new(big.Int).Add(goal, big.NewInt(1)))
		if kept == 0 {
			return fmt.Errorf("the pattern starts at generation %v, and only a search finds what came before", v.past[0].generation())
		}
		// Undo must be able to bring back an edit that is left out, and a run that is reset. So must the list of recent work.
		atStart := kept == 1 && goal.Cmp(v.past[0].generation()) == 0
		leavesOut := slices.ContainsFunc(v.past[kept:], func(later *snapshot) bool { return !later.checkpoint })
		if leavesOut {
			v.id = ""
		}
		if atStart || leavesOut {
			s.locked(func() { s.lastChange = other })
		}
		left, chosen := v.now, v.now.cells.Rule()
		v.past, v.now, v.lifted = v.past[:kept], v.past[kept-1], nil
		s.running, s.unsaved = nil, 0
		if atStart && v.now.cells.Rule() != chosen {
			if changed, err := v.under(chosen, budget); err == nil {
				v = changed
			}
		}
		var err error
		if goal.Cmp(v.now.generation()) > 0 {
			err = s.runTo(v, goal, true, budget)
		} else {
			s.locked(func() {
				s.commit(v, run, true)
				s.lastChange = other
			})
		}
		if err != nil {
			return err
		}
		s.redrawn(func() {
			v = s.version
			if leavesOut {
				s.aim(v)
				s.edits++
			}
			if v.now.cells.Rule().Grid() != chosen.Grid() || atStart && s.camera.loses(left, v.now) {
				s.camera.fit(v.now.extent())
			}
		})
		if then := v.now.cells.Rule(); then != chosen {
			s.remarkOn(v.now, fmt.Sprintf("At this generation the rule was %v.", then))
		}
		return nil
	})
}

// checkpointEvery bounds the running that a step back repeats.
const checkpointEvery = 100 * time.Millisecond

// runTo advances a version. It shows a long run as it goes, and what an interrupted one has reached.
// A run that only repeats the way to an earlier generation shows nothing but its goal.
func (s *Session) runTo(v version, goal *big.Int, repeats bool, budget memory.Budget) error {
	distance := new(big.Int).Sub(goal, v.now.generation())
	if distance.Sign() == 0 {
		return nil
	}
	if s.running == nil {
		s.running, s.policy = v.now.cells.Snapshot(), policy.Policy{}
	}
	started, shown, wait := time.Now(), time.Now(), noticeable
	publish := func() {
		if s.running.Generation().Cmp(v.now.generation()) == 0 {
			return
		}
		s.unsaved += time.Since(shown)
		copying := time.Now()
		v.now, v.lifted = snapshotOf(s.running), nil
		if s.unsaved > checkpointEvery {
			v.now.checkpoint, s.unsaved = true, 0
			v = v.withCheckpoint()
		}
		if !repeats || v.now.generation().Cmp(goal) == 0 {
			s.locked(func() {
				v.selection = s.selection
				s.commit(v, run, true)
				v = s.version
			})
		}
		// Showing a large pattern must not take much of the time for running it.
		const share = 10
		shown, wait = time.Now(), max(noticeable, share*time.Since(copying))
	}
	settings := advance.Settings{Limit: budget.Left(), Adviser: &s.policy}
	settings.Progress = func(done float64) {
		if time.Since(shown) > wait {
			publish()
			s.locked(func() { s.job.progress = progress(done, distance, goal, v.now.generation()) })
		}
	}
	err := advance.Run(budget.Context, s.running, distance, settings)
	if err != nil && repeats || errors.Is(err, context.Canceled) && time.Since(started) < noticeable {
		s.running = nil // a pause between two frames must not leave part of a step
		return err
	}
	publish()
	return err
}

// progress returns how far a run has come. Only steps that double can take a very long one, so there it goes by digits.
func progress(done float64, distance, goal, reached *big.Int) float64 {
	const longestSteady = 32
	if distance.BitLen() <= longestSteady {
		return done
	}
	gained := new(big.Int).Sub(distance, goal)
	return float64(gained.Add(gained, reached).BitLen()) / float64(distance.BitLen()+1)
}

// FindParent makes a parent of the start the new start.
func (s *Session) FindParent() error { return s.edit(findingParent, other, false, s.parent) }

func (s *Session) parent(v version, budget memory.Budget) (version, error) {
	if v.past[0].population.Sign() == 0 {
		return v, errors.New("the start is an empty board, so there is no parent to find")
	}
	start := world.Put(new(sparse.Board), v.past[0].cells.Clone())
	found, err := rewind.Board(budget.Context, start, 1, sparse.WithMemoryLimit(int64(budget.Left())))
	switch {
	case err != nil:
		return v, err
	case found.Orphan:
		return v, errors.New("the pattern is a Garden of Eden: it has no parent of any size")
	case !found.Found:
		return v, errors.New("no parent was found near the pattern, which proves nothing")
	}
	// The child's author and comments are not true of its parent.
	const ofChild, ofDescendant = "A parent of ", "An ancestor of "
	name := ofChild + cmp.Or(v.about.Name, "a drawing")
	for _, prefix := range []string{ofChild, ofDescendant} {
		if first, ok := strings.CutPrefix(v.about.Name, prefix); ok {
			name = ofDescendant + first
		}
	}
	id := rand.Text() // a parent may have taken long to find, and so is kept as a drawing is
	next := version{about: &About{Name: name}, filing: filing{drawn: true, id: id, entry: id}}.edited(snapshotOf(world.Of(found.Parent)))
	s.remarkOn(next.now, "This is a parent: its next generation is the pattern that you started from.")
	return next, nil
}
