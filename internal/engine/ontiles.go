package engine

import (
	"errors"
	"fmt"
	"math/big"
	"runtime"

	"github.com/life/life/internal/geom"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/memory"
	"github.com/life/life/internal/tiles"
)

// shortestLeg is an even number of whole strides, and a multiple of the commonest periods.
const shortestLeg = 12 * kernel.MaxStride

// onTiles advances in legs, between which it looks for a cycle and considers HashLife.
func (j *journey) onTiles() error {
	if err := j.CellsFit(&j.Limit); err != nil {
		return fmt.Errorf("only HashLife can run this pattern: %w", err)
	}
	// The tree's futures are worth keeping for another trial, but not at the cost of the tiles' room.
	if j.spareTree = j.tree; j.tree != nil && j.Limit.Check("", 8*float64(j.tree.Footprint())) != nil {
		if j.spareTree = nil; j.store.Load() == nil {
			j.tree = j.tree.Clone()
		} else {
			j.tree = nil
		}
		runtime.GC()
	}
	j.Edit()
	j.cycles = cycleFinder{leg: shortestLeg}
	for j.remaining.Sign() > 0 {
		s := j.Tiles()
		if j.Method != CountMap && s.Settled() {
			j.gained(new(big.Int).SetBit(&j.remaining, 0, 0))
		}
		before := s.Work()
		done, err := j.leg(s, j.atMost(j.cycles.leg))
		j.gained(j.scratch.SetInt64(done))
		if j.Method == Auto && !j.noTree && (errors.Is(err, memory.ErrLimit) || errors.Is(err, geom.ErrOutOfRange)) {
			j.noTiles = true
			return errSwitch
		}
		if err != nil || done == 0 {
			return err
		}
		work := float64(max(j.Tiles().Work()-before, 0))
		work /= tiles.Speedup(work/float64(done), j.Threads)
		j.ledger.tileWork += work
		j.ledger.tileGenerations += float64(done)
		j.ledger.rate = work / float64(done)
		if j.Method == Tiles || j.Method == CountMap {
			continue
		}
		if err := j.skipCycles(done); err != nil {
			return err
		}
		if stake := j.ledger.stake(j.left(), s.Count()); stake > 0 && !j.noTree {
			j.ledger.losses += stake
			j.ledger.purse = stake - conversionWork*float64(s.Count())
			return errSwitch
		}
	}
	return nil
}

// leg advances by up to n generations, and stops short of the end of the range of coordinates.
func (j *journey) leg(s *tiles.Store, n int64) (done int64, err error) {
	if s.Reach()+n <= geom.MaxCoordinate {
		return j.run(n)
	}
	for _, stride := range []int64{n, 1} {
		for err = nil; done < n && err == nil; {
			before := j.Tiles().Clone()
			if _, err = j.run(stride); err == nil && !j.Tiles().Bounds().In(geom.Square(geom.MaxCoordinate)) {
				err = fmt.Errorf("the next is %w: %w", ErrTooLarge, geom.ErrOutOfRange)
			}
			if err != nil {
				j.store.Store(before)
			} else {
				done += stride
			}
		}
	}
	return done, err
}

func (j *journey) run(n int64) (done int64, err error) {
	if j.Method != CountMap {
		return j.Tiles().Run(j.ctx, n, j.Threads, &j.Limit)
	}
	for ; done < n; done++ {
		if err = j.ctx.Err(); err == nil {
			err = j.CountMapStep(j.World, &j.Limit)
		}
		if err != nil {
			break
		}
	}
	return done, err
}
