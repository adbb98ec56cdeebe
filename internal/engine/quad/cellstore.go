package quad

import (
	"math/bits"
	"sync/atomic"

	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/cost"
	"github.com/life/life/internal/engine/kernel"
)

// Under a rule that sees its neighbours' states, one cell costs as much as a row of Life,
// and patterns are made of a few small parts. Leaves are then far too large to be the base case.
//
// So such a store has a second one, the cell store, whose squares go on down to single cells, and whose base case is 4×4.
// A step copies the pattern to the cell store, runs there, and copies the result back. Each square
// is copied only once, and all that reads or edits a pattern knows only of leaves.

const (
	// cellNumbers are the first numbers of a cell store. Each stands for a cell in that state.
	cellNumbers = 256
	// cellLevel is the level of a cell store's base case.
	cellLevel = 2
)

type cellStore struct {
	store    *store
	down, up map[id]id // from a square to its copy in the cell store, and back
}

func (t *cellStore) moveTo(s *store) { t.store, t.down, t.up = s, map[id]id{}, map[id]id{} }

func (t *cellStore) bytes() float64 {
	const bytesPerCopy = 40
	return Root{store: t.store}.Bytes() + bytesPerCopy*float64(len(t.down))
}

func (s *store) nodeCost() int64 {
	if s.ofCells {
		return cost.CellNode
	}
	return cost.Node
}

// stepsInCells reports whether the store's futures are computed in a cell store.
func (s *store) stepsInCells() bool { return !s.ofCells && !s.kernel.Rule().HasCircuit() }

// futureInCells is future for a store that has a cell store.
func (r *Root) futureInCells(exponent int, limits Limits, others []*Root) (later Root, effort Effort, err error) {
	roots := append([]*Root{r}, others...)
	w := acquire(roots...)
	t := w.store.cellStore
	if t == nil {
		t = new(cellStore)
		t.moveTo(newStore(w.store.kernel, cellNumbers, 1))
		t.store.ofCells = true
	}
	defer func() {
		w.store.cellStore = t
		w.store.cellStoreBytes.Store(int64(t.bytes() / withIndex))
		w.release()
	}()
	// Earlier generations pile up here, but the cell store needs most of the room.
	const share = 8
	if !limits.Budget.Fits(share * float64(w.store.bytes.Load())) {
		w.store.cellStore = nil
		if w, _, err = w.collect(roots, nil, limits.Budget, &effort); err != nil {
			return later, effort, err
		}
		t.moveTo(t.store)
	}
	c := copier{cellStore: t, leaves: w, cells: t.store.worker(0), budget: limits.Budget}
	start := Root{t.store, c.copyDown(r.id, r.level), r.level}
	if c.err != nil {
		return later, effort, c.err
	}
	// The result may be as large again as the pattern.
	limits.Budget = limits.Budget.Holding(2 * withIndex * float64(w.store.bytes.Load()))
	end, stepping, err := start.future(Length{Exponent: exponent}, limits, nil)
	effort.add(stepping)
	if start.store != t.store {
		t.moveTo(start.store)
	}
	if err != nil {
		return later, effort, err
	}
	c.cells = t.store.worker(0)
	later = Root{w.store, c.copyUp(end.id, end.level), end.level}
	effort.Work += c.work
	return later, effort, c.err
}

// copier copies squares between a store and its cell store.
type copier struct {
	*cellStore
	leaves, cells *worker
	budget        memory.Budget
	work          int64
	err           error
}

// direction is one way of copying.
type direction struct {
	from, to    *worker
	there, back map[id]id
	leaf        func(id) id // copies a square of a leaf's size
}

func (c *copier) copyDown(n id, level int) id {
	return c.copy(n, level, &direction{c.leaves, c.cells, c.down, c.up, func(n id) id {
		occupied := c.leaves.occupied(n)
		return c.split(c.leaves.leaf(n), &occupied, leafLevel, 0, 0)
	}})
}

func (c *copier) copyUp(n id, level int) id {
	return c.copy(n, level, &direction{c.cells, c.leaves, c.up, c.down, func(n id) id {
		clear(c.leaves.scratch)
		c.draw(c.leaves.scratch, n, leafLevel, 0, 0)
		return c.leaves.addLeaf(c.leaves.scratch)
	}})
}

func (c *copier) copy(n id, level int, d *direction) id {
	copied, known := d.there[n]
	switch {
	case known || n == 0 || c.err != nil:
		return copied
	case level == leafLevel:
		copied, c.work = d.leaf(n), c.work+cost.CellCopy
		c.err = c.budget.Check("the pattern's tree", withIndex*float64(c.leaves.store.bytes.Load())+c.bytes())
	default:
		var kids quarters
		for i, kid := range d.from.node(n).kids {
			kids[i] = c.copy(kid, level-1, d)
		}
		copied = d.to.join(kids)
	}
	if c.err == nil {
		d.there[n], d.back[copied] = copied, n
	}
	return copied
}

// split returns the cell store's square for part of a leaf.
func (c *copier) split(planes []kernel.Leaf, occupied *kernel.Leaf, level, x, y int) id {
	var columns uint32
	for _, row := range occupied[y:][:1<<level] {
		columns |= row
	}
	if columns>>x<<(leafSide-1<<level) == 0 {
		return 0
	}
	var kids quarters
	if level == 1 {
		for p := range planes {
			north, south := planes[p][y]>>x, planes[p][y+1]>>x
			kids.set(kids[nw]|north&1<<p, kids[ne]|north>>1&1<<p, kids[sw]|south&1<<p, kids[se]|south>>1&1<<p)
		}
	} else {
		half := 1 << (level - 1)
		for i := range kids {
			kids[i] = c.split(planes, occupied, level-1, x+i%2*half, y+i/2*half)
		}
	}
	return c.cells.join(kids)
}

// draw is the reverse of split.
func (c *copier) draw(planes []kernel.Leaf, n id, level, x, y int) {
	for i, kid := range c.cells.node(n).kids {
		x, y := x+i%2<<(level-1), y+i/2<<(level-1)
		if level > 1 && kid != 0 {
			c.draw(planes, kid, level-1, x, y)
		}
		for state := kid; level == 1 && state != 0; state &= state - 1 {
			planes[bits.TrailingZeros32(state)][y] |= 1 << x
		}
	}
}

// stepCells is the cell store's base case: the middle of 4×4 cells, a generation on.
func (w *worker) stepCells(nodes []id, f *frame) bool {
	decider, keys, middles := w.kernel.Rule().Decider(4), memory.Resize(&w.keys, len(nodes)), memory.Resize(&f.joined, len(nodes))
	for i, n := range nodes {
		var cells [4 * 4]uint8
		for k, kid := range &w.node(n).kids {
			for j, state := range &w.node(kid).kids {
				cells[(k/2*2+j/2)*4+k%2*2+j%2] = uint8(state)
			}
		}
		var results [4]uint8
		decider.Decide(results[:], cells[:], []int32{5, 6, 9, 10})
		keys[i].set(id(results[0]), id(results[1]), id(results[2]), id(results[3]))
	}
	if !w.joinAll(middles, keys) {
		return false
	}
	for i, n := range nodes {
		atomic.StoreUint32(&w.node(n).result, middles[i].node)
	}
	w.effort.add(Effort{Work: cost.CellBase * int64(len(nodes)), Leaps: int64(len(nodes))})
	return true
}
