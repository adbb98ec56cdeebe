package ships

import (
	"math/bits"
	"sync/atomic"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/engine/cost"
	"github.com/life/life/internal/engine/kernel"
	"github.com/life/life/internal/engine/policy"
	"github.com/life/life/internal/engine/tiles"
)

// This file decides which of the known ships may be off the board. A ship that is near loose cells is looked at in every
// interval. Every few intervals, a sorting sets aside the ships that are far from them, each for as long as no cell can reach it.

// sortEvery is the generations between two sortings.
const sortEvery = policy.SortIntervals * Interval

// inParallel calls look for each ship, on the threads that are running, and adds the work that look returns to the board's.
// A look may change only its own ship, and may read no other ship of the list, so the threads cannot change the result.
func (b *Board) inParallel(ships []Ship, look func(*Ship) (work int64)) {
	const chunk = 64 // ships that a thread claims at once
	if b.Pool.Size() == 0 || len(ships) <= chunk {
		b.Work += lookAtEach(ships, look)
		return
	}
	var work atomic.Int64
	b.Pool.Run(len(ships), chunk, b.Pool.Size(), func(_, first, end int) { work.Add(lookAtEach(ships[first:end], look)) })
	b.Work += work.Load()
}

func lookAtEach(ships []Ship, look func(*Ship) int64) (work int64) {
	for i := range ships {
		work += look(&ships[i])
	}
	return work
}

// renew lets the ships stay known until the next sorting, or else forgets them. It then finds the horizon anew.
func (all *Set) renew(b *Board, mayEnd bool) {
	all.needed, all.horizon = never, never
	if mayEnd {
		all.needed = all.sortAt
	}
	b.inParallel(all.near, func(s *Ship) (work int64) {
		if s.until >= all.needed {
			return 0
		}
		s.until = all.traffic.clearUntil(s, b.Now, all.needed)
		return cost.AdmitShip
	})
	near, forgotten := all.near[:0], false
	for _, s := range all.near {
		// The ship that s would meet may just have been forgotten. Forgetting goes in order, so that one ship of such a pair stays known.
		if s.until < all.needed && forgotten {
			s.until = all.traffic.clearUntil(&s, b.Now, all.needed)
		}
		if s.until >= all.needed {
			near, all.horizon = append(near, s), min(all.horizon, s.until)
			continue
		}
		all.traffic.forget(&s)
		forgotten = true
		if !s.OnBoard {
			s.at(b.Now).put(b.Cells.Store, 1)
			all.Lifted--
		}
	}
	all.near = near
	for _, group := range all.far {
		all.horizon = min(all.horizon, group.until)
	}
}

// guard moves to the front of the near ships those that must land or may be lifted, and returns their number.
// In a sorting, it also sets aside the ships that no cell can reach before the next sorting.
func (all *Set) guard(b *Board, sorting bool) (moved int) {
	due := 0
	for i := range all.near {
		if all.near[i].ClearUntil < b.Now+Interval {
			due++
		}
	}
	if sorting {
		due *= sortEvery / Interval
	}
	mapped := b.Adviser.ShouldMap(due, b.Cells.Count())
	if mapped {
		all.mapCells(b)
	}
	b.inParallel(all.near, func(s *Ship) (work int64) {
		if mapped && !s.OnBoard && (sorting || s.ClearUntil < b.Now+Interval) {
			work += cost.SortShip
			all.lookAhead(s, b.Now, sorting)
		}
		s.moves = false
		if s.ClearUntil < b.Now+Interval {
			work += cost.GuardShip
			danger := s.Danger(b.Now, Interval)
			s.moves = s.OnBoard != ((!mapped || all.regions.meets(danger)) && b.hasCellIn(danger))
		}
		return work
	})
	near := all.near[:0]
	for i := range all.near {
		s := &all.near[i]
		if sorting && s.ClearUntil >= b.Now+sortEvery {
			all.setAside(s)
			continue
		}
		if len(near) < i {
			all.near[len(near)] = *s
		}
		if near = near[:len(near)+1]; s.moves {
			near[moved], near[len(near)-1] = near[len(near)-1], near[moved]
			moved++
		}
	}
	all.near = near
	return moved
}

// setAside makes a ship far.
func (all *Set) setAside(s *Ship) {
	if all.far == nil {
		all.far = map[int64]*farGroup{}
	}
	group := all.far[s.ClearUntil]
	if group == nil {
		group = &farGroup{until: never}
		all.far[s.ClearUntil] = group
	}
	group.ships, group.until = append(group.ships, *s), min(group.until, s.until)
	all.farCount++
}

// mapCells fills regions with the tiles that have cells.
func (all *Set) mapCells(b *Board) {
	all.regions.reset()
	for id := range b.Cells.All {
		if !tiles.IsEmpty(b.Cells.Now(id)) {
			all.regions.add(b.Cells.Place(id))
		}
	}
	b.Work += int64(b.Cells.Count()) * cost.SortTile
}

// lookAhead finds how long no cell can reach a ship that is off the board. That is a power of two of intervals,
// so a far one is due at a sorting. Between sortings it looks less far than from one to the next.
func (all *Set) lookAhead(s *Ship, generation int64, sorting bool) {
	if s.foresight = min(s.foresight+policy.LookGrowth, policy.FurthestLook); !sorting {
		s.foresight = min(s.foresight-policy.LookGrowth+1, int8(bits.Len(policy.SortIntervals-1)-1))
	}
	for ; s.foresight > 0; s.foresight-- {
		if span := int64(Interval) << s.foresight; generation+span <= all.horizon && !all.regions.meets(s.Danger(generation, span)) {
			s.ClearUntil = generation + span
			return
		}
	}
}

// hasCellIn reports whether a window has a live cell. It looks up each place of a tile, so the window should be small.
func (b *Board) hasCellIn(window geom.Rect) bool {
	first, last := tiles.Span(window)
	for y := first.Y; y <= last.Y; y++ {
		for x := first.X; x <= last.X; x++ {
			at := tiles.Place{X: x, Y: y}
			id := b.Cells.Find(at)
			if id == 0 {
				continue
			}
			var cells uint64
			for _, row := range b.Cells.Now(id)[0][max(window.Min.Y-y*kernel.Height, 0):min(window.Max.Y-y*kernel.Height, kernel.Height)] {
				cells |= row
			}
			if cells&at.ColumnsIn(window) != 0 {
				return true
			}
		}
	}
	return false
}
