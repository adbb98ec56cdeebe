package rows

import (
	"math/bits"
	"slices"
	"sync"
)

// round makes one level from the level before it. Its threads take a few nodes at a time.
type round struct {
	sync.Mutex
	room  int // how many more nodes the new level may have
	batch int // how many nodes a thread makes between two turns at the lock
	// looksUpAll suspends sampling, and checksCycles says to compare each new node with the nodes that lead to it.
	looksUpAll, checksCycles bool
	// declined says that the caller wants no more ships.
	declined bool
}

const (
	maxBatch = 512
	maxSpan  = 64  // nodes that a thread takes at once
	maxLive  = 255 // denser states are not sorted further
	// These are the fewest nodes that are worth waking a thread for, to expand and to sort.
	minShared, minSharedSort = 128, 4096
)

// worker is one thread's part of a round.
type worker struct {
	*search
	successors successors
	around     surroundings
	recent     recent
	rows       [maxBatch + 1]successor
	// nodes is the worker's part of the new level, and live how dense each is.
	nodes      []uint64
	live       []uint8
	places     [maxLive + 1]int // where its next node of each density goes
	met, added int              // the states that seen had, and had not
}

// workerBytes is a bound on the buffers of a worker that do not grow with the beam.
func (g *graph) workerBytes() float64 {
	if g.usesRecent {
		return 32<<10 + recentBytes
	}
	return 32 << 10
}

// openRound decides the size of the next level. A level takes a share of the free memory that shrinks with the depth,
// so that there is room for very many.
func (s *search) openRound() error {
	r, depth := &s.round, len(s.levels)-1
	top := s.levels[depth]
	top.finished = top.next
	r.room = int(max(1, min(float64(s.beam), s.free()/float64(8*s.stride()*(32+depth)))))
	r.batch = min(maxBatch, r.room/len(s.workers)/4+1)
	var met, added int
	for _, w := range s.workers {
		met, added, w.met, w.added = met+w.met, added+w.added, 0, 0
	}
	s.seen.added += added
	s.growSeen()
	r.looksUpAll = met*4*sampling > added || depth%sampling == 0 || top.count < minShared
	// seen forgets, so in the end a cycle must be caught on the path itself. That is dear, so it is done at few depths.
	r.checksCycles = s.lists && depth%s.period == 0 || depth >= 64*s.period && bits.OnesCount(uint(depth)) == 1
	return s.need(1)
}

// expand runs a round, and pushes the new level if it has any nodes.
func (s *search) expand() {
	top := s.levels[len(s.levels)-1]
	workers := s.workers[:min(len(s.workers), 1+(top.count-top.next+len(top.rest)*maxSpan)/minShared)]
	together(workers, (*worker).work)

	// This is a counting sort, in which each worker moves its own nodes.
	count := 0
	for _, w := range workers {
		clear(w.places[:])
		for _, live := range w.live {
			w.places[live]++
		}
	}
	for live := range maxLive + 1 {
		for _, w := range workers {
			w.places[live], count = count, count+w.places[live]
		}
	}
	if count == 0 {
		return
	}
	l := s.pushLevel(count)
	if count >= minSharedSort {
		together(workers, func(w *worker) { w.moveTo(l) })
		return
	}
	for _, w := range workers {
		w.moveTo(l)
	}
}

func (w *worker) moveTo(l *level) {
	for i, live := range w.live {
		copy(w.node(l, w.places[live]), w.nodes[i*w.stride():])
		w.places[live]++
	}
	w.nodes, w.live = w.nodes[:0], w.live[:0]
}

func together(workers []*worker, f func(*worker)) {
	var group sync.WaitGroup
	for _, w := range workers[1:] {
		group.Go(func() { f(w) })
	}
	f(workers[0])
	group.Wait()
}

func (w *worker) work() {
	if w.usesRecent {
		w.recent.prepare(w.graph, len(w.levels)-1)
	}
	var todo span
	for made := 0; w.exchange(&todo, made); {
		before := len(w.live)
		w.expandSome(&todo)
		made = len(w.live) - before
	}
}

// exchange counts the nodes that a worker has made, and gives it more to expand unless the round is over.
func (w *worker) exchange(todo *span, made int) bool {
	r, top := &w.round, w.levels[len(w.levels)-1]
	r.Lock()
	defer r.Unlock()
	r.room -= made
	over := r.room <= 0 || r.declined || w.Budget.Context.Err() != nil
	if todo.from > 0 { // A node with very many successors waits until the other nodes have had their turn.
		top.rest = append(top.rest, span{todo.first, todo.first + 1, todo.from})
		todo.first, todo.from = todo.first+1, 0
	}
	switch {
	case todo.first < todo.end && over && todo.end == top.next:
		top.next = todo.first
	case todo.first < todo.end && over:
		top.rest = append(top.rest, *todo)
	case todo.first < todo.end, over:
	case top.next < top.count:
		*todo = span{first: top.next, end: min(top.next+maxSpan, top.count)}
		top.next = todo.end
	case len(top.rest) > 0:
		*todo, top.rest = top.rest[0], top.rest[1:]
	default:
		return false
	}
	return !over
}

// expandSome makes up to a batch of nodes, and takes what it has done from todo.
func (w *worker) expandSome(todo *span) {
	index, stride := len(w.levels)-1, w.stride()
	top, slot, bound := w.levels[index], &w.slots[index%w.period], uint64(max(w.Bound.Load(), 0))
	for room := w.round.batch; todo.first < todo.end && room > 0; {
		i, node := todo.first, w.node(top, todo.first)
		rows := w.list(node, index, slot, todo.from)
		if len(rows) == cap(rows) {
			rows, todo.from, room = rows[:len(rows)-1], rows[len(rows)-1].row, 0
		} else {
			todo.first, todo.from, room = i+1, 0, room-len(rows)
		}
		// If a state is its own mirror image, two rows that mirror each other lead to ships that do.
		dropsImages := len(rows) > 0 && w.reversible && (!w.lists || index == 0) && w.isOwnImage(node)
		for _, next := range rows {
			row := next.row
			// Every ship has a phase whose sequence begins with a live row.
			if index == 0 && row == 0 || dropsImages && w.reverse(row) < row {
				continue
			}
			w.nodes = slices.Grow(w.nodes, stride)
			child := w.nodes[len(w.nodes):][:stride]
			live := w.child(child, node, index, row)
			child[w.words+1], child[w.words+2] = uint64(i), next.hint
			switch tag := child[w.words]; {
			case tag&cellsMask > bound:
			case live == 0 && tag>>primesShift == 1<<len(w.primes)-1:
				w.report(child, row)
			case live == 0 && tag>>primesShift == 0: // a ship of a lower period
			case w.round.checksCycles && w.closesCycle(child, index+1):
				w.round.Lock()
				w.cutCycle = w.lists
				w.round.Unlock()
			case w.lists || w.remember(child):
				w.nodes, w.live = w.nodes[:len(w.nodes)+stride], append(w.live, uint8(min(live, maxLive)))
			}
		}
	}
}

// list returns the successors of a node. If there are more than a batch, it ends with the first that is left over.
func (w *worker) list(node []uint64, index int, s *slot, from uint64) []successor {
	rows := w.rows[: 0 : w.round.batch+1]
	if w.photon {
		return w.listPhoton(rows, node, index, from)
	}
	if w.readHints(node, s); w.usesRecent && from == 0 {
		return w.listRecent(rows, node, s)
	}
	w.read(&w.around, node, s)
	return w.successors.list(rows, &w.around, from)
}

// readHints fetches what the nodes that lead to a node learnt of the open rows around it.
func (w *worker) readHints(node []uint64, s *slot) {
	depth, back := len(w.levels)-1, 1
	for i := 1; i < len(s.earlier); i++ {
		if s.earlier[i] >= w.period {
			w.around.earlier[i].hint = 0
			continue
		}
		for ; back < s.earlier[i-1] && depth > 0; back, depth = back+1, depth-1 {
			node = w.node(w.levels[depth-1], w.parent(node))
		}
		w.around.earlier[i].hint = node[w.words+2]
	}
}

// report hands the caller the ship that a node ends, in the phase that was counted.
func (w *worker) report(node []uint64, row uint64) {
	rows := append(w.sequence(len(w.levels)-1, w.parent(node)), row)
	counted := 0
	if w.counts {
		counted = (len(rows) + int(node[w.words]>>waitShift&maxPeriod)) % w.period
	}
	cells := w.phase(rows, counted)
	w.round.Lock()
	defer w.round.Unlock()
	w.fewest = min(w.fewest, int64(len(cells)))
	w.round.declined = w.round.declined || !w.Found(cells)
}
