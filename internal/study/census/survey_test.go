package census

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
)

var gunRows = []uint64{1 << 24, 5 << 22, 3<<12 | 3<<20 | 3<<34, 17<<11 | 3<<20 | 3<<34, 3 | 65<<10 | 3<<20, 3 | 209<<10 | 5<<22, 65<<10 | 1<<24, 17 << 11, 3 << 12}

// The survey has no HashLife here to tell it of a later collision, so it must see that by itself.
func TestWhatASurveyLeavesIsNeverTouched(t *testing.T) {
	engines := []struct {
		rows   []uint64
		period int64
		ahead  geom.Point // where its ships or it go
	}{
		{gunRows, 30, geom.Point{X: 1, Y: 1}},
		{[]uint64{8, 34, 1, 33, 31, 0, 0, 0, 6, 59, 30, 12, 0, 96, 264, 4, 260, 252}, 8, geom.Point{X: -1}},
	}
	strays := [][]uint64{{3, 3}, {7}, {2, 4, 7}, {7, 1, 2}, {7, 4, 2}, {2, 1, 7}}
	testkit.Seeds(t, 40, func(t *testing.T, seed int) {
		rng, e := testkit.Rand(seed), engines[seed%len(engines)]
		f := NewSifter(rule.Rule{}, memory.Unlimited())
		draw := func(rows []uint64, at geom.Point) *world.World {
			w := f.Blank()
			for y, row := range rows {
				w.Put(at.Add(geom.Point{Y: int64(y)}), row, 1)
			}
			return w
		}
		far := 250 + rng.Int64N(100)
		engine := draw(e.rows, geom.Point{})
		stray := draw(strays[max(rng.IntN(8)-2, 0)], geom.Point{X: e.ahead.X*far + rng.Int64N(50) - 10, Y: e.ahead.Y*far + rng.Int64N(50) - 20})
		both := engine.Clone()
		require.NoError(t, both.Combine(stray, geom.Union, f.Budget))
		run(t, both, 200)
		tracer, err := f.newTracer(both)
		require.NoError(t, err)
		for range 2 * e.period {
			require.NoError(t, tracer.step())
		}
		found, err := tracer.divide(200)
		require.NoError(t, err)

		const later = 3000
		run(t, both, later-200)
		run(t, engine, later)
		run(t, stray, later)
		require.NoError(t, engine.Combine(stray, geom.Union, f.Budget))
		if found.Obstacle != "" {
			require.Equal(t, mayMeet, found.Obstacle)
			return
		}
		require.True(t, both.Matches(engine, geom.Point{}), "the stray is hit")
		require.Len(t, found.Rest.groups, 1)
		require.Len(t, found.Engines, 1)
		require.Equal(t, e.period, found.Engines[0].Period)
	})
}

func TestASurveyWaitsNoLongerAfterASkip(t *testing.T) {
	const age, skipped = 60, 1e12
	f := NewSifter(rule.Rule{}, memory.Unlimited())
	cells := f.Blank()
	for y, row := range gunRows {
		cells.Put(geom.Point{Y: int64(y)}, row, 1)
	}
	for y, row := range []uint64{7, 5, 5} { // a pi-heptomino, which has not settled at that age
		cells.Put(geom.Point{X: -100, Y: int64(y)}, row, 1)
	}
	run(t, cells, age)
	found, err := new(growthCheck).survey(&Driver{Sifter: f, Cells: cells, Generation: skipped + age, skipped: skipped}, Trend{Period: 30})
	require.NoError(t, err)
	require.Len(t, found.Engines, 1)
	require.Greater(t, found.Rest.Generation, int64(skipped+age))
}
