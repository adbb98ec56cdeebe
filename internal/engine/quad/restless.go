package quad

import (
	"math"
	"math/bits"

	"github.com/life/life/internal/engine/cost"
	"github.com/life/life/internal/engine/kernel"
)

// Restless is roughly what of a pattern will differ in two generations.
type Restless struct {
	Leaves float64 // which would keep tiles awake
	Sparse float64 // those of them that have no more cells than a small ship or two
	Cells  float64
}

func (r Restless) plus(more Restless) Restless {
	sum := func(a, b float64) float64 { return min(a+b, math.MaxFloat32) }
	return Restless{sum(r.Leaves, more.Leaves), sum(r.Sparse, more.Sparse), sum(r.Cells, more.Cells)}
}

// Survey returns what is restless. It may move the roots as Step does.
func (r *Root) Survey(limits Limits, others ...*Root) (Restless, Effort, error) {
	later, effort, err := r.future(Length{Exponent: 1}, limits, others)
	if err != nil {
		return Restless{}, effort, err
	}
	now := *r
	w := acquire(&now, &later)
	defer w.release()
	later = w.padded(later, now.level)
	now = w.padded(now, later.level)
	known := map[[2]id]Restless{}
	var differing func(a, b id) Restless
	differing = func(a, b id) Restless {
		if a == b {
			return Restless{}
		}
		if isLeaf(max(a, b)) {
			return compareLeaves(w.leaf(a), w.leaf(b))
		}
		count, ok := known[[2]id{a, b}]
		if !ok {
			for i := range 4 {
				count = count.plus(differing(w.node(a).kids[i], w.node(b).kids[i]))
			}
			known[[2]id{a, b}] = count
			effort.Work += cost.Node
		}
		return count
	}
	restless := differing(now.id, later.id) // which adds to the effort
	return restless, effort, nil
}

func compareLeaves(a, b []kernel.Leaf) Restless {
	var inA, inB, changed int
	for i := range words(&a[0]) {
		var ofA, ofB, differing uint64
		for p := range a {
			x, y := words(&a[p])[i], words(&b[p])[i]
			ofA, ofB, differing = ofA|x, ofB|y, differing|(x^y)
		}
		inA, inB, changed = inA+bits.OnesCount64(ofA), inB+bits.OnesCount64(ofB), changed+bits.OnesCount64(differing)
	}
	const fewCells = 12
	restless := Restless{Leaves: 1, Cells: float64(changed)}
	if max(inA, inB) <= fewCells {
		restless.Sparse = 1
	}
	return restless
}
