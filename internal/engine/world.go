// Package engine holds a pattern as tiles or as a quadtree, whichever suits it
// at the time, and decides how to advance it.
//
// sparse.Board and hashlife.Universe are both a World. They differ in what they
// promise: a Board always fits in tiles.
package engine

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"sync"
	"sync/atomic"

	"github.com/life/life/internal/geom"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/memory"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/tiles"
	"github.com/life/life/rule"
)

// ErrTooLarge is wrapped by the error for a pattern that a Board cannot hold.
var ErrTooLarge = errors.New("too large for a sparse.Board (a hashlife.Universe can hold it)")

// MaxGenerationBits bounds generations, and with them the depth of the tree.
const MaxGenerationBits = 4096

// World is a pattern, its rule and its generation. The zero World is empty, under Life.
// Its methods that only read may run at the same time as each other.
type World struct {
	rule       rule.Rule
	isa        kernel.ISA
	generation big.Int

	// Whichever of these is not nil holds the present generation.
	store atomic.Pointer[tiles.Store]
	tree  *quad.Tree
	mu    sync.Mutex // guards readers' use of tree, and their making of store

	ledger       ledger
	defaultLimit memory.Limit // kept once known, since asking the system takes a while
	journey      *journey     // kept so that Advance need not allocate
}

// New returns an empty world.
func New(r rule.Rule, isa kernel.ISA) *World { return &World{rule: r, isa: isa} }

// FromTree returns a world that takes the tree for its own.
func FromTree(r rule.Rule, tree *quad.Tree) *World { return &World{rule: r, tree: tree} }

// Rule returns the rule.
func (w *World) Rule() rule.Rule { return w.rule }

// Generation returns the generation, which the caller may change in place.
func (w *World) Generation() *big.Int { return &w.generation }

// Blank returns an empty store for a rule, on this world's instruction set.
func (w *World) Blank(r rule.Rule) *tiles.Store { return tiles.New(r, kernel.New(r, w.isa)) }

// Tiles returns the pattern for reading. It must fit.
func (w *World) Tiles() *tiles.Store {
	if s := w.store.Load(); s != nil {
		return s
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.store.Load() == nil {
		s := w.Blank(w.rule)
		if w.tree != nil {
			bounds := w.tree.Bounds()
			area, _ := bounds.Small()
			w.tree.Store(s, bounds.X, bounds.Y, area, math.Inf(1))
		}
		w.store.Store(s)
	}
	return w.store.Load()
}

// Edit returns the pattern for changing. It must fit.
func (w *World) Edit() *tiles.Store {
	s := w.Tiles()
	w.tree = nil
	return s
}

// Replace gives the world another rule and pattern.
func (w *World) Replace(r rule.Rule, s *tiles.Store) {
	w.rule, w.tree = r, nil
	w.store.Store(s)
}

// read calls one of the two with the pattern, in a form that it already has.
func read[T any](w *World, fromTiles func(*tiles.Store) T, fromTree func(*quad.Tree) T) T {
	if w.store.Load() != nil || w.tree == nil {
		return fromTiles(w.Tiles())
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return fromTree(w.tree)
}

// WithTree calls use with the pattern as a tree, which it must not change or keep.
func (w *World) WithTree(use func(*quad.Tree)) {
	if w.tree == nil {
		tree := quad.New(w.Tiles().Kernel().Clone())
		tree.Load(w.Tiles())
		use(tree)
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	use(w.tree)
}

// Clone returns a copy.
func (w *World) Clone() *World {
	clone := New(w.rule, w.isa)
	clone.generation.Set(&w.generation)
	return read(w,
		func(s *tiles.Store) *World { clone.store.Store(s.Clone()); return clone },
		func(t *quad.Tree) *World { clone.tree = t.Clone(); return clone })
}

// Population returns the number of cells that are not in state 0.
func (w *World) Population() *big.Int {
	return read(w, func(s *tiles.Store) *big.Int { return big.NewInt(s.Population()) }, (*quad.Tree).Population)
}

// SmallPopulation is Population for a pattern that fits.
func (w *World) SmallPopulation() int64 {
	return read(w, (*tiles.Store).Population, func(t *quad.Tree) int64 { return t.Population().Int64() })
}

// Bounds returns the smallest rectangle around the cells.
func (w *World) Bounds() geom.BigRect {
	return read(w, func(s *tiles.Store) geom.BigRect { return s.Bounds().Big() }, (*quad.Tree).Bounds)
}

// SmallBounds is Bounds for a pattern that fits.
func (w *World) SmallBounds() geom.Rect {
	return read(w, (*tiles.Store).Bounds, func(t *quad.Tree) geom.Rect {
		bounds, _ := t.Bounds().Small()
		return bounds
	})
}

// Fits returns why a Board could not hold this world, or nil.
func (w *World) Fits(limit *memory.Limit) error {
	if !w.generation.IsInt64() {
		return fmt.Errorf("%w: its generation is over 2^63", ErrTooLarge)
	}
	return tooLarge(w.CellsFit(limit))
}

// CellsFit returns why tiles could not hold this world's cells, or nil.
func (w *World) CellsFit(limit *memory.Limit) error {
	return read(w, func(*tiles.Store) error { return nil }, func(t *quad.Tree) error {
		if _, ok := t.Bounds().Small(); !ok {
			return fmt.Errorf("its cells are %w", geom.ErrOutOfRange)
		}
		// A tile is larger than a leaf, but a scattered pattern fills neither.
		return limit.Check("its cells", t.Leaves()*tiles.BytesPerTile(kernel.PlanesFor(w.rule)))
	})
}

func tooLarge(reason error) error {
	if reason == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", ErrTooLarge, reason)
}
