// Package rows finds orthogonal ships of a given width and any length, or proves that there is none.
//
// It follows Eppstein's "Searching for Spaceships" (arXiv cs.AI/0004003): the rows of all phases go in one sequence,
// whose last rows are a state in a finite graph (graph.go). The rows that can follow a state come from sets of bits in
// a narrow strip (narrow.go), and from an automaton in a wide one (wide.go).
//
// The search is a beam-stack search, after Zhou and Hansen. It keeps a stack of levels, each with nodes that are one
// row longer than the level before. It expands the top level, sparsest nodes first, until the next level is as large
// as the beam, and then goes on from there. It pops a level when no node is left in it to expand. So it is breadth
// first while the levels are small, goes deeper as they grow or as memory runs short, and never drops a node.
package rows

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/life/life/internal/base/fault"
	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/study/problem"
)

const (
	maxPeriod = 1<<10 - 1
	// The first beam is narrow, so that a thread's share of a level stays in its cache, and because sparse nodes soon
	// lead to a ship if there are many. A narrow beam may also go on for ever past a short ship, so the search begins
	// again with a wider beam if it holds lostRows rows' worth of full levels.
	firstBeam, maxBeam = 1 << 13, 1 << 20
	lostRows           = 48
)

// Search reports the ships of a problem that has no height, as package problem describes.
//
// A ship ends at the first gap of empty rows that nothing can cross, so ships that merely follow each other are not
// listed. If the caller wants every ship and a part of one might repeat any number of times, the list ends without
// being exhausted.
func Search(p problem.Problem, r problem.Run) (exhausted bool, err error) {
	switch {
	case p.Shift.X != 0 || p.Shift.Y >= 0 || p.Sketch != nil || p.Width < 1 || p.Period < 1,
		len(p.Symmetry) > 0 && !slices.Equal(p.Symmetry, []geom.Orientation{geom.FlipX}):
		return false, fault.New("only a ship that flies north, with no sketch and at most a mirror along its path, can have any length")
	case -p.Shift.Y > int64(p.Period):
		return true, nil // faster than light
	case p.Width > maxColumns*(1+len(p.Symmetry)):
		return false, fault.TooLarge("a ship of any length can be %d cells wide, or %d if it is mirrored", maxColumns, 2*maxColumns)
	case p.Period > maxPeriod:
		return false, fault.TooLarge("a ship of any length can have a period of at most %d", maxPeriod)
	}
	s, err := newSearch(p, r)
	if err != nil {
		return false, err
	}
	return s.run()
}

// plan is how one pass through the graph treats its nodes.
type plan struct {
	// counts says that there is a bound on cells. Then a node counts the cells of one phase, and there is a root for each.
	counts bool
	// lists says that paths to the same state are all kept, because the caller wants every ship. Otherwise only
	// the first is kept, or one with fewer cells, which is enough to find a ship and the smallest.
	lists bool
	beam  int
}

type search struct {
	*graph
	problem.Run
	plan
	saves   bool   // whether the caller keeps states
	name    string // identifies the problem in a saved state
	workers []*worker
	levels  []*level   // a node in levels[n] is a sequence of n rows
	held    int        // the nodes in levels
	blocks  [][]uint64 // the memory of levels
	seen    seen
	steps   int // since the last report of progress
	longest int // the rows in the longest partial result
	// fewest is the fewest cells in a ship that was reported, and cutCycle says that a list has left out a cycle.
	fewest   int64
	cutCycle bool
	round    round
}

func newSearch(p problem.Problem, r problem.Run) (*search, error) {
	s := &search{graph: newGraph(p), Run: r.Filled(p), saves: r.Save != nil, name: nameOf(p), fewest: math.MaxInt64}
	newSuccessors := s.tables()
	// A worker's part of a level, and what the collector has yet to free, come out of this share.
	s.Budget = s.Budget.Holding(max(s.Budget.Free(), 0) / 8)
	// More threads are worth their buffers only if those leave most of the memory for nodes.
	for len(s.workers) == 0 || len(s.workers) < s.Threads && s.Budget.Fits(float64(4*len(s.workers))*s.workerBytes()) {
		s.workers = append(s.workers, &worker{search: s, successors: newSuccessors()})
		s.Budget = s.Budget.Holding(s.workerBytes())
	}
	s.beam = min(firstBeam*len(s.workers), maxBeam)
	return s, s.need(s.period)
}

// need returns an error if there is no room for a level of so many nodes. It does not look at the context, because
// a search that is stopped must first save its state.
func (s *search) need(nodes int) error {
	bytes := s.Budget.Free() - s.free() + float64(levelBytes+8*nodes*s.stride())
	budget := s.Budget
	budget.Context = context.WithoutCancel(budget.Context)
	return budget.Check("the search", bytes)
}

// tables builds the tables that suit the width, and returns what gives each thread its view of them.
func (s *search) tables() func() successors {
	if s.columns < minNarrow || s.columns > maxNarrow || !s.Budget.Fits(2*narrowBytes(s.columns)) {
		s.Budget = s.Budget.Holding(wideBytes)
		t := newWideTables(&s.strip)
		return func() successors { return &wide{wideTables: t} }
	}
	s.Budget = s.Budget.Holding(narrowBytes(s.columns))
	return [...]func(*strip) func() successors{
		narrowOf[[1]uint64], narrowOf[[2]uint64], narrowOf[[4]uint64], narrowOf[[8]uint64], narrowOf[[16]uint64],
	}[max(s.columns-6, 0)](&s.strip)
}

func narrowOf[Set rowSet](s *strip) func() successors {
	t := newNarrowTables[Set](s)
	return func() successors { return &narrow[Set]{narrowTables: t} }
}

func (s *search) run() (exhausted bool, err error) {
	defer s.release()
	if s.Resume == nil {
		s.begin(plan{counts: s.isBounded(), beam: s.beam})
	} else if err := s.restore(s.Resume); err != nil {
		return false, err
	}
	for !s.round.declined {
		if err := s.Budget.Context.Err(); err != nil {
			return false, s.stop(err)
		}
		if s.SaveDue() {
			if err := s.Save(s.state()); err != nil {
				return false, err
			}
		}
		switch {
		case s.isBounded() && !s.counts:
			s.begin(plan{counts: true, beam: s.beam})
		case len(s.levels) > 0:
			if err := s.step(); err != nil {
				return false, s.stop(err)
			}
		case !s.lists && s.fewest < math.MaxInt64 && s.fewest <= s.Bound.Load():
			s.begin(plan{counts: s.counts, lists: true, beam: s.beam})
		default:
			return !s.cutCycle, nil
		}
	}
	return false, nil
}

// stop saves the state of a search that cannot go on, and returns the error to report.
func (s *search) stop(why error) error {
	if !s.saves {
		return why
	}
	return cmp.Or(s.Save(s.state()), why)
}

// isBounded reports whether there is a bound on cells that a tag can count up to.
func (s *search) isBounded() bool { return s.Bound.Load() < cellsMask-2*maxColumns }

// begin starts a pass from the empty state.
func (s *search) begin(p plan) {
	s.release()
	s.plan, s.cutCycle = p, false
	count := 1
	if s.counts {
		count = s.period
	}
	roots := s.pushLevel(count)
	clear(roots.nodes)
	for i := range count {
		s.node(roots, i)[s.words] = uint64(i) << waitShift
	}
}

func (s *search) release() {
	s.levels, s.held = nil, 0
	s.dropBlocks(0)
	memory.Discard(s.seen.entries)
	s.seen = seen{}
}

// step pops the top level, or makes another from it.
func (s *search) step() error {
	if top := s.levels[len(s.levels)-1]; top.next == top.count && len(top.rest) == 0 {
		s.popLevel()
		return nil
	}
	if s.held/s.beam > lostRows*s.period && s.beam < maxBeam {
		s.begin(plan{s.counts, s.lists, min(4*s.beam, maxBeam)})
	}
	if err := s.openRound(); err != nil {
		return err
	}
	s.expand()
	// The cost of these reports grows with the depth, so a deep search makes fewer.
	depth := len(s.levels) - 1
	if rows := (depth + s.period - 1) / s.period; rows > s.longest+s.longest/256 {
		s.longest = rows
		s.Partial(s.phase(s.sequence(depth, 0), 0))
	}
	if s.steps++; s.steps > depth {
		s.steps = 0
		s.Progress(s.done())
	}
	return nil
}

// done estimates the part of the pass that is done, as if all nodes of a level took the same time.
func (s *search) done() float64 {
	done, share := 0.0, 1.0
	for _, l := range s.levels {
		done += share * float64(l.finished) / float64(l.count)
		share *= float64(l.next-l.finished) / float64(l.count)
	}
	return done
}
