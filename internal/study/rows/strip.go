package rows

import (
	"math/bits"

	"github.com/life/life/internal/rules/automaton"
	"github.com/life/life/internal/study/problem"
)

// strip is the rule, and the columns that a ship may use. A row is a word with the leftmost cell in bit 0.
// A row of a mirrored ship holds only the right half, and the middle cell if there is one.
type strip struct {
	width, columns int // the cells in a row, and the bits
	mask           uint64
	mirrored       bool
	// next gives the new state of a cell from three cells of the rows above it, through it and below it.
	next [8][8][8]uint8
	// reversible says that the mirror image of a ship is another ship.
	reversible bool
}

// maxColumns leaves room in a word for two more cells on each side.
const maxColumns = 60

func newStrip(p problem.Problem) strip {
	s := strip{width: p.Width, columns: p.Width, mirrored: len(p.Symmetry) > 0}
	if s.mirrored {
		s.columns = (p.Width + 1) / 2
	}
	s.mask, s.reversible = 1<<s.columns-1, !s.mirrored
	for cells := range 512 {
		var block, image automaton.Block
		for i := range block {
			block[i] = uint8(cells >> i & 1)
			image[i/3*3+2-i%3] = block[i]
		}
		next := p.Rule.Next(&block, 0)
		s.next[cells&7][cells>>3&7][cells>>6] = next
		s.reversible = s.reversible && next == p.Rule.Next(&image, 0)
	}
	return s
}

// column returns the bit of a row that holds the cell at x.
func (s *strip) column(x int) int {
	if s.mirrored {
		return max(x, s.width-1-x) - s.width/2
	}
	return x
}

// padded returns a row moved up by two bits, which hold the two cells to its left.
func (s *strip) padded(row uint64) uint64 {
	if !s.mirrored {
		return row << 2
	}
	left := row >> (s.width & 1)
	return row<<2 | left&1<<1 | left>>1&1
}

func (s *strip) reverse(row uint64) uint64 { return bits.Reverse64(row) >> (64 - s.columns) }

func (s *strip) population(row uint64) int {
	if s.mirrored {
		return 2*bits.OnesCount64(row) - int(row)&s.width&1
	}
	return bits.OnesCount64(row)
}

// evolve returns the cells in the columns from first to before end that the rule makes from three rows.
// If that takes in an edge of the strip, ok says that no cell is born beyond it.
func (s *strip) evolve(above, row, below uint64, first, end int) (cells uint64, ok bool) {
	above, row, below = s.padded(above), s.padded(row), s.padded(below)
	at := func(column int) uint64 {
		return uint64(s.next[above>>(column+1)&7][row>>(column+1)&7][below>>(column+1)&7])
	}
	for column := first; column < end; column++ {
		cells |= at(column) << column
	}
	return cells, (first > 0 || s.mirrored || at(-1) == 0) && (end < s.columns || at(end) == 0)
}

// successor is a row that can follow. Its hint is what the look ahead learnt of the row below it a generation earlier:
// that row is not r if bit r%64 is set.
type successor struct{ row, hint uint64 }

// successors lists rows that can follow. It leaves out only rows after which the ship soon cannot go on.
// Each thread has its own.
type successors interface {
	// list appends to rows, in ascending order and no less than from, until there are no more or rows is at its capacity.
	list(rows []successor, c *surroundings, from uint64) []successor
}
