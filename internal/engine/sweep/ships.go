package sweep

import (
	"maps"
	"math/bits"
	"slices"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/engine/cost"
	"github.com/life/life/internal/engine/kernel"
	"github.com/life/life/internal/engine/tiles"
	"github.com/life/life/internal/rules/automaton"
	"github.com/life/life/rule"
)

// A glider costs as much as a tile of chaos, and a stream of them costs HashLife every offset at which it can pass
// another. So the small ships on a board are known as such, and those that nothing can reach are lifted off it.
// Their places are then only arithmetic, and a run costs what happens at the ends of its streams.
//
// The known ships never meet each other: see traffic.go. So only the other cells can disturb one, and nothing
// spreads faster than a cell in a generation. A ship may be off the board for the next interval if no other
// cell is within that distance of its path. One that is on the board for that reason is still known, for as long as
// its cells are there, and is no threat to the ship behind it. That keeps the rest of a stream off the board.

// ships is those that are known on one board. Their times are the generations of one run.
type ships struct {
	near     []ship
	far      map[int64][]ship // by the sorting until which they need no look
	farCount int
	sortAt   int64
	lifted   int
	found    int64

	traffic traffic
	shapes  shapes
	regions regions
}

type ship struct {
	*course
	corner  geom.Point // of the first phase
	since   int64
	serial  int32
	onBoard bool
	// No cell can reach it before clearUntil. That was found by looking 2^foresight intervals ahead.
	foresight  int8
	clearUntil int64
}

// zone returns a box that holds the ship and the cells next to it at a generation, and that moves steadily.
func (s *ship) zone(generation int64) geom.Rect {
	t := generation - s.since
	return s.envelope.Add(s.corner).Add(geom.Point{X: t * s.shift.X / s.period(), Y: t * s.shift.Y / s.period()})
}

// danger returns the cells from which something could reach the ship within so many generations.
func (s *ship) danger(generation, within int64) geom.Rect {
	now := s.zone(generation)
	ahead := geom.Point{X: within * s.shift.X / s.period(), Y: within * s.shift.Y / s.period()}
	return now.Union(now.Add(ahead)).Grow(within + 2)
}

// at returns the ship's cells at a generation.
func (s *ship) at(generation int64) placedShape {
	periods, phase := (generation-s.since)/s.period(), s.phases[(generation-s.since)%s.period()]
	phase.corner = phase.corner.Add(s.corner).Add(geom.Point{X: periods * s.shift.X, Y: periods * s.shift.Y})
	return phase
}

func (all *ships) each(yield func(*ship) bool) {
	for _, list := range append(all.farLists(), all.near) {
		for i := range list {
			if !yield(&list[i]) {
				return
			}
		}
	}
}

// farLists returns them in order, which keeps the work of a run the same each time.
func (all *ships) farLists() (lists [][]ship) {
	if all.farCount > 0 {
		for _, generation := range slices.Sorted(maps.Keys(all.far)) {
			lists = append(lists, all.far[generation])
		}
	}
	return lists
}

// population returns the cells that are off the board.
func (all *ships) population(generation int64) (population int64) {
	add := func(list []ship) {
		for i := range list {
			if s := &list[i]; !s.onBoard {
				population += int64(bits.OnesCount64(s.phases[(generation-s.since)%s.period()].cells))
			}
		}
	}
	add(all.near)
	if all.farCount > 0 {
		for _, list := range all.far {
			add(list)
		}
	}
	return population
}

// land puts them all back and forgets them, but keeps what it knows of their shapes.
func (all *ships) land(r *run) {
	for s := range all.each {
		if !s.onBoard {
			s.at(r.Done).put(r.Cells, 1)
		}
	}
	r.Work += int64(all.lifted) * cost.MoveShip
	all.near, all.farCount, all.lifted, all.sortAt = all.near[:0], 0, 0, 0
	clear(all.far)
	all.found = 0
	all.traffic.reset()
}

// review readies the ships for the next interval. It may search for new ones first. Unless it is to watch those
// that are on the board, they become cells like any others.
func (all *ships) review(r *run, search, watch bool) {
	if r.Done >= all.sortAt && all.count() > 0 {
		all.sort(r)
	}
	// While they are judged, the board has only the other cells.
	all.near = slices.DeleteFunc(all.near, func(s ship) bool {
		disturbed := s.onBoard && (!watch || !r.hide(s.at(r.Done)))
		if disturbed {
			all.traffic.forget(&s)
		}
		return disturbed
	})
	if search {
		all.search(r)
	}
	var moved int
	for i := range all.near {
		if s := &all.near[i]; s.clearUntil < r.Done+Interval && s.onBoard != r.hasCellIn(s.danger(r.Done, Interval)) {
			all.near[moved], all.near[i] = *s, all.near[moved]
			moved++
		}
	}
	for i := range all.near {
		if all.near[i].onBoard {
			r.toggle(all.near[i].at(r.Done))
		}
	}
	for i := range all.near[:moved] {
		s := &all.near[i]
		if s.onBoard = !s.onBoard; s.onBoard {
			s.at(r.Done).put(r.Cells, 1)
			all.lifted--
		} else {
			s.at(r.Done).put(r.Cells, 0)
			all.lifted, r.LiftedShips = all.lifted+1, r.LiftedShips+1
		}
	}
	r.Work += int64(len(all.near))*cost.GuardShip + int64(moved)*cost.MoveShip
}

func (all *ships) count() int { return len(all.near) + all.farCount }

// sortEvery is the generations between two sortings.
const sortEvery = 8 * Interval

// sort parts the ships that some cell could reach before the next sorting from those that none could.
// The further away one is, the more sortings pass it by.
func (all *ships) sort(r *run) {
	due := all.far[r.Done]
	delete(all.far, r.Done)
	all.near, all.farCount, all.sortAt = append(all.near, due...), all.farCount-len(due), r.Done+sortEvery
	// A few ships on a large board are cheaper to guard than to sort.
	if len(all.near)*cost.GuardShip*sortEvery/Interval < r.cells.Count()*cost.SortTile {
		return
	}
	all.regions.reset()
	for id := range r.cells.All {
		if !tiles.IsEmpty(r.cells.Now(id)) {
			all.regions.add(r.cells.Place(id).Area())
		}
	}
	if all.far == nil {
		all.far = map[int64][]ship{}
	}
	r.Work += int64(len(all.near)*cost.SortShip + r.cells.Count()*cost.SortTile)
	near := all.near[:0]
	for _, s := range all.near {
		all.lookAhead(&s, r.Done)
		if s.clearUntil >= r.Done+sortEvery {
			all.far[s.clearUntil], all.farCount = append(all.far[s.clearUntil], s), all.farCount+1
		} else {
			near = append(near, s)
		}
	}
	all.near = near
}

// lookAhead finds how long no cell can reach a ship that is off the board. That is a power of two of intervals, so a far one is due at a sorting.
func (all *ships) lookAhead(s *ship, generation int64) {
	const nearest, furthest = 1, 12
	for s.foresight = min(s.foresight+3, furthest); !s.onBoard && s.foresight >= nearest; s.foresight-- {
		if span := int64(Interval) << s.foresight; !all.regions.meets(s.danger(generation, span)) {
			s.clearUntil = generation + span
			return
		}
	}
}

// search adds the ships in the active tiles, and hides them. It leaves a tile at the first object that is none,
// unless that is on the tile's edge, and so may be part of one.
func (all *ships) search(r *run) {
	indexed := false
	for _, list := range [...][]uint32{r.awake, r.cells.Edited()} {
		for _, id := range list {
			const mostPassed = 3
			for rest, passed := r.cells.Now(id)[0], 0; passed <= mostPassed; {
				shape, alone := firstShape(&rest)
				course := all.shapes.courseOf(shape.cells, alone && passed == 0, r.rule)
				if course == nil && (all.count() == 0 || shape.cells == 0 || shape.bounds().Grow(1).In(tiles.Place{}.Area())) {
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
					all.traffic.listPlaces(all.near, r.Done, len(r.awake)+len(r.cells.Edited()))
					indexed = true
				}
				s := ship{course: course, corner: r.cells.Place(id).Area().Min.Add(shape.corner), since: r.Done, onBoard: true}
				if r.Work += cost.AdmitShip; !all.traffic.admit(all, s) {
					break
				}
				r.hide(s.at(r.Done))
				all.found++
			}
		}
		r.Work += int64(len(list)) * cost.SearchTile
	}
}

// eachPart calls visit with the words of a tile that a shape has cells in, and those cells. It reports whether all the tiles exist.
func (r *run) eachPart(shape placedShape, visit func(row *uint64, cells uint64)) bool {
	at, column, row := tiles.Locate(shape.corner)
	var ids [2]uint32
	for cells := shape.cells; cells != 0; cells, row = cells>>shapeSide, row+1 {
		if row == height {
			at.Y, row, ids = at.Y+1, 0, [2]uint32{}
		}
		for side, part := range [...]uint64{cells & 0xff << column & kernel.RowMask, cells & 0xff >> (width - column)} {
			if part == 0 {
				continue
			}
			if ids[side] == 0 {
				if ids[side] = r.cells.Find(tiles.Place{X: at.X + int64(side), Y: at.Y}); ids[side] == 0 {
					return false
				}
				r.cells.Own(ids[side])
			}
			visit(&r.cells.Now(ids[side])[0][row], part)
		}
	}
	return true
}

// toggle inverts some cells without waking any tile, so it must be undone before the next pass.
func (r *run) toggle(shape placedShape) {
	r.eachPart(shape, func(row *uint64, cells uint64) { *row ^= cells })
}

// hide toggles a shape if all its cells are alive, and reports whether they are.
func (r *run) hide(shape placedShape) bool {
	var missing uint64
	whole := r.eachPart(shape, func(row *uint64, cells uint64) { missing |= cells &^ *row }) && missing == 0
	if whole {
		r.toggle(shape)
	}
	return whole
}

// hasCellIn is for a small window.
func (r *run) hasCellIn(window geom.Rect) bool {
	first, last := tiles.Span(window)
	for y := first.Y; y <= last.Y; y++ {
		for x := first.X; x <= last.X; x++ {
			at := tiles.Place{X: x, Y: y}
			id := r.cells.Find(at)
			if id == 0 {
				continue
			}
			var cells uint64
			for _, row := range r.cells.Now(id)[0][max(window.Min.Y-y*height, 0):min(window.Max.Y-y*height, height)] {
				cells |= row
			}
			if cells&at.ColumnsIn(window) != 0 {
				return true
			}
		}
	}
	return false
}

// ShipsCanBeLifted reports whether a ship under a rule has one plane, and the same course whenever it is.
func ShipsCanBeLifted(r rule.Rule) bool {
	d := automaton.Of(r)
	return d.States == 2 && d.Kind == automaton.ByLive && !d.Alternates()
}
