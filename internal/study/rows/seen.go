package rows

import (
	"slices"
	"sync/atomic"

	"github.com/life/life/internal/base/memory"
)

// seen remembers states that the search has taken up, so that it need not do so twice. It holds whole states, so it
// never mistakes one for another. It may forget any of them, which costs only time: each has one place, and
// displaces what was there.
type seen struct {
	// An entry is a state and its tag. A thread locks an entry by swapping its tag for locked.
	entries []uint64
	size    int // in entries
	added   int // how many have been written
}

const (
	locked = 1 << 63
	filled = 1 << 62
)

// Looking a state up is a miss in the processor's cache, and under most rules paths seldom meet. Paths that have met
// stay together, so it is enough to look up one state in sampling, chosen by its hash. But every state is looked up
// while paths often meet, in a level that is small, and in one level in sampling, which stops a cycle that has
// no chosen state.
const sampling = 16

func hash(seed uint64, words []uint64) uint64 {
	for _, word := range words {
		seed = (seed ^ word) * 0x9e3779b97f4a7c15
		seed ^= seed >> 32
	}
	return seed
}

// placeOf returns which of so many places a hash has.
func placeOf(hash uint64, places int) int { return int(hash >> 32 * uint64(places) >> 32) }

// remember adds a node to seen, and reports false if its state and its tag were there already with no more cells.
func (w *worker) remember(node []uint64) bool {
	own := node[w.words] | filled
	h := hash(own&^cellsMask, node[:w.words])
	if h%sampling != 0 && !w.round.looksUpAll {
		return true
	}
	entry := w.seen.entries[placeOf(h, w.seen.size)*(w.words+1):]
	state, tag := entry[:w.words], &entry[w.words]
	old := atomic.SwapUint64(tag, locked)
	switch {
	case old == locked:
	case old^own <= cellsMask && old <= own && slices.Equal(state, node[:w.words]):
		atomic.StoreUint64(tag, old)
		w.met++
		return false
	default:
		copy(state, node)
		atomic.StoreUint64(tag, own)
		w.added++
	}
	return true
}

// growSeen replaces the table with a larger one when it is half full, within a third of the memory.
func (s *search) growSeen() {
	const first, mostCopied, most = 1 << 12, 1 << 18, 1 << 30
	if s.lists || s.seen.added < s.seen.size/2 {
		return
	}
	entryBytes := float64(8 * (s.words + 1))
	size := int(max(1, min(float64(max(4*s.seen.size, first)), most, s.Budget.Free()/3/entryBytes, s.free()/2/entryBytes)))
	if size >= 2*s.seen.size {
		s.dropBlocks(s.levels[len(s.levels)-1].block + 1)
		old, stride := s.seen, s.words+1
		s.seen = seen{entries: memory.Large[uint64](size * stride), size: size}
		// Only a small table is copied, for the search cannot stop meanwhile.
		for i := 0; old.size <= mostCopied && i < old.size; i++ {
			if entry := old.entries[i*stride:][:stride]; entry[s.words] != 0 {
				copy(s.seen.entries[placeOf(hash(entry[s.words]&^cellsMask, entry[:s.words]), size)*stride:], entry)
				s.seen.added++
			}
		}
		memory.Discard(old.entries)
	}
}
