// Package sat decides whether clauses and the rules of cells can all hold at once.
//
// It learns clauses from conflicts. It guesses a variable, and propagates what follows. When that breaks a
// constraint, it works out a clause that rules the cause out (learn.go), and goes back to where that clause first
// tells it something. It guesses about the variables of recent conflicts first (order.go), and gives them the values
// with which it has got furthest. Now and then it starts again, and forgets the clauses that were of least use (clauses.go).
//
// What sets it apart from a general solver is that a cell's rule is one constraint, which is propagated by
// a look in a table (rule.go), where Life would take 190 clauses. The same calls always give the same answer.
package sat

import (
	"github.com/life/life/internal/base/memory"
)

// Lit is a variable or its negation: twice the variable's number, and one more if it is negated.
type Lit int32

// Variable 0 is always false.
const (
	False Lit = iota
	True
)

// Not returns the negation.
func (m Lit) Not() Lit { return m ^ 1 }

func (m Lit) variable() int32 { return int32(m >> 1) }

// truth is what is known of a literal. It is also a digit of a cell's state.
type truth uint8

const (
	no truth = iota
	yes
	unknown
)

// cause is the constraint that forced a literal or is broken: a clause's place if positive, and the complement of a cell's number if negative.
type cause int32

// noCause is that of a guess, and stands for no conflict.
const noCause cause = 0

// variable says how a variable came by its value.
type variable struct {
	cause cause
	level int32 // the number of guesses up to it
	place int32 // on the trail
	mark  mark
	// saved is its last value, and target its value in the longest trail without a conflict.
	saved, target truth
}

// Solver holds a problem, which may be added to between calls of Solve.
type Solver struct {
	budget     memory.Budget
	impossible bool

	truths    []truth // by literal
	variables []variable
	trail     []Lit   // the true literals, oldest first
	guesses   []int32 // where each level starts on the trail
	done      int     // how much of the trail has been propagated
	longest   int     // the length of the trail that the targets come from
	solution  []truth

	blocks []Block     // by cell
	states []cellState // apart from the blocks, which propagation seldom reads
	uses   [][]use     // by variable
	clauses
	order
	learner
	conflicts int
}

// New returns a solver with no constraints.
func New(budget memory.Budget) *Solver {
	s := &Solver{budget: budget, order: order{bump: 1}, clauses: clauses{store: []Lit{0}}}
	s.assign(s.Variable().Not(), noCause)
	s.done = 1
	return s
}

// Variable returns a new variable. Until there are conflicts, the oldest are guessed first, and as false.
func (s *Solver) Variable() Lit {
	v := int32(len(s.variables))
	s.variables = append(s.variables, variable{target: unknown})
	s.truths = append(s.truths, unknown, unknown)
	s.watches = append(s.watches, nil, nil)
	s.uses = append(s.uses, nil)
	s.enter(v)
	return Lit(2 * v)
}

// Value returns a literal's value in the last solution that was found.
func (s *Solver) Value(m Lit) bool { return s.solution[m] == yes }

// Bytes estimates the memory for a problem of some size, before it learns anything.
func Bytes(variables, cells, clauses float64) float64 { return 250*variables + 300*cells + 80*clauses }

// bytes returns the memory for the variables and cells, and for the clauses.
func (s *Solver) bytes() (fixed, stored float64) {
	return Bytes(float64(len(s.variables)), float64(len(s.blocks)), 0), bytesPerWord * float64(len(s.store))
}

// check returns the context's error, or an error if the solver has outgrown the memory limit or the places that a cause can name.
func (s *Solver) check() error {
	const what, largestStore = "the search", 1 << 30
	fixed, stored := s.bytes()
	if len(s.store) > largestStore {
		return memory.Limit(bytesPerWord*largestStore).Check(what, stored)
	}
	return s.budget.Check(what, fixed+stored)
}

// Solve reports whether there is a solution. After an error it may be called again.
func (s *Solver) Solve() (found bool, err error) {
	const shortestRun = 512 // in conflicts
	outcome := Undecided
	for run := 1; outcome == Undecided && err == nil; run++ {
		if run&(run-1) == 0 {
			s.longest = 0 // ever more seldom, so that the targets can leave a dead end
		}
		outcome, err = s.search(shortestRun*luby(run), nil, nil)
	}
	return outcome == Found, err
}

// luby returns term n of 1, 1, 2, 1, 1, 2, 4, 1, …, which gives runs of each length the same time in all.
func luby(n int) int {
	size := 1
	for size < n {
		size = 2*size + 1
	}
	if size == n {
		return (size + 1) / 2
	}
	return luby(n - size/2)
}

func (s *Solver) assign(m Lit, why cause) {
	s.truths[m], s.truths[m.Not()] = yes, no
	v := &s.variables[m.variable()]
	v.cause, v.level, v.place = why, int32(len(s.guesses)), int32(len(s.trail))
	s.trail = append(s.trail, m)
}

// propagate assigns what the trail forces, and returns a constraint that is broken, if any is.
func (s *Solver) propagate() (conflict cause) {
	for conflict == noCause && s.done < len(s.trail) {
		m := s.trail[s.done]
		s.done++
		if conflict = s.propagateCells(m); conflict == noCause {
			conflict = s.propagateClauses(m.Not())
		}
	}
	return conflict
}

// undo takes back all but so many guesses, and what followed from them.
func (s *Solver) undo(level int32) {
	if int(level) >= len(s.guesses) {
		return
	}
	start := int(s.guesses[level])
	for _, m := range s.trail[start:s.done] {
		s.undoCells(m)
	}
	for _, m := range s.trail[start:] {
		s.variables[m.variable()].saved = s.truths[m&^1]
		s.truths[m], s.truths[m.Not()] = unknown, unknown
		s.restore(m.variable())
	}
	s.trail, s.guesses, s.done = s.trail[:start], s.guesses[:level], start
}

// keepTargets notes the values before the last guess, if the search has never got so far without a conflict.
func (s *Solver) keepTargets() {
	if sound := s.trail[:s.guesses[len(s.guesses)-1]]; len(sound) > s.longest {
		s.longest = len(sound)
		for _, m := range sound {
			s.variables[m.variable()].target = s.truths[m&^1]
		}
	}
}

// guess gives the most active open variable its target, or else its last value. It reports false if none is open.
func (s *Solver) guess() bool {
	for len(s.heap) > 0 {
		v := s.pop()
		if m := Lit(2 * v); s.truths[m] == unknown {
			value := s.variables[v].target
			if value == unknown {
				value = s.variables[v].saved
			}
			if value == no {
				m = m.Not()
			}
			s.guesses = append(s.guesses, int32(len(s.trail)))
			s.assign(m, noCause)
			return true
		}
	}
	return false
}
