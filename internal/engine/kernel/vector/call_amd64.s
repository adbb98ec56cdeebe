//go:build !purego

#include "textflag.h"

TEXT ·call(SB), NOSPLIT, $0-32
	MOVQ code+0(FP), AX
	MOVQ words+8(FP), DI
	MOVQ DI, SI
	MOVQ constants+16(FP), DX
	MOVQ spills+24(FP), BX
	JMP  AX
