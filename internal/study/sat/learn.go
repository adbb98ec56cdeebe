package sat

// A conflict is a clause whose literals are all false. Its newest literal is replaced by the reason for it until only
// one is left from the last guess's level. Then the literals that the others imply are dropped.

// mark is what learning has found out about a variable.
type mark uint8

const (
	unmarked   mark = iota
	needed          // it is in the clause
	implied         // by the literals of the clause
	notImplied      // or too deep to tell
)

// learner has the lists that learning uses again and again.
type learner struct {
	learnt  []Lit
	reasons []Lit // a stack
	marked  []int32
	levels  []int // by level, the last count of levels that met it
	counts  int
}

// explain pushes the false literals that made a constraint force a literal, and returns them. For a conflict, forced is False.
func (s *Solver) explain(why cause, forced Lit) []Lit {
	start := len(s.reasons)
	if why < 0 {
		s.reasons = s.explainCell(s.reasons, int32(^why), forced)
		return s.reasons[start:]
	}
	for _, m := range s.literals(why) {
		if m != forced && s.variables[m.variable()].level > 0 {
			s.reasons = append(s.reasons, m)
		}
	}
	return s.reasons[start:]
}

func (s *Solver) setMark(m Lit, to mark) {
	s.variables[m.variable()].mark, s.marked = to, append(s.marked, m.variable())
}

// learn adds a clause that rules out a conflict, and goes back to the level at which the clause forces its first literal.
func (s *Solver) learn(why cause) {
	s.learnt = append(s.learnt[:0], False)
	level, newest := int32(len(s.guesses)), False
	for open, at := 0, len(s.trail); newest == False || open > 0; open-- {
		if why > 0 {
			s.noteUse(why)
		}
		s.reasons = s.reasons[:0]
		for _, m := range s.explain(why, newest) {
			if v := &s.variables[m.variable()]; v.mark == unmarked {
				s.setMark(m, needed)
				s.raise(m.variable())
				if v.level == level {
					open++
				} else {
					s.learnt = append(s.learnt, m)
				}
			}
		}
		for at--; s.variables[s.trail[at].variable()].mark == unmarked; at-- {
		}
		newest = s.trail[at]
		why = s.variables[newest.variable()].cause
	}
	s.learnt[0] = newest.Not()
	s.shorten()
	for _, v := range s.marked {
		s.variables[v].mark = unmarked
	}
	s.marked = s.marked[:0]
	s.fade()

	clause, back := s.learnt, int32(0)
	for i := 1; i < len(clause); i++ {
		if level := s.variables[clause[i].variable()].level; level > back {
			back, clause[1], clause[i] = level, clause[i], clause[1]
		}
	}
	why = noCause
	if len(clause) > 1 {
		why = s.keep(clause, s.glue(clause))
	}
	s.undo(back)
	s.assign(clause[0], why)
}

// glue counts the levels of some literals. The fewer a clause spans, the likelier it is to be of use again.
func (s *Solver) glue(literals []Lit) (glue int) {
	for len(s.levels) <= len(s.guesses) {
		s.levels = append(s.levels, 0)
	}
	s.counts++
	for _, m := range literals {
		if level := s.variables[m.variable()].level; s.levels[level] != s.counts {
			s.levels[level] = s.counts
			glue++
		}
	}
	return glue
}

// noteUse keeps a clause that had a part in a conflict from being forgotten soon.
func (s *Solver) noteUse(at cause) {
	if header := s.store[at:]; header[glueWord] > tightGlue {
		header[glueWord], header[usedWord] = min(header[glueWord], Lit(s.glue(s.literals(at)))), 1
		if header[glueWord] <= fairGlue {
			header[usedWord] = 2
		}
	}
}

// shorten drops the literals of the learnt clause that the others imply.
func (s *Solver) shorten() {
	s.glue(s.learnt) // which notes the clause's levels for isImplied
	kept := s.learnt[:1]
	for _, m := range s.learnt[1:] {
		if !s.isImplied(m, 0) {
			kept = append(kept, m)
		}
	}
	s.learnt = kept
}

// isImplied reports whether a false literal's reasons all lead back to the learnt clause.
func (s *Solver) isImplied(m Lit, depth int) bool {
	const deepest = 100
	v := &s.variables[m.variable()]
	if depth > 0 && v.mark != unmarked {
		return v.mark != notImplied
	}
	if v.cause == noCause || s.levels[v.level] != s.counts || depth > deepest {
		return false
	}
	start, verdict := len(s.reasons), implied
	for _, reason := range s.explain(v.cause, m.Not()) {
		if !s.isImplied(reason, depth+1) {
			verdict = notImplied
			break
		}
	}
	if s.reasons = s.reasons[:start]; depth > 0 {
		s.setMark(m, verdict)
	}
	return verdict == implied
}
