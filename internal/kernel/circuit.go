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

// operation is what an instruction does with the accumulator, a window that the vector kernels keep in registers.
type operation uint32

const (
	opAnd operation = iota
	opXor
	opStore
	opLoad
	opAndNot // clears the accumulator where the operand is set
	opOr
	opNotAnd // the reverse of opAndNot
)

type instruction struct {
	operation
	operand wire
}

// circuit advances the windows from slotState onward by one generation.
type circuit struct {
	findLive []instruction // fills slotLive
	program  []instruction
	slots    int
}

// trimmedRows is how many at each end of a visit's window a step may be allowed to leave wrong.
const trimmedRows = 4

func (c *circuit) step(isa ISA, work []uint64, rows int, mayTrim bool) {
	if isa != Portable {
		stepCircuitVector(isa, c, work, rows, mayTrim)
		return
	}
	run(work, c.findLive, rows)
	countNeighbors(work, rows)
	run(work, c.program, rows)
}

func run(work []uint64, program []instruction, rows int) {
	var room window
	accumulator := room[:rows]
	for _, in := range program {
		operand := work[in.operand:][:rows]
		switch in.operation {
		case opLoad:
			copy(accumulator, operand)
		case opStore:
			copy(operand, accumulator)
		default:
			in.apply(accumulator, operand)
		}
	}
}

func (op operation) apply(accumulator, operand []uint64) {
	// Each of them is left&a ^ right&b ^ both&a&b.
	const set = ^uint64(0)
	terms := [...][3]uint64{
		opAnd: {0, 0, set}, opXor: {set, set, 0}, opAndNot: {set, 0, set}, opOr: {set, set, set}, opNotAnd: {0, set, set},
	}
	left, right, both := terms[op][0], terms[op][1], terms[op][2]
	for y, b := range operand[:len(accumulator)] {
		accumulator[y] = accumulator[y]&(left^both&b) ^ right&b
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
