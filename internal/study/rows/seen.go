package rows

import (
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/life/life/internal/base/memory"
)

// seen remembers states that the search has taken up, so that it need not do so twice. It holds whole states, so it
// never mistakes one for another. It may forget any of them, which costs only time: each has one place, and
// displaces what was there.
type seen struct {
	// An entry is a state and its tag. Threads lock an entry by the tag's top bit.
	entries []uint64
	words   int
	shift   int // from a hash to a place
}

const (
	locked = 1 << 63
	filled = 1 << 62
)

func newSeen(words, sizeLog int) *seen {
	return &seen{entries: memory.Large[uint64]((words + 1) << sizeLog), words: words, shift: 64 - sizeLog}
}

func (s *seen) sizeLog() int   { return 64 - s.shift }
func (s *seen) bytes() float64 { return 8 * float64(len(s.entries)) }

// place returns where the entry for a state and its tag begins.
func (s *seen) place(node []uint64) int {
	const odd = 0x9e3779b97f4a7c15
	hash := node[s.words] &^ (cellsMask | filled)
	for _, word := range node[:s.words] {
		hash = (hash ^ hash>>32 ^ word) * odd
	}
	return int((hash^hash>>32)*odd>>s.shift) * (s.words + 1)
}

// address returns the address of an entry, to be prefetched.
func (s *seen) address(place int) uintptr { return uintptr(unsafe.Pointer(&s.entries[place+s.words])) }

// add remembers a state and its tag, and reports false if they were there already with no more cells.
func (s *seen) add(place int, node []uint64) bool {
	state, tag := s.entries[place:place+s.words], &s.entries[place+s.words]
	old, own := atomic.SwapUint64(tag, locked), node[s.words]|filled
	if old == locked {
		return true
	}
	if old^own <= cellsMask && old <= own && slices.Equal(state, node[:s.words]) {
		atomic.StoreUint64(tag, old)
		return false
	}
	for i := range state {
		state[i] = node[i]
	}
	atomic.StoreUint64(tag, own)
	return true
}

// grown returns a larger table with the same entries. No other thread may be at work.
func (s *seen) grown(sizeLog int) *seen {
	larger := newSeen(s.words, sizeLog)
	for entry := range slices.Chunk(s.entries, s.words+1) {
		if entry[s.words] != 0 {
			copy(larger.entries[larger.place(entry):], entry)
		}
	}
	memory.Discard(s.entries)
	return larger
}
