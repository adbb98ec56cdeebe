package rle

import (
	"encoding/binary"

	"github.com/life/life/internal/kernel"
)

// burst decodes the commonest tokens, "b" and "o" with a count below 9, without
// a branch that depends on them. In a soup no processor could predict one.
type burst struct {
	cells [burstCells + 64]byte // all ones where a cell is alive
}

const (
	burstCells = 4096
	wordCells  = kernel.Width
	longest    = 8 // the run that one store can write
)

// How far a byte moves the cursor is offers[the byte before] & takes[the byte].
// More than longest means that this pair needs the full decoder.
var offers, takes = burstTables()

func burstTables() (offers, takes [256]uint8) {
	const count, afterDigit, always = 0x1f, 0x40, 0x80
	for c := range 256 {
		offers[c], takes[c] = 1|always, always
	}
	for digit := range uint8(10) {
		offers['0'+digit], takes['0'+digit] = digit|afterDigit|always, afterDigit
	}
	offers['0'] |= count
	takes['b'], takes['o'], takes['\n'] = count, count, afterDigit
	return offers, takes
}

// decode reads whole tokens while it can, and returns how many bytes and cells they are.
func (b *burst) decode(text []byte) (used, cells int) {
	offer, x := uint8(1|0x80), uint(0)
	for ; used < len(text) && x < burstCells; used++ {
		c := text[used]
		length := offer & takes[c]
		if length > longest {
			break
		}
		// "o" is odd and "b" is even. What any other byte writes is overwritten.
		binary.LittleEndian.PutUint64(b.cells[x:x+8], -uint64(c&1))
		x += uint(length)
		offer = offers[c]
	}
	if used > 0 && text[used-1]-'0' < 10 {
		used--
	}
	return used, int(x)
}

// word packs the cells from x onward, but none from end onward.
func (b *burst) word(x, end int) (word uint64) {
	cells := (*[wordCells]byte)(b.cells[x:])
	for i := 0; i < wordCells; i += 8 {
		const oneBitEach, addBytes = 0x8040201008040201, 0x0101010101010101
		word |= binary.LittleEndian.Uint64(cells[i:]) & oneBitEach * addBytes >> 56 << i
	}
	return word & (1<<min(end-x, wordCells) - 1)
}
