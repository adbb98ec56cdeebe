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
	room := s.vectors(visitRows + height)
	window, older := room[:visitRows/s.lanes], room[visitRows/s.lanes:]

	repeat("tile", remaining, 0, func() {
		v := visit{isa: s, window: window, older: older, report: report}
		v.start(t, t.linksOf(id))
		if s == avx2 {
			v.tryNarrow("visited")
		}
		v.whole()
		Label("visited")
		ADDQ(U8(4), id.Base)
		ADDQ(U8(4), report.Base)
	})
	VZEROUPPER()
	RET()
}

// visit emits the work on one tile.
type visit struct {
	isa
	window, older     []Op
	now, next, report Mem
}

func (v *visit) start(t tiles, links Mem) {
	Comment("Gather the tile and its margin.")
	v.now, v.next = v.gatherAll(v.window, t, links), Mem{Base: GP64()}
	LEAQ(v.now.Offset(planeBytes), v.next.Base)
	SUBQ(t.present, v.next.Base)
	SUBQ(t.present, v.next.Base)
}

// rim is how many vectors a margin takes.
func (s isa) rim() int { return margin / s.lanes }

func (v *visit) whole() {
	rim := v.rim()
	inner := v.window[rim : len(v.window)-rim]
	seenTop, seenAll, seenBottom := v.zero(v.vector()), v.zero(v.vector()), v.zero(v.vector())
	// With so many generations still to come, only so many rows around the tile matter.
	advance := func(toCome int) {
		v.generation(v.window, margin-1-toCome, func(i int, rows Op) {
			switch {
			case i == rim-1:
				v.include(seenTop, rows)
			case i == rim+len(inner):
				v.include(seenBottom, rows)
			case i >= rim && i < rim+len(inner):
				v.include(seenAll, rows)
			}
		})
	}

	Comment("Reach the last generation but one, and keep the one before it.")
	generations := Load(Param("generations"), GP64())
	CMPQ(generations, U8(1))
	JNE(LabelRef("stride"))
	for i := range v.older {
		v.move(v.east(v.next.Offset(i*v.bytes()), margin), v.older[i])
	}
	JMP(LabelRef("last"))
	Label("stride")
	repeat("early", generations, 4, func() { advance(kernel.MaxStride - 1) })
	repeat("late", generations, 2, func() { advance(3) })
	for i := range v.older {
		v.move(v.load(inner[i]), v.older[i])
	}
	advance(1)

	Label("last")
	var stale, occupied Op
	for i := range inner {
		start := v.east(v.now.Offset(i*v.bytes()), margin)
		stale, occupied = v.accumulate(stale, v.xor(start, inner[i])), v.accumulate(occupied, start)
	}
	advance(0)

	r := newReporter()
	r.across(v.nonzeroBytes(v.ring(seenBottom)), 1)
	r.across(v.nonzeroBytes(v.ring(seenAll)), everyRow)
	r.across(v.nonzeroBytes(v.ring(seenTop)), 1<<(8*(v.lanes-1)))
	v.replace(r, v.next, inner, func(i int) Op { return v.older[i] }, stale, occupied)
	MOVL(r.result, v.report)
}

// ring clears the cells that are further than 1 from the tile's columns.
func (s isa) ring(rows Op) Op { return s.east(s.west(s.east(rows, margin-1), 2*(margin-1)), margin-1) }

// replace stores a tile's rows in a plane, and reports where they differ from older ones.
// The tile also asks for itself if stale has a cell, and is occupied if that has one.
func (s isa) replace(r reporter, plane Mem, rows []Op, older func(i int) Op, stale, occupied Op) {
	Comment("Store the result and see where it changed.")
	var top, all, bottom Op
	for i := range rows {
		row := s.load(rows[i])
		changed := s.xor(row, older(i))
		s.move(s.west(s.east(row, margin), 2*margin), plane.Offset(i*s.bytes()))
		occupied, all = s.accumulate(occupied, row), s.accumulate(all, changed)
		if i < s.rim() {
			top = s.accumulate(top, changed)
		} else if i >= len(rows)-s.rim() {
			bottom = s.accumulate(bottom, changed)
		}
	}
	r.push(s.nonzeroBytes(occupied), innerBytes*everyRow)
	r.changes(func(band int) reg.Register { return s.nonzeroBytes([]Op{top, all, bottom}[band]) },
		func() reg.Register { return s.nonzeroBytes(s.accumulate(stale, all)) })
}

func (s isa) replacePlane() {
	s.function("replace", "func(p *Plane, w *window) uint32", "is Kernel.replace.")
	plane, r := Mem{Base: Load(Param("p"), GP64())}, newReporter()
	rows := s.inMemory(Load(Param("w"), GP64()), margin+height)[s.rim():]
	s.replace(r, plane, rows, func(i int) Op { return s.east(plane.Offset(i*s.bytes()), margin) }, nil, nil)
	Store(r.result, ReturnIndex(0))
	VZEROUPPER()
	RET()
}

func (s isa) gatherWindow() {
	s.function("gather", "func(w *window, cells [][]Plane, links *Links, plane int)", "is Kernel.gather.")
	t := tiles{cells: Load(Param("cells").Base(), GP64()), present: Load(Param("plane"), GP64())}
	IMUL3Q(U32(planeBytes), t.present, t.present)
	s.gatherAll(s.inMemory(Load(Param("w"), GP64()), visitRows), t, Mem{Base: Load(Param("links"), GP64())})
	VZEROUPPER()
	RET()
}

// gatherAll fills a window, and returns the tile's own plane.
func (s isa) gatherAll(window []Op, t tiles, links Mem) Mem {
	s.gather(window[:s.rim()], t, links, 0, height-margin)
	own := s.gather(window[s.rim():len(window)-s.rim()], t, links, self-1, 0)
	s.gather(window[len(window)-s.rim():], t, links, 6, 0)
	return own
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

