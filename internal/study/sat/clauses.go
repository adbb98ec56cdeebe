package sat

import (
	"cmp"
	"math"
	"slices"
)

// A clause watches its first two literals, and is looked at only when one of them becomes false.

// clauses holds all clauses end to end, each after a header.
type clauses struct {
	store    []Lit
	watches  [][]watch // by literal
	forgetAt int       // in conflicts
}

// bytesPerWord allows for a word of the store, its share of the watches, and lists that are growing.
const bytesPerWord = 16

// The words of a header.
const (
	sizeWord = iota
	glueWord // the number of levels that a learnt clause spans, or 0 for a clause of the problem
	usedWord // how many more rounds of forgetting the clause is safe from
	headerSize
)

// A clause of tight glue is never forgotten, and a clause of fair glue may lie idle for longer than the rest.
const tightGlue, fairGlue = 2, 6

type watch struct {
	clause cause
	other  Lit // one of its literals: while that is true, the clause need not be read
}

func (c *clauses) literals(at cause) []Lit {
	return c.store[at+headerSize : at+headerSize+cause(c.store[at+sizeWord])]
}

// Clause adds the constraint that at least one of some literals is true.
func (s *Solver) Clause(literals ...Lit) {
	open := s.learnt[:0]
	for _, m := range literals {
		switch s.truths[m] {
		case yes:
			return
		case unknown:
			open = append(open, m)
		}
	}
	slices.Sort(open)
	switch s.learnt = slices.Compact(open); len(s.learnt) {
	case 0:
		s.impossible = true
	case 1:
		s.assign(open[0], noCause)
	default:
		s.keep(s.learnt, 0)
	}
}

func (c *clauses) keep(literals []Lit, glue int) cause {
	at := cause(len(c.store))
	c.store = append(append(c.store, Lit(len(literals)), Lit(glue), 1), literals...)
	c.watch(at)
	return at
}

func (c *clauses) watch(at cause) {
	a, b := c.store[at+headerSize], c.store[at+headerSize+1]
	c.watches[a], c.watches[b] = append(c.watches[a], watch{at, b}), append(c.watches[b], watch{at, a})
}

// propagateClauses finds other literals to watch for the clauses that watch a false one.
func (s *Solver) propagateClauses(failed Lit) (conflict cause) {
	watches, truths, kept := s.watches[failed], s.truths, 0
next:
	for i, w := range watches {
		if truths[w.other] != yes {
			clause := s.literals(w.clause)
			w.other = clause[0] ^ clause[1] ^ failed
			if truths[w.other] != yes {
				for j := 2; j < len(clause); j++ {
					if m := clause[j]; truths[m] != no {
						clause[0], clause[1], clause[j] = w.other, m, failed
						s.watches[m] = append(s.watches[m], w)
						continue next
					}
				}
				if truths[w.other] == no {
					s.watches[failed] = append(watches[:kept], watches[i:]...)
					return w.clause
				}
				s.assign(w.other, w.clause)
			}
		}
		watches[kept] = w
		kept++
	}
	s.watches[failed] = watches[:kept]
	return noCause
}

// forget starts again from no guesses, and deletes most of the learnt clauses that have not been used lately, the loosest first.
// When memory is short, recent use spares none.
func (s *Solver) forget() {
	s.undo(0)
	s.forgetAt = s.conflicts + 1000 + int(10*math.Sqrt(float64(s.conflicts)))
	fixed, stored := s.bytes()
	roomy := s.budget.Fits(fixed + 2*stored)
	var idle []cause
	for at := cause(1); int(at) < len(s.store); at += headerSize + cause(s.store[at+sizeWord]) {
		if header := s.store[at:]; header[usedWord] > 0 && roomy {
			header[usedWord]--
		} else if header[glueWord] > tightGlue {
			idle = append(idle, at)
		}
	}
	slices.SortFunc(idle, func(a, b cause) int {
		return cmp.Or(cmp.Compare(s.store[a+glueWord], s.store[b+glueWord]), cmp.Compare(s.store[a+sizeWord], s.store[b+sizeWord]))
	})
	for _, at := range idle[len(idle)/4:] {
		s.literals(at)[0] = True // so that it counts as satisfied
	}
	for m := range s.watches {
		s.watches[m] = s.watches[m][:0]
	}
	// The clauses that are not yet satisfied move up. With no guesses, none is needed as a cause.
	rest := s.store[1:]
	for s.store = s.store[:1]; len(rest) > 0; {
		whole := rest[:headerSize+rest[sizeWord]]
		rest = rest[len(whole):]
		if !slices.ContainsFunc(whole[headerSize:], func(m Lit) bool { return s.truths[m] == yes }) {
			s.store = append(s.store, whole...)
			s.watch(cause(len(s.store) - len(whole)))
		}
	}
}
