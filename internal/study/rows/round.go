package rows

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/life/life/internal/base/memory"
)

// round makes one level from the level before it. Its threads take a few nodes at a time.
type round struct {
	sync.Mutex
	room  int // how many more nodes the new level may have
	batch int // how many nodes a thread makes between two turns at the lock
	// declined says that the caller wants no more ships.
	declined bool
}

const (
	maxBatch = 512
	maxSpan  = 64
	// minShared is the fewest nodes that are worth waking a thread for.
	minShared = 128
)

// worker is one thread's part of a round.
type worker struct {
	*search
	successors successors
	context    context
	rows       [maxBatch + 1]uint64
	// nodes is the worker's part of the new level, and live how dense each is.
	nodes     []uint64
	live      []uint8
	places    []int
	addresses []uintptr
}

// workerBytes is a bound on the buffers of a worker that do not grow with the beam.
func (g *graph) workerBytes() float64 { return 256 << 10 }

// openRound decides the size of the next level. A level takes a share of the free memory that shrinks with the depth,
// so that there is room for very many.
func (s *search) openRound() error {
	room := s.free() / s.nodeBytes() / float64(32+len(s.levels))
	if err := s.Budget.Check("the search", s.Budget.Free()-s.free()+levelBytes+s.nodeBytes()); err != nil && s.Budget.Context.Err() == nil {
		return err
	}
	r, top := &s.round, s.levels[len(s.levels)-1]
	r.room = int(max(min(room, float64(s.beam)), 1))
	r.batch = min(maxBatch, r.room/len(s.workers)/4+1)
	top.finished = top.next
	return nil
}

// expand runs a round, and pushes the new level if it has any nodes.
func (s *search) expand() {
	top := s.levels[len(s.levels)-1]
	workers := s.workers[:min(len(s.workers), 1+(top.count-top.next+len(top.rest)*maxSpan)/minShared)]
	together(workers, (*worker).work)

	// This is a counting sort, in which each worker moves its own nodes.
	l := new(level)
	places := make([][256]int, len(workers))
	for i, w := range workers {
		for _, live := range w.live {
			places[i][live]++
		}
	}
	for live := range 256 {
		for i := range places {
			places[i][live], l.count = l.count, l.count+places[i][live]
		}
	}
	if l.count == 0 {
		s.Progress(s.done())
		return
	}
	l.nodes = make([]uint64, l.count*s.stride())
	together(workers, func(w *worker) {
		places, stride := &places[slices.Index(workers, w)], s.stride()
		for i, live := range w.live {
			copy(s.node(l, places[live]), w.nodes[i*stride:])
			places[live]++
		}
		w.nodes, w.live = w.nodes[:0], w.live[:0]
	})
	s.added += l.count
	s.pushLevel(l)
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
	var todo span
	for made := 0; w.exchange(&todo, made); {
		before := len(w.live)
		w.expandSome(&todo)
		w.dropSeen(before)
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
	// seen forgets, so a cycle must also be caught on the path itself. That is dear, so it is done at few depths.
	checksCycles := index >= w.history && index%(1<<(bits.Len(uint(index))-1)) == 0
	for room := w.round.batch; todo.first < todo.end && room > 0; {
		i, node := todo.first, w.node(top, todo.first)
		w.read(&w.context, node, slot)
		rows := w.successors.list(w.rows[:0:w.round.batch+1], &w.context, todo.from)
		if len(rows) == cap(rows) {
			rows, todo.from, room = rows[:len(rows)-1], rows[len(rows)-1], 0
		} else {
			todo.first, todo.from, room = i+1, 0, room-len(rows)
		}
		dropsImages := len(rows) > 0 && w.reversible && (!w.lists || index == 0) && w.isOwnImage(node)
		for _, row := range rows {
			if index == 0 && row == 0 || dropsImages && w.reverse(row) < row {
				continue
			}
			w.nodes = slices.Grow(w.nodes, stride)
			child := w.nodes[len(w.nodes):][:stride]
			live := w.child(child, node, index, row)
			child[w.words+1] = uint64(i)
			switch tag := child[w.words]; {
			case tag&cellsMask > bound:
			case live == 0 && tag>>primesShift == 1<<len(w.primes)-1:
				w.report(child, row)
			case live == 0 && tag>>primesShift == 0: // a ship of a lower period
			case checksCycles && w.closesCycle(child, index+1):
				w.round.Lock()
				w.cutCycle = w.lists
				w.round.Unlock()
			default:
				w.nodes, w.live = w.nodes[:len(w.nodes)+stride], append(w.live, uint8(min(live, 255)))
			}
		}
	}
}

// dropSeen removes, from the worker's nodes from first on, those that the search has taken up before.
func (w *worker) dropSeen(first int) {
	if w.lists {
		return
	}
	stride := w.stride()
	w.places, w.addresses = w.places[:0], w.addresses[:0]
	for i := first; i < len(w.live); i++ {
		place := w.seen.place(w.nodes[i*stride:])
		w.places, w.addresses = append(w.places, place), append(w.addresses, w.seen.address(place))
	}
	memory.Prefetch(w.addresses)
	kept := first
	for i, place := range w.places {
		if node := w.nodes[(first+i)*stride:][:stride]; w.seen.add(place, node) {
			copy(w.nodes[kept*stride:], node)
			w.live[kept] = w.live[first+i]
			kept++
		}
	}
	w.nodes, w.live = w.nodes[:kept*stride], w.live[:kept]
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
