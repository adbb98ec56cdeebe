package sparse

import (
	"math/bits"

	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/geom"
	"github.com/life/life/internal/memory"
	"github.com/life/life/rule"
)

// NeighborCounts returns the neighbour-count map: for each cell with a neighbour
// in state 1, how many it has. Every other cell has none.
func (b *Board) NeighborCounts() map[Cell]int {
	counts := map[Cell]int{}
	for c, live := range b.liveNeighbors() {
		counts[c] = bits.OnesCount8(uint8(live))
	}
	return counts
}

// liveNeighbors is the count map, but notes which neighbours it has counted, as some rules ask.
func (b *Board) liveNeighbors() map[Cell]rule.Neighbors {
	grid := b.Rule().Grid()
	area := rectOf(geom.Area(grid))
	live := make(map[Cell]rule.Neighbors, 4*b.Population())
	var places []geom.Point
	for c, state := range b.States() {
		if state != 1 {
			continue
		}
		// Where a finite grid's edges are joined, a cell also appears beyond them.
		places = geom.AppendImages(append(places[:0], geom.Point(c)), grid, geom.Point(c))
		for _, place := range places {
			for i, step := range geom.Around() {
				if observer := Cell(place.Sub(step)); area.Contains(observer) {
					live[observer] |= 1 << i
				}
			}
		}
	}
	return live
}

// stepCountMap is the definition of a generation, against which everything faster is tested.
func stepCountMap(w *engine.World, limit *memory.Limit) error {
	b, r := (*Board)(w), w.Rule()
	var fills Rect // under B0, an empty cell with no live neighbour matters too
	if r.Next(0, 0) != 0 {
		fills = rectOf(geom.Area(r.Grid()))
	}
	const bytesPerCell = 200
	if err := limit.Check("the count map", bytesPerCell*float64(b.Population()+fills.Dx()*fills.Dy())); err != nil {
		return err
	}

	live, next := b.liveNeighbors(), w.Tiles().Blank()
	decide := func(c Cell) { next.Put(geom.Point(c), 1, r.Next(b.State(c), live[c])) }
	for c := range live {
		decide(c)
	}
	for c := range b.Cells() {
		decide(c)
	}
	for i := range fills.Dx() * fills.Dy() {
		decide(fills.Min.Add(Cell{i % fills.Dx(), i / fills.Dx()}))
	}
	w.Replace(r, next)
	return nil
}
