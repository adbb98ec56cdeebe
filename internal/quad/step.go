package quad

import (
	"context"
	"errors"
	"math"

	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/memory"
)

// ErrBudget says that a step gave up because it had done all the work allowed.
var ErrBudget = errors.New("work budget spent")

// Work is counted in rough nanoseconds, like that of tiles.
const (
	nodeWork     = 180
	leafWork     = 60
	workPerCheck = 200_000
)

// Limits say when a step gives up. It then leaves the pattern as it was, and keeps what it learnt.
type Limits struct {
	Memory    *memory.Limit
	Reserved  int64 // bytes of that limit that are in use elsewhere
	Work      int64
	OneThread bool
}

// frame holds the squares that the computation of one node has in hand. A
// collection renumbers squares, so none may wait in a local variable across a descent.
type frame struct {
	node   id
	ninths [9]id
	fourth quarters
}

type stepper struct {
	frames   []frame // by level
	exponent int
	work     int64

	ctx       context.Context
	limits    Limits
	deadline  int64 // the work at which to give up
	nextCheck int64
	room      int64 // bytes that are known to be within the limit
	err       error
}

// Work returns roughly how many nanoseconds all steps have taken.
func (t *Tree) Work() int64 { return t.work }

// Step advances the pattern by 2^exponent generations.
func (t *Tree) Step(ctx context.Context, exponent int, limits Limits) error {
	next, err := t.future(ctx, exponent, limits)
	if err == nil {
		t.root = t.trim(next)
	}
	return err
}

func (t *Tree) future(ctx context.Context, exponent int, limits Limits) (Root, error) {
	// With the pattern in the middle quarter, nothing leaves the middle half in time.
	padded := t.expand(t.expand(t.root))
	for padded.level < exponent+3 {
		padded = t.expand(padded)
	}
	if len(t.frames) <= padded.level {
		t.frames = make([]frame, 2*padded.level)
	}
	t.ctx, t.limits, t.exponent, t.err = ctx, limits, exponent, nil
	t.slab.Eager = !limits.OneThread
	t.deadline, t.nextCheck, t.room = t.work+min(limits.Work, math.MaxInt64/2), 0, 0
	next := Root{t.result(padded.id, padded.level), padded.level - 1}
	clear(t.frames[:padded.level+1])
	t.ctx = nil
	return next, t.err
}

// expand returns the same pattern in a square twice as wide.
func (t *Tree) expand(r Root) Root {
	k := t.node(r.id).kids
	return Root{t.add(quarters{
		t.add(quarters{se: k[nw]}), t.add(quarters{sw: k[ne]}),
		t.add(quarters{ne: k[sw]}), t.add(quarters{nw: k[se]}),
	}), r.level + 1}
}

// trim undoes expand as often as it can.
func (t *Tree) trim(r Root) Root {
	for ; r.level > leafLevel+1; r.level-- {
		var middle quarters
		for corner, kid := range t.node(r.id).kids {
			inner := t.node(kid).kids
			if middle[corner], inner[se-corner] = inner[se-corner], 0; inner != (quarters{}) {
				return r
			}
		}
		r.id = t.add(middle)
	}
	return r
}

// result returns the middle of n after this step, or after as much of it as the size of n allows.
func (t *Tree) result(n id, level int) id {
	known := t.node(n)
	if t.exponent >= level-2 || n == 0 {
		if known.full != unknown {
			return known.full
		}
	} else if known.partial != unknown && int(known.exponent) == t.exponent {
		return known.partial
	}
	if level > leafLevel+1 {
		return t.compute(n, level)
	}
	if t.exponent >= level-2 {
		known.full = t.leap(known.kids, kernel.MaxLeap)
		return known.full
	}
	known.partial, known.exponent = t.leap(known.kids, 1<<t.exponent), uint32(t.exponent)
	return known.partial
}

func (t *Tree) leap(square quarters, generations int) id {
	t.work += leafWork + t.leapWork*int64(generations)
	leaves := [4][]kernel.Leaf{t.leaf(square[nw]), t.leaf(square[ne]), t.leaf(square[sw]), t.leaf(square[se])}
	t.kernel.Leap(t.scratch, &leaves, generations)
	return t.intern(t.scratch)
}

// compute covers a node with nine overlapping squares of half its side, and the
// middles of those with four more. A full step spends half its time in each round.
func (t *Tree) compute(n id, level int) id {
	f := &t.frames[level]
	*f = frame{node: n}
	if !t.mayGoOn() {
		return 0
	}
	kids := t.node(f.node).kids
	a, b, c, d := t.node(kids[nw]).kids, t.node(kids[ne]).kids, t.node(kids[sw]).kids, t.node(kids[se]).kids
	full, p := t.exponent >= level-2, &f.ninths
	if full {
		*p = [9]id{
			kids[nw], t.join(a[ne], b[nw], a[se], b[sw]), kids[ne],
			t.join(a[sw], a[se], c[nw], c[ne]), t.join(a[se], b[sw], c[ne], d[nw]), t.join(b[sw], b[se], d[nw], d[ne]),
			kids[sw], t.join(c[ne], d[nw], c[se], d[sw]), kids[se],
		}
		if !t.results(p[:], level-1) {
			return 0
		}
	} else {
		for i, square := range [9]quarters{
			a, {a[ne], b[nw], a[se], b[sw]}, b,
			{a[sw], a[se], c[nw], c[ne]}, {a[se], b[sw], c[ne], d[nw]}, {b[sw], b[se], d[nw], d[ne]},
			c, {c[ne], d[nw], c[se], d[sw]}, d,
		} {
			p[i] = t.middle(square, level-1)
		}
	}
	q := &f.fourth
	*q = quarters{
		t.join(p[0], p[1], p[3], p[4]), t.join(p[1], p[2], p[4], p[5]),
		t.join(p[3], p[4], p[6], p[7]), t.join(p[4], p[5], p[7], p[8]),
	}
	if !t.results(q[:], level-1) || !t.mayGoOn() {
		return 0
	}
	result, known := t.join(q[nw], q[ne], q[sw], q[se]), t.node(f.node)
	if full {
		known.full = result
	} else {
		known.partial, known.exponent = result, uint32(t.exponent)
	}
	t.work += nodeWork
	return result
}

// results replaces each square by its result.
func (t *Tree) results(squares []id, level int) bool {
	full := t.exponent >= level-2
	for i := range squares {
		if known := t.node(squares[i]).full; known != unknown && full {
			squares[i] = known
		} else if squares[i] = t.result(squares[i], level); t.err != nil {
			return false
		}
	}
	return true
}

// middle returns the middle of a square as it is now.
func (t *Tree) middle(square quarters, level int) id {
	switch {
	case square == quarters{}:
		return 0
	case level == leafLevel+1:
		return t.leap(square, 0)
	}
	return t.join(t.node(square[nw]).kids[se], t.node(square[ne]).kids[sw], t.node(square[sw]).kids[ne], t.node(square[se]).kids[nw])
}

// mayGoOn is the only place where a step stops, collects or rebuilds an index.
func (t *Tree) mayGoOn() bool {
	if t.work < t.nextCheck && t.nodes.count < t.nodes.full && t.leaves.count < t.leaves.full && t.Bytes() < t.room {
		return true
	}
	t.nextCheck = min(t.work+workPerCheck, t.deadline)
	if t.work >= t.deadline {
		t.err = ErrBudget
	}
	if t.Bytes() >= t.room && !t.stopped() {
		t.makeRoom()
	}
	return !t.stopped() && t.prepare(t.stopped)
}

func (t *Tree) stopped() bool {
	if t.err == nil {
		t.err = t.ctx.Err()
	}
	return t.err != nil
}
