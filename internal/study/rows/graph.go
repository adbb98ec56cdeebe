package rows

import (
	"math/bits"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/study/problem"
)

// The rows of a ship that moves k cells in p generations go in one sequence, from the front of the ship to the back.
// Row y of generation t has the index p·y + k·t + ⌊t·g/p⌋, where g is the greatest common factor of p and k, and the last
// term parts the g rows that would otherwise share an index. So the row above row n is n-p, and the row that it was
// a generation earlier is about n-k. The rule makes row n-p+k from rows n-2p, n-p and n, and so the last 2p rows
// decide what can follow. They are a state, and a ship is a path from the empty state to the empty state.
//
// At the speed of light row n-p+k is not yet known, and photon.go takes over.

// graph is the states of one problem, and the steps between them. A state is packed in words, the newest row lowest.
type graph struct {
	strip
	period     int
	factor     int // g
	photon     bool
	usesRecent bool   // whether successors are worth remembering
	history    int    // rows in a state
	words      int    // words in a state
	topMask    uint64 // the bits of a state's last word
	slots      []slot // by index modulo the period
	// primes lists the prime factors q of g. A ship must not repeat after p/q generations for any of them.
	primes []int
}

// slot says how many rows back from a new row its neighbours in space and time lie.
type slot struct {
	result  int    // the row that the rule makes from the new row and the two above it
	earlier [3]int // the new row itself, 1, 2 and 3 generations earlier
}

// surroundings is the known rows that bear on a new row.
type surroundings struct {
	// The rule must make result from top, middle and the new row.
	top, middle, result uint64
	// The row in the new row's place 1, 2 and 3 generations earlier, and the rows above and below it.
	earlier [3]struct {
		above, row, below uint64
		status            status
		hint              uint64 // of the row below, from the node that looked ahead to it
	}
}

// status says what is known of the row below an earlier row.
type status uint8

const (
	unusable status = iota // the state does not hold the earlier row
	open                   // it comes after the new row
	isNew                  // it is the new row
	known                  // it came before the new row
)

func newGraph(p problem.Problem) *graph {
	period, shift := p.Period, int(-p.Shift.Y)
	g := &graph{period: period, history: 2 * period, photon: shift == period, slots: make([]slot, period)}
	g.strip = newStrip(p)
	g.factor = int(geom.GCD(int64(period), int64(shift)))
	g.usesRecent = shift > 1 && !g.photon
	if g.photon {
		g.history++
	}
	for q, rest := 2, g.factor; rest > 1; q++ {
		if rest%q == 0 {
			g.primes = append(g.primes, q)
		}
		for rest%q == 0 {
			rest /= q
		}
	}
	index := func(t int) int { return shift*t + g.modulo(t)*g.factor/period }
	for t := range period {
		s := &g.slots[g.modulo(index(t))]
		s.result = period - (index(t+1) - index(t))
		for i := range s.earlier {
			s.earlier[i] = index(t) - index(t-1-i)
		}
	}
	g.words = (g.history*g.columns + 63) / 64
	g.topMask = ^uint64(0) >> (g.words*64 - g.history*g.columns)
	return g
}

// modulo returns n modulo the period, which is never negative.
func (g *graph) modulo(n int) int { return (n%g.period + g.period) % g.period }

// row returns the row so far back in a state, where 1 is the newest. Another word must follow the state.
func (g *graph) row(state []uint64, back int) uint64 {
	at := uint((back - 1) * g.columns)
	return (state[at/64]>>(at%64) | state[at/64+1]<<1<<(63-at%64)) & g.mask
}

// push writes to next the state that follows from one more row, and returns how many of its bits are set.
func (g *graph) push(next, state []uint64, row uint64) (live int) {
	width := uint(g.columns)
	for i, word := range state[:g.words] {
		next[i], row = word<<(width&63)|row, word>>((64-width)&63)
	}
	next[g.words-1] &= g.topMask
	for _, word := range next[:g.words] {
		live += bits.OnesCount64(word)
	}
	return live
}

// read fills c for the row that follows a state.
func (g *graph) read(c *surroundings, state []uint64, s *slot) {
	p := g.period
	c.top, c.middle, c.result = g.row(state, 2*p), g.row(state, p), g.row(state, s.result)
	for i, back := range &s.earlier {
		e := &c.earlier[i]
		switch {
		case back > 2*p:
			e.status = unusable
		case back < p:
			e.status, e.row, e.above = open, g.row(state, back), g.row(state, back+p)
		case back == p:
			e.status, e.row, e.above = isNew, c.middle, c.top
		default:
			e.status, e.row, e.below = known, g.row(state, back), g.row(state, back-p)
		}
	}
}

// ruledOut returns a bit for each prime q such that the row at an index differs from what a period of p/q would make it.
func (g *graph) ruledOut(state []uint64, index int, row uint64) (primes uint64) {
	for i, q := range g.primes {
		if back := g.factor / q; index%g.factor >= back && row != g.row(state, back) {
			primes |= 1 << i
		}
	}
	return primes
}

// isOwnImage reports whether a state is its own mirror image.
func (g *graph) isOwnImage(state []uint64) bool {
	for back := 1; back <= g.history; back++ {
		if row := g.row(state, back); row != g.reverse(row) {
			return false
		}
	}
	return true
}

// phase returns the cells of the generation to which the row at an index belongs, with its top row at 0.
func (g *graph) phase(sequence []uint64, index int) (cells []geom.Point) {
	var rows []uint64
	for i := index; i < len(sequence); i += g.period {
		rows = append(rows, sequence[i])
	}
	for len(rows) > 0 && rows[0] == 0 {
		rows = rows[1:]
	}
	for y, row := range rows {
		for x := range g.width {
			if row>>g.column(x)&1 != 0 {
				cells = append(cells, geom.Point{X: int64(x), Y: int64(y)})
			}
		}
	}
	return cells
}
