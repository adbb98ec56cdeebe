package sat

import "math/bits"

// A cell's constraint has ten literals, each false, true or unknown, so its state is a number of ten digits in base 3.
// The solver keeps each cell's state up to date, and the rule's table says at once what a state forces.
// Only when a conflict needs a reason is one worked out: literals are forgotten for as long as the rest still
// break the rule, which leaves a prime implicant.

// Block is a cell's eight neighbours, the cell itself, and last its next state.
type Block [blockSize]Lit

const blockSize, states = 10, 59049

var powers = [blockSize]int32{1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683}

// Rule has, for each state of a cell, a bit for each unknown literal that can take only one value, or else broken.
// Its length lets any uint16 index it without a check.
type Rule [1 << 16]uint16

const broken = 1 << 15

// NewRule makes a rule from a table of 512 next states, in whose index bit i is literal i of a block.
func NewRule(table string) *Rule {
	// For each state, the literals that are false in some way to complete it, and those that are true in some way.
	rule, can := new(Rule), make([][2]uint16, states)
	var ones, open uint16
	for state := range int32(states) {
		if open != 0 {
			step := powers[bits.TrailingZeros16(open)]
			a, b := can[state-step], can[state-2*step]
			can[state] = [2]uint16{a[no] | b[no], a[yes] | b[yes]}
		} else if (table[ones%512] != 0) == (ones >= 512) {
			can[state] = [2]uint16{^ones, ones}
		}
		if rule[state] = (can[state][no] ^ can[state][yes]) & open; can[state] == [2]uint16{} {
			rule[state] = broken
		}
		// Count on: the lowest digit that is not 2 goes up, and those below it become 0.
		digit := ^open & (open + 1)
		open, ones = open&^(digit-1)|ones&digit, ones^digit
	}
	return rule
}

type cellState struct {
	rule  *Rule
	state uint16
}

// use is a place of a variable in a cell.
type use struct {
	cell int32
	// drops has what the cell's state falls by when the variable is true, and when it is false.
	drops [2]uint16
}

// Cell adds the constraint that a block obeys a rule. Its literals may be constants, and may repeat.
func (s *Solver) Cell(rule *Rule, block Block) {
	if s.impossible = s.impossible || s.propagate() != noCause; s.impossible {
		return
	}
	number, state := int32(len(s.blocks)), int32(0)
	for i, m := range block {
		if state += int32(s.truths[m]) * powers[i]; s.truths[m] == unknown {
			u := use{cell: number}
			u.drops[m&1], u.drops[m.Not()&1] = uint16(powers[i]), uint16(2*powers[i])
			s.uses[m.variable()] = append(s.uses[m.variable()], u)
		}
	}
	s.blocks, s.states = append(s.blocks, block), append(s.states, cellState{rule, uint16(state)})
	if s.impossible = rule[state] == broken; !s.impossible {
		s.force(number)
	}
}

// propagateCells tells each cell of a true literal, even after a conflict, so that undoCells need not know how far it got.
func (s *Solver) propagateCells(m Lit) (conflict cause) {
	for _, u := range s.uses[m.variable()] {
		c := &s.states[u.cell]
		c.state -= u.drops[m&1]
		if forced := c.rule[c.state]; forced != 0 && conflict == noCause {
			if forced == broken {
				conflict = cause(^u.cell)
			} else {
				s.force(u.cell)
			}
		}
	}
	return conflict
}

func (s *Solver) undoCells(m Lit) {
	for _, u := range s.uses[m.variable()] {
		s.states[u.cell].state += u.drops[m&1]
	}
}

// force assigns what a cell's state forces. A literal that already has the wrong value breaks the cell when its turn on the trail comes.
func (s *Solver) force(number int32) {
	c := s.states[number]
	for rest := c.rule[c.state]; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros16(rest)
		if m := s.blocks[number][i]; s.truths[m] == unknown {
			if c.rule[c.state-uint16(powers[i])] == broken {
				m = m.Not()
			}
			s.assign(m, cause(^number))
		}
	}
}

// explainCell appends false literals of a clause that the rule implies, and whose only other literal is forced. For a conflict, forced is False.
func (s *Solver) explainCell(reason []Lit, number int32, forced Lit) []Lit {
	block, rule, before := &s.blocks[number], s.states[number].rule, int32(len(s.trail))
	if forced != False {
		before = s.variables[forced.variable()].place
	}
	// The literals that would cost the learnt clause most are the first to be forgotten: those that it lacks, and the newest.
	// A cost's low four bits are the literal's index in the block.
	var known [blockSize]int64
	n, state := 0, int32(0)
	for i, m := range block {
		digit, v := s.truths[m], &s.variables[m.variable()]
		switch {
		case digit == unknown || v.place > before:
			digit = unknown
		case v.place == before:
			digit ^= 1 // the other value of the forced variable breaks the rule
		case v.level > 0:
			cost := int64(v.place)<<4 | int64(i)
			if v.mark != needed && v.mark != implied {
				cost |= 1 << 40
			}
			at := n
			for ; at > 0 && known[at-1] < cost; at-- {
				known[at] = known[at-1]
			}
			known[at] = cost
			n++
		}
		state += int32(digit) * powers[i]
	}
	for _, cost := range known[:n] {
		m := block[cost&15]
		if without := state + int32(unknown-s.truths[m])*powers[cost&15]; rule[uint16(without)] == broken {
			state = without
		} else {
			reason = append(reason, m^Lit(s.truths[m]))
		}
	}
	return reason
}
