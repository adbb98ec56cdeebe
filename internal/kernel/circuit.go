package kernel

// A circuit works on windows that lie in numbered slots. The generator in _asm repeats these numbers.
const (
	slotZeros = iota
	slotOnes
	slotLive  // the cells in state 1
	slotWest  // slotLive moved right, so that each cell sees its west neighbour
	slotEast  // slotLive moved left
	slotCount // the first of countBits: the number of live neighbours
	slotState = slotCount + countBits

	countBits = 4
)

// wire is the offset of a window in words. One word more or less is the row below or above.
type wire uint32

func slot(n int) wire { return wire(n * windowRows) }

// gate is a multiplexer, which is all that a circuit is made of.
type gate struct{ out, choice, ifSet, ifClear wire }

// circuit advances the windows from slotState onward by one generation.
type circuit struct {
	findLive []gate // fills slotLive
	gates    []gate
	slots    int
}

func (c *circuit) step(isa ISA, work []uint64, rows int) {
	if isa != Portable {
		stepCircuitVector(isa, c, work, rows)
		return
	}
	runGates(work, c.findLive, rows)
	countNeighbors(work, rows)
	runGates(work, c.gates, rows)
}

func runGates(work []uint64, gates []gate, rows int) {
	for _, g := range gates {
		out, choice := work[g.out:][:rows], work[g.choice:][:rows]
		ifSet, ifClear := work[g.ifSet:][:rows], work[g.ifClear:][:rows]
		for y := range out {
			out[y] = ifClear[y] ^ (ifClear[y]^ifSet[y])&choice[y]
		}
	}
}

// countNeighbors fills slotWest, slotEast and the count from slotLive.
func countNeighbors(work []uint64, rows int) {
	for y := range wire(rows) {
		at := slot(slotLive) + y
		above, row, below := work[at-1], work[at], work[at+1]
		columnOnes, columnTwos := addBits(above, below, row)
		ones, carry := addBits(columnOnes<<1, columnOnes>>1, above^below)
		twos, fours := addBits(columnTwos<<1, columnTwos>>1, above&below)
		work[slot(slotWest)+y] = row << 1
		work[slot(slotEast)+y] = row >> 1
		work[slot(slotCount)+y] = ones
		work[slot(slotCount+1)+y] = twos ^ carry
		work[slot(slotCount+2)+y] = fours ^ twos&carry
		work[slot(slotCount+3)+y] = fours & twos & carry
	}
}
