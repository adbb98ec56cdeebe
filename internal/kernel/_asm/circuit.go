package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (s isa) stepCircuit() {
	s.function("stepCircuit", "func(work []uint64, findLive, gates []gate, rows int)", "is circuit.step.")
	work, rows := Load(Param("work").Base(), GP64()), Load(Param("rows"), GP64())
	s.runGates("findLive", work, rows)
	s.countNeighbors(work, rows)
	s.runGates("gates", work, rows)
	VZEROUPPER()
	RET()
}

func (s isa) runGates(list string, work, rows reg.Register) {
	gate := Mem{Base: Load(Param(list).Base(), GP64())}
	repeat(list+"Loop", Load(Param(list).Len(), GP64()), 0, func() {
		var wires [4]Mem
		for i := range wires {
			address := GP64()
			MOVL(gate.Offset(4*i), address.As32())
			LEAQ(Mem{Base: work, Index: address, Scale: wordBytes}, address)
			wires[i] = Mem{Base: address}
		}
		for row := 0; row < windowRows; row += s.lanes {
			if row == visitRows {
				CMPQ(rows, U8(visitRows))
				JE(LabelRef(list + "Next"))
			}
			at := row * wordBytes
			s.move(s.choose(wires[1].Offset(at), wires[2].Offset(at), wires[3].Offset(at)), wires[0].Offset(at))
		}
		Label(list + "Next")
		ADDQ(U8(4*len(wires)), gate.Base)
	})
}

func (s isa) choose(choice, ifSet, ifClear Mem) Op {
	if s == avx512 {
		return ternary(ta&tb|tc&^ta, s.load(choice), s.load(ifSet), ifClear)
	}
	otherwise := s.load(ifClear)
	return s.xor(otherwise, s.and(s.xor(otherwise, ifSet), choice))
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
