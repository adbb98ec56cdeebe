package sweep

import (
	"math"

	"github.com/life/life/internal/base/geom"
)

// ship is one that is known, whether it is on the board or lifted off it.
type ship struct {
	*course
	corner  geom.Point // of the first phase
	since   int64
	until   int64 // the last generation at which it may be known
	serial  int32
	onBoard bool
	// No cell can reach it before clearUntil. That was found by looking 2^foresight intervals ahead.
	foresight  int8
	clearUntil int64
}

// never is a generation that no run reaches.
const never = math.MaxInt64

// zone returns a box that holds the ship and the cells next to it at a generation, and that moves steadily.
func (s *ship) zone(generation int64) geom.Rect {
	t := generation - s.since
	return s.envelope.Add(s.corner).Add(geom.Point{X: t * s.shift.X / s.period(), Y: t * s.shift.Y / s.period()})
}

// danger returns the cells from which something could reach the ship within so many generations.
func (s *ship) danger(generation, within int64) geom.Rect {
	now := s.zone(generation)
	ahead := geom.Point{X: within * s.shift.X / s.period(), Y: within * s.shift.Y / s.period()}
	return now.Union(now.Add(ahead)).Grow(within + 2)
}

// at returns the ship's cells at a generation.
func (s *ship) at(generation int64) placedShape {
	periods, phase := (generation-s.since)/s.period(), s.phases[(generation-s.since)%s.period()]
	phase.corner = phase.corner.Add(s.corner).Add(geom.Point{X: periods * s.shift.X, Y: periods * s.shift.Y})
	return phase
}
