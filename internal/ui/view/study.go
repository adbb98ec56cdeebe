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

// board returns the selection, or the whole pattern, for an analysis, and whether that had to be moved.
func (v version) board(budget memory.Budget) (b *sparse.Board, moved bool, err error) {
	cells, err := v.selected(budget)
	if err != nil {
		return nil, false, err
	}
	// An analysis counts from the present, which may be beyond any Board's generation. Only its parity can matter.
	cells.Generation().SetUint64(uint64(cells.Generation().Bit(0)))
	// Nor does its place on the infinite board.
	if bounds := cells.BigBounds(); !cells.Traits().Finite() && max(bounds.X.BitLen(), bounds.Y.BitLen()) > 32 {
		moved = true
		if err := cells.Shift(new(big.Int).Neg(bounds.X), new(big.Int).Neg(bounds.Y), budget); err != nil {
			return nil, false, err
		}
	}
	if err := cells.CheckExpansion(budget); err != nil {
		return nil, false, fmt.Errorf("the pattern is too large to analyze, so select a part of it: %w", err)
	}
	return world.Put(new(sparse.Board), cells.Snapshot()), moved, nil
}

// study runs an analysis of the selection, or the whole pattern, as a job. It returns the status of what it studied.
// The analysis returns the engines that it has found, which lose their places if the cells had to be moved.
func (s *Session) study(name string, examine func(context.Context, *sparse.Board, sparse.LimitOption) ([]analyze.Engine, error)) (of Status, err error) {
	err = s.do(name, func(v version, budget memory.Budget) error {
		of = s.Status()
		b, moved, err := v.board(budget)
		if err != nil {
			return err
		}
		engines, err := examine(budget.Context, b, sparse.WithMemoryLimit(int64(budget.Left())))
		for i, e := range engines {
			if moved {
				engines[i] = analyze.Engine{Class: e.Class, Period: e.Period, Speed: e.Speed, Output: e.Output}
			}
		}
		return err
	})
	return of, err
}

// Identify says what the selection, or the whole pattern, is. If it is stopped, it says what it has found.
func (s *Session) Identify() (found analyze.Report, of Status, err error) {
	of, err = s.study(identifying, func(ctx context.Context, b *sparse.Board, limit sparse.LimitOption) (_ []analyze.Engine, err error) {
		found, err = analyze.Classify(ctx, b, limit)
		return found.Engines, err
	})
	return found, of, err
}

// Census counts the objects that the selection, or the whole pattern, settles into, apart from any engines and their output.
func (s *Session) Census() (objects map[string]int64, engines []analyze.Engine, of Status, err error) {
	of, err = s.study(takingCensus, func(ctx context.Context, b *sparse.Board, limit sparse.LimitOption) (_ []analyze.Engine, err error) {
		objects, err = analyze.Census(ctx, b, limit, analyze.OnEngine(func(e analyze.Engine) { engines = append(engines, e) }))
		return engines, err
	})
	return objects, engines, of, err
}
