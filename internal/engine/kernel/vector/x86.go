package vector

import "encoding/binary"

// x86Registers gives the general registers by base: DI, SI, DX, BX, CX, AX, R12, R13, and then R8 to R11.
var x86Registers = [...]int{7, 6, 2, 3, 1, 0, 12, 13, 8, 9, 10, 11}

// The opcode maps.
const (
	map0F = 1 + iota
	map0F38
	map0F3A
)

// x86 encodes AVX2 with VEX prefixes, or AVX-512 with EVEX.
type x86 struct {
	code []byte
	wide bool
	in   instruction
}

// form is an opcode. Unless it says otherwise, its prefix is 66 and EVEX sees 64-bit lanes.
type form struct {
	opcodeMap, opcode byte
	f3                bool
	lanes32           bool // EVEX.W is 0

	half bool // a 128-bit operation, always with VEX
}

func encodeX86(isa *ISA, code []instruction) []byte {
	x := &x86{code: make([]byte, 0, 6*len(code)), wide: isa.Lanes == 8}
	var labels []int
	for _, in := range code {
		x.in = in
		switch in.op {
		case opLabel:
			labels = append(labels, len(x.code))
		case opSet:
			x.general(0xc7, 0, x86Registers[in.to]) // MOV
			x.immediate(in.amount)
		case opAdd:
			x.general(0x81, 0, x86Registers[in.to]) // ADD
			x.immediate(in.amount)
		case opCopy:
			x.general(0x89, x86Registers[in.base], x86Registers[in.to]) // MOV
		case opAddRegister:
			x.general(0x01, x86Registers[in.base], x86Registers[in.to]) // ADD
		case opCountDown:
			x.general(0xff, 1, x86Registers[in.to]) // DEC
			x.code = append(x.code, 0x0f, 0x8f)     // JG
			x.immediate(labels[len(labels)-1] - len(x.code) - 4)
			labels = labels[:len(labels)-1]
		case opLoadWord:
			x.code = append(x.code, 0x48|byte(x86Registers[in.to]>>3<<2), 0x8b) // MOV
			x.memory(x86Registers[in.to], false)
		case opPrefetch:
			x.code = append(x.code, 0x40|byte(x86Registers[in.base]>>3), 0x0f, 0x18) // PREFETCHT0
			x.memory(1, false)
		default:
			x.vector(in)
		}
	}
	return append(x.code, 0xc5, 0xf8, 0x77, 0xc3) // VZEROUPPER; RET
}

// general adds a 64-bit instruction with the fields reg and r/m.
func (x *x86) general(opcode byte, reg, rm int) {
	x.code = append(x.code, byte(0x48|reg>>3<<2|rm>>3), opcode, byte(0xc0|reg&7<<3|rm&7))
}

func (x *x86) immediate(n int) { x.code = binary.LittleEndian.AppendUint32(x.code, uint32(n)) }

func (x *x86) vector(in instruction) {
	const memory = none
	second := in.b
	if in.inMemory {
		second = memory
	}
	switch in.op {
	case opLoad:
		x.emit(form{opcodeMap: map0F, opcode: 0x6f, f3: true}, in.to, 0, memory) // VMOVDQU
	case opMove:
		x.emit(form{opcodeMap: map0F, opcode: 0x6f, f3: true}, in.to, 0, in.a)
	case opStore:
		x.emit(form{opcodeMap: map0F, opcode: 0x7f, f3: true}, in.a, 0, memory)
	case opLoadPairs:
		if in.amount == 0 {
			x.emit(form{opcodeMap: map0F, opcode: 0x6f, f3: true, half: true}, in.to, 0, memory)
		} else {
			x.emit(form{opcodeMap: map0F3A, opcode: 0x38, lanes32: true}, in.to, in.to, memory, byte(in.amount)) // VINSERTI128, VINSERTI32X4
		}
	case opStorePairs:
		if in.amount == 0 {
			x.emit(form{opcodeMap: map0F, opcode: 0x7f, f3: true, half: true}, in.a, 0, memory)
		} else {
			x.emit(form{opcodeMap: map0F3A, opcode: 0x39, lanes32: true}, in.a, 0, memory, byte(in.amount)) // VEXTRACTI128, VEXTRACTI32X4
		}
	case opAnd, opOr, opXor, opAndNot, opUnpackLow, opUnpackHigh:
		opcode := [...]byte{opAnd: 0xdb, opOr: 0xeb, opXor: 0xef, opAndNot: 0xdf, opUnpackLow: 0x6c, opUnpackHigh: 0x6d}[in.op]
		x.emit(form{opcodeMap: map0F, opcode: opcode}, in.to, in.a, second)
	case opTernary:
		x.emit(form{opcodeMap: map0F3A, opcode: 0x25}, in.to, in.a, in.b, byte(in.amount)) // VPTERNLOGQ
	case opShiftLeft:
		x.emit(form{opcodeMap: map0F, opcode: 0x73}, 6, in.to, in.a, byte(in.amount)) // VPSLLQ
	case opShiftRight:
		x.emit(form{opcodeMap: map0F, opcode: 0x73}, 2, in.to, in.a, byte(in.amount)) // VPSRLQ
	case opIsZero:
		if x.wide {
			const mask = 1
			x.emit(form{opcodeMap: map0F38, opcode: 0x29}, mask, in.a, in.b)         // VPCMPEQQ
			x.emit(form{opcodeMap: map0F38, opcode: 0x38, f3: true}, in.to, 0, mask) // VPMOVM2Q
		} else {
			x.emit(form{opcodeMap: map0F38, opcode: 0x29}, in.to, in.a, in.b)
		}
	}
}

// emit adds an instruction with the operands of the fields reg, vvvv and r/m. The last is none for memory.
func (x *x86) emit(f form, reg, vvvv, rm int, immediate ...byte) {
	bit := func(set bool) byte {
		if set {
			return 1
		}
		return 0
	}
	extended := rm
	if rm == none {
		extended = x86Registers[x.in.base]
	}
	// Each of the registers' high bits is stored inverted.
	high := ^byte(reg>>3&1<<7|extended>>4&1<<6|extended>>3&1<<5|reg>>4&1<<4) & 0xf0
	middle := ^byte(vvvv)&15<<3 | (1 + bit(f.f3))
	evex := x.wide && (!f.half || reg > 15)
	switch {
	case evex:
		x.code = append(x.code, 0x62, high|f.opcodeMap, bit(!f.lanes32)<<7|middle|4, bit(!f.half)<<6|bit(vvvv < 16)<<3)
	case f.opcodeMap == map0F && extended < 8:
		x.code = append(x.code, 0xc5, high&0x80|middle|bit(!f.half)<<2)
	default:
		x.code = append(x.code, 0xc4, high&0xe0|f.opcodeMap, middle|bit(!f.half)<<2)
	}
	x.code = append(x.code, f.opcode)
	if rm == none {
		x.memory(reg, evex)
	} else {
		x.code = append(x.code, byte(0xc0|reg&7<<3|rm&7))
	}
	x.code = append(x.code, immediate...)
}

// memory adds the memory operand. EVEX would scale a short offset, so it always gets a long one.
func (x *x86) memory(reg int, long bool) {
	fields, offset := byte(reg&7<<3|x86Registers[x.in.base]&7), 8*x.in.word
	if !long && offset == int(int8(offset)) {
		x.code = append(x.code, 0x40|fields, byte(offset))
		return
	}
	x.code = append(x.code, 0x80|fields)
	x.immediate(offset)
}
