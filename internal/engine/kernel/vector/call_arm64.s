//go:build !purego

#include "textflag.h"

TEXT ·call(SB), NOSPLIT, $0-32
	MOVD code+0(FP), R10
	MOVD words+8(FP), R0
	MOVD R0, R1
	MOVD constants+16(FP), R2
	MOVD spills+24(FP), R3
	JMP  (R10)
