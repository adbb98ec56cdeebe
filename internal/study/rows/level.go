package rows

import (
	"slices"

	"github.com/life/life/internal/base/memory"
)

// A node is some words: a state, a tag, the index of its parent in the level before, and the hint of its newest row.
// The tag holds what else decides whether two nodes have the same future, above the count of cells.
const (
	cellsMask   = 1<<32 - 1 // the cells so far in the phase that is counted
	waitShift   = 32        // the rows before the next row of that phase
	slotShift   = 44        // the number of rows modulo the period, where slots differ
	primesShift = 56        // the lower periods that are ruled out
)

// level is nodes that have the same number of rows, sparsest first.
type level struct {
	nodes []uint64
	count int
	// The nodes from next on are still to be expanded, and then those in rest.
	next int
	rest []span
	// finished is what next was when the level above was begun.
	finished int
	// The nodes lie in a block of the search, up to end. The earlier blocks have before words.
	block, end, before int
}

// span is the nodes from first to before end, less the successors of the first by rows below from.
type span struct {
	first, end int
	from       uint64
}

// levelBytes is about what a level takes beside its nodes.
const levelBytes = 160

func (g *graph) stride() int { return g.words + 3 }

func (g *graph) node(l *level, i int) []uint64 { return l.nodes[i*g.stride():][:g.stride()] }
func (g *graph) parent(node []uint64) int      { return int(node[g.words+1]) }

// child writes the node that follows from a row at an index, but for its parent. It returns how dense its state is.
func (s *search) child(child, node []uint64, index int, row uint64) (live int) {
	tag := node[s.words]
	if s.counts {
		if tag>>waitShift&maxPeriod == 0 {
			tag += uint64(s.period)<<waitShift + uint64(s.population(row))
		}
		tag -= 1 << waitShift
	}
	if s.factor > 1 {
		tag = tag&^(maxPeriod<<slotShift) | uint64((index+1)%s.period)<<slotShift | s.ruledOut(node, index, row)<<primesShift
	}
	child[s.words] = tag
	return s.push(child, node, row)
}

// pushLevel adds a level with room for so many nodes. Levels come and go as on a stack, so each follows the last in
// a block of memory, and the blocks are used again.
func (s *search) pushLevel(count int) *level {
	l, size := &level{count: count}, count*s.stride()
	if len(s.levels) > 0 {
		top := s.levels[len(s.levels)-1]
		l.block, l.end, l.before = top.block, top.end, top.before
		if l.end+size > len(s.blocks[l.block]) {
			l.block, l.end, l.before = l.block+1, 0, l.before+len(s.blocks[l.block])
		}
	}
	if l.block == len(s.blocks) || size > len(s.blocks[l.block]) {
		s.dropBlocks(l.block)
		s.blocks = append(s.blocks, memory.Large[uint64](max(size, min(l.before, int(s.free()/8/16)))))
	}
	l.nodes = s.blocks[l.block][l.end:][:size]
	l.end += size
	s.levels, s.held = append(s.levels, l), s.held+count
	return l
}

// dropBlocks gives back the blocks from first on.
func (s *search) dropBlocks(first int) {
	for _, block := range s.blocks[first:] {
		memory.Discard(block)
	}
	s.blocks = slices.Delete(s.blocks, first, len(s.blocks))
}

// free returns the bytes that are left for more levels, with room to save the state.
func (s *search) free() float64 {
	free := s.Budget.Free() - float64(s.stateBytes()) - float64(len(s.levels))*levelBytes
	if len(s.levels) > 0 {
		top := s.levels[len(s.levels)-1]
		free -= 8 * float64(top.before+top.end)
	}
	return free - 8*float64(len(s.seen.entries))
}

func (s *search) popLevel() {
	top := len(s.levels) - 1
	s.held -= s.levels[top].count
	s.levels[top] = nil
	s.levels = s.levels[:top]
}

// sequence returns the rows that lead to a node.
func (s *search) sequence(depth, i int) []uint64 {
	rows := make([]uint64, depth, depth+1)
	for ; depth > 0; depth-- {
		node := s.node(s.levels[depth], i)
		rows[depth-1], i = node[0]&s.mask, s.parent(node)
	}
	return rows
}

// closesCycle reports whether a node has the state and the tag of a node that leads to it. Its count of cells may
// be greater, except in a list, where the bound on cells ends such a cycle.
func (s *search) closesCycle(node []uint64, depth int) bool {
	compared := ^uint64(cellsMask)
	if s.lists {
		compared = ^uint64(0)
	}
	for earlier := node; depth > 0; depth-- {
		earlier = s.node(s.levels[depth-1], s.parent(earlier))
		if earlier[0] == node[0] && (earlier[s.words]^node[s.words])&compared == 0 && slices.Equal(earlier[:s.words], node[:s.words]) {
			return true
		}
	}
	return false
}
