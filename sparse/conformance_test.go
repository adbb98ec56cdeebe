package sparse_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/engine/kernel"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/rules/traits"
	"github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
	"github.com/life/life/sparse"
)

type contender struct {
	name    string
	board   *sparse.Board
	options []sparse.Option
}

// contenders copies a board for each method on each kernel.
func contenders(t *testing.T, start *sparse.Board) (all []contender) {
	for _, isa := range kernel.Available() {
		for _, e := range []sparse.Engine{sparse.Auto, sparse.Tiles, sparse.HashLife} {
			b := world.Put(new(sparse.Board), world.New(start.Rule(), isa))
			require.NoError(t, b.Union(start))
			all = append(all, contender{fmt.Sprint(e, " on ", isa.Name), b, []sparse.Option{sparse.WithEngine(e)}})
		}
	}
	return all
}

// conform advances every contender beside the count map, with edits on the way.
func conform(t *testing.T, seed int, oracle *sparse.Board, counts ...int64) {
	rng, all := testkit.Rand(seed), contenders(t, oracle)
	for _, n := range counts {
		require.NoError(t, oracle.Advance(t.Context(), n, sparse.WithEngine(sparse.CountMap)))
		patch := testkit.Sow(rng, sparse.New(oracle.Rule()), testkit.Box(rng.Int64N(80)-40, rng.Int64N(80)-40, 4, 4))
		require.NoError(t, patch.SetGeneration(oracle.Generation()))
		edit := []func(*sparse.Board){
			func(*sparse.Board) {},
			func(b *sparse.Board) { require.NoError(t, b.Union(patch)) },
			func(b *sparse.Board) { b.Difference(patch) },
		}[rng.IntN(3)]
		for _, c := range all {
			require.NoError(t, c.board.Advance(t.Context(), n, c.options...))
			testkit.RequireSame(t, oracle, c.board, fmt.Sprintf("%s, rule %v, generation %d", c.name, oracle.Rule(), oracle.Generation()))
			edit(c.board)
		}
		edit(oracle)
	}
}

func TestLifeConforms(t *testing.T) {
	t.Parallel()
	for seed := range 6 {
		rng := testkit.Rand(seed)
		start := testkit.Sow(rng, new(sparse.Board), testkit.Box(rng.Int64N(100)-70, rng.Int64N(100)-70, 30, 30))
		conform(t, seed, start, 0, 1, 1, 2, 3, 7, 1, 8, 13, 1, 1, 16, 31, 64, 97, 1, 2, 256, 1, 1, 1)
	}
}

func TestRandomRulesConform(t *testing.T) {
	t.Parallel()
	for _, family := range testkit.Families {
		t.Run(family, func(t *testing.T) {
			t.Parallel()
			const few = 4
			testkit.Seeds(t, few, func(t *testing.T, seed int) {
				rng, counts := testkit.Rand(seed), []int64{1, 2, 7, 1, 1, 16, 11, 16}
				start := testkit.Sow(rng, sparse.New(testkit.Rule(rng, family)), testkit.Box(-9, -12, 20, 20))
				// A long range soon covers many tiles, where the count map is slow. The seeds that LIFE_SEEDS adds run to the end.
				if seed < few && traits.Of(start.Rule()).Range() > 2 {
					counts = counts[:6]
				}
				conform(t, seed, start, counts...)
			})
		})
	}
}

func TestFiniteGridsConform(t *testing.T) {
	t.Parallel()
	for seed, grid := range testkit.Grids {
		t.Run(grid, func(t *testing.T) {
			t.Parallel()
			for _, name := range []string{"B3/S23", "B2-a/S12", "345/2/4", "B013/S02", "B013/S02/3"} {
				r, err := rule.Parse(name + grid)
				if sides := rule.MustParse("Life" + grid).Grid(); name == "B013/S02/3" && sides.Width*sides.Height == 0 {
					require.ErrorIs(t, err, rule.ErrUnsupported)
					continue
				}
				require.NoError(t, err)
				conform(t, seed, testkit.Sow(testkit.Rand(seed), sparse.New(r), testkit.Box(-50, -35, 100, 70)), 1, 2, 7, 1, 20)
			}
		})
	}
}

func TestLongRunsAgree(t *testing.T) {
	t.Parallel()
	for seed, name := range []string{"Life", "Life", "HighLife", "Life:T40,30", "Life:T0,12", "Life:K20*,20"} {
		oracle := testkit.Sow(testkit.Rand(seed), sparse.New(rule.MustParse(name)), testkit.Box(-40, -40, 64, 64))
		all := contenders(t, oracle)[:3]
		for _, n := range []int64{4096, 10007} {
			for range n {
				oracle.Step()
			}
			for _, c := range all {
				require.NoError(t, c.board.Advance(t.Context(), n, c.options...))
				testkit.RequireSame(t, oracle, c.board, name+" "+c.name)
			}
		}
	}
}

func TestConstantCollectionChangesNothing(t *testing.T) {
	t.Parallel()
	for seed, name := range []string{"Life", "345/2/4"} {
		want := testkit.Sow(testkit.Rand(seed), sparse.New(rule.MustParse(name)), testkit.Box(-70, -70, 100, 100))
		got := want.Clone()
		require.NoError(t, want.Advance(t.Context(), 587, sparse.WithEngine(sparse.Tiles)))
		require.NoError(t, got.Advance(t.Context(), 587, sparse.WithEngine(sparse.HashLife), sparse.WithMemoryLimit(int64(40+400*seed)<<10)))
		testkit.RequireSame(t, want, got, name)
		require.Positive(t, world.Of(got).Effort.Collections, name)
	}
}

// Under a rule that sees states, HashLife runs in a second store, and both are collected.
func TestCollectionUnderARuleThatSeesStates(t *testing.T) {
	t.Parallel()
	for seed, name := range []string{"table", "function"} {
		want := testkit.Sow(testkit.Rand(seed), sparse.New(testkit.Rule(testkit.Rand(seed+1), name)), testkit.Box(-70, -70, 100, 100))
		got := want.Clone()
		for i := range 40 - 28*seed {
			require.NoError(t, want.Advance(t.Context(), int64(i), sparse.WithEngine(sparse.Tiles)))
			require.NoError(t, got.Advance(t.Context(), int64(i), sparse.WithEngine(sparse.HashLife), sparse.WithMemoryLimit(int64(400+1200*seed)<<10), sparse.WithThreads(1+i%3)))
		}
		testkit.RequireSame(t, want, got, name)
		require.Positive(t, world.Of(got).Effort.Collections, name)
	}
}

func TestThreadsChangeNothing(t *testing.T) {
	t.Parallel()
	start := testkit.Sow(testkit.Rand(1), new(sparse.Board), testkit.Box(-600, -500, 1200, 1000))
	want := start.Clone()
	require.NoError(t, want.Advance(t.Context(), 101, sparse.WithThreads(1)))
	for _, threads := range []int{2, 7} {
		got := start.Clone()
		require.NoError(t, got.Advance(t.Context(), 101, sparse.WithThreads(threads)))
		testkit.RequireSame(t, want, got, fmt.Sprint(threads, " threads"))
	}
}

// A long run takes lone ships off the board, and single steps do not.
func TestShipsThatMeetAnythingConform(t *testing.T) {
	t.Parallel()
	var lifted int64
	for seed := range 60 {
		rng, want := testkit.Rand(seed), sparse.New(rule.MustParse([]string{"Life", "Life", "HighLife", "B3/S2-i34q"}[seed%4]))
		for range 2 + rng.IntN(30) {
			part := testkit.Builtin(t, []string{"glider", "glider", "glider", "lwss", "hwss", "block", "blinker", "pi-heptomino"}[rng.IntN(8)]).Board
			require.NoError(t, part.Orient(sparse.Orientation(rng.IntN(8))))
			// Many lie on a few lines, so that they meet.
			along, line := rng.Int64N(700)-350, []sparse.Cell{{X: 1, Y: 1}, {X: 1, Y: -1}, {X: 1}, {Y: 1}}[rng.IntN(4)]
			require.NoError(t, part.Translate(sparse.Cell{X: along*line.X + rng.Int64N(12), Y: along*line.Y + rng.Int64N(12)}))
			require.NoError(t, want.Union(part))
		}
		got := want.Clone()
		for range 2 {
			n := 170 + rng.Int64N(500)
			require.NoError(t, got.Advance(t.Context(), n, sparse.WithEngine(sparse.Tiles)))
			for range n {
				want.Step()
			}
			testkit.RequireSame(t, want, got, fmt.Sprint("seed ", seed))
		}
		lifted += min(world.Of(got).Effort.LiftedShips, 1)
	}
	require.Greater(t, lifted, int64(45), "boards from which a ship was lifted")
}

// A long run lets oscillators sleep, and single steps do not.
func TestOscillatingAshConforms(t *testing.T) {
	t.Parallel()
	for seed, name := range []string{"B2/S34H", "B368/S245", "LeapLife", "Life", "WireWorld", "B0123478/S01234678"} {
		rng, want := testkit.Rand(seed), sparse.New(rule.MustParse(name))
		testkit.Sow(rng, want, testkit.Box(0, 0, 330, 260))
		if seed >= 3 && name != "WireWorld" {
			want = sparse.New(want.Rule())
			for i := range int64(100) {
				pulsar := testkit.Builtin(t, "pulsar").Board
				require.NoError(t, errors.Join(pulsar.Translate(sparse.Cell{X: i % 10 * 37, Y: i / 10 * 29}), want.Union(pulsar)))
			}
		}
		var all []contender
		for _, c := range contenders(t, want) {
			if strings.HasPrefix(c.name, "tiles") {
				all = append(all, c)
			}
		}
		for range 4 {
			// A glider from afar, or a few cells, disturb what sleeps.
			patch := testkit.Sow(rng, sparse.New(want.Rule()), testkit.Box(rng.Int64N(300), rng.Int64N(250), 5, 5))
			if name == "Life" {
				patch = testkit.Builtin(t, "glider").Board
				require.NoError(t, patch.Translate(sparse.Cell{X: rng.Int64N(200), Y: -rng.Int64N(90)}))
			}
			n := 300 + rng.Int64N(200)
			require.NoError(t, errors.Join(patch.SetGeneration(want.Generation()), want.Union(patch)))
			for range n {
				want.Step()
			}
			for _, c := range all {
				require.NoError(t, errors.Join(c.board.Union(patch), c.board.Advance(t.Context(), n, c.options...)))
				testkit.RequireSame(t, want, c.board, name+" "+c.name)
			}
		}
		for _, c := range all {
			require.Positive(t, world.Of(c.board).Effort.PassesInCycle, name+" "+c.name)
		}
	}
}

// Sparse patterns take paths that soups seldom do: narrow windows, sleeping neighbours, and tiles that come and go.
func TestScatteredPatternsConform(t *testing.T) {
	t.Parallel()
	names := []string{"glider", "glider", "lwss", "blinker", "block", "pulsar", "pentadecathlon", "beacon", "pi-heptomino", "hwss"}
	for seed := range 40 {
		rng, start := testkit.Rand(seed), new(sparse.Board)
		for range 1 + rng.IntN(8) {
			piece := testkit.Builtin(t, names[rng.IntN(len(names))]).Board
			require.NoError(t, piece.Orient(sparse.Orientation(rng.IntN(8))))
			require.NoError(t, piece.Translate(sparse.Cell{X: rng.Int64N(100) - 50, Y: rng.Int64N(70) - 35}))
			require.NoError(t, start.Union(piece))
		}
		counts := make([]int64, 16)
		for i := range counts {
			counts[i] = 1 + rng.Int64N(30)*rng.Int64N(2)
		}
		conform(t, seed, start, counts...)
	}
}

// Opposing and crossing streams pass, graze or collide, as the distance between their lanes has it. Some end on a block.
func TestStreamsConform(t *testing.T) {
	t.Parallel()
	var passed, met int
	for seed := range 72 {
		rng, want := testkit.Rand(seed), sparse.New(rule.MustParse("Life"))
		turn, gap := []sparse.Orientation{sparse.Rotate180, sparse.Rotate90, sparse.Rotate270}[seed%3], int64(seed/3)-12
		for side, orientation := range []sparse.Orientation{sparse.Identity, turn} {
			for i := range int64(12) {
				glider := testkit.Builtin(t, "glider").Board
				require.NoError(t, glider.Advance(t.Context(), rng.Int64N(4)))
				require.NoError(t, glider.SetGeneration(0))
				require.NoError(t, glider.Translate(sparse.Cell{X: -40 - 83*i + gap*int64(side), Y: -40 - 83*i}))
				require.NoError(t, glider.Orient(orientation))
				require.NoError(t, want.Union(glider))
			}
		}
		if seed%5 == 0 {
			require.NoError(t, want.Set(sparse.Cell{X: 700, Y: 700}, sparse.Cell{X: 701, Y: 700}, sparse.Cell{X: 700, Y: 701}, sparse.Cell{X: 701, Y: 701}))
		}
		got, before := want.Clone(), want.Population()
		require.NoError(t, got.Advance(t.Context(), 4000, sparse.WithEngine(sparse.Tiles)))
		for range 4000 {
			want.Step()
		}
		testkit.RequireSame(t, want, got, fmt.Sprint("seed ", seed))
		require.Positive(t, world.Of(got).Effort.LiftedShips)
		if got.Population() == before {
			passed++
		} else {
			met++
		}
	}
	require.Greater(t, min(passed, met), 10)
}

// Each board has a period that does not divide 12. The glider wakes some of what sleeps, and the guns' streams never end.
func TestLongPeriodsConform(t *testing.T) {
	t.Parallel()
	for seed, names := range [][]string{{"pentadecathlon"}, {"figure-eight", "pulsar"}, {"gosper-glider-gun"}, {"queen-bee-shuttle", "figure-eight"}} {
		rng, want := testkit.Rand(seed), new(sparse.Board)
		for i := range int64(40) {
			part := testkit.Builtin(t, names[int(i)%len(names)]).Board
			require.NoError(t, errors.Join(part.Translate(sparse.Cell{X: i * 71, Y: -i % 5 * 3}), want.Union(part)))
		}
		glider := testkit.Builtin(t, "glider").Board
		require.NoError(t, errors.Join(glider.Translate(sparse.Cell{X: rng.Int64N(900), Y: -500}), want.Union(glider)))
		conformToSteps(t, want, func(e world.Effort) int64 { return e.PassesInCycle }, 2600+rng.Int64N(50), 701)
	}
}

func TestABoardThatSleepsWholeTakesAnyNumberOfGenerations(t *testing.T) {
	t.Parallel()
	for period, name := range map[int64]string{8: "figure-eight", 15: "pentadecathlon", 30: "queen-bee-shuttle"} {
		want := new(sparse.Board)
		for i := range int64(40) {
			part := testkit.Builtin(t, name).Board
			require.NoError(t, errors.Join(part.Translate(sparse.Cell{X: i * 71}), want.Union(part)))
		}
		for n := int64(1) << 60; n < 1<<60+period; n++ {
			got := want.Clone()
			require.NoError(t, got.Advance(t.Context(), n, sparse.WithEngine(sparse.Tiles)))
			require.Equal(t, n, got.Generation())
			near := want.Clone()
			require.NoError(t, near.Advance(t.Context(), n%period, sparse.WithEngine(sparse.CountMap)))
			require.NoError(t, near.SetGeneration(n))
			testkit.RequireSame(t, near, got, fmt.Sprint(name, " at ", n))
		}
	}
}

// An ant is a state for each colour and heading, and leaves its patch on every side.
func TestSignalsConform(t *testing.T) {
	t.Parallel()
	ant, err := rule.FromNeighbors("Ant", 10, rule.North|rule.East|rule.South|rule.West, func(state uint8, neighbors [8]uint8) uint8 {
		color := state & 1
		if state >= 2 {
			color ^= 1
		}
		for heading, from := range [...]int{6, 3, 1, 4} {
			if other := neighbors[from]; other >= 2 && int(other/2+other&1*2)%4 == heading {
				return 2 + 2*uint8(heading) + color
			}
		}
		return color
	})
	require.NoError(t, err)
	for seed := range 3 {
		rng, want := testkit.Rand(seed), sparse.New(ant)
		for range 1 + 3*seed {
			require.NoError(t, want.SetState(sparse.Cell{X: rng.Int64N(100) - 50, Y: rng.Int64N(100) - 50}, uint8(2+rng.IntN(8))))
		}
		conformToSteps(t, want, func(e world.Effort) int64 { return e.Followed }, 1001, 200, 12_000)
	}
}

// conformToSteps compares long runs on tiles, which must use some saving, with single steps, which use none.
func conformToSteps(t *testing.T, want *sparse.Board, saving func(world.Effort) int64, counts ...int64) {
	all := slices.DeleteFunc(contenders(t, want), func(c contender) bool { return !strings.HasPrefix(c.name, "tiles") })
	for _, n := range counts {
		for range n {
			want.Step()
		}
		for _, c := range all {
			require.NoError(t, c.board.Advance(t.Context(), n, c.options...))
			testkit.RequireSame(t, want, c.board, c.name)
		}
	}
	for _, c := range all {
		require.Positive(t, saving(world.Of(c.board).Effort), c.name)
	}
}

func TestAStillLifeTakesAnyNumberOfGenerations(t *testing.T) {
	t.Parallel()
	for n := range int64(700) {
		b := testkit.Builtin(t, "eater").Board
		require.NoError(t, b.Advance(t.Context(), n))
		require.EqualValues(t, 7, b.Population())
	}
}

// Most of these are on course for another. Some meet it, and some are stopped first by a block or by the debris of others.
func TestCrossingShipsConform(t *testing.T) {
	t.Parallel()
	for seed := range 6 {
		rng, want, side := testkit.Rand(seed), sparse.New(rule.MustParse("Life")), int64(1500<<(seed%3))
		for i := range 240 {
			part := testkit.Builtin(t, []string{"glider", "glider", "lwss", "block"}[i%(2+seed%3)]).Board
			require.NoError(t, part.Orient([]sparse.Orientation{sparse.Identity, sparse.Rotate90, sparse.Rotate180, sparse.Rotate270}[rng.IntN(4)]))
			require.NoError(t, errors.Join(part.Translate(sparse.Cell{X: rng.Int64N(side), Y: rng.Int64N(side)}), want.Union(part)))
		}
		got, n := want.Clone(), 2*side+rng.Int64N(500)
		require.NoError(t, want.Advance(t.Context(), n, sparse.WithEngine(sparse.HashLife)))
		require.NoError(t, got.Advance(t.Context(), n, sparse.WithEngine(sparse.Tiles)))
		testkit.RequireSame(t, want, got, fmt.Sprint("seed ", seed))
		require.Positive(t, world.Of(got).Effort.LiftedShips)
	}
}
