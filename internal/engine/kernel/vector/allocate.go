package vector

// Register allocation walks the program once. When it needs a register and none
// is free, it takes that of the value whose next use is furthest off, which for
// straight-line code is Belady's optimum. A value that came from memory is simply
// read again later; any other is first written to a spill slot.

import "slices"

// instruction is an operation on registers. Its memory operand is a word offset from a general register.
type instruction struct {
	op       op
	to, a, b int
	inMemory bool // b is the memory operand
	base     int
	word     int
	amount   int
}

const none = -1

type allocator struct {
	isa   *ISA
	nodes []node
	code  []instruction

	uses     [][]int32 // by value: the nodes still to read it
	register []int     // by value
	home     []*Address
	holds    []Value       // by register
	wanted   map[Value]int // the register in which a value is to be carried

	spilled, nextPointer int
	freeSlots            []int
	pointers             [pointerRegisters]Address
	offsetPointers       bool
}

// allocate returns the instructions, and how many words of spill slots they need.
func allocate(p *Program, isa *ISA) (code []instruction, spillWords int) {
	if isa.ternary {
		fuseTernaries(p.nodes)
	}
	a := &allocator{
		isa: isa, nodes: p.nodes, code: make([]instruction, 0, len(p.nodes)*5/4), uses: findUses(p.nodes),
		register: slices.Repeat([]int{none}, len(p.nodes)), home: make([]*Address, len(p.nodes)), holds: make([]Value, isa.registers),
		wanted: map[Value]int{}, spilled: p.carriedWords,
	}
	for _, n := range p.nodes {
		if n.op == opCarry {
			a.wanted[n.in[0]] = n.amount
		}
	}
	for v := range p.nodes {
		switch n := &p.nodes[v]; {
		case n.op == opLoad:
			a.home[v] = &n.at
		case n.op == opCarried && len(a.uses[v]) > 0:
			a.register[v], a.holds[n.amount] = n.amount, Value(v)
		case n.op == opCarry:
			a.carry(n.in[0], n.amount)
		case n.op >= opSet:
			a.general(n)
		case n.op == opLoadPairs && len(a.uses[v]) > 0, n.op == opStorePairs:
			a.emitPairs(Value(v), n)
		case n.op >= opStore || len(a.uses[v]) > 0:
			a.emit(Value(v), *n)
		}
	}
	return a.code, a.spilled
}

// findUses leaves out the uses by values that are never used themselves. Each list is from last to first.
func findUses(nodes []node) [][]int32 {
	const usual = 3
	uses, room := make([][]int32, len(nodes)), make([]int32, usual*len(nodes))
	for v := range uses {
		uses[v] = room[usual*v:][:0:usual]
	}
	for v, n := range slices.Backward(nodes) {
		for _, operand := range n.in {
			if operand != 0 && (n.op >= opStore || len(uses[v]) > 0) {
				uses[operand] = append(uses[operand], int32(v))
			}
		}
	}
	return uses
}

// general emits an operation on general registers. No vector stays in its register across a jump.
func (a *allocator) general(n *node) {
	if n.op == opLabel || n.op == opCountDown {
		for r := range a.holds {
			a.release(r)
		}
		a.offsetPointers = n.op == opLabel && n.amount != 0
	}
	a.pointers = [pointerRegisters]Address{}
	a.code = append(a.code, instruction{op: n.op, to: int(n.to), base: int(n.at.base), word: n.at.word, amount: n.amount})
}

// carry puts a value in a register. It keeps a use, so that the register stays taken until the jump.
func (a *allocator) carry(v Value, register int) {
	move := func(v Value, to int) {
		if from := a.register[v]; from == none {
			a.transfer(opLoad, to, *a.home[v])
		} else {
			a.code = append(a.code, instruction{op: opMove, to: to, a: from})
			a.release(from)
		}
		a.register[v], a.holds[to] = to, v
	}
	if other := a.holds[register]; other != v && other != 0 {
		move(other, a.vacateFor(other, [3]Value{v, other}))
	}
	if a.holds[register] != v {
		move(v, register)
	}
}

// vacateFor is vacate, but prefers the register in which a value is to be carried.
func (a *allocator) vacateFor(v Value, keep [3]Value) int {
	if register, ok := a.wanted[v]; ok && a.holds[register] == 0 {
		return register
	}
	return a.vacate(keep)
}

// emitPairs gives an instruction for each pair of lanes, whose number is its amount.
func (a *allocator) emitPairs(v Value, n *node) {
	var register int
	if n.op == opLoadPairs {
		register = a.vacate([3]Value{})
		a.register[v], a.holds[register] = register, v
	} else {
		register = a.fetch(n.in[0], n.in)
	}
	for pair, at := 0, n.at; pair < a.isa.Lanes/2; pair, at.pointer = pair+1, at.pointer+2 {
		base, word := a.address(at)
		a.code = append(a.code, instruction{op: n.op, to: register, a: register, base: base, word: word, amount: pair})
	}
	a.used(n.in[0])
	a.freeSlot(n.in[0])
}

func (a *allocator) emit(v Value, n node) {
	in, operands := instruction{op: n.op, amount: n.amount}, n.in
	if n.op == opAndNot && a.isa.memoryOperands {
		operands[0], operands[1] = operands[1], operands[0] // x86 negates its first operand
	}
	if n.op >= opAnd && n.op <= opXor && a.register[operands[0]] == none {
		operands[0], operands[1] = operands[1], operands[0]
	}
	last := operands[1]
	in.inMemory = a.isa.memoryOperands && n.op >= opAnd && n.op <= opAndNot && a.register[last] == none && !a.soonUsedAgain(last, v)
	var registers [3]int
	for i, operand := range operands {
		if operand != 0 && (i != 1 || !in.inMemory) {
			registers[i] = a.fetch(operand, operands)
		}
	}
	in.a, in.b = registers[0], registers[1]
	if in.inMemory {
		n.at = *a.home[last]
	}
	if n.op == opTernary {
		in = a.overwriting(in, operands, registers)
	}
	for _, operand := range operands {
		a.used(operand)
	}
	if n.op < opStore && n.op != opTernary {
		in.to = a.vacateFor(v, operands)
	}
	if n.op < opStore {
		a.register[v], a.holds[in.to] = in.to, v
	}
	in.base, in.word = a.address(n.at)
	a.code = append(a.code, in)
	for _, operand := range operands {
		a.freeSlot(operand)
	}
}

// soonUsedAgain reports whether a value is worth a register.
func (a *allocator) soonUsedAgain(v, now Value) bool {
	const soon = 12
	uses := a.uses[v]
	return len(uses) > 1 && uses[len(uses)-2] < int32(now)+soon
}

// overwriting arranges for a ternary, which overwrites its first operand, to overwrite one that is not needed again.
func (a *allocator) overwriting(in instruction, operands [3]Value, registers [3]int) instruction {
	first := slices.IndexFunc(operands[:], func(v Value) bool { return len(a.uses[v]) == 1 })
	if first < 0 {
		in.to, in.a, in.b = a.vacate(operands), registers[1], registers[2]
		a.code = append(a.code, instruction{op: opMove, to: in.to, a: registers[0]})
		return in
	}
	in.to, in.a, in.b = registers[first], registers[(first+1)%3], registers[(first+2)%3]
	var inputs [3]uint8
	for i := range inputs {
		inputs[(first+i)%3] = ternaryInputs[i]
	}
	in.amount = int(evaluate(uint8(in.amount), inputs))
	return in
}

// fetch brings a value into a register.
func (a *allocator) fetch(v Value, keep [3]Value) int {
	if a.register[v] == none {
		r := a.vacate(keep)
		a.transfer(opLoad, r, *a.home[v])
		a.register[v], a.holds[r] = r, v
	}
	return a.register[v]
}

func (a *allocator) transfer(op op, register int, at Address) {
	base, word := a.address(at)
	a.code = append(a.code, instruction{op: op, to: register, a: register, base: base, word: word})
}

func (a *allocator) used(v Value) {
	if v == 0 {
		return
	}
	a.uses[v] = a.uses[v][:len(a.uses[v])-1]
	if len(a.uses[v]) == 0 && a.register[v] != none {
		a.release(a.register[v])
	}
}

func (a *allocator) freeSlot(v Value) {
	if home := a.home[v]; len(a.uses[v]) == 0 && home != nil && home.base == spills && a.nodes[v].op != opLoad {
		a.freeSlots, a.home[v] = append(a.freeSlots, home.word), nil
	}
}

func (a *allocator) release(register int) {
	a.register[a.holds[register]], a.holds[register] = none, 0
}

// vacate returns a free register, but not one of those that hold keep.
func (a *allocator) vacate(keep [3]Value) int {
	// The low ones are left for values that are carried.
	for r, v := range slices.Backward(a.holds) {
		if v == 0 {
			return r
		}
	}
	victim, furthest := none, int32(none)
	for r, v := range a.holds {
		if next := a.uses[v][len(a.uses[v])-1]; next > furthest && !slices.Contains(keep[:], v) {
			victim, furthest = r, next
		}
	}
	if v := a.holds[victim]; a.home[v] == nil {
		a.home[v] = &Address{base: spills, word: a.spillSlot()}
		a.transfer(opStore, victim, *a.home[v])
	}
	a.release(victim)
	return victim
}

func (a *allocator) spillSlot() (word int) {
	if last := len(a.freeSlots) - 1; last >= 0 {
		word, a.freeSlots = a.freeSlots[last], a.freeSlots[:last]
		return word
	}
	a.spilled += a.isa.Lanes
	return a.spilled - a.isa.Lanes
}

// address returns the general register that an address counts from, which it loads if need be.
func (a *allocator) address(at Address) (register, word int) {
	if at.pointer == 0 {
		return int(at.base), at.word
	}
	pointer := at.base.At(at.pointer)
	i := slices.Index(a.pointers[:], pointer)
	if i < 0 {
		i, a.nextPointer = a.nextPointer, (a.nextPointer+1)%pointerRegisters
		a.pointers[i] = pointer
		a.code = append(a.code, instruction{op: opLoadWord, to: int(firstPointer) + i, base: int(at.base), word: at.pointer - 1})
		if a.offsetPointers {
			a.code = append(a.code, instruction{op: opAddRegister, to: int(firstPointer) + i, base: int(pointerOffset)})
		}
	}
	return int(firstPointer) + i, at.word
}
