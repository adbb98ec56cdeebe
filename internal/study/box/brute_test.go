package box

import (
	"fmt"
	"maps"
	"math/bits"
	"slices"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/rules/automaton"
	"github.com/life/life/internal/study/problem"
)

// board holds a box of up to 6×6 cells and a border of one, a byte to a row.
type board uint64

func boardOf(cells []geom.Point) (b board) {
	for _, c := range cells {
		b |= 1 << (8*(c.Y+1) + c.X + 1)
	}
	return b
}

func (b board) cells() (cells []geom.Point) {
	for ; b != 0; b &= b - 1 {
		i := int64(bits.TrailingZeros64(uint64(b)))
		cells = append(cells, geom.Point{X: i%8 - 1, Y: i/8 - 1})
	}
	return cells
}

// bruteForce judges patterns by running them.
type bruteForce struct {
	problem.Problem
	next       [512]board // by the nine cells in reading order
	inside     []geom.Point
	symmetries []geom.Orientation // of the rule
}

func newBruteForce(p problem.Problem, symmetries []geom.Orientation) *bruteForce {
	b := &bruteForce{Problem: p, symmetries: symmetries}
	for cells := range b.next {
		var block automaton.Block
		for place := range 9 {
			block[place] = uint8(cells >> place & 1)
		}
		b.next[cells] = board(p.Rule.Next(&block, 0))
	}
	for i := range p.Width * p.Height {
		b.inside = append(b.inside, geom.Point{X: int64(i % p.Width), Y: int64(i / p.Width)})
	}
	return b
}

func (b *bruteForce) step(from board) board {
	return b.stepBy(from, func(cells, _ int) board { return b.next[cells] })
}

// stepBy asks a function for the next state of each place, given its nine cells.
func (b *bruteForce) stepBy(from board, next func(cells, place int) board) (to board) {
	row := func(y int) board { return from << 8 >> (8 * (y + 1)) & 0xff << 1 }
	for y := range b.Height + 2 {
		above, middle, below := row(y-1), row(y), row(y+1)
		for x := range b.Width + 2 {
			to |= next(int(above>>x&7|middle>>x&7<<3|below>>x&7<<6), 8*y+x) << (8*y + x)
		}
	}
	return to
}

// atOrigin moves some cells to the top left, sorts them, and says where they were.
func atOrigin(cells []geom.Point) (text string, corner geom.Point) {
	corner = geom.Point{X: 99, Y: 99}
	for _, c := range cells {
		corner = geom.Point{X: min(corner.X, c.X), Y: min(corner.Y, c.Y)}
	}
	var places []int64
	for _, c := range cells {
		places = append(places, 10*(c.Y-corner.Y)+c.X-corner.X)
	}
	slices.Sort(places)
	return fmt.Sprint(places), corner
}

// judge returns an answer's name, which is the same for equivalent answers, and the population that a bound applies to.
// The name is empty if the pattern is no answer.
func (b *bruteForce) judge(start, box board) (name string, population int) {
	phases := append(make([]board, 0, 8), start)
	for range b.Period {
		last := phases[len(phases)-1]
		if last == 0 || last&^box != 0 {
			return "", 0
		}
		phases = append(phases, b.step(last))
	}
	if bits.OnesCount64(uint64(start)) != bits.OnesCount64(uint64(phases[b.Period])) {
		return "", 0
	}
	shape, corner := atOrigin(start.cells())
	for t := 1; t <= b.Period; t++ {
		again, at := atOrigin(phases[t].cells())
		if (again == shape) != (t == b.Period) || t == b.Period && at.Sub(corner) != b.Shift {
			return "", 0
		}
	}
	for cell, alive := range b.Sketch {
		if slices.Contains(start.cells(), cell) != alive {
			return "", 0
		}
	}
	for _, o := range b.Symmetry {
		for _, cell := range start.cells() {
			if !slices.Contains(start.cells(), b.Image(o, cell)) {
				return "", 0
			}
		}
	}
	if population = len(start.cells()); b.Sketch != nil {
		return fmt.Sprint(start.cells()), population
	}
	for _, phase := range phases {
		population = min(population, len(phase.cells()))
		for _, o := range b.symmetries {
			cells := phase.cells()
			for i := range cells {
				cells[i] = o.Apply(cells[i])
			}
			text, _ := atOrigin(cells)
			name = max(name, text)
		}
	}
	return name, population
}

// answers tries every pattern that has the symmetry and agrees with the sketch, and returns the population of each answer.
func (b *bruteForce) answers() map[string]int {
	orbits, start := map[board]bool{}, board(0)
	for _, cell := range b.inside {
		images := []geom.Point{cell}
		for _, o := range b.Symmetry {
			images = append(images, b.Image(o, cell))
		}
		if alive, fixed := b.Sketch[cell]; !fixed {
			orbits[boardOf(images)] = true
		} else if alive {
			start |= boardOf([]geom.Point{cell})
		}
	}
	answers, box, free := map[string]int{}, boardOf(b.inside), slices.Collect(maps.Keys(orbits))
	for set := range 1 << len(free) {
		pattern := start
		for ; set != 0; set &= set - 1 {
			pattern |= free[bits.TrailingZeros(uint(set))]
		}
		if name, population := b.judge(pattern, box); name != "" && (b.MaxCells == 0 || population <= b.MaxCells) {
			answers[name] = population
		}
	}
	return answers
}
