package box

import (
	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/study/problem"
	"github.com/life/life/internal/study/sat"
)

// A solver that has a large box wanders, and what it finds often sprawls. So until there is an answer, one thread gives
// up to half of its turns to probes: the same problem in a small part of the box, which grows whenever it proves to
// have no answer. A probe closes no case, so it has no part in a proof or in the state.
//
// The sketch of an oscillator most often shows a rotor that needs a stator. So its first rounds of probes also keep
// still every cell that is not in the sketch, and then every cell that is not next to it.

// prober holds the probes of a thread.
type prober struct {
	round   int64 // before the last, how far from the sketch a cell may change
	part    geom.Rect
	formula *formula // of the part, or nil until it is needed
	credit  int      // the turns that are due to probes
}

// lastRound keeps no cell still.
const lastRound = 2

func newProber(p problem.Problem) *prober {
	first := &prober{round: lastRound, part: firstPart(p), credit: mostTurns}
	if len(p.Sketch) > 0 && p.Period > 1 && p.Shift == (geom.Point{}) {
		first.round = 0
	}
	return first
}

// probe takes the turns that are due to probes, and ends the probes once they are of no use.
func (w *worker) probe() error {
	box := boxOf(w.Problem)
	for p := w.prober; p.credit > 0; p.credit-- {
		// A plain probe of more than half of the box would take nearly as long as the search.
		size := p.part.Size()
		if !w.needsAnswer() || p.round == lastRound && 2*size.X*size.Y > int64(w.Width*w.Height) {
			w.prober = nil
			return nil
		}
		switch outcome, err := p.takeTurn(w); {
		case err != nil:
			w.prober = nil // The cases will meet the end of the context too, and may not need the memory.
			return nil
		case outcome == sat.Found:
			w.prober = nil
			cells := p.formula.live(p.formula.Value)
			for i := range cells {
				cells[i] = cells[i].Add(p.part.Min)
			}
			return w.report(cells)
		case outcome == sat.None && p.part == box:
			p.round, p.part, p.formula = p.round+1, firstPart(w.Problem), nil
		case outcome == sat.None:
			// A large part grows by an eighth, so that the formulas do not take long to make.
			p.part, p.formula = p.part.Grow(1+max(size.X, size.Y)/16).Intersect(box), nil
		}
	}
	return nil
}

func (p *prober) takeTurn(w *worker) (_ sat.Outcome, err error) {
	if p.formula == nil {
		if p.formula, err = newFormula(within(w.Problem, p.part), w.budget); err != nil {
			return 0, err
		}
		if p.round < lastRound {
			p.formula.keepStillBeyond(p.round)
		}
	}
	bound := w.Bound.Load()
	if err := p.formula.lowerBound(bound, bound); err != nil {
		return 0, err
	}
	return p.formula.Try(turn, nil, nil)
}

// keepStillBeyond lets only the cells within a distance of the sketch change.
func (f *formula) keepStillBeyond(distance int64) {
	near := map[geom.Point]bool{}
	for cell := range f.Sketch {
		for y := -distance; y <= distance; y++ {
			for x := -distance; x <= distance; x++ {
				near[cell.Add(geom.Point{X: x, Y: y})] = true
			}
		}
	}
	for _, cell := range f.scan {
		for phase := 0; phase < f.Period && !near[cell]; phase++ {
			f.Clause(f.at(cell, phase).Not(), f.at(cell, phase+1))
		}
	}
}

// within returns a problem in a part of its box. The part has the symmetry, and holds the sketch's live cells.
func within(p problem.Problem, part geom.Rect) problem.Problem {
	p.Width, p.Height = int(part.Size().X), int(part.Size().Y)
	if sketch := p.Sketch; sketch != nil {
		p.Sketch = map[geom.Point]bool{}
		for cell, alive := range sketch {
			if part.Contains(cell) {
				p.Sketch[cell.Sub(part.Min)] = alive
			}
		}
	}
	return p
}

// firstPart returns the smallest rectangle that has the symmetry and holds the sketch's live cells, or else some cell.
func firstPart(p problem.Problem) (part geom.Rect) {
	for cell, alive := range p.Sketch {
		if alive {
			part = part.Union(geom.At(cell))
		}
	}
	if part.Empty() {
		// The middle of a corner's images is as near to the corner as the symmetry allows.
		var sum geom.Point
		for _, o := range p.Symmetry {
			sum = sum.Add(p.Image(o, geom.Point{}))
		}
		images := int64(1 + len(p.Symmetry))
		part = geom.At(geom.Point{X: sum.X / images, Y: sum.Y / images})
	}
	first, last := part.Min, part.Max.Sub(geom.Point{X: 1, Y: 1})
	for _, o := range p.Symmetry {
		part = part.Union(geom.At(p.Image(o, first))).Union(geom.At(p.Image(o, last)))
	}
	return part
}
