// Package box finds still lifes, oscillators and ships that lie within a box in every phase, and completes sketches.
//
// Each cell of each phase is a variable of a solver that learns clauses (formula.go). More clauses rule out the empty
// board and the lower periods, and all but one of the places, orientations and phases of each answer (canonical.go).
//
// The search is a list of open cases, each of which fixes a few cells. Every answer that is not yet reported lies in
// one of them. At first there is one case, which fixes nothing. A thread has a solver of its own, takes a case, and
// works on it in short turns (worker.go). It splits the case in two when another thread has nothing to do, when the
// case has gone on for long, and when the case has given many answers. The threads exchange the best clauses that they
// learn. Since the open cases are the whole state (state.go), a solver can be thrown away at any time to free memory.
// In a large box, small parts of it are tried as well (probe.go).
package box

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"sync"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/study/problem"
	"github.com/life/life/internal/study/sat"
)

// choice fixes a cell: it is twice the cell's index in formula.cells, and one more if the cell is alive.
type choice int

// subcase is the part of the search in which some choices hold.
type subcase struct {
	choices []choice
	// reported has a clause against each answer that the case has given.
	reported [][]sat.Lit
	taken    bool // by a thread, which alone may then touch reported
}

// search is what the threads share. The lock also guards the functions of the Run.
type search struct {
	problem.Problem
	problem.Run

	mutex      sync.Mutex
	changed    sync.Cond
	stopped    error      // the first reason for every thread to stop
	open       []*subcase // the newest last
	crowded    bool       // the open cases have used up their memory
	takes      int
	inboxes    map[*worker][]sat.Lesson // of the threads that have a case
	waiting    int                      // threads
	firstBound int64                    // see formula.lowerBound
	answered   bool                     // Found has been called
	fullest    int                      // the population of the last partial result
}

// listPart says what part of the memory is kept for the open cases: one in so many.
const listPart = 16

// errEnough stops the threads when the caller wants no more answers.
var errEnough = errors.New("no more answers are wanted")

// Search reports the answers to a problem that has a box, as package problem describes.
func Search(p problem.Problem, r problem.Run) (exhausted bool, err error) {
	r = r.Filled(p)
	need := formulaBytes(p)
	budget := r.Budget.Holding(r.Budget.Free() / listPart)
	if err := budget.Check("the search", need); err != nil {
		return false, err
	}
	// Each thread has a share of the memory, and so do the probes unless there is only one share.
	shares := int(max(1, min(float64(r.Threads)+1, budget.Free()/(2*need+leastToLearn))))
	s := &search{Problem: p, Run: r, open: []*subcase{{}}, firstBound: math.MaxInt64}
	if r.Resume != nil {
		if s.open, err = decodeState(p, r.Resume); err != nil {
			return false, err
		}
	}
	s.changed.L = &s.mutex
	s.runThreads(budget, shares)
	// The estimate leaves out the counts of a bound, so the shares may prove too small.
	for shares > 1 && errors.Is(s.stopped, memory.ErrLimit) {
		shares /= 2
		s.runThreads(budget, shares)
	}
	switch {
	case errors.Is(s.stopped, errEnough):
		return false, nil
	case s.stopped == nil:
		return true, nil
	case errors.Is(s.stopped, r.Budget.Context.Err()), errors.Is(s.stopped, memory.ErrLimit):
		return false, cmp.Or(r.Save(encodeState(p, s.open)), s.stopped)
	}
	return false, s.stopped
}

// runThreads works on the open cases until there are none or the threads are stopped.
func (s *search) runThreads(budget memory.Budget, shares int) {
	s.stopped, s.inboxes = nil, map[*worker][]sat.Lesson{}
	for _, c := range s.open {
		c.taken = false
	}
	var group sync.WaitGroup
	for thread := range max(1, shares-1) {
		group.Go(func() {
			w := worker{search: s, budget: budget.Share(shares)}
			if thread == 0 && shares > 1 {
				w.prober = newProber(s.Problem)
			}
			err := w.run()
			s.mutex.Lock()
			defer s.mutex.Unlock()
			s.stopped = cmp.Or(s.stopped, err)
			s.changed.Broadcast()
		})
	}
	group.Wait()
}

// take waits for a case, and returns nil once the search is over.
//
// The newest case is the most like the last, so what the solver has learnt is of most use there. But now and then it
// takes the largest, so that a hard case with no answer does not hide an easy one with some.
func (s *search) take(w *worker) *subcase {
	const largestEvery, mostOpen = 4, 1024
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for len(s.open) > 0 && s.stopped == nil {
		var best *subcase
		largest := s.takes%largestEvery == 0 && len(s.open) < mostOpen && !s.crowded
		for _, c := range s.open {
			if !c.taken && (best == nil || !largest || len(c.choices) < len(best.choices)) {
				best = c
			}
		}
		if best != nil {
			best.taken = true
			s.takes++
			if _, known := s.inboxes[w]; !known {
				s.inboxes[w] = nil
			}
			return best
		}
		s.waiting++
		s.changed.Wait()
		s.waiting--
	}
	return nil
}

// replace closes a case, and opens the parts of it that are left.
func (s *search) replace(c *subcase, parts ...*subcase) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.open = append(slices.DeleteFunc(s.open, func(other *subcase) bool { return other == c }), parts...)
	left, bytes := 0.0, 0
	for _, c := range slices.Backward(s.open) {
		left += math.Ldexp(1, -len(c.choices))
		if c.taken {
			continue
		}
		bytes += 8*len(c.choices) + 4*len(c.reported)*s.Width*s.Height
		// A case that forgets its answers only reports them again.
		if s.crowded = float64(bytes) > s.Budget.Free()/listPart/2; s.crowded {
			c.reported = nil
		}
	}
	s.Progress(1 - left)
	s.changed.Broadcast()
}

// report hands an answer to the caller, unless the search is over.
func (s *search) report(cells []geom.Point) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.answered = true
	if s.stopped == nil && !s.Found(cells) {
		s.stopped = errEnough
	}
	return s.stopped
}

// needsAnswer reports whether the search is still looking for its first answer.
func (s *search) needsAnswer() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return !s.answered && s.stopped == nil && len(s.open) > 0
}

// news is what a thread hears between two turns.
type news struct {
	lessons           []sat.Lesson
	bound, firstBound int64
	wanted            bool // another thread has nothing to do
}

// exchange passes on a thread's lessons and its partial result, and saves the state if that is due.
func (s *search) exchange(w *worker, lessons []sat.Lesson, partial []geom.Point) (news, error) {
	const longestInbox = 1024
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.stopped != nil {
		return news{}, s.stopped
	}
	for other, inbox := range s.inboxes {
		if other != w && len(inbox) < longestInbox {
			s.inboxes[other] = append(inbox, lessons...)
		}
	}
	if len(partial) > s.fullest {
		s.fullest = len(partial)
		s.Partial(partial)
	}
	// Every lesson in the inbox was learnt under this bound or a looser one, so the counts that it names will exist.
	n := news{lessons: s.inboxes[w], bound: s.Bound.Load(), wanted: s.waiting > 0}
	if s.inboxes[w] = nil; n.bound < int64(s.Width*s.Height) && s.firstBound == math.MaxInt64 {
		s.firstBound = n.bound
	}
	if n.firstBound = s.firstBound; s.SaveDue() {
		s.stopped = s.Save(encodeState(s.Problem, s.open))
	}
	return n, s.stopped
}
