package rewind_test

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life"
	"github.com/life/life/internal/testkit"
	"github.com/life/life/rewind"
	"github.com/life/life/rule"
	"github.com/life/life/sparse"
)

// synthesis aims ships at the origin, and returns them in the last generation before any disturbs another, with their number of generations in flight.
func synthesis(tb testing.TB, rng *rand.Rand, ships int, kinds ...string) (*sparse.Board, int64) {
	const flight = 240
	var alone []*sparse.Board
	together := new(sparse.Board)
	for i := range int64(ships) {
		b := testkit.Builtin(tb, kinds[rng.IntN(len(kinds))]).Board
		turn := []sparse.Orientation{sparse.Identity, sparse.FlipX, sparse.FlipY, sparse.Rotate180}[i%4]
		require.NoError(tb, errors.Join(b.Orient(turn), b.Advance(tb.Context(), rng.Int64N(4))))
		later := b.Clone()
		require.NoError(tb, later.Advance(tb.Context(), flight+i/4*64))
		end := later.Bounds().Min
		require.NoError(tb, errors.Join(b.Translate(sparse.Cell{X: rng.Int64N(5) - end.X, Y: rng.Int64N(5) - end.Y}), together.Union(b)))
		alone = append(alone, b)
	}
	for generation := range int64(flight) {
		next, apart := together.Clone(), new(sparse.Board)
		next.Step()
		population := int64(0)
		for _, b := range alone {
			b.Step()
			population += b.Population()
			require.NoError(tb, apart.Union(b))
		}
		if !next.Equal(apart) || population != next.Population() {
			return together, generation
		}
		together = next
	}
	return together, flight
}

func TestShipsThatAreAboutToCollideGoBackAsShips(t *testing.T) {
	testkit.Seeds(t, 60, func(t *testing.T, seed int) {
		b, flight := synthesis(t, testkit.Rand(seed), 2+seed%7, []string{"glider", "glider", "lwss", "hwss"}[:1+seed%4]...)
		if flight < 100 {
			return // two began on top of each other
		}
		got, err := rewind.Board(t.Context(), b, flight, sparse.WithMemoryLimit(64<<20), rewind.OnMeeting(func(m rewind.Meeting) { t.Error(m) }))
		require.NoError(t, err, "%v", b)
		require.NoError(t, got.Parent.Advance(t.Context(), flight, sparse.WithEngine(sparse.CountMap)))
		testkit.RequireSame(t, b, got.Parent, "the parent, run forward")
	})
}

func TestWhatGoesBackByArithmetic(t *testing.T) {
	for text, population := range map[string]int64{
		"obo$b2o$bo2$3bobo$3b2o$4bo!": 10,
		// Only the live cells count, and a boundary cell stays.
		"x = 0, y = 0, rule = LifeHistory\n.A$2.A$3A2B4$17.2C$17.2CD!": 9,
		"x = 0, y = 0, rule = LifeHistory\n.A$2.A$3A4$17.F!":           6,
		// A glider shuttles between two pentadecathlons.
		"2bo4bo$2ob4ob2o$2bo4bo$16bo$17b2o8bo4bo$16b2o7b2ob4ob2o$27bo4bo!": 29,
	} {
		p, err := life.Parse(text)
		require.NoError(t, err)
		got, err := rewind.Board(t.Context(), p.Board, 6e6, sparse.WithMemoryLimit(64<<20))
		require.NoError(t, err, text)
		require.Equal(t, []any{population, p.Board.Rule()}, []any{got.Parent.Population(), got.Parent.Rule()}, text)
	}
}

func TestABoundaryCellInTheWayIsRefused(t *testing.T) {
	p, err := life.Parse("x = 0, y = 0, rule = LifeHistory\nF9$10.A$11.A$9.3A!")
	require.NoError(t, err)
	_, err = rewind.Board(t.Context(), p.Board, 100)
	require.ErrorIs(t, err, rule.ErrUnsupported)
}

func TestObjectsOfOneVelocityCanHaveMet(t *testing.T) {
	p, err := life.Parse("2o$2o2$3o!")
	require.NoError(t, err)
	var met rewind.Meeting
	_, _ = rewind.Board(t.Context(), p.Board, 1e6, rewind.OnMeeting(func(m rewind.Meeting) { met = m }), sparse.WithMemoryLimit(16<<20))
	require.EqualValues(t, 1, met.Ago)
}

// BenchmarkSynthesis takes gliders back a million generations, from the moment before they collide.
func BenchmarkSynthesis(b *testing.B) {
	for name, gliders := range map[string]int{"2": 2, "8": 8, "80": 80} {
		board, _ := synthesis(b, testkit.Rand(1), gliders, "glider")
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				got, err := rewind.Board(b.Context(), board, 1e6)
				require.NoError(b, err)
				require.EqualValues(b, 5*gliders, got.Parent.Population())
			}
		})
	}
}
