// Package census settles a pattern, finds what grows in it, and names the parts.
//
// A pattern has settled once it falls into groups that each repeat when alone,
// and of which no two can ever come near enough to interact. Ash is mostly the
// same few shapes, so all that is learnt about a shape is remembered.
package census

import (
	"cmp"
	"encoding/binary"
	"slices"
	"sync"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/recurrence"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/rules/automaton"
	"github.com/life/life/internal/rules/traits"
	"github.com/life/life/internal/study/apgcode"
	"github.com/life/life/rule"
)

type cell = apgcode.Cell

// shape is one or more cells, in reading order.
type shape []cell

func (s shape) sort() {
	slices.SortFunc(s, func(a, b cell) int {
		if a.Y != b.Y {
			return cmp.Compare(a.Y, b.Y)
		}
		return cmp.Compare(a.X, b.X)
	})
}

func (s shape) bounds() geom.Rect {
	left, right := s[0].X, s[0].X
	for _, c := range s {
		left, right = min(left, c.X), max(right, c.X)
	}
	return geom.Rect{Min: geom.Point{X: left, Y: s[0].Y}, Max: geom.Point{X: right + 1, Y: s[len(s)-1].Y + 1}}
}

// appendKey encodes the shape, but not its position.
func (s shape) appendKey(key []byte) []byte {
	for _, c := range s {
		at := c.Sub(s[0].Point)
		key = append(binary.AppendVarint(binary.AppendVarint(key, at.X), at.Y), c.State)
	}
	return key
}

func appendShape(to shape, s *world.World) shape {
	for p, state := range s.Cells {
		to = append(to, cell{Point: p, State: state})
	}
	return to
}

// orbit is the future of a shape on its own. It starts with its first cell at home.
type orbit struct {
	start    shape
	period   int64
	reach    int64      // Sifter.reach
	shift    geom.Point // in one period
	envelope geom.Rect  // around every phase of the first period

	phases  []shape
	code    string   // of the whole; on demand
	codes   []string // of its independent parts; on demand
	heading *heading // of a ship; on demand
}

// home is well inside a tile, so that a small shape wakes no other.
func home() geom.Point { return world.Home().Sub(geom.Point{Y: 8}) }

// Sifter examines patterns under one rule on the infinite plane. It is for one goroutine at a time.
type Sifter struct {
	rule  rule.Rule
	reach int64 // how near two live cells must be to have a neighbour in common
	// Budget is what its work may use.
	Budget memory.Budget

	orbits       map[string]*orbit
	remembered   int // cells, in all orbits
	trial, start *world.World
	skimmed      *world.World
	kept         [3]keptGeneration
	small        arenaRun

	key          []byte
	cells, spare shape
	cursors      []int
}

// NewSifter returns a sifter that knows no shape yet.
func NewSifter(r rule.Rule, budget memory.Budget) *Sifter {
	trial := world.New(r, nil)
	return &Sifter{rule: r, reach: 2 * traits.Of(r).Range(), Budget: budget, orbits: map[string]*orbit{}, trial: trial, start: trial.Blank(), skimmed: trial.Blank()}
}

// BorrowSifter returns a sifter that may know some shapes already. The caller gives it back with Return.
func BorrowSifter(r rule.Rule, budget memory.Budget) *Sifter {
	f, ok := sifters(r).Get().(*Sifter)
	if !ok {
		return NewSifter(r, budget)
	}
	f.Budget = budget
	return f
}

// Return lets another call have the sifter, unless it has grown large.
func (f *Sifter) Return() {
	const mostCells = 1 << 14
	if f.remembered+cap(f.cells) < mostCells && f.trial.Bytes()+f.skimmed.Bytes() < 1<<20 {
		f.Budget = memory.Budget{}
		sifters(f.rule).Put(f)
	}
}

func sifters(r rule.Rule) *sync.Pool {
	type key struct{ rule.Grid }
	return automaton.Derive(automaton.Of(r), key{r.Grid()}, func() *sync.Pool { return new(sync.Pool) })
}

// Release gives back the memory that a large pattern has made the sifter take.
func (f *Sifter) Release() {
	f.cells, f.spare, f.key, f.trial, f.start = nil, nil, nil, f.Blank(), f.Blank()
	clear(f.kept[:])
}

// Blank returns an empty board under the sifter's rule.
func (f *Sifter) Blank() *world.World { return f.trial.Blank() }

// drawOn adds the shape's cells to a board, counted from an origin.
func (s shape) drawOn(w *world.World, origin geom.Point) {
	for _, c := range s {
		w.Put(c.Add(origin), 1, c.State)
	}
}

// orbitOf returns nil unless the shape comes back within so many generations.
// The answer never depends on what is remembered.
func (f *Sifter) orbitOf(cells shape, longest int64) (*orbit, error) {
	f.key = cells.appendKey(f.key[:0])
	if o := f.orbits[string(f.key)]; o != nil {
		if o.period > longest {
			return nil, nil
		}
		return o, nil
	}

	o := &orbit{reach: f.reach, start: make(shape, len(cells))}
	for i, c := range cells {
		o.start[i] = cell{Point: c.Sub(cells[0].Point).Add(home()), State: c.State}
	}
	for _, w := range []*world.World{f.start, f.trial} {
		w.Reset()
		o.start.drawOn(w, geom.Point{})
	}
	cycle, found, err := recurrence.Period(f.start, longest, func() (*world.World, bool, error) {
		// What has settled without coming back never will.
		more := f.trial.Generation().Int64() <= 2 || !f.trial.Settled()
		return f.trial, more, f.trial.Run(1, 1, f.Budget)
	})
	if !found {
		return nil, err
	}
	o.period, o.shift = cycle.Period, cycle.Shift
	if err := f.trace(o); err != nil {
		return nil, err
	}
	f.remember(o)
	return o, nil
}

// bytesPerPhaseCell allows for what splitting builds from the phases.
const bytesPerPhaseCell = 100

// trace fills in an orbit's phases and envelope.
func (f *Sifter) trace(o *orbit) error {
	if err := f.Budget.Check("an object's phases", bytesPerPhaseCell*float64(o.period)*float64(len(o.start))); err != nil {
		return err
	}
	o.phases, o.envelope = []shape{o.start}, o.start.bounds()
	for int64(len(o.phases)) < o.period {
		if err := f.start.Run(1, 1, f.Budget); err != nil {
			return err
		}
		phase := appendShape(nil, f.start)
		o.phases, o.envelope = append(o.phases, phase), o.envelope.Union(phase.bounds())
	}
	return nil
}

func (f *Sifter) remember(o *orbit) {
	const mostCells = 1 << 20
	f.remembered += len(o.start) * len(o.phases)
	if f.remembered > mostCells || !f.Budget.Fits(8*bytesPerPhaseCell*float64(f.remembered)) {
		clear(f.orbits)
		clear(f.small.known)
		f.remembered = 0
	}
	f.orbits[string(f.key)] = o
	f.small.learn(o)
}

func (f *Sifter) codeOf(o *orbit) string {
	coder := apgcode.NewCoder(traits.Of(f.rule).Symmetries(), f.rule.States())
	for _, phase := range o.phases {
		coder.Add(phase)
	}
	code, _ := coder.Code(o.period, int64(len(o.start)), o.shift != geom.Point{})
	return code
}
