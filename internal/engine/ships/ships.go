// Package ships takes lone spaceships off a board of tiles, and puts them back in time.
//
// A glider costs as much as a tile of chaos, and a stream of them costs HashLife every offset at which it can pass
// another. So the small ships on a board are known as such, and those that nothing can reach are lifted off it.
// Their places are then only arithmetic, and a run costs what happens at the ends of its streams.
//
// Cells that belong to no known ship are loose. A ship is lifted from generation t until generation u only if, at t,
//
//  1. no loose cell is within u-t cells of its path, and
//  2. no two known ships meet before u. The first generation at which any two may meet is the horizon: see traffic.go.
//
// That is safe at any speed. By 2, the known ships alone would all fly on unchanged until u. The real board differs
// from those ships only where a loose cell has had an effect, which spreads by at most one cell in a generation, and so
// by 1 does not reach the lifted ship. Nothing in this depends on what is known after t, so a ship may be forgotten at any time.
//
// A ship that is on the board because of 1 stays known for as long as its cells are there, and so is no threat to the
// ship behind it. That keeps the rest of a stream off the board. In a circuit, many ships are on course for another, but a
// reflector turns one of them first. So such a ship is known until just before they would meet, and is looked at again then.
package ships

import (
	"maps"
	"math/bits"
	"slices"

	"github.com/life/life/internal/engine/cost"
	"github.com/life/life/internal/engine/kernel"
	"github.com/life/life/internal/engine/policy"
	"github.com/life/life/internal/engine/pool"
	"github.com/life/life/internal/engine/tiles"
	"github.com/life/life/internal/rules/automaton"
	"github.com/life/life/rule"
)

// Interval is the generations between two reviews of the ships. It is whole passes, and whole periods of a glider.
const Interval = 4 * kernel.MaxStride

// Board is what the ships see of a run.
type Board struct {
	Cells   tiles.Writer
	Rule    rule.Rule
	Awake   []uint32 // the tiles in which, beside those just edited, there may be new ships
	Now     int64    // the generations since the run began
	Adviser policy.TileAdviser
	Pool    *pool.Pool
	Work    int64 // to which the ships add theirs
}

// Set is the ships that are known on one board, during one run.
type Set struct {
	// Lifted is how many are off the board now. Found and Lifts count how often one has become known, and been lifted.
	Lifted       int
	Found, Lifts int64

	near     []Ship
	far      map[int64]*farGroup // by the sorting until which they need no look
	farCount int
	sortAt   int64
	needed   int64 // a ship is known only if it cannot meet another before this
	horizon  int64

	traffic traffic
	shapes  shapes
	regions regions
}

// farGroup is the far ships that are due at one sorting, and the least until of any of them.
type farGroup struct {
	ships []Ship
	until int64
}

// Each yields every ship, for reading.
func (all *Set) Each(yield func(*Ship) bool) {
	for _, list := range append(all.farLists(), all.near) {
		for i := range list {
			if !yield(&list[i]) {
				return
			}
		}
	}
}

// farLists returns the far ships in order, which keeps the work of a run the same each time.
func (all *Set) farLists() (lists [][]Ship) {
	if all.farCount > 0 {
		for _, generation := range slices.Sorted(maps.Keys(all.far)) {
			lists = append(lists, all.far[generation].ships)
		}
	}
	return lists
}

// Population returns the cells that are off the board.
func (all *Set) Population(generation int64) (population int64) {
	add := func(list []Ship) {
		for i := range list {
			if s := &list[i]; !s.OnBoard {
				population += int64(bits.OnesCount64(s.phases[(generation-s.since)%s.period()].cells))
			}
		}
	}
	add(all.near)
	if all.farCount > 0 {
		for _, group := range all.far {
			add(group.ships)
		}
	}
	return population
}

// Land puts all the ships back and forgets them, but keeps what it knows of their shapes.
func (all *Set) Land(b *Board) {
	for s := range all.Each {
		if !s.OnBoard {
			s.at(b.Now).put(b.Cells.Store, 1)
		}
	}
	b.Work += int64(all.Lifted) * cost.MoveShip
	all.near, all.farCount, all.Lifted, all.sortAt = all.near[:0], 0, 0, 0
	clear(all.far)
	all.Found, all.Lifts = 0, 0
	all.traffic.reset()
}

// Review readies the ships for the next interval. It must be called at the start of each, until they have landed.
func (all *Set) Review(b *Board, advice policy.ShipAdvice) {
	sorting := b.Now >= all.sortAt
	if sorting {
		if due := all.far[b.Now]; due != nil {
			all.near, all.farCount = append(all.near, due.ships...), all.farCount-len(due.ships)
			delete(all.far, b.Now)
		}
		all.sortAt = b.Now + sortEvery
		all.renew(b, advice.MayEnd)
	}
	// While they are judged, the board has only the other cells.
	all.near = slices.DeleteFunc(all.near, func(s Ship) bool {
		disturbed := s.OnBoard && (!advice.Watch || !b.hide(s.at(b.Now)))
		if disturbed {
			all.traffic.forget(&s)
		}
		return disturbed
	})
	if advice.Search {
		all.search(b)
	}
	moved := all.guard(b, sorting)
	for i := range all.near {
		if all.near[i].OnBoard {
			b.toggle(all.near[i].at(b.Now))
		}
	}
	for i := range all.near[:moved] {
		s := &all.near[i]
		if s.OnBoard = !s.OnBoard; s.OnBoard {
			s.at(b.Now).put(b.Cells.Store, 1)
			all.Lifted--
		} else {
			s.at(b.Now).put(b.Cells.Store, 0)
			all.Lifted, all.Lifts = all.Lifted+1, all.Lifts+1
		}
	}
	b.Work += int64(moved) * cost.MoveShip
}

// Count returns how many ships are known.
func (all *Set) Count() int { return len(all.near) + all.farCount }

// search adds the ships in the active tiles, and hides them. It leaves a tile at the first object that is no ship,
// unless that object is on the tile's edge, and so may be part of a ship.
func (all *Set) search(b *Board) {
	indexed := false
	for _, list := range [...][]uint32{b.Awake, b.Cells.Edited()} {
		for _, id := range list {
			const mostPassed = 3
			for rest, passed := b.Cells.Now(id)[0], 0; passed <= mostPassed; {
				shape, alone := firstShape(&rest)
				course := all.shapes.courseOf(shape.cells, alone && passed == 0, b.Rule)
				if course == nil && (all.Count() == 0 || shape.cells == 0 || shape.bounds().Grow(1).In(tiles.Place{}.Area())) {
					break
				}
				for y, cells := shape.corner.Y, shape.cells; cells != 0; y, cells = y+1, cells>>shapeSide {
					rest[y] &^= cells & 0xff << shape.corner.X
				}
				if course == nil {
					passed++
					continue
				}
				if !indexed {
					all.traffic.listPlaces(all.near, b.Now, len(b.Awake)+len(b.Cells.Edited()))
					indexed = true
				}
				s := Ship{course: course, corner: b.Cells.Place(id).Area().Min.Add(shape.corner), since: b.Now, until: never, OnBoard: true}
				if b.Work += cost.AdmitShip; !all.traffic.admit(all, s) {
					break
				}
				b.hide(s.at(b.Now))
				all.Found++
			}
		}
		b.Work += int64(len(list)) * cost.SearchTile
	}
}

// eachPart calls visit with the words of a tile that a shape has cells in, and those cells. It reports whether all the tiles exist.
func (b *Board) eachPart(shape placedShape, visit func(row *uint64, cells uint64)) bool {
	at, column, row := tiles.Locate(shape.corner)
	var ids [2]uint32
	for cells := shape.cells; cells != 0; cells, row = cells>>shapeSide, row+1 {
		if row == kernel.Height {
			at.Y, row, ids = at.Y+1, 0, [2]uint32{}
		}
		for side, part := range [...]uint64{cells & 0xff << column & kernel.RowMask, cells & 0xff >> (kernel.Width - column)} {
			if part == 0 {
				continue
			}
			if ids[side] == 0 {
				if ids[side] = b.Cells.Find(tiles.Place{X: at.X + int64(side), Y: at.Y}); ids[side] == 0 {
					return false
				}
				b.Cells.Own(ids[side])
			}
			visit(&b.Cells.Now(ids[side])[0][row], part)
		}
	}
	return true
}

// toggle inverts some cells without waking any tile, so it must be undone before the next pass.
func (b *Board) toggle(shape placedShape) {
	b.eachPart(shape, func(row *uint64, cells uint64) { *row ^= cells })
}

// hide toggles a shape if all its cells are alive, and reports whether they are.
func (b *Board) hide(shape placedShape) bool {
	var missing uint64
	whole := b.eachPart(shape, func(row *uint64, cells uint64) { missing |= cells &^ *row }) && missing == 0
	if whole {
		b.toggle(shape)
	}
	return whole
}

// CanBeLifted reports whether a ship under a rule has one plane, and the same course whenever it is.
func CanBeLifted(r rule.Rule) bool {
	d := automaton.Of(r)
	return d.States == 2 && d.Kind == automaton.ByLive && !d.Alternates()
}
