package kernel

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/engine/kernel/vector"
	"github.com/life/life/internal/rules/automaton"
	"github.com/life/life/rule"
)

var testRules = []string{
	"B3/S23", "B36/S23", "B3678/S34678", "B368/S245", "B37/S2-i34q", "B2n3/S23-q", "B2/S34H", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e",
	"B1/S", "345/2/4", "2-a3/2ik/25", "WireWorld",
}

func definition(name string) *automaton.Definition { return automaton.Of(rule.MustParse(name)) }

// board is a plain array of states, which the tests advance cell by cell.
type board [][]uint8

// randomBoard is nine tiles, with cells in about one in sparseness bands of rows.
func randomBoard(rng *rand.Rand, d *automaton.Definition, sparseness int) board {
	b, filling := make(board, 3*Height), false
	for y := range b {
		b[y] = make([]uint8, 3*Width)
		filling = rng.IntN(sparseness) == 0 || filling && rng.IntN(4) > 0
		for x := 0; filling && x < len(b[y]); x++ {
			b[y][x] = uint8(rng.IntN(2) * max(1, rng.IntN(d.States)*rng.IntN(2)))
		}
	}
	return b
}

func (b board) next(d *automaton.Definition) board {
	next, alive := make(board, len(b)), [256]uint8{1: 1}
	for y := range b {
		next[y] = make([]uint8, len(b[y]))
		if y == 0 || y == len(b)-1 {
			continue
		}
		above, row, below := b[y-1], b[y], b[y+1]
		for x := 1; x < len(row)-1; x++ {
			live := alive[above[x-1]] | alive[above[x]]<<1 | alive[above[x+1]]<<2 |
				alive[row[x-1]]<<3 | alive[row[x+1]]<<4 |
				alive[below[x-1]]<<5 | alive[below[x]]<<6 | alive[below[x+1]]<<7
			next[y][x] = d.ByLive[int(row[x])*automaton.LiveSets+int(live)]
		}
	}
	return next
}

func (b board) row(x, y, width, plane int) (cells uint64) {
	for i := range width {
		cells |= uint64(b[y][x+i]>>plane&1) << i
	}
	return cells
}

func (b board) tile(planes []Plane, link int) []Plane {
	for p := range planes {
		for y := range Height {
			planes[p][y] = b.row(link%3*Width, link/3*Height+y, Width, p)
		}
	}
	return planes
}

// tiles returns copies of the board's middle tile, each with its eight neighbours. The middle ones are 5, 14, 23 and so on.
func (b board) tiles(planes, present, copies int) (t *Tiles, ids []uint32) {
	t = &Tiles{Cells: make([]*Plane, 1+9*copies), Links: make([]Links, 1+9*copies), Planes: planes, Frames: 2, Present: present}
	for id := range uint32(len(t.Cells)) {
		t.Cells[id] = &make([]Plane, 2*planes)[0]
		if id > 9 {
			copy(t.All(id), t.All(id-9))
		} else if id > 0 {
			b.tile(t.Now(id), int(id-1))
		}
		if id%9 == 5 {
			t.Links[id], ids = Links{id - 4, id - 3, id - 2, id - 1, id, id + 1, id + 2, id + 3, id + 4}, append(ids, id)
		}
	}
	return t, ids
}

func (b board) square(planes, top int) (square Square) {
	for i := range square {
		square[i] = &b.leaf(planes, i%2*LeafSide, top+i/2*LeafSide)[0]
	}
	return square
}

func (b board) leaf(planes, x, top int) []Leaf {
	leaf := make([]Leaf, planes)
	for p := range leaf {
		for y := range LeafSide {
			leaf[p][y] = uint32(b.row(x, top+y, LeafSide, p))
		}
	}
	return leaf
}

// changes is where one tile differs between two boards.
func changes(a, b board, link int) (c Changes) {
	for y := range Height {
		for x := range Width {
			if row, column := link/3*Height+y, link%3*Width+x; a[row][column] != b[row][column] {
				c |= changesIn(y/bandRows, 1<<x)
			}
		}
	}
	return c
}

func staleOf(c Changes) Changes { return c >> anywhereShift << staleShift }

// report is what Visit must say of the middle tile, given every generation and the one that the last is compared with.
func report(history []board, earlier board, pass Pass) (r Report) {
	last := len(history) - 1
	around := func(x, y, distance int) (r Report) {
		for i := range 9 {
			r |= 1 << ((y+(i/3-1)*distance)/Height*3 + (x+(i%3-1)*distance)/Width)
		}
		return r
	}
	for y := Height; y < 2*Height; y++ {
		for x := Width; x < 2*Width; x++ {
			for g := 2; g < last && !pass.comparesFrames(); g++ {
				if history[g][y][x] != history[g-2][y][x] {
					r |= around(x, y, 1) &^ (1 << Self) << spillShift
				}
			}
			if history[last][y][x] != earlier[y][x] {
				r |= around(x, y, Border)
			}
		}
	}
	if stale := staleOf(changes(history[last-1], history[0], Self)); stale != 0 && !pass.comparesFrames() {
		r |= 1<<Self | Report(stale)<<changesShift
	}
	return r | Report(changes(history[last], earlier, Self))<<changesShift
}

func testedBackends() []*Backend {
	return slices.DeleteFunc(backends(), func(b *Backend) bool { return !b.available() && (b.Name != "assembly" || !hasAssembly) })
}

func historyOf(d *automaton.Definition, start board, generations int) []board {
	history := []board{start}
	for range generations {
		history = append(history, history[len(history)-1].next(d))
	}
	return history
}

func eachRule(t *testing.T, seeds int, test func(t *testing.T, d *automaton.Definition, seed int, rng *rand.Rand)) {
	for _, name := range testRules {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for seed := range seeds {
				test(t, definition(name), seed, rand.New(rand.NewPCG(uint64(seed), 0)))
			}
		})
	}
}

// The number of tiles decides into how many strips each is cut.
func TestEveryBackendVisitsCellForCell(t *testing.T) {
	eachRule(t, 48, func(t *testing.T, d *automaton.Definition, seed int, rng *rand.Rand) {
		pass := []Pass{{Generations: 1}, {Generations: 3}, {Generations: 5}, {Generations: 7}, {Generations: 6, InCycle: true}, {Generations: 7, InCycle: true}}[seed/4%6]
		history := historyOf(d, randomBoard(rng, d, []int{1, 10, 30, 60}[seed%4]), pass.Generations)
		earlier := history[max(pass.Generations-2, 0)]
		for _, backend := range testedBackends() {
			tiles, ids := history[0].tiles(d.Planes(), rng.IntN(2), 1+rng.IntN(9))
			for _, id := range ids {
				earlier.tile(tiles.Next(id), Self)
			}
			reports := make([]Report, len(ids))
			New(d, backend).Visit(tiles, pass, ids, reports)
			for i, id := range ids {
				require.Equal(t, history[pass.Generations].tile(make([]Plane, d.Planes()), Self), tiles.Next(id), "%s, seed %d", backend.Name, seed)
				require.Equal(t, report(history, earlier, pass), reports[i], "%s, seed %d", backend.Name, seed)
			}
		}
	})
}

// Under several of the rules a front moves at the speed of light, and so escapes from its strip.
func TestEveryBackendLeavesOutOnlyBandsThatStay(t *testing.T) {
	eachRule(t, 40, func(t *testing.T, d *automaton.Definition, seed int, rng *rand.Rand) {
		start, pass := randomBoard(rng, d, 1), Pass{Generations: []int{7, 7, 7, 5, 3}[seed%5]}
		left, top := Width-12+rng.IntN(Width+18), Height-16+rng.IntN(Height+24)
		for y := range start {
			for x := range start[y] {
				if x < left || x >= left+6 || y < top || y >= top+4 {
					start[y][x] = 0
				}
			}
		}
		history := historyOf(d, start, 3+pass.Generations)
		for _, backend := range testedBackends() {
			tiles, ids := history[3].tiles(d.Planes(), 0, 1+rng.IntN(5))
			pass.Changes = make([]Changes, len(tiles.Cells))
			for id := 1; id < len(pass.Changes); id++ {
				link := (id - 1) % 9
				history[0].tile(tiles.Next(uint32(id)), link)
				pass.Changes[id] = changes(history[3], history[1], link) | staleOf(changes(history[2], history[0], link))
			}
			reports := make([]Report, len(ids))
			New(d, backend).Visit(tiles, pass, ids, reports)
			for i, id := range ids {
				require.Equal(t, history[len(history)-1].tile(make([]Plane, d.Planes()), Self), tiles.Next(id), "%s, seed %d", backend.Name, seed)
				require.Equal(t, report(history[3:], history[len(history)-3], pass), reports[i], "%s, seed %d", backend.Name, seed)
			}
		}
	})
}

func TestEveryBackendLeapsCellForCell(t *testing.T) {
	eachRule(t, 20, func(t *testing.T, d *automaton.Definition, seed int, rng *rand.Rand) {
		generations := MaxLeap - seed%MaxLeap
		history := historyOf(d, randomBoard(rng, d, []int{1, 10, 30, 60}[seed%4]), generations)
		for _, backend := range testedBackends() {
			var squares []Square
			var want []Leaf
			for top := range 1 + rng.IntN(12) {
				squares = append(squares, history[0].square(d.Planes(), top))
				want = append(want, history[generations].leaf(d.Planes(), MaxLeap, top+MaxLeap)...)
			}
			got := make([]Leaf, len(want))
			New(d, backend).Leap(got, squares, generations, 0)
			require.Equal(t, want, got, "%s, seed %d", backend.Name, seed)
			squares[0].Middle(got[:d.Planes()])
			require.Equal(t, history[0].leaf(d.Planes(), MaxLeap, MaxLeap), got[:d.Planes()])
		}
	})
}

// BenchmarkKernel reports the time for each of a batch of full tiles, or of squares.
func BenchmarkKernel(b *testing.B) {
	for _, name := range testRules[:8] {
		for _, backend := range Available() {
			for _, batch := range []int{1, 16} {
				d := definition(name)
				k, cells := New(d, backend), randomBoard(rand.New(rand.NewPCG(1, 0)), d, 1)
				tiles, ids := cells.tiles(d.Planes(), 0, batch)
				squares, results, reports := slices.Repeat([]Square{cells.square(d.Planes(), 0)}, batch), make([]Leaf, batch*d.Planes()), make([]Report, batch)
				run := func(what string, do func()) {
					b.Run(fmt.Sprint(backend.Name, "/", what, "/", batch, "/", name), func(b *testing.B) {
						for b.Loop() {
							do()
						}
						b.ReportMetric(float64(b.Elapsed())/float64(b.N*batch), "ns/op")
					})
				}
				run("visit1", func() { k.Visit(tiles, Pass{Generations: 1}, ids, reports) })
				run("visit7", func() { k.Visit(tiles, Pass{Generations: MaxStride}, ids, reports) })
				run("leap", func() { k.Leap(results, squares, MaxLeap, 0) })
			}
		}
	}
}

// BenchmarkInstructions reports what a row of Life takes on each instruction set, whether or not it can run here.
func BenchmarkInstructions(b *testing.B) {
	for _, isa := range vector.ISAs {
		b.Run(isa.Name, func(b *testing.B) {
			var routine *vector.Routine
			for b.Loop() {
				routine, _ = isa.Compile(newCompiled(automaton.Life, isa, nil).write(task{stride, MaxStride}).Program)
			}
			b.ReportMetric(float64(routine.Turn)/float64(2*isa.Lanes), "instructions/row")
		})
	}
}
