//go:build !purego

#include "textflag.h"

// A core drops the prefetches for which it has no room. So beyond this many, each waits for an earlier one.
#define IN_FLIGHT 20

TEXT ·Prefetch(SB), NOSPLIT, $0-24
	MOVQ addresses_base+0(FP), SI
	MOVQ addresses_len+8(FP), CX
	XORL BX, BX
	XORL DX, DX
	JMP  more

paced:
	MOVQ    (-8*IN_FLIGHT)(SI)(BX*8), AX
	MOVBQZX (AX), DX
	ANDL    $0, DX

next:
	MOVQ       (SI)(BX*8), AX
	PREFETCHT0 (AX)(DX*1)
	INCQ       BX

more:
	CMPQ BX, CX
	JGE  done
	CMPQ BX, $IN_FLIGHT
	JLT  next
	JMP  paced

done:
	RET

TEXT ·Pause(SB), NOSPLIT, $0-0
	PAUSE
	RET
