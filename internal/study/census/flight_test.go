package census

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
)

// naturalObjects returns different objects that small soups leave under a sifter's rule, and those of some drawings.
func naturalObjects(t *testing.T, f *Sifter, drawings ...*world.World) (ships, others []*orbit) {
	rng := testkit.Rand(1)
	for range 150 {
		s := f.Blank()
		for p := range geom.Square(1 + f.reach).Points {
			s.Put(p, rng.Uint64N(2), 1)
		}
		run(t, s, 60)
		drawings = append(drawings, s)
	}
	for _, s := range drawings {
		f.cells = appendShape(f.cells[:0], s)
		for _, g := range f.clusters() {
			if len(g.cells) > 100 {
				continue
			}
			o, err := f.orbitOf(g.cells, 40)
			require.NoError(t, err)
			switch {
			case o == nil || slices.Contains(ships, o) || slices.Contains(others, o):
			case o.shift == geom.Point{}:
				others = append(others, o)
			default:
				ships = append(ships, o)
			}
		}
	}
	return ships, others
}

// aim places a few objects so that they come to about one place, some at about one time.
func aim(f *Sifter, rng *rand.Rand, ships, others []*orbit) *world.World {
	s, spread := f.Blank(), f.reach*(2+rng.Int64N(8))
	for i := range 2 + rng.IntN(5) {
		o := ships[rng.IntN(len(ships))]
		if i > 0 && len(others) > 0 && rng.IntN(3) == 0 {
			o = others[rng.IntN(len(others))]
		}
		g := group{orbit: o, at: geom.Point{X: rng.Int64N(spread), Y: rng.Int64N(spread)}}
		phase, origin := g.after(-300*(1+rng.Int64N(3)) - rng.Int64N(30))
		phase.drawOn(s, origin)
	}
	return s
}

func TestAFlightEndsAsPlainRunningDoes(t *testing.T) {
	for _, name := range []string{"Life", "HighLife", "tlife", "B36/S245", "B2o/S2m34H", "345/2/4", "3458/37/4", "R2,C0,S5-9,B7-8,NM", "/2/3"} {
		t.Run(name, func(t *testing.T) {
			f := NewSifter(rule.MustParse(name), memory.Unlimited())
			var drawings []*world.World
			for _, builtin := range []string{"glider", "lwss", "copperhead", "pentadecathlon"} {
				for o := range geom.Rotate270 + 1 {
					s := f.Blank()
					for p := range world.Of(testkit.Builtin(t, builtin).Board).Cells {
						s.Put(o.Apply(p), 1, 1)
					}
					drawings = append(drawings, s)
				}
			}
			ships, others := naturalObjects(t, f, drawings...)
			require.NotEmpty(t, ships)
			flown := 0
			testkit.Seeds(t, 12, func(t *testing.T, seed int) {
				start := aim(f, testkit.Rand(seed), ships, others)
				f.Budget = memory.Unlimited()
				d, err := f.Watch(start, Limits{Generations: 4000, Work: 1e5})
				require.NoError(t, err)
				d.skipper, d.growth.byEngineOnly = &skipper{start: start, resumed: stretch{from: start}}, true
				found, err := d.Next()
				require.NoError(t, err)
				if found.Ash == nil {
					return
				}
				if d.skipper.ran > 0 {
					flown++
				}
				lifespan, population, err := d.Lifespan(start, found.Ash)
				require.NoError(t, err)
				var want int64
				plain := start.Clone()
				for generation := range found.Ash.Generation + 500 {
					if !found.Ash.is(plain, generation) {
						want = generation + 1
					}
					if generation == lifespan {
						require.Equal(t, plain.Population(), population)
					}
					run(t, plain, 1)
				}
				require.Equal(t, want, lifespan)
			})
			require.Positive(t, flown)
		})
	}
}

func TestAFlightNeverLeavesTheRangeOfCoordinates(t *testing.T) {
	const far = geom.MaxCoordinate - 100
	for _, c := range []struct {
		glider, block, bystander int64
		want                     progress
	}{
		{-far / 2, 0, 0, ended},
		{-far / 2, 0, far / 3 * 2, abandoned}, // the bystander would be out of range
		{-far, far, -far, abandoned},          // the generation would be over 2^62
	} {
		f := NewSifter(rule.Rule{}, memory.Unlimited())
		s := f.Blank()
		for p := range world.Of(testkit.Draw(".O.", "..O", "OOO")).Cells {
			s.Put(p.Add(geom.Point{X: c.glider, Y: c.glider}), 1, 1)
			s.Put(p.Add(geom.Point{X: c.bystander, Y: -far / 4}), 1, 1)
		}
		s.Put(geom.Point{X: c.block, Y: c.block}, 3, 1)
		s.Put(geom.Point{X: c.block, Y: c.block + 1}, 3, 1)
		objects, err := f.separate(s, 0, Effort{Period: 4, Gap: 3}, refuseNone)
		require.NoError(t, err)
		l, state := f.newFlight(objects, stretch{s, 0, objects}), underWay
		for state == underWay {
			state, err = l.step(never)
			require.NoError(t, err)
		}
		require.Equal(t, c.want, state, c)
	}
}
