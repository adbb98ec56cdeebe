package analyze_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/analyze"
	"github.com/life/life/internal/testkit"
	"github.com/life/life/sparse"
)

// place adds a drawing to a board, with its corner at a cell.
func place(tb testing.TB, b *sparse.Board, x, y int64, rows ...string) *sparse.Board {
	drawing := testkit.Draw(rows...)
	require.NoError(tb, drawing.Translate(sparse.Cell{X: x, Y: y}))
	require.NoError(tb, b.Union(drawing))
	return b
}

// incoming adds a glider that flies south-east, and is at the origin after four times so many generations.
func incoming(tb testing.TB, b *sparse.Board, distance int64) *sparse.Board {
	return place(tb, b, -distance, -distance, ".O.", "..O", "OOO")
}

// gliderAndBlock is a glider and a block that destroy each other.
func gliderAndBlock(tb testing.TB, distance int64) *sparse.Board {
	return incoming(tb, place(tb, new(sparse.Board), 0, 0, "OO", "OO"), distance)
}

// salvo is gliders on one lane, and a row of blocks on it of which each destroys one.
func salvo(tb testing.TB, gliders, apart int64) *sparse.Board {
	b := new(sparse.Board)
	for i := range gliders {
		incoming(tb, place(tb, b, 20*i, 20*i, "OO", "OO"), (i+1)*apart)
	}
	return b
}

func TestAFarCollisionIsTheNearOneLater(t *testing.T) {
	for _, distance := range []int64{1e7, 1e18} {
		for lane := int64(-9); lane <= 9; lane++ {
			board := func(distance int64) *sparse.Board {
				return incoming(t, place(t, new(sparse.Board), lane, 0, ".OO.", "O..O", ".OO."), distance)
			}
			want := classify(t, board(20))
			wantObjects, err := analyze.Objects(t.Context(), board(20))
			require.NoError(t, err)
			objects, err := analyze.Objects(t.Context(), board(distance))
			require.NoError(t, err)
			require.Len(t, objects, len(wantObjects))
			if want.Lifespan > 0 {
				want.Lifespan += 4 * (distance - 20)
				for i, o := range objects {
					require.True(t, o.Cells.Equal(wantObjects[i].Cells), "lane %d", lane)
				}
			}
			require.Equal(t, want, classify(t, board(distance)), "lane %d, distance %d", lane, distance)
		}
	}
}

func TestASalvoCostsItsCollisions(t *testing.T) {
	const gliders, apart = 200, 1_000_000
	one := classify(t, gliderAndBlock(t, 20)).Lifespan - 4*20
	r := classify(t, salvo(t, gliders, apart))
	require.Equal(t, []any{analyze.Settles, 4*(gliders*apart+20*(gliders-1)) + one, int64(0)}, []any{r.Kind, r.Lifespan, r.FinalPopulation})
}

// messySalvo is gliders on random lanes, aimed at some blocks.
func messySalvo(tb testing.TB, seed int, gliders, apart int64) *sparse.Board {
	b, rng := new(sparse.Board), testkit.Rand(seed)
	for i := range gliders {
		place(tb, b, 6*(i%8), 6*(i/8%8), "OO", "OO")
		place(tb, b, rng.Int64N(40)-20-(i+1)*apart, -(i+1)*apart, ".O.", "..O", "OOO")
	}
	return b
}

func TestASalvoLeavesWhatRunningDoes(t *testing.T) {
	testkit.Seeds(t, 4, func(t *testing.T, seed int) {
		b := messySalvo(t, seed, 12, 1e6)
		r := classify(t, b)
		if r.Kind == analyze.Grows {
			return
		}
		objects, err := analyze.Objects(t.Context(), b)
		require.NoError(t, err)
		sum := new(sparse.Board)
		for _, o := range objects {
			require.NoError(t, sum.Xor(o.Cells))
		}
		require.NoError(t, b.Advance(t.Context(), r.Lifespan-1))
		require.EqualValues(t, 1, classify(t, b).Lifespan)
		require.NoError(t, b.Advance(t.Context(), 1))
		require.True(t, b.Equal(sum))
		require.Equal(t, b.Population(), r.FinalPopulation)
	})
}

// gunSynthesis is a Gosper glider gun's eight gliders, so many times four generations before they are close.
func gunSynthesis(t *testing.T, distance int64) *sparse.Board {
	b := new(sparse.Board)
	objects, err := analyze.Objects(t.Context(), read(t, "16bo30b$16bobo16bo11b$16b2o17bobo9b$obo10bo21b2o10b$b2o11b2o31b$bo11b2o32b3$10b2o20b2o13b$11b2o19bobo9b3o$10bo21bo11bo2b$27bo17bob$27b2o18b$26bobo!"), analyze.Now())
	require.NoError(t, err)
	for _, o := range objects {
		r := classify(t, o.Cells)
		require.NoError(t, o.Cells.Translate(sparse.Cell{X: -distance * r.DX, Y: -distance * r.DY}))
		require.NoError(t, b.Union(o.Cells))
	}
	return b
}

func TestAFarCollisionMayGrow(t *testing.T) {
	r := classify(t, gunSynthesis(t, 1e9))
	require.Equal(t, []any{analyze.Grows, int64(30), int64(5)}, []any{r.Kind, r.Period, r.Growth})
}

func TestAGivenBudgetCountsSkippedGenerations(t *testing.T) {
	b := salvo(t, 3, 1e9)
	lifespan := classify(t, b).Lifespan
	for budget, population := range map[int64]int64{1e9: 27, 9e9: 9, lifespan - 30: 9} {
		r, err := analyze.Classify(t.Context(), b, analyze.WithGenerations(budget))
		require.NoError(t, err)
		require.Equal(t, analyze.Report{Kind: analyze.Unknown, Generations: budget, Population: population}, r)
	}
	r, err := analyze.Classify(t.Context(), b, analyze.WithGenerations(lifespan+1))
	require.NoError(t, err)
	require.Equal(t, lifespan, r.Lifespan)
}

// shuttle is a glider between two pentadecathlons. Its period is 60, and 120 more for each step.
func shuttle(tb testing.TB, steps int64) *sparse.Board {
	b := place(tb, new(sparse.Board), 0, 0, "..O....O..", "OO.OOOO.OO", "..O....O..")
	place(tb, b, 16, 3, "O..", ".OO", "OO.")
	return place(tb, b, 25+15*steps, 4+15*steps, "..O....O..", "OO.OOOO.OO", "..O....O..")
}

func TestAGliderLoopKeepsItsPeriod(t *testing.T) {
	for _, steps := range []int64{0, 8} {
		for _, budget := range []int64{0, 60 + 120*steps, 1e12} {
			r, err := analyze.Classify(t.Context(), shuttle(t, steps), analyze.WithGenerations(budget))
			require.NoError(t, err)
			require.Equal(t, []any{analyze.Oscillator, 60 + 120*steps}, []any{r.Kind, r.Period})
		}
	}
}

func TestAGliderLoopHasACensus(t *testing.T) {
	b := place(t, shuttle(t, 8), -50, 50, "OO", "OO")
	objects, err := analyze.Objects(t.Context(), b)
	require.NoError(t, err)
	require.Len(t, objects, 2)
	require.Equal(t, []string{"xp1020", "xs4_33"}, []string{objects[0].Apgcode[:6], objects[1].Apgcode})
	require.NoError(t, b.Xor(objects[1].Cells))
	require.True(t, b.Equal(objects[0].Cells))
}

func TestObjectsOfManyPeriodsFlyToo(t *testing.T) {
	b := gliderAndBlock(t, 1e7)
	want := classify(t, b).Lifespan
	for i, name := range []string{"pentadecathlon", "queen-bee-shuttle", "figure-eight"} {
		beside(t, b, name, sparse.Identity, 100*int64(i+1), 0)
	}
	require.Equal(t, want, classify(t, b).Lifespan)
}

func TestAFlightStopsAnywhere(t *testing.T) {
	b := salvo(t, 3, 1e6)
	want := classify(t, b)
	testkit.StopAnywhere(testkit.Rand(0), 20, func(stop *testkit.Stop) {
		stop.Do(func(ctx context.Context) {
			r, err := analyze.Classify(ctx, b)
			if stop.RequireEnd(t, err); err == nil {
				require.Equal(t, want, r)
			}
		})
	})
}

func BenchmarkSalvo(b *testing.B) {
	board := salvo(b, 1000, 1e6)
	for b.Loop() {
		r, err := analyze.Classify(b.Context(), board)
		require.NoError(b, err)
		require.Equal(b, analyze.Settles, r.Kind)
	}
}

func BenchmarkMessySalvo(b *testing.B) {
	board := messySalvo(b, 1, 300, 1e6)
	for b.Loop() {
		r, err := analyze.Classify(b.Context(), board)
		require.NoError(b, err)
		require.Equal(b, analyze.Settles, r.Kind)
	}
}
