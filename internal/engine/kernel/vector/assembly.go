package vector

import (
	"fmt"
	"strings"
)

// x86Names are Go's names for x86Registers.
var x86Names = [...]string{"DI", "SI", "DX", "BX", "CX", "AX", "R12", "R13", "R8", "R9", "R10", "R11"}

// Assembly prints the body of a function in Go's assembly language, with the instructions that AVX2 compiles a program to.
func Assembly(p *Program) string {
	var text strings.Builder
	var labels []int
	code, _ := allocate(p, AVX2)
	for i, in := range code {
		switch in.op {
		case opLabel:
			labels = append(labels, i)
			fmt.Fprintf(&text, "\nloop%d:\n", i)
		case opCountDown:
			fmt.Fprintf(&text, "\tDECQ %s\n\tJG loop%d\n\n", x86Names[in.to], labels[len(labels)-1])
			labels = labels[:len(labels)-1]
		default:
			fmt.Fprintf(&text, "\t%s\n", in.text())
		}
	}
	return text.String() + "\tVZEROUPPER\n\tRET\n"
}

func (in instruction) text() string {
	memory, second := fmt.Sprintf("%d(%s)", 8*in.word, x86Names[in.base]), fmt.Sprint("Y", in.b)
	if in.inMemory {
		second = memory
	}
	name := [...]string{
		opAnd: "VPAND", opOr: "VPOR", opXor: "VPXOR", opAndNot: "VPANDN", opUnpackLow: "VPUNPCKLQDQ", opUnpackHigh: "VPUNPCKHQDQ",
		opIsZero: "VPCMPEQQ", opShiftLeft: "VPSLLQ", opShiftRight: "VPSRLQ", opSet: "MOVQ", opCopy: "MOVQ", opAdd: "ADDQ", opAddRegister: "ADDQ", opLoadWord: "MOVQ",
	}[in.op]
	switch {
	case in.op == opLoad:
		return fmt.Sprintf("VMOVDQU %s, Y%d", memory, in.to)
	case in.op == opMove:
		return fmt.Sprintf("VMOVDQU Y%d, Y%d", in.a, in.to)
	case in.op == opStore:
		return fmt.Sprintf("VMOVDQU Y%d, %s", in.a, memory)
	case in.op == opLoadPairs && in.amount == 0:
		return fmt.Sprintf("VMOVDQU %s, X%d", memory, in.to)
	case in.op == opLoadPairs:
		return fmt.Sprintf("VINSERTI128 $1, %s, Y%d, Y%[2]d", memory, in.to)
	case in.op == opStorePairs && in.amount == 0:
		return fmt.Sprintf("VMOVDQU X%d, %s", in.a, memory)
	case in.op == opStorePairs:
		return fmt.Sprintf("VEXTRACTI128 $1, Y%d, %s", in.a, memory)
	case in.op == opPrefetch:
		return "PREFETCHT0 " + memory
	case in.op == opShiftLeft || in.op == opShiftRight:
		return fmt.Sprintf("%s $%d, Y%d, Y%d", name, in.amount, in.a, in.to)
	case in.op == opSet || in.op == opAdd:
		return fmt.Sprintf("%s $%d, %s", name, in.amount, x86Names[in.to])
	case in.op == opCopy || in.op == opAddRegister:
		return fmt.Sprintf("%s %s, %s", name, x86Names[in.base], x86Names[in.to])
	case in.op == opLoadWord:
		return fmt.Sprintf("%s %s, %s", name, memory, x86Names[in.to])
	}
	return fmt.Sprintf("%s %s, Y%d, Y%d", name, second, in.a, in.to)
}
