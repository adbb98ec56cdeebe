package engine

import (
	"errors"
	"fmt"
	"math"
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
		return err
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

// cycleFinder is Brent's method, run on the ends of legs.
type cycleFinder struct {
	leg      int64
	patience int64 // how long to keep a reference
	since    int64 // generations since the reference

	population int64
	bounds     geom.Rect
	cells      *tiles.Store // copied only once the rest has matched
}

// skipCycles looks for the reference in the present generation. Only equal cells count as a cycle.
func (j *journey) skipCycles(done int64) error {
	c, s := &j.cycles, j.Tiles()
	const worthwhileLegs = 8
	if j.left() < worthwhileLegs*float64(c.leg) {
		return nil
	}
	c.since += done
	population, bounds := s.Population(), s.Bounds()
	j.ledger.notePopulation(population)
	shift := bounds.Min.Sub(c.bounds.Min)
	grid := j.rule.Grid()
	alike := c.patience > 0 && population == c.population && bounds.Size() == c.bounds.Size() &&
		(shift.X == 0 || grid.Width == 0) && (shift.Y == 0 || grid.Height == 0)
	switch {
	case alike && c.cells == nil && j.Limit.Check("", 4*s.Bytes()) == nil:
		c.cells, c.bounds, c.since = s.Clone(), bounds, 0
	case alike && c.cells != nil && c.cells.Matches(s, shift):
		return j.skip(c.since, shift)
	case c.since >= c.patience:
		*c = cycleFinder{leg: shortestLeg, population: population, bounds: bounds, patience: min(max(2*c.patience, 1), math.MaxInt64/4)}
		// Legs are long enough that these looks cost little beside them.
		const lookWork, longestLeg = 1000, shortestLeg << 12
		for c.leg < longestLeg && float64(c.leg)*j.ledger.rate < lookWork*float64(s.Count()) {
			c.leg *= 2
		}
		c.patience = max(c.patience, 2*c.leg)
	}
	return nil
}

// skip passes over as many whole periods as remain.
func (j *journey) skip(period int64, shift geom.Point) error {
	periods := new(big.Int).Quo(&j.remaining, big.NewInt(period))
	j.cycles = cycleFinder{leg: shortestLeg}
	if shift != (geom.Point{}) {
		x, y := new(big.Int).Mul(periods, big.NewInt(shift.X)), new(big.Int).Mul(periods, big.NewInt(shift.Y))
		by := geom.Point{X: x.Int64(), Y: y.Int64()}
		if max(x.BitLen(), y.BitLen()) > 62 || !j.Tiles().Bounds().Add(by).In(geom.Square(geom.MaxCoordinate)) {
			if j.noTree {
				return fmt.Errorf("the result is %w", geom.ErrOutOfRange)
			}
			j.noTiles = true
			return errSwitch
		}
		j.store.Store(j.Tiles().Moved(by))
	}
	j.gained(periods.Mul(periods, big.NewInt(period)))
	return nil
}
