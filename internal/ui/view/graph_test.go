package view

import (
	"math/big"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/testkit"
	"github.com/life/life/sparse"
)

// filledGraph looks at the graph, as the page does, until it is filled in.
func filledGraph(s *Session) []Sample {
	for ; ; runtime.Gosched() {
		s.WantGraph(true)
		if g := s.Status().Graph; !g.Filling {
			return g.Samples
		}
	}
}

func peak(samples []Sample) int64 {
	return slices.MaxFunc(samples, func(a, b Sample) int { return a.Population.Cmp(b.Population) }).Population.Int64()
}

func hasGaps(samples []Sample) bool {
	return slices.ContainsFunc(samples, func(s Sample) bool { return !s.Joined })
}

func TestGraphReachesThePeakByAnyWay(t *testing.T) {
	goTo := func(s *Session, generation int64) { require.NoError(t, s.GoTo(big.NewInt(generation))) }
	for name, way := range map[string]func(*Session){
		"steps of 16": func(s *Session) {
			s.SetSpeed(4)
			for range 70 {
				s.WantGraph(true)
				require.NoError(t, s.Step())
			}
		},
		"a jump":      func(s *Session) { goTo(s, 1103) },
		"a long jump": func(s *Session) { goTo(s, 20000) },
		"reset":       func(s *Session) { goTo(s, 1103); require.NoError(t, s.Reset()) },
		"undo":        func(s *Session) { goTo(s, 1103); require.NoError(t, s.Undo()) },
		"undo of another pattern": func(s *Session) {
			goTo(s, 1103)
			require.NoError(t, s.Open("a test", []byte("glider")))
			require.NoError(t, s.Undo())
		},
		"closed and opened": func(s *Session) { goTo(s, 3000); s.WantGraph(true); s.WantGraph(false) },
	} {
		s := open(t, "r-pentomino")
		way(s)
		samples := filledGraph(s)
		require.EqualValues(t, 319, peak(samples), name)
		require.False(t, hasGaps(samples), name)
		require.LessOrEqual(t, len(samples), 3*columns, name)
	}
}

func TestGraphOfAVastJumpHasSamplesAndSaysSo(t *testing.T) {
	s := open(t, "r-pentomino")
	goal := new(big.Int).Exp(big.NewInt(10), big.NewInt(30), nil)
	require.NoError(t, s.GoTo(goal))
	s.locked(func() { s.graph.curves[0].work = allowance - 2000*workPerGeneration }) // to be quick
	samples := filledGraph(s)
	require.EqualValues(t, 319, peak(samples))
	far := slices.DeleteFunc(samples, func(s Sample) bool { return s.Generation.IsInt64() })
	require.GreaterOrEqual(t, len(far), 64)
	for _, sample := range far {
		require.EqualValues(t, 116, sample.Population.Int64())
		require.False(t, sample.Joined)
	}

	require.NoError(t, s.GoTo(big.NewInt(900)))
	samples = filledGraph(s)
	require.EqualValues(t, 900, samples[len(samples)-1].Generation.Int64(), "a short run is not lost in the long one")
	require.False(t, hasGaps(samples))
}

func TestGraphAgreesWithTheCountMapAcrossEdits(t *testing.T) {
	for seed := range 6 {
		rng, s := testkit.Rand(seed), open(t, "r-pentomino")
		for range 12 {
			s.WantGraph(rng.IntN(2) == 0)
			switch rng.IntN(6) {
			case 0:
				require.NoError(t, s.Undo())
			case 1, 2:
				require.NoError(t, s.Draw(cell(0, 0), cell(rng.Int64N(9), rng.Int64N(9)), 1, false))
			default:
				require.NoError(t, s.GoTo(big.NewInt(rng.Int64N(150))))
			}
		}
		samples := filledGraph(s)
		require.False(t, hasGaps(samples))
		var board *sparse.Board
		for generation, sample := range samples {
			for _, edit := range s.past {
				if edit.generation().Int64() == int64(generation) {
					board = world.Put(new(sparse.Board), edit.cells.Clone())
				}
			}
			require.EqualValues(t, generation, sample.Generation.Int64())
			require.EqualValues(t, board.Population(), sample.Population.Int64(), "seed %d, generation %d", seed, generation)
			board = model{edits: []*sparse.Board{board}}.at(t, int64(generation+1)).now
		}
	}
}

func TestThinningKeepsTheLeastAndTheGreatest(t *testing.T) {
	rng, c := testkit.Rand(1), newCurve(open(t, "glider").now)
	var least, most int64 = 5, 5
	for generation := range int64(5000) {
		population := 5 + int64(rng.NormFloat64()*1000)
		least, most = min(least, population), max(most, population)
		c.add(Sample{Generation: big.NewInt(generation + 1), Population: big.NewInt(population)})
	}
	require.Equal(t, most, peak(c.samples))
	require.True(t, slices.ContainsFunc(c.samples, func(s Sample) bool { return s.Population.Int64() == least }))
}

func TestCommandsDoNotWaitForTheGraph(t *testing.T) {
	var holdNext atomic.Bool
	held, release := make(chan struct{}), make(chan struct{})
	s := New(t.Context(), Settings{Yield: func() {
		if holdNext.CompareAndSwap(true, false) {
			close(held)
			<-release
		}
	}})
	require.NoError(t, s.Open("a test", []byte("r-pentomino")))
	require.NoError(t, s.GoTo(big.NewInt(1000)))
	holdNext.Store(true)
	s.WantGraph(true)
	<-held
	require.NoError(t, s.Step())
	require.True(t, s.Status().Graph.Filling)
	require.True(t, hasGaps(s.Status().Graph.Samples))
	close(release)
	require.EqualValues(t, 319, peak(filledGraph(s)))
}

func TestGraphLeavesAGapWhereMemoryIsShort(t *testing.T) {
	s := open(t, "r-pentomino")
	require.NoError(t, s.GoTo(big.NewInt(1000)))
	s.settings.Limit = 8 << 10
	require.True(t, hasGaps(filledGraph(s)))
}
