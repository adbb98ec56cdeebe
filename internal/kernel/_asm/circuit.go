package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The kernel package's operations, in its order, which is that of their frequency.
const (
	opAnd = iota
	opXor
	opStore
	opLoad
	opAndNot
	opOr
	opNotAnd
)

func (s isa) stepCircuit() {
	s.function("stepCircuit", "func(work []uint64, findLive, program []instruction, rows int, mayTrim bool)", "is circuit.step.")
	work, rows := Load(Param("work").Base(), GP64()), Load(Param("rows"), GP64())
	run := func(list string) {
		CMPQ(rows, U8(visitRows))
		JNE(LabelRef(list + "Leap"))
		if s == avx2 && list == "program" {
			CMPB(Load(Param("mayTrim"), GP8()), U8(0))
			JE(LabelRef("untrimmed"))
			s.run(list, "trimmed", work, trimmedRows, visitRows-2*trimmedRows)
			JMP(LabelRef(list + "End"))
			Label("untrimmed")
		}
		s.run(list, list+"Visit", work, 0, visitRows)
		JMP(LabelRef(list + "End"))
		Label(list + "Leap")
		for first := 0; first < windowRows; first += 8 * s.lanes {
			s.run(list, fmt.Sprint(list, "Rows", first), work, first, 8*s.lanes)
		}
		Label(list + "End")
	}
	run("findLive")
	s.countNeighbors(work, rows)
	run("program")
	VZEROUPPER()
	RET()
}

// run interprets a list of instructions on as many rows as the registers hold.
func (s isa) run(list, label string, work reg.Register, first, rows int) {
	accumulator := make([]Op, rows/s.lanes)
	for i := range accumulator {
		accumulator[i] = s.vector()
		s.zero(accumulator[i])
	}
	next := Mem{Base: Load(Param(list).Base(), GP64())}
	repeat(label, Load(Param(list).Len(), GP64()), 0, func() {
		operation, address := GP32(), GP64()
		MOVL(next, operation)
		MOVL(next.Offset(4), address.As32())
		LEAQ(Mem{Base: work, Index: address, Scale: wordBytes, Disp: first * wordBytes}, address)
		for op := opAnd; op <= opNotAnd; op++ {
			CMPL(operation, U8(op))
			JNE(LabelRef(fmt.Sprint(label, "Not", op)))
			for i, rows := range accumulator {
				s.operate(op, rows, Mem{Base: address, Disp: i * s.bytes()})
			}
			JMP(LabelRef(label + "Next"))
			Label(fmt.Sprint(label, "Not", op))
		}
		NOP()
		Label(label + "Next")
		ADDQ(U8(8), next.Base)
	})
}

func (s isa) operate(op int, accumulator Op, operand Mem) {
	switch op {
	case opStore:
		s.move(accumulator, operand)
	case opLoad:
		s.move(operand, accumulator)
	case opAndNot:
		s.logic(opNotAnd, s.load(operand), accumulator, accumulator)
	default:
		s.logic(op, accumulator, operand, accumulator)
	}
}

// countNeighbors is the kernel package's function of that name.
func (s isa) countNeighbors(work, rows reg.Register) {
	at, remaining := GP64(), GP64()
	MOVQ(work, at)
	MOVQ(rows, remaining)
	slot := func(n int) Mem { return Mem{Base: at, Disp: n * windowRows * wordBytes} }
	repeat("count", remaining, 0, func() {
		live := slot(slotLive)
		above, row, below := s.load(live.Offset(-wordBytes)), s.load(live), s.load(live.Offset(wordBytes))
		s.move(s.east(row, 1), slot(slotWest))
		s.move(s.west(row, 1), slot(slotEast))
		pairOnes, pairTwos := s.xor(above, below), s.and(above, below)
		columnOnes, columnTwos := s.add(above, below, row)
		ones, carry := s.addSides(columnOnes, pairOnes)
		twos, fours := s.addSides(columnTwos, pairTwos)
		overflow := s.and(twos, carry)
		for bit, value := range []Op{ones, s.xor(twos, carry), s.xor(fours, overflow), s.and(fours, overflow)} {
			s.move(value, slot(slotCount+bit))
		}
		ADDQ(U8(s.bytes()), at)
		SUBQ(U8(s.lanes-1), remaining)
	})
}
