package ships

// The test of any advice, in package sweep, runs ships through whole boards. These test the parts.

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/countmap"
	"github.com/life/life/internal/engine/policy"
	"github.com/life/life/internal/engine/pool"
	"github.com/life/life/internal/engine/tiles"
	"github.com/life/life/rule"
)

// These are shapes under Life: a glider that flies south-east, one that flies north-west, and a block.
const southEast, northWest, block = 0x070402, 0x020107, 0x0303

func review(all *Set, cells *tiles.Store, now int64, mayEnd bool) {
	all.Review(&Board{Cells: cells.Write(), Now: now, Pool: new(pool.Pool), Adviser: new(policy.Savings)}, policy.ShipAdvice{Search: true, Watch: true, MayEnd: mayEnd})
}

func boardOf(shapes ...placedShape) *tiles.Store {
	cells := tiles.New(1)
	for _, shape := range shapes {
		shape.put(cells, 1)
	}
	return cells
}

func TestACourseIsWhatTheCountMapGives(t *testing.T) {
	found := 0
	for seed, name := range []string{"Life", "B2ae/S", "B2-a/S12", "B2o/S2m34H"} {
		rng, r := rand.New(rand.NewPCG(uint64(seed), 1)), rule.MustParse(name)
		var known shapes
		known.courseOf(1, false, r) // which sets it up
		for range 400 {
			shape := known.next(known.next(placedShape{cells: rng.Uint64() & rng.Uint64() & 0x0f0f0f0f}))
			s := Ship{course: known.courseOf(shape.cells, true, r)}
			if s.course == nil {
				continue
			}
			found++
			for generation, cells := int64(0), boardOf(s.at(0)); generation < 40; generation++ {
				require.True(t, cells.Matches(boardOf(s.at(generation)), geom.Point{}), name)
				require.True(t, cells.Bounds().Grow(1).In(s.zone(generation)), name)
				cells, _ = countmap.Step(cells, r, 0, memory.Unlimited())
			}
		}
	}
	require.Greater(t, found, 30)
}

func TestOnlyAShipThatNothingCanReachIsLifted(t *testing.T) {
	far, near := placedShape{southEast, geom.Point{X: 490, Y: 10}}, placedShape{southEast, geom.Point{X: 10, Y: 10}}
	still := placedShape{block, geom.Point{X: 30, Y: 40}}
	cells := boardOf(far, near, still)
	var all Set
	review(&all, cells, 0, true)
	require.Equal(t, []int{2, 1}, []int{all.Count(), all.Lifted})
	require.True(t, cells.Matches(boardOf(near, still), geom.Point{}))
	require.EqualValues(t, 5, all.Population(0))

	all.Land(&Board{Cells: cells.Write(), Now: 8})
	far.corner = far.corner.Add(geom.Point{X: 2, Y: 2})
	require.True(t, cells.Matches(boardOf(far, near, still), geom.Point{}))
	require.Zero(t, all.Count())
}

func TestShipsOnCourseForEachOtherSetTheHorizon(t *testing.T) {
	const apart, meeting = 2000, 4000
	for _, mayEnd := range []bool{true, false} {
		var all Set
		review(&all, boardOf(placedShape{southEast, geom.Point{X: 10, Y: 10}}, placedShape{northWest, geom.Point{X: 10 + apart, Y: 10 + apart}}), 0, mayEnd)
		if !mayEnd {
			require.Equal(t, 1, all.Count(), "the second is loose cells")
			continue
		}
		require.Equal(t, 2, all.Lifted)
		require.InDelta(t, meeting-30, all.horizon, 29)
		for s := range all.Each {
			require.LessOrEqual(t, s.ClearUntil, all.horizon)
		}
	}
}

func TestRegionsMeetWhatTheirTilesMeet(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var set regions
	var places []tiles.Place
	set.reset()
	for range 60 {
		places = append(places, tiles.Place{X: rng.Int64N(600) - 300, Y: rng.Int64N(600) - 300})
		set.add(places[len(places)-1])
	}
	for range 2000 {
		area := geom.Square(1 << rng.IntN(13)).Add(geom.Point{X: rng.Int64N(30000) - 15000, Y: rng.Int64N(20000) - 10000})
		require.Equal(t, slices.ContainsFunc(places, func(at tiles.Place) bool { return !at.Area().Intersect(area).Empty() }), set.meets(area), area)
	}
}
