package sat

// A caller that splits a problem into cases, or shares it among threads, runs a solver in short turns.
// It assumes the literals of a case as the first guesses, so whatever the solver learns holds in every case.

// Outcome is the result of a turn.
type Outcome int

const (
	Undecided Outcome = iota
	Found             // a solution, which Value reads
	None              // under the assumptions
)

// Lesson is a learnt clause, which holds in any solver of the same problem.
type Lesson struct {
	Clause []Lit
	// Glue is the number of levels that the clause spanned. The fewer, the more useful it is.
	Glue int
}

// Try looks for a solution in which some literals are true, and gives up after so many conflicts.
// Unless learnt is nil, it takes each lesson, whose clause it must copy to keep. After an error Try may be called again.
func (s *Solver) Try(conflicts int, assumed []Lit, learnt func(Lesson)) (Outcome, error) {
	s.longest = 0
	return s.search(conflicts, assumed, learnt)
}

// search is Try with the targets as they stand.
func (s *Solver) search(conflicts int, assumed []Lit, learnt func(Lesson)) (Outcome, error) {
	const stepsPerCheck = 1024
	defer s.undo(0)
	for steps, end := 0, s.conflicts+conflicts; !s.impossible; steps++ {
		if steps%stepsPerCheck == 0 {
			if err := s.check(); err != nil {
				return Undecided, err
			}
		}
		switch conflict := s.propagate(); {
		case conflict != noCause && len(s.guesses) == 0:
			s.impossible = true
		case conflict != noCause:
			s.conflicts++
			s.keepTargets()
			s.learn(conflict)
			if learnt != nil {
				learnt(Lesson{s.learnt, s.glue(s.learnt[1:]) + 1})
			}
		case s.conflicts >= end:
			return Undecided, nil
		case s.conflicts >= s.forgetAt:
			s.forget()
		case len(s.guesses) < len(assumed):
			m := assumed[len(s.guesses)]
			if s.truths[m] == no {
				return None, nil
			}
			// An assumption has a level even if it is already true, so that the levels count the assumptions.
			if s.guesses = append(s.guesses, int32(len(s.trail))); s.truths[m] == unknown {
				s.assign(m, noCause)
			}
		case !s.guess():
			s.solution = append(s.solution[:0], s.truths...)
			return Found, nil
		}
	}
	return None, nil
}

// Learn adds another solver's lesson, which may be forgotten again.
func (s *Solver) Learn(l Lesson) {
	at := len(s.store)
	if s.Clause(l.Clause...); len(s.store) > at {
		s.store[at+glueWord] = Lit(l.Glue)
	}
}

// Activity says how great a part a literal's variable has had in recent conflicts.
func (s *Solver) Activity(m Lit) float64 { return s.activity[m.variable()] }

// Fixed reports whether a literal's variable is known to have the same value in every solution.
func (s *Solver) Fixed(m Lit) bool { return s.truths[m] != unknown }

// Best reports whether a literal was true where the solver lately came nearest to a solution.
func (s *Solver) Best(m Lit) bool { return s.variables[m.variable()].target == yes^truth(m&1) }
