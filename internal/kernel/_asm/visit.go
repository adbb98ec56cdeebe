package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/life/life/internal/kernel"
)

const self = kernel.Self

// tiles emits the address arithmetic of kernel.Tiles.
type tiles struct {
	cells, links reg.Register
	present      reg.Register // the offset of the present plane within a tile
}

// linksOf returns the links of the tile whose number is at id.
func (t tiles) linksOf(id Mem) Mem {
	address := GP64()
	MOVL(id, address.As32())
	LEAQ(Mem{Base: address, Index: address, Scale: 8}, address)
	LEAQ(Mem{Base: t.links, Index: address, Scale: 4}, address)
	return Mem{Base: address}
}

// plane returns the present plane of one of the linked tiles.
func (t tiles) plane(links Mem, link int) Mem {
	address := GP64()
	MOVL(links.Offset(4*link), address.As32())
	LEAQ(Mem{Base: address, Index: address, Scale: 2}, address)
	MOVQ(Mem{Base: t.cells, Index: address, Scale: wordBytes}, address)
	ADDQ(t.present, address)
	return Mem{Base: address}
}

func (s isa) visitLife() {
	s.function("visitLife", "func(t *Tiles, ids []uint32, reports []Report, generations int)", "is Kernel.Visit for Life.")
	fields := Dereference(Param("t"))
	t := tiles{
		cells:   Load(fields.Field("Cells").Base(), GP64()),
		links:   Load(fields.Field("Links").Base(), GP64()),
		present: Load(fields.Field("Parity"), GP64()),
	}
	IMUL3Q(U32(planeBytes), t.present, t.present)
	id := Mem{Base: Load(Param("ids").Base(), GP64())}
	report := Mem{Base: Load(Param("reports").Base(), GP64())}
	remaining := Load(Param("ids").Len(), GP64())
	window, older := s.vectors(visitRows), s.vectors(height)

	repeat("tile", remaining, 0, func() {
		s.visitOne(t, t.linksOf(id), window, older, report)
		ADDQ(U8(4), id.Base)
		ADDQ(U8(2), report.Base)
	})
	VZEROUPPER()
	RET()
}

func (s isa) visitOne(t tiles, links Mem, window, older []Op, report Mem) {
	rim := margin / s.lanes
	inner := window[rim : len(window)-rim]

	Comment("Gather the tile and its margin.")
	s.gather(window[:rim], t, links, 0, height-margin)
	now := s.gather(inner, t, links, self-1, 0)
	s.gather(window[len(window)-rim:], t, links, 6, 0)
	next := Mem{Base: GP64()}
	LEAQ(now.Offset(planeBytes), next.Base)
	SUBQ(t.present, next.Base)
	SUBQ(t.present, next.Base)

	Comment("Reach the last generation but one, and keep the one before it.")
	generations := Load(Param("generations"), GP64())
	CMPQ(generations, U8(1))
	JNE(LabelRef("stride"))
	for i := range older {
		s.move(s.east(next.Offset(i*s.bytes()), margin), older[i])
	}
	JMP(LabelRef("last"))
	Label("stride")
	repeat("generation", generations, 2, func() { s.generation(window, 0) })
	for i := range older {
		s.move(s.load(inner[i]), older[i])
	}
	s.generation(window, margin-1)

	Label("last")
	var stale, occupied Op
	for i := range inner {
		start := s.east(now.Offset(i*s.bytes()), margin)
		stale, occupied = s.accumulate(stale, s.xor(start, inner[i])), s.accumulate(occupied, start)
	}
	s.generation(window, margin)

	Comment("Store the result and see where it changed.")
	var top, all, bottom Op
	for i := range inner {
		row := s.load(inner[i])
		s.move(s.west(s.east(row, margin), 2*margin), next.Offset(i*s.bytes()))
		changed := s.xor(row, older[i])
		occupied, all = s.or(occupied, row), s.accumulate(all, changed)
		if i < rim {
			top = s.accumulate(top, changed)
		} else if i >= len(inner)-rim {
			bottom = s.accumulate(bottom, changed)
		}
	}
	s.report(report, top, all, bottom, s.or(all, stale), occupied)
}

// gather fills vectors from three tiles side by side, and returns the middle one's plane.
func (s isa) gather(into []Op, t tiles, links Mem, link, row int) Mem {
	west, middle, east := t.plane(links, link), t.plane(links, link+1), t.plane(links, link+2)
	for i := range into {
		at := row*wordBytes + i*s.bytes()
		s.move(s.or3(
			s.west(west.Offset(at), width-margin),
			s.east(middle.Offset(at), margin),
			s.east(east.Offset(at), width+margin),
		), into[i])
	}
	return middle
}

func (s isa) accumulate(sum, x Op) Op {
	if sum == nil {
		return x
	}
	return s.or(sum, x)
}

// report builds a kernel.Report from its top bit down. A margin is one byte of a row.
func (s isa) report(to Mem, top, all, bottom, awake, occupied Op) {
	const westByte, innerBytes, eastByte, everyRow = 0x02, 0x7e, 0x40, 0x0101010101010101
	result := GP32()
	XORL(result, result)
	push := func(nonzero reg.Register, bytes uint64) {
		found := GP64()
		MOVQ(U64(bytes*everyRow), found)
		ANDQ(nonzero, found)
		NEGQ(found)
		ADCL(result, result)
	}
	push(s.nonzeroBytes(occupied), innerBytes)
	for _, band := range []Op{bottom, all, top} {
		nonzero := s.nonzeroBytes(band)
		push(nonzero, eastByte)
		if band == all {
			push(s.nonzeroBytes(awake), innerBytes)
		} else {
			push(nonzero, innerBytes)
		}
		push(nonzero, westByte)
	}
	MOVW(result.As16(), to)
}
