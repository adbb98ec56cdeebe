package advance_test

import (
	"flag"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
	"github.com/life/life/sparse"
)

var calibrate = flag.Bool("calibrate", false, "time each kind of run, and print how that compares with the work that is counted")

// Every kind of run must count its work, and the same work each time. Its time is only printed.
func TestCalibration(t *testing.T) {
	side, generations := int64(96), int64(200)
	if *calibrate {
		side, generations = 768, 2000
	}
	soup := func(name string) *sparse.Board {
		return testkit.Sow(testkit.Rand(1), sparse.New(rule.MustParse(name)), testkit.Box(0, 0, side, side))
	}
	gliders, glider := sparse.New(rule.MustParse("Life")), testkit.Builtin(t, "glider").Board
	for range 20 * side {
		require.NoError(t, glider.Translate(sparse.Cell{X: 17, Y: 41}))
		require.NoError(t, gliders.Union(glider))
	}
	for name, start := range map[string]*sparse.Board{"Life": soup("Life"), "a circuit": soup("B37/S2-i34q"), "three states": soup("345/2/3"), "a table": soup("WireWorld"), "ships": gliders} {
		for _, engine := range []sparse.Engine{sparse.Tiles, sparse.HashLife} {
			var work [2]int64
			elapsed := time.Hour
			for i := range work {
				b := sparse.New(start.Rule())
				require.NoError(t, b.Union(start))
				if engine == sparse.HashLife {
					require.NoError(t, world.Of(b).Compress(memory.Unlimited())) // which is no step's work
				}
				began := time.Now()
				require.NoError(t, b.Advance(t.Context(), generations, sparse.WithEngine(engine), sparse.WithThreads(1)))
				work[i], elapsed = world.Of(b).Effort.Work, min(elapsed, time.Since(began))
			}
			require.Positive(t, work[0], "%s on %v", name, engine)
			require.InEpsilon(t, work[0], work[1], 0.05, "%s on %v", name, engine)
			if *calibrate {
				t.Logf("%-12s on %-8v takes %.2f ns for each that is counted", name, engine, float64(elapsed)/float64(work[1]))
			}
		}
	}
}
