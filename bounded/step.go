// Package bounded is the m×n board of LeetCode 289: every cell outside it is dead, always.
//
// A board is a [][]int, indexed by row and then by column. [Step] is the plain
// algorithm, in place. A [Grid] packs the same board into bits for speed, and
// [Stream] advances one that does not fit in memory.
//
// Step shares no code with package sparse, so that their agreement means something.
package bounded

import (
	"context"
	"fmt"
	"slices"

	"github.com/life/life/internal/memory"
	"github.com/life/life/rule"
)

// BoardError reports a ragged board, or a value that is not a state.
type BoardError struct {
	Row, Column int // from 0
	Reason      string
}

func (e *BoardError) Error() string {
	return fmt.Sprintf("row %d, column %d: %s", e.Row, e.Column, e.Reason)
}

type settings struct {
	rule       rule.Rule
	limit      memory.Limit
	bandHeight int
	perPass    int
}

// Option adjusts a call. Each call ignores those that do not concern it.
type Option func(settings) settings

// WithRule replaces Conway's rule. The board is the grid, so the rule must not name one.
func WithRule(r rule.Rule) Option { return func(s settings) settings { s.rule = r; return s } }

// WithMemoryLimit sets the most bytes to use. The default, 0, is half of the machine's or the container's memory.
func WithMemoryLimit(bytes int64) Option {
	return func(s settings) settings { s.limit = memory.Limit(bytes); return s }
}

func configure(options []Option) (s settings, err error) {
	for _, apply := range options {
		s = apply(s)
	}
	if s.rule.Grid() != (rule.Grid{}) {
		return s, fmt.Errorf("rule %v names a grid, but a bounded board is its own grid: run it on a sparse board", s.rule)
	}
	return s, nil
}

// Validate returns a [*BoardError] unless all rows are equally long and every value is a state of the rule.
func Validate(board [][]int, options ...Option) error {
	s, err := configure(options)
	if err != nil {
		return err
	}
	states := s.rule.States()
	for row, cells := range board {
		if len(cells) != len(board[0]) {
			return &BoardError{row, min(len(cells), len(board[0])),
				fmt.Sprintf("the board is ragged: this row has %d cells and row 0 has %d", len(cells), len(board[0]))}
		}
		for column, value := range cells {
			if value < 0 || value >= states {
				return &BoardError{row, column, notAState(value, s.rule)}
			}
		}
	}
	return nil
}

func notAState(value int, r rule.Rule) string {
	return fmt.Sprintf("%d is not a state of rule %v, whose states are 0 to %d", value, r, r.States()-1)
}

// Step advances a board by one generation, in place, with no extra memory.
// If [Validate] fails, the board is untouched. Rows must not share memory.
func Step(board [][]int, options ...Option) error {
	if err := Validate(board, options...); err != nil {
		return err
	}
	s, _ := configure(options)
	// The next state waits in spare bits while the neighbours still read the present one.
	for row, cells := range board {
		for column, state := range cells {
			cells[column] |= int(s.rule.Next(uint8(state), liveNeighbors(board, row, column))) << stateBits
		}
	}
	for _, cells := range board {
		for column := range cells {
			cells[column] >>= stateBits
		}
	}
	return nil
}

const stateBits = 8

func liveNeighbors(board [][]int, row, column int) (live rule.Neighbors) {
	neighbor := rule.NorthWest
	for r := row - 1; r <= row+1; r++ {
		for c := column - 1; c <= column+1; c++ {
			if r == row && c == column {
				continue
			}
			if r >= 0 && r < len(board) && c >= 0 && c < len(board[r]) && board[r][c]&(1<<stateBits-1) == 1 {
				live |= neighbor
			}
			neighbor <<= 1
		}
	}
	return live
}

// Next returns the following generation as a new board, and leaves its input alone.
func Next(board [][]int, options ...Option) ([][]int, error) {
	next := make([][]int, len(board))
	for row := range board {
		next[row] = slices.Clone(board[row])
	}
	if err := Step(next, options...); err != nil {
		return nil, err
	}
	return next, nil
}

// Advance moves a board on by n generations in place, as [Grid.Advance] does,
// and returns how many it has done, which is n unless there is an error.
func Advance(ctx context.Context, board [][]int, n int64, options ...Option) (int64, error) {
	g, err := GridOf(board, options...)
	if err != nil {
		return 0, err
	}
	err = g.Advance(ctx, n)
	g.copyTo(board)
	return g.Generation(), err
}
