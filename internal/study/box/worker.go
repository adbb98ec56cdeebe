package box

import (
	"errors"
	"slices"

	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/study/sat"
)

const (
	// turn is how many conflicts a solver meets between two exchanges with the other threads.
	turn = 256
	// mostTurns is how many turns a case has before it is split, so that the state and the progress move on.
	mostTurns = 80
	// mostGlue picks the lessons that are passed on. With fewer, two threads together need more conflicts than one.
	mostGlue = 8
	// mostReported is how many answers a case gives before it is split.
	mostReported = 64
	// mostRuledOut is how many clauses against answers a solver holds before it is made anew.
	mostRuledOut = 4096
	// leastToLearn is the memory in which a thread's solver can keep enough clauses to be of use.
	leastToLearn = 1 << 20
)

// worker is one thread of a search.
type worker struct {
	*search
	budget   memory.Budget
	formula  *formula     // nil until it is needed
	ruledOut int          // how many clauses against answers the formula has
	fresh    bool         // the formula has not yet had a turn
	lessons  []sat.Lesson // of this turn
	prober   *prober      // nil unless this thread probes
}

func (w *worker) run() error {
	for {
		if w.prober != nil {
			if err := w.probe(); err != nil {
				return err
			}
		}
		c := w.take(w)
		if c == nil {
			return nil
		}
		if err := w.work(c); err != nil {
			return err
		}
	}
}

// work goes on with a case until it is closed or split.
func (w *worker) work(c *subcase) error {
	if err := w.prepare(c); err != nil {
		return err
	}
	f := w.formula
	var assumed []sat.Lit
	for _, choice := range c.choices {
		assumed = append(assumed, f.literalOf(choice))
	}
	for turns := 0; ; {
		news, err := w.catchUp()
		if errors.Is(err, memory.ErrLimit) && !w.fresh {
			w.formula = nil // The counts of a first bound may fit once the learnt clauses are gone.
			return w.work(c)
		} else if err != nil {
			return err
		}
		if (news.wanted && turns > 0 || turns >= mostTurns || len(c.reported) >= mostReported) && w.split(c) {
			return nil
		}
		outcome, err := f.Try(turn, assumed, w.keepLesson)
		switch {
		case errors.Is(err, memory.ErrLimit) && !w.fresh && w.split(c):
			w.formula = nil
			return nil
		case err != nil:
			return err
		case outcome == sat.None:
			w.replace(c)
			return nil
		case outcome == sat.Found:
			if err := w.report(f.live(f.Value)); err != nil {
				return err
			}
			clause := f.phase(0)
			for i, m := range clause {
				clause[i] = literal(m, !f.Value(m))
			}
			c.reported = append(c.reported, clause)
			w.ruleOut(clause)
		default:
			if turns++; w.prober != nil {
				w.prober.credit++
			}
		}
		w.fresh = false
	}
}

// prepare makes a formula if there is none, or if the answers of other cases weigh it down, and rules out the case's own.
func (w *worker) prepare(c *subcase) (err error) {
	if w.formula == nil || w.ruledOut > mostRuledOut {
		if w.formula, err = newFormula(w.Problem, w.budget); err != nil {
			return err
		}
		w.ruledOut, w.fresh = 0, true
	}
	for _, clause := range c.reported {
		w.ruleOut(clause)
	}
	return nil
}

func (w *worker) keepLesson(l sat.Lesson) {
	if w.Threads > 1 && l.Glue <= mostGlue {
		w.lessons = append(w.lessons, sat.Lesson{Clause: slices.Clone(l.Clause), Glue: l.Glue})
	}
}

func (w *worker) ruleOut(clause []sat.Lit) {
	w.formula.Clause(clause...)
	w.ruledOut++
}

// catchUp exchanges news with the other threads.
func (w *worker) catchUp() (news, error) {
	f := w.formula
	n, err := w.exchange(w, w.lessons, f.live(f.Best))
	if w.lessons = w.lessons[:0]; err != nil {
		return n, err
	}
	if err := f.lowerBound(n.bound, n.firstBound); err != nil {
		return n, err
	}
	for _, l := range n.lessons {
		f.Learn(l)
	}
	return n, nil
}

// split replaces a case by two that differ in one cell. It reports false if no cell is left to choose.
//
// The cell is the one that divides the case's answers most evenly, or else has had the greatest part in conflicts.
func (w *worker) split(c *subcase) bool {
	f := w.formula
	chosen := map[sat.Lit]bool{}
	for _, choice := range c.choices {
		chosen[f.cells[choice/2]] = true
	}
	holds := map[sat.Lit]int{} // in so many answers, times the number of cells that share the variable
	for _, clause := range c.reported {
		for _, m := range clause {
			holds[m.Not()]++
		}
	}
	evenness := func(m sat.Lit) int { return min(holds[m], holds[m.Not()]) }
	best := -1
	for i, m := range f.cells {
		if chosen[m] || f.Fixed(m) {
			continue
		}
		if best < 0 {
			best = i
		} else if b := f.cells[best]; evenness(m) > evenness(b) || evenness(m) == evenness(b) && f.Activity(m) > f.Activity(b) {
			best = i
		}
	}
	if best < 0 {
		return false
	}
	// The part that agrees with the fullest partial result is opened last, and so taken first.
	likely := choice(2 * best)
	if f.Best(f.cells[best]) {
		likely++
	}
	var parts []*subcase
	for _, choice := range []choice{likely ^ 1, likely} {
		part := &subcase{choices: append(slices.Clip(c.choices), choice)}
		for _, clause := range c.reported {
			if !slices.Contains(clause, f.literalOf(choice)) {
				part.reported = append(part.reported, clause)
			}
		}
		parts = append(parts, part)
	}
	w.replace(c, parts...)
	return true
}

func (f *formula) literalOf(c choice) sat.Lit { return literal(f.cells[c/2], c%2 == 1) }
