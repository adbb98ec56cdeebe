package quad

// This is HashLife's recursion, taken breadth first.
//
// To find a node's result, cover it with nine overlapping squares of half its
// side, and the results of those with four more, whose results make up its own. A
// result depends only on results of the level below, so a worker takes all the
// nodes of a level that it needs at once, through each of these stages together.
// Their look-ups are independent, so their cache misses overlap, and any part of
// the batch can be given to another worker.
//
// A step that is shorter than a node's full one takes the nine squares' middles as
// they are. Its result is kept in a second node, which names the first and the step.

import (
	"sync/atomic"

	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/cost"
)

// largestBatch is large because a batch mostly leads to a smaller one on the level below.
const largestBatch = 256

// workPerReport is how much a worker does between looks at its limits.
const workPerReport = 100_000

// stepper is a worker's part in an attempt.
type stepper struct {
	*attempt
	effort     Effort
	reported   int64 // the work that the attempt knows of
	frames     []*frame
	keys       []quarters
	spans      [][2]uintptr
	between    []known
	inHand     []id // gathered while unwinding
	bit        uint64
	_          [64]byte // other workers write what follows
	assignment atomic.Pointer[task]
	_          [64]byte
}

// frame holds what the worker has in hand for the nodes of one level.
type frame struct {
	missing                 []int32
	claimed                 []id
	ninths, fourths, joined []known

	open        task  // says that the worker would take nodes of this level or below
	nodes, work int64 // those computed so far, and what they cost with all below them
}

func (w *worker) begin(a *attempt) { w.attempt, w.effort, w.reported = a, Effort{}, 0 }

func (w *worker) frame(level int) *frame {
	for len(w.frames) <= level {
		w.frames = append(w.frames, &frame{open: task{level: len(w.frames)}})
	}
	return w.frames[level]
}

func (a *attempt) isShort(level int) bool { return a.exponent < level-2 }

// results completes what is known of some squares. If the attempt stops first, it notes what it had in hand.
func (w *worker) results(squares []known, level int) bool {
	f := w.frame(level)
	if w.isShort(level) {
		// A key numbers its step's length: 1 to 16 generations are 1 to 16, and 32, 64, 128 and so on are 17, 18, 19.
		keys, length := memory.Resize(&w.keys, len(squares)), w.generationsPerLeap+max(w.exponent-(leafLevel-1), 0)
		for i, s := range squares {
			keys[i] = quarters{s.node, (firstMark + id(2*length+w.phase)) * min(s.node, 1)}
		}
		if !w.joinAll(squares, keys) {
			return w.halt()
		}
	}
	missing, count := memory.Resize(&f.missing, len(squares)+1), 0
	for i, s := range squares {
		missing[count] = int32(i)
		count += int((uint64(s.result) + (1<<32 - uint64(pending))) >> 32) // 1 if it is pending or unknown
	}
	f.claimed, missing = f.claimed[:0], missing[:count]
	for _, i := range missing {
		n := squares[i].node
		if result := &w.node(n).result; atomic.LoadUint32(result) == unknown && atomic.CompareAndSwapUint32(result, unknown, pending) {
			f.claimed = append(f.claimed, n)
		}
	}
	ok := w.computeAll(f.claimed, level)
	for _, i := range missing {
		if ok {
			squares[i].result = w.await(squares[i].node, f)
			ok = squares[i].result < pending
		}
	}
	return ok || w.hold(squares)
}

// hold notes squares for a collection to keep, and reports false.
func (w *worker) hold(squares []known) bool {
	for _, s := range squares {
		w.inHand = append(w.inHand, s.node)
	}
	return false
}

func (w *worker) halt() bool {
	w.stop.Store(true)
	return false
}

// computeAll gives claimed nodes their results, or gives up the claims.
func (w *worker) computeAll(nodes []id, level int) bool {
	f := w.frame(level)
	for len(nodes) > 0 {
		nodes = w.share(nodes, f)
		batch, before := nodes[:min(len(nodes), w.batch)], w.effort.Work
		if w.stop.Load() || !w.compute(batch, f) {
			for _, n := range nodes {
				atomic.CompareAndSwapUint32(&w.node(n).result, pending, unknown)
			}
			return w.halt()
		}
		f.nodes, f.work = f.nodes+int64(len(batch)), f.work+w.effort.Work-before
		nodes = nodes[len(batch):]
		if w.effort.Work-w.reported > workPerReport {
			w.report()
		}
	}
	return true
}

func (w *worker) report() {
	if w.workLeft.Add(w.reported-w.effort.Work) <= 0 || w.ctx.Err() != nil {
		w.halt()
	}
	w.reported = w.effort.Work
	w.enlist()
}

// kidsOf returns the quarters of the square whose result a node is to hold.
func (w *worker) kidsOf(n id, short bool) *quarters {
	if short {
		n = w.node(n).kids[0]
	}
	return &w.node(n).kids
}

func (w *worker) compute(nodes []id, f *frame) bool {
	level := f.open.level
	if level == cellLevel {
		return w.stepCells(nodes, f)
	}
	if level == leafLevel+1 && !w.store.ofCells {
		return w.leap(nodes)
	}
	short := w.isShort(level)
	spans := memory.Resize(&w.spans, 4*len(nodes))
	for i, n := range nodes {
		kids := w.kidsOf(n, short)
		for k, kid := range kids {
			w.span(&spans[4*i+k], kid)
		}
	}
	prefetchSpans(spans)
	ninths := memory.Resize(&f.ninths, 9*len(nodes))
	var ok bool
	if short {
		ok = w.middles(ninths, nodes, level)
	} else {
		ok = w.cover(ninths, nodes) && w.results(ninths, level-1)
	}
	if !ok {
		return false
	}

	keys, fourths := memory.Resize(&w.keys, 4*len(nodes)), memory.Resize(&f.fourths, 4*len(nodes))
	for i := range nodes {
		p, q := (*[9]known)(ninths[9*i:]), (*[4]quarters)(keys[4*i:])
		q[nw].set(p[0].result, p[1].result, p[3].result, p[4].result)
		q[ne].set(p[1].result, p[2].result, p[4].result, p[5].result)
		q[sw].set(p[3].result, p[4].result, p[6].result, p[7].result)
		q[se].set(p[4].result, p[5].result, p[7].result, p[8].result)
	}
	if !w.joinAll(fourths, keys) || !w.results(fourths, level-1) {
		return w.hold(ninths)
	}
	keys, joined := memory.Resize(&w.keys, len(nodes)), memory.Resize(&f.joined, len(nodes))
	for i := range keys {
		q := (*[4]known)(fourths[4*i:])
		keys[i].set(q[nw].result, q[ne].result, q[sw].result, q[se].result)
	}
	if !w.joinAll(joined, keys) {
		return w.hold(ninths) || w.hold(fourths)
	}
	for i, n := range nodes {
		atomic.StoreUint32(&w.node(n).result, joined[i].node)
	}
	w.effort.add(Effort{Work: w.store.nodeCost() * int64(len(nodes)), Nodes: int64(len(nodes))})
	return true
}

// cover finds the nine squares that cover each node, in reading order. Four are its own quarters.
func (w *worker) cover(ninths []known, nodes []id) bool {
	keys := memory.Resize(&w.keys, 5*len(nodes))
	for i, n := range nodes {
		kids, p, q := &w.node(n).kids, (*[9]known)(ninths[9*i:]), (*[5]quarters)(keys[5*i:])
		a, b, c, d := &w.node(kids[nw]).kids, &w.node(kids[ne]).kids, &w.node(kids[sw]).kids, &w.node(kids[se]).kids
		p[0], p[2], p[6], p[8] = w.know(kids[nw]), w.know(kids[ne]), w.know(kids[sw]), w.know(kids[se])
		q[0].set(a[ne], b[nw], a[se], b[sw])
		q[1].set(a[sw], a[se], c[nw], c[ne])
		q[2].set(a[se], b[sw], c[ne], d[nw])
		q[3].set(b[sw], b[se], d[nw], d[ne])
		q[4].set(c[ne], d[nw], c[se], d[sw])
	}
	between := memory.Resize(&w.between, len(keys))
	if !w.joinAll(between, keys) {
		return false
	}
	for i := range nodes {
		p, q := (*[9]known)(ninths[9*i:]), (*[5]known)(between[5*i:])
		p[1], p[3], p[4], p[5], p[7] = q[0], q[1], q[2], q[3], q[4]
	}
	return true
}

// middles is the first half of a short step: the result of each of the nine squares is its middle as it is now.
func (w *worker) middles(ninths []known, nodes []id, level int) bool {
	keys := memory.Resize(&w.keys, 9*len(nodes))
	for i, n := range nodes {
		var grid [4][4]id
		for k, kid := range w.kidsOf(n, true) {
			for g, grandkid := range &w.node(kid).kids {
				grid[k/2*2+g/2][k%2*2+g%2] = grandkid
			}
		}
		for j := range 9 {
			x, y := j%3, j/3
			keys[9*i+j].set(grid[y][x], grid[y][x+1], grid[y+1][x], grid[y+1][x+1])
		}
	}
	if level == leafLevel+2 && !w.store.ofCells {
		for i := range keys {
			square := w.square(&keys[i])
			square.Middle(w.scratch)
			if ninths[i] = (known{result: w.intern(w.scratch)}); ninths[i].result == unknown {
				return false
			}
		}
		w.effort.Work += cost.Leaf * int64(len(keys)) / 2
		return true
	}
	for i := range keys {
		q := &keys[i]
		q.set(w.node(q[nw]).kids[se], w.node(q[ne]).kids[sw], w.node(q[sw]).kids[ne], w.node(q[se]).kids[nw])
	}
	if !w.joinAll(ninths, keys) {
		return false
	}
	for i := range ninths {
		ninths[i] = known{result: ninths[i].node}
	}
	return true
}
