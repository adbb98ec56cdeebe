package view

import (
	"context"
	"fmt"
	"math/big"

	"github.com/life/life/analyze"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/sparse"
)

// board returns the selection, or the whole pattern, for an analysis.
func (v version) board(budget memory.Budget) (*sparse.Board, error) {
	cells, err := v.selected(budget)
	if err != nil {
		return nil, err
	}
	// An analysis counts from the present, which may be beyond any Board's generation. Only its parity can matter.
	cells.Generation().SetUint64(uint64(cells.Generation().Bit(0)))
	// Nor does its place on the infinite board.
	if bounds := cells.BigBounds(); !cells.Traits().Finite() && max(bounds.X.BitLen(), bounds.Y.BitLen()) > 32 {
		if err := cells.Shift(new(big.Int).Neg(bounds.X), new(big.Int).Neg(bounds.Y), budget); err != nil {
			return nil, err
		}
	}
	if err := cells.CheckExpansion(budget); err != nil {
		return nil, fmt.Errorf("the pattern is too large to analyze, so select a part of it: %w", err)
	}
	return world.Put(new(sparse.Board), cells.Snapshot()), nil
}

// study runs an analysis of the selection, or the whole pattern, as a job. It also returns the status of what it studied.
func study[Result, Option any](s *Session, name string, examine func(context.Context, *sparse.Board, ...Option) (Result, error)) (found Result, of Status, err error) {
	err = s.do(name, func(v version, budget memory.Budget) error {
		of = s.Status()
		b, err := v.board(budget)
		if err == nil {
			found, err = examine(budget.Context, b, sparse.WithMemoryLimit(int64(budget.Left())).(Option))
		}
		return err
	})
	return found, of, err
}

// Identify says what the selection, or the whole pattern, is. If it is stopped, it says what it has found.
func (s *Session) Identify() (analyze.Report, Status, error) {
	return study(s, identifying, analyze.Classify)
}

// Census counts the objects that the selection, or the whole pattern, settles into.
func (s *Session) Census() (map[string]int64, Status, error) {
	return study(s, takingCensus, analyze.Census)
}
