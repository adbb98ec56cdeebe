package rows

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"

	"github.com/life/life/internal/base/fault"
	"github.com/life/life/internal/study/problem"
)

// A saved state is unsigned varints, and then the SHA-256 of those and of the problem's name:
//
//	the version, 1
//	counts, lists and cutCycle as bits 0 to 2; the beam; fewest; longest; the number of levels
//	for each level:
//		count, next, and the length of rest
//		first, end and from of each span in rest
//		the parent and the newest row of each node, except in the level of the roots
//
// The table of states that were seen is not kept.
const stateVersion = 1

var errState = fault.New("the state of the search is damaged, or belongs to another search")

func nameOf(p problem.Problem) string {
	return fmt.Sprint(newStrip(p).next, p.Period, p.Shift.Y, p.Width, len(p.Symmetry), p.MaxCells)
}

func (s *search) checksum(data []byte) []byte {
	hash := sha256.New()
	hash.Write(data)
	hash.Write([]byte(s.name))
	return hash.Sum(nil)
}

// stateBytes is about the most that a saved state takes.
func (s *search) stateBytes() int { return 128 + 16*len(s.levels) + s.held*(4+s.columns/7) }

func (s *search) state() []byte {
	data := make([]byte, 0, s.stateBytes())
	put := func(numbers ...uint64) {
		for _, n := range numbers {
			data = binary.AppendUvarint(data, n)
		}
	}
	var flags uint64
	for i, flag := range []bool{s.counts, s.lists, s.cutCycle} {
		if flag {
			flags |= 1 << i
		}
	}
	put(stateVersion, flags, uint64(s.beam), uint64(s.fewest), uint64(s.longest), uint64(len(s.levels)))
	for depth, l := range s.levels {
		put(uint64(l.count), uint64(l.next), uint64(len(l.rest)))
		for _, r := range l.rest {
			put(uint64(r.first), uint64(r.end), r.from)
		}
		for i := 0; depth > 0 && i < l.count; i++ {
			node := s.node(l, i)
			put(uint64(s.parent(node)), node[0]&s.mask)
		}
	}
	return append(data, s.checksum(data)...)
}

// numbers reads varints. After the first that is missing or out of range, it is damaged and gives only the least values.
type numbers struct {
	data    []byte
	damaged bool
}

func (r *numbers) word(most uint64) uint64 {
	n, size := binary.Uvarint(r.data)
	if r.damaged = r.damaged || size <= 0 || n > most; r.damaged {
		return 0
	}
	r.data = r.data[size:]
	return n
}

func (r *numbers) next(least, most int) int {
	n := int(r.word(uint64(most)))
	r.damaged = r.damaged || n < least
	return max(n, least)
}

func (s *search) restore(data []byte) error {
	end := len(data) - sha256.Size
	if end < 0 || !bytes.Equal(data[end:], s.checksum(data[:end])) {
		return errState
	}
	r := numbers{data: data[:end]}
	if version := r.next(0, math.MaxInt); version != stateVersion {
		return fault.Errorf("the state of the search has version %d, which this release cannot read", version)
	}
	flags := r.next(0, 7)
	s.begin(plan{counts: flags&1 != 0, lists: flags&2 != 0, beam: r.next(1, maxBeam)})
	s.cutCycle, s.fewest, s.longest = flags&4 != 0, int64(r.word(math.MaxInt64)), r.next(0, math.MaxInt)
	depths := r.next(0, end)
	if depths == 0 {
		s.popLevel()
	}
	for depth := 0; depth < depths && !r.damaged; depth++ {
		l := s.levels[0]
		if depth == 0 {
			r.next(l.count, l.count)
		} else {
			count := r.next(1, len(r.data))
			if err := s.need(count); err != nil {
				return err
			}
			l = s.pushLevel(count)
		}
		l.next = r.next(0, l.count)
		l.finished = l.next
		for range r.next(0, len(r.data)) {
			first := r.next(0, l.count-1)
			l.rest = append(l.rest, span{first, r.next(first+1, l.count), r.word(s.mask)})
		}
		for i := 0; depth > 0 && i < l.count; i++ {
			before, node := s.levels[depth-1], s.node(l, i)
			parent := r.next(0, before.count-1)
			s.child(node, s.node(before, parent), depth-1, r.word(s.mask))
			node[s.words+1] = uint64(parent)
		}
	}
	if r.damaged || len(r.data) > 0 {
		return errState
	}
	return nil
}
