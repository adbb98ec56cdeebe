package tiles

import (
	"context"
	"math/bits"
	"slices"

	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/memory"
)

// schedule decides which tiles a pass visits.
//
// A tile sleeps while nothing within kernel.Margin of it differs from two
// generations before. It is then still or of period 2, and its two parities
// hold its whole future. A pass advances an odd number of generations, so
// flipping the parity is all that the sleepers need.
type schedule struct {
	awake, spare []uint32
	reports      []kernel.Report // one for each of awake

	// strode says that the last pass was longer than a generation, so that an awake
	// tile's other parity may not be the previous generation. A pass of one then
	// cannot tell what changed, and lets no tile fall asleep. That is enough:
	// changes spread by one cell, and the margin is one wider than any stride.
	strode bool

	// An edit differs from two generations before, and two generations later
	// differs from it. So it wakes its surroundings, and then echoes.
	edited []uint32
	echoes []echo
	probes []place

	vacant []uint32 // fell asleep empty
	crew   *crew
	work   int64
}

type echo struct {
	id        uint32
	concerned kernel.Report
}

// Work returns roughly how many nanoseconds of one thread all passes have taken.
func (s *Store) Work() int64 { return s.work }

// WorkPerGeneration returns what a generation costs with so many tiles awake.
func WorkPerGeneration(k *kernel.Kernel, awake float64) float64 {
	return awake * float64(visitCost(k, kernel.MaxStride)) / kernel.MaxStride
}

func visitCost(k *kernel.Kernel, generations int) int64 {
	const bookkeeping = 25
	return bookkeeping + k.Cost()*int64(generations)
}

// Settled reports whether every tile sleeps, so that the board repeats every two generations.
func (s *Store) Settled() bool {
	return len(s.awake)+len(s.edited)+len(s.echoes) == 0 && len(s.grid.rim) == 0 && s.grid.fillBytes == 0
}

// Run advances the board by n generations on at most so many threads, and
// returns how far it got. It stops between passes, so the board is always whole.
func (s *Store) Run(ctx context.Context, n int64, threads int, limit *memory.Limit) (done int64, err error) {
	for done < n {
		if err = ctx.Err(); err != nil {
			break
		}
		if err = limit.Check("the board", s.Bytes()+s.grid.fillBytes); err != nil {
			break
		}
		switch {
		case s.Settled():
			s.tiles.Parity ^= int((n - done) & 1)
			done = n
		case s.grid.finite:
			s.stepOnGrid(threads)
			done++
		default:
			stride := min((n-done-1)|1, kernel.MaxStride)
			s.pass(int(stride), threads)
			done += stride
		}
		s.population = -1
	}
	s.crew.dismiss()
	s.shrink()
	return done, err
}

func (s *Store) pass(stride, threads int) {
	s.admitEdits()
	s.reports = slices.Grow(s.reports[:0], len(s.awake))[:len(s.awake)]
	s.visitAwake(stride, threads)
	s.probe(stride)
	s.work += int64(len(s.awake)) * visitCost(s.kernel, stride)
	s.tiles.Parity ^= 1
	s.wakeNext(stride)
	s.freeVacant()
}

func (s *Store) wake(id uint32) {
	if !s.queued[id] {
		s.queued[id] = true
		s.awake = append(s.awake, id)
	}
}

// admitEdits wakes the tiles that edits concern, and lists the missing ones to probe.
func (s *Store) admitEdits() {
	admit := func(id uint32, concerned kernel.Report) {
		for ; concerned != 0; concerned &= concerned - 1 {
			link := bits.TrailingZeros16(uint16(concerned))
			if neighbor := s.tiles.Links[id][link]; neighbor != 0 {
				s.wake(neighbor)
			} else if at := s.places[id].toward(link); s.grid.needs(at) {
				s.probes = append(s.probes, at)
			}
		}
	}
	for _, id := range s.edited {
		admit(id, s.edits[id])
	}
	for _, e := range s.echoes {
		admit(e.id, e.concerned)
	}
	s.echoes = s.echoes[:0]
}

// probe visits the missing tiles beside edits one at a time, and keeps only those
// that come alive. Adding them all would double the memory of a board just loaded.
func (s *Store) probe(stride int) {
	for _, at := range s.probes {
		if s.find(at) != 0 {
			continue
		}
		id, last := s.create(at), len(s.awake)
		s.wake(id)
		s.reports = append(s.reports, 0)
		s.kernel.Visit(&s.tiles, s.awake[last:], s.reports[last:], stride)
		if s.reports[last] == 0 {
			s.awake, s.reports, s.queued[id] = s.awake[:last], s.reports[:last], false
			s.remove(id)
		}
	}
	s.probes = s.probes[:0]
}

// wakeNext turns the reports of this pass into the awake list of the next.
func (s *Store) wakeNext(stride int) {
	visited := s.awake
	s.awake, s.spare = s.spare[:0], visited
	if stride == 1 && s.strode {
		s.awake = append(s.awake, visited...)
	} else {
		for _, id := range visited {
			s.queued[id] = false
		}
	}
	s.strode = stride > 1
	if len(s.edited) > 0 {
		s.retireEdits(visited)
	}
	for i, id := range visited {
		for concerned := s.reports[i] & kernel.WakeAll; concerned != 0; concerned &= concerned - 1 {
			link := bits.TrailingZeros16(uint16(concerned))
			neighbor := s.tiles.Links[id][link]
			if neighbor == 0 {
				at := s.places[id].toward(link)
				if !s.grid.needs(at) {
					continue
				}
				neighbor = s.create(at)
			}
			s.wake(neighbor)
		}
	}
	for i, id := range visited {
		if s.reports[i] == 0 && !s.queued[id] {
			s.vacant = append(s.vacant, id)
		}
	}
}

// retireEdits forgets the edits. A long stride has outlived their echoes; after a
// single generation the tile's own report joins its echo, to be probed with it.
func (s *Store) retireEdits(visited []uint32) {
	for i, id := range visited {
		if s.edits[id] != 0 && !s.strode {
			s.echoes = append(s.echoes, echo{id, s.edits[id] | s.reports[i]&kernel.WakeAll})
			s.reports[i] = 1 << kernel.Self
		}
		s.edits[id] = 0
	}
	s.edited = s.edited[:0]
}

// freeVacant removes empty tiles in batches, since one beside an oscillator is soon needed again.
func (s *Store) freeVacant() {
	const batch = 32
	if len(s.vacant) < batch+s.Count()/8 {
		return
	}
	for _, id := range s.vacant {
		if s.tiles.Links[id][kernel.Self] == id && !s.queued[id] && isEmpty(s.tiles.Cells[id]) {
			s.remove(id)
		}
	}
	s.vacant = s.vacant[:0]
}
