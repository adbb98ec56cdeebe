package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A margin is one byte of a row, and nonzeroBytes gives each row one byte of bits.
const westByte, innerBytes, eastByte, everyRow uint64 = 0x02, 0x7e, 0x40, 0x0101010101010101

// reporter builds a kernel.Report from its top bit down.
type reporter struct{ result reg.GPVirtual }

func newReporter() reporter {
	r := reporter{GP32()}
	XORL(r.result, r.result)
	return r
}

// push adds a bit that says whether any of these bytes is nonzero.
func (r reporter) push(nonzero reg.Register, bytes uint64) {
	found := GP64()
	MOVQ(U64(bytes), found)
	ANDQ(nonzero, found)
	NEGQ(found)
	ADCL(r.result, r.result)
}

// across adds the spills into three tiles side by side, from some rows of a ring.
func (r reporter) across(nonzero reg.Register, rows uint64) {
	for _, bytes := range []uint64{eastByte << 1, innerBytes, westByte >> 1} {
		r.push(nonzero, bytes*rows)
	}
}

// changes adds the tiles to wake, from the changes in the top margin (0), all rows (1) and the bottom margin (2).
func (r reporter) changes(in func(band int) reg.Register, own func() reg.Register) {
	for band := 2; band >= 0; band-- {
		nonzero := in(band)
		r.push(nonzero, eastByte*everyRow)
		if band == 1 {
			r.push(own(), innerBytes*everyRow)
		} else {
			r.push(nonzero, innerBytes*everyRow)
		}
		r.push(nonzero, westByte*everyRow)
	}
}
