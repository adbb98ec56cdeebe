package vector

import "encoding/binary"

// neonAddress is the register after the general ones, which are X0 onward, by base.
const neonAddress = int(firstPointer) + pointerRegisters

func encodeNEON(_ *ISA, code []instruction) (text []byte) {
	emit := func(opcode uint32, fields int) { text = binary.LittleEndian.AppendUint32(text, opcode|uint32(fields)) }
	add := func(to, from, bytes int) {
		const shifted = 1 << 22
		opcode := uint32(0x91000000) // ADD
		if bytes < 0 {
			opcode, bytes = 0xd1000000, -bytes // SUB
		}
		emit(opcode, bytes&0xfff<<10|from<<5|to)
		if bytes > 0xfff {
			emit(opcode|shifted, bytes>>12<<10|to<<5|to)
		}
	}
	// access takes an opcode whose offset counts in units of so many bytes.
	access := func(opcode uint32, register int, in instruction, unit int) {
		base, bytes := in.base, 8*in.word
		if bytes < 0 || bytes%unit != 0 || bytes/unit > 0xfff {
			add(neonAddress, base, bytes)
			base, bytes = neonAddress, 0
		}
		emit(opcode, bytes/unit<<10|base<<5|register)
	}
	var labels []int
	for _, in := range code {
		registers := in.a<<5 | in.to
		switch in.op {
		case opLoad, opLoadPairs:
			access(0x3dc00000, in.to, in, 16) // LDR Q
		case opStore, opStorePairs:
			access(0x3d800000, in.a, in, 16) // STR Q
		case opLoadWord:
			access(0xf9400000, in.to, in, 8) // LDR X
		case opPrefetch:
			access(0xf9800000, 0, in, 8) // PRFM PLDL1KEEP
		case opShiftLeft:
			emit(0x4f005400, (64+in.amount)<<16|registers) // SHL
		case opShiftRight:
			emit(0x6f000400, (128-in.amount)<<16|registers) // USHR
		case opMove:
			emit(0x4ea01c00, in.a<<16|registers) // MOV, which is ORR
		case opSet:
			emit(0xd2800000, in.amount<<5|in.to) // MOVZ
		case opCopy:
			add(in.to, in.base, 0)
		case opAdd:
			add(in.to, in.to, in.amount)
		case opAddRegister:
			emit(0x8b000000, in.base<<16|in.to<<5|in.to) // ADD
		case opLabel:
			labels = append(labels, len(text))
		case opCountDown:
			emit(0xf1000400, in.to<<5|in.to)                                   // SUBS #1
			emit(0x5400000c, (labels[len(labels)-1]-len(text))/4&(1<<19-1)<<5) // B.GT
			labels = labels[:len(labels)-1]
		default:
			// AND, ORR, EOR, BIC, ZIP1, ZIP2 and CMEQ.
			emit([...]uint32{
				opAnd: 0x4e201c00, opOr: 0x4ea01c00, opXor: 0x6e201c00, opAndNot: 0x4e601c00,
				opUnpackLow: 0x4ec03800, opUnpackHigh: 0x4ec07800, opIsZero: 0x6ee08c00,
			}[in.op], in.b<<16|registers)
		}
	}
	emit(0xd65f03c0, 0) // RET
	return text
}
