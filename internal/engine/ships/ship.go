package ships

import (
	"math"
	"slices"

	"github.com/life/life/internal/base/geom"
)

// Ship is a spaceship that is known, whether it is on the board or lifted off it.
type Ship struct {
	*course
	corner  geom.Point // of the first phase
	since   int64
	until   int64 // the last generation at which it may be known
	serial  int32
	OnBoard bool
	moves   bool // it is to be lifted or landed in this review
	// No cell can reach it before ClearUntil. That was found by looking 2^foresight intervals ahead.
	foresight  int8
	ClearUntil int64
}

// never is a generation that no run reaches.
const never = math.MaxInt64

// zone returns a box that holds the ship and the cells next to it at a generation, and that moves steadily.
func (s *Ship) zone(generation int64) geom.Rect {
	t := generation - s.since
	return s.envelope.Add(s.corner).Add(geom.Point{X: t * s.shift.X / s.period(), Y: t * s.shift.Y / s.period()})
}

// Danger returns the cells from which something could reach the ship within so many generations.
func (s *Ship) Danger(generation, within int64) geom.Rect {
	now := s.zone(generation)
	ahead := geom.Point{X: within * s.shift.X / s.period(), Y: within * s.shift.Y / s.period()}
	return now.Union(now.Add(ahead)).Grow(within + 2)
}

// Velocity returns how far the ship moves in its period.
func (s *Ship) Velocity() (shift geom.Point, period int64) { return s.shift, s.period() }

// Cells returns the ship's cells at a generation.
func (s *Ship) Cells(generation int64) []geom.Point { return slices.Collect(s.at(generation).points) }

// at returns the ship's shape at a generation.
func (s *Ship) at(generation int64) placedShape {
	periods, phase := (generation-s.since)/s.period(), s.phases[(generation-s.since)%s.period()]
	phase.corner = phase.corner.Add(s.corner).Add(geom.Point{X: periods * s.shift.X, Y: periods * s.shift.Y})
	return phase
}
