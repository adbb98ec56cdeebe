package engine

import (
	"fmt"
	"math"
	"math/big"

	"github.com/life/life/internal/geom"
	"github.com/life/life/internal/tiles"
)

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
