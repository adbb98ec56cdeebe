package sweep_test

import (
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/advance"
	"github.com/life/life/internal/engine/kernel"
	"github.com/life/life/internal/engine/policy"
	"github.com/life/life/internal/engine/pool"
	"github.com/life/life/internal/engine/ships"
	"github.com/life/life/internal/engine/sweep"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/testkit"
	"github.com/life/life/rle"
	"github.com/life/life/rule"
	"github.com/life/life/sparse"
)

// randomAdviser takes the policy's place. Each has habits of its own, so that rare series of choices are common for some.
type randomAdviser struct {
	*rand.Rand
	tree, long, follow, sleep, wake, search, watch, mayEnd, mapped float64 // the chance of each
	longestStep                                                    int64

	tilesOnly, failed bool
}

func newAdviser(rng *rand.Rand) *randomAdviser {
	among := func(chances ...float64) float64 { return chances[rng.IntN(len(chances))] }
	return &randomAdviser{
		Rand: rng, tree: among(0, 0, 0.1, 0.6), long: among(1, 1, 0.7), follow: among(0, 0.1, 0.9), sleep: among(0, 0, 0.02, 0.5), wake: among(0, 0.02, 0.3),
		search: among(0.1, 0.5, 1), watch: among(0.5, 0.9, 1), mayEnd: among(0.5, 1, 1), mapped: among(0.5, 1, 1), longestStep: int64(among(40, 400, 4000, 4000)),
	}
}

func (a *randomAdviser) chance(of float64) bool { return a.Float64() < of }

func (a *randomAdviser) Begin(s policy.Start) { a.tilesOnly, a.failed = s.TilesOnly, false }

func (a *randomAdviser) Next(remaining *big.Int) (policy.Plan, bool) {
	if a.tilesOnly || !a.chance(a.tree) {
		return policy.Plan{Method: policy.Tiles, Generations: 1 + a.Int64N(a.longestStep), Watch: a.chance(0.8), Count: a.chance(0.5), Tiles: a}, !a.failed
	}
	plan := policy.Plan{Method: policy.HashLife, Exponent: a.IntN(remaining.BitLen()), Work: math.Exp2(10 + 20*a.Float64()), Forced: a.chance(0.5), Survey: a.chance(0.1)}
	return plan, !a.failed
}

func (a *randomAdviser) Record(_ policy.Plan, o policy.Outcome, _ *big.Int) { a.failed = o.Failed }

func (a *randomAdviser) IsLongRun(int64) bool               { return a.chance(a.long) }
func (a *randomAdviser) ShouldFollow(*policy.Activity) bool { return a.chance(a.follow) }
func (a *randomAdviser) SignalsPay(int, int) bool           { return a.chance(0.9) }
func (a *randomAdviser) ShouldWake(int64, int) bool         { return a.chance(a.wake) }
func (a *randomAdviser) ShouldMap(int, int) bool            { return a.chance(a.mapped) }

func (a *randomAdviser) ShouldSleep(*policy.Activity) (policy.Cycle, bool) {
	// A cycle is an even number of generations.
	cycle := policy.Cycle{Stride: 1 + a.IntN(kernel.MaxStride), Frames: 2 + a.IntN(9)}
	cycle.Frames += cycle.Stride * cycle.Frames % 2
	return cycle, a.chance(a.sleep)
}

func (a *randomAdviser) Ships(*policy.Activity) policy.ShipAdvice {
	return policy.ShipAdvice{Search: a.chance(a.search), Watch: a.chance(a.watch), MayEnd: a.chance(a.mayEnd)}
}

// shipRules have small ships, from a quarter of the speed of light up to it.
var shipRules = []string{"Life", "HighLife", "B2ae/S", "B2ae/S", "B2/S", "B2-a/S12", "B3/S2-i34q", "B2ae3i/S1c", "B2ce3i/S23", "B2o/S2m34H"}

// findShips returns some of a rule's ships, as they come of many small random shapes that lie far apart.
func findShips(t *testing.T, rng *rand.Rand, r rule.Rule) []*ships.Ship {
	if !ships.CanBeLifted(r) || r.Grid() != (rule.Grid{}) {
		return nil
	}
	b := sparse.New(r)
	for i := range int64(1500) {
		testkit.Sow(rng, b, testkit.Box(i*i*kernel.Width+20, i*kernel.Height+14, 2+rng.Int64N(4), 2+rng.Int64N(3)))
	}
	require.NoError(t, b.Advance(t.Context(), 4))
	var found ships.Set
	cells := world.Of(b).Form().Tiles().Moved(geom.Point{})
	found.Review(&ships.Board{Pool: new(pool.Pool), Cells: cells.Write(), Rule: r, Adviser: new(policy.Savings)}, policy.ShipAdvice{Search: true, MayEnd: true})
	return slices.Collect(found.Each)
}

// scene returns a random pattern: under any family of rules and any grid for an odd seed, and one of ships for an even one.
func scene(t *testing.T, seed int) *sparse.Board {
	rng := testkit.Rand(seed)
	r := testkit.Rule(rng, testkit.Families[seed/2%len(testkit.Families)])
	if seed%2 == 0 {
		r = rule.MustParse(shipRules[seed/2%len(shipRules)])
	} else if onGrid, err := r.On(rule.MustParse("Life" + testkit.Grids[rng.IntN(len(testkit.Grids))]).Grid()); err == nil && rng.IntN(4) == 0 {
		r = onGrid
	}
	b, known := sparse.New(r), findShips(t, rng, r)
	require.True(t, len(known) > 0 || seed%2 == 1, "%v has ships", r)
	reach := int64(3) << rng.IntN(7)
	for range rng.IntN(4)*(rng.IntN(3)/2) + 1 - min(len(known), 1) {
		testkit.Sow(rng, b, testkit.Box(rng.Int64N(2*reach)-reach, rng.Int64N(2*reach)-reach, 2+rng.Int64N(12), 2+rng.Int64N(12)))
	}
	// Each stream is aimed at the middle, and most arrive together. Many are head on, and some are too close to be known as ships.
	var ship *ships.Ship
	var shift geom.Point
	var period int64
	for streams, arrival := 2+rng.IntN(7)*rng.IntN(2), 100+rng.Int64N(1200); streams > 0 && len(known) > 0; streams-- {
		last, headOn := shift, rng.IntN(2) == 0
		for tries := 0; tries == 0 || tries < 20 && headOn && shift.Add(last) != (geom.Point{}); tries++ {
			ship = known[rng.IntN(len(known))]
			shift, period = ship.Velocity()
		}
		aim := geom.Point{X: rng.Int64N(reach), Y: rng.Int64N(reach)}.Sub(ship.Cells(0)[0])
		periods, gap := (arrival+rng.Int64N(3)/2*rng.Int64N(600))/period, (2+rng.Int64N(4<<rng.IntN(6)))/max(shift.X, -shift.X, shift.Y, -shift.Y)
		for i, back := rng.IntN(6), periods; i >= 0; i, back = i-1, back+gap+rng.Int64N(3) {
			for _, cell := range ship.Cells(0) {
				require.NoError(t, b.Set(sparse.Cell{X: aim.X + cell.X - back*shift.X, Y: aim.Y + cell.Y - back*shift.Y}))
			}
		}
	}
	return b
}

// byCountMap returns each generation of a pattern, for as many as take a fraction of a second.
func byCountMap(t *testing.T, start *sparse.Board) []*sparse.Board {
	const mostGenerations, mostCells = 2000, 150_000
	all := []*sparse.Board{start}
	for cells := int64(0); len(all) <= mostGenerations && cells < mostCells; {
		next := all[len(all)-1].Clone()
		require.NoError(t, next.Advance(t.Context(), 1, sparse.WithEngine(sparse.CountMap)))
		reach := world.Of(next).Traits().Range()
		all, cells = append(all, next), cells+next.Population()*reach*reach
	}
	return all
}

// Random advisers lift, land, forget, sleep, follow, collect and change engine at any moment.
func TestAnyAdviceIsSafe(t *testing.T) {
	testkit.Seeds(t, 8, func(t *testing.T, seed int) {
		defer sweep.ForgetPromises()
		rng, want := testkit.Rand(seed), byCountMap(t, scene(t, seed))
		backends := kernel.Available()
		for i := range 12 {
			w := world.New(want[0].Rule(), backends[i%len(backends)])
			got, adviser := world.Put(new(sparse.Board), w), newAdviser(rng)
			require.NoError(t, got.Union(want[0]))
			for left := int64(len(want) - 1); left > 0; left = int64(len(want)-1) - got.Generation() {
				settings, n := advance.Settings{Adviser: adviser, Threads: 1 + rng.IntN(3)}, min(left, 1+rng.Int64N(3*int64(len(want))))
				if rng.IntN(3) == 0 {
					settings.Limit = memory.Limit(math.Exp2(13 + 8*rng.Float64()))
				}
				before, kept := got.Generation(), got
				if rng.IntN(2) == 0 {
					kept = got.Clone()
				}
				if err := advance.Run(t.Context(), w, big.NewInt(n), settings); settings.Limit == 0 || !errors.Is(err, memory.ErrLimit) {
					require.NoError(t, err)
					require.Equal(t, before+n, got.Generation())
				}
				testkit.RequireSame(t, want[got.Generation()], got, want[0].Rule().String())
				testkit.RequireSame(t, want[kept.Generation()], kept, "a clone")
			}
		}
	})
}

// The fleet's leader is on course for the lone ship, and is forgotten while that ship is lifted and far away.
func TestAShipThatIsForgottenStillMeetsALiftedOne(t *testing.T) {
	file, err := os.Open("testdata/light-speed-ships.rle")
	require.NoError(t, err)
	defer func() { require.NoError(t, file.Close()) }()
	p, err := rle.Read(file)
	require.NoError(t, err)
	want := p.Board.Clone()
	require.NoError(t, want.Advance(t.Context(), 1000, sparse.WithEngine(sparse.CountMap)))
	require.NoError(t, p.Board.Advance(t.Context(), 1000))
	testkit.RequireSame(t, want, p.Board, "with no options")
}
