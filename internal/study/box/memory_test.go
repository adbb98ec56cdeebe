package box

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/study/problem"
	"github.com/life/life/internal/study/sat"
)

func TestASearchThatRunsOutOfMemoryKeepsItsWork(t *testing.T) {
	// The formula fits, but the counts of the bound do not.
	p := problem.Problem{Rule: life, Period: 1, Width: 20, Height: 20, MaxCells: 200}
	r := problem.Run{Budget: memory.Limit(1.25 * formulaBytes(p)).Budget(t.Context()), SaveDue: func() bool { return false }}
	found := false
	r.Found = func([]geom.Point) bool { found = true; return false }
	r.Save = func(state []byte) error { r.Resume = state; return nil }
	_, err := Search(p, r)
	require.ErrorIs(t, err, memory.ErrLimit)
	require.NotNil(t, r.Resume)

	r.Budget = memory.Default()
	_, err = Search(p, r)
	require.NoError(t, err)
	require.True(t, found)
}

func TestAFullSolverMakesWayForTheCountsOfABound(t *testing.T) {
	p := problem.Problem{Rule: life, Period: 1, Width: 6, Height: 6, MaxCells: 3}
	c := new(subcase)
	s := &search{Problem: p, Run: problem.Run{}.Filled(p), open: []*subcase{c}, inboxes: map[*worker][]sat.Lesson{}, firstBound: math.MaxInt64}
	w := &worker{search: s, budget: memory.Limit(1 << 20).Budget(t.Context())}
	require.NoError(t, w.prepare(c))
	for range 1 << 12 {
		w.formula.Learn(sat.Lesson{Clause: w.formula.phase(0), Glue: mostGlue})
	}
	w.fresh = false
	require.NoError(t, w.work(c))
	require.Empty(t, s.open)
}

func TestFewerThreadsGoOnWhereTheSharesAreTooSmall(t *testing.T) {
	p := problem.Problem{Rule: life, Period: 1, Width: 30, Height: 30, MaxCells: 400}
	answers := 0
	// A probe gives only the first answer, so the second needs the counts of the whole box.
	_, err := Search(p, problem.Run{
		Budget: memory.Limit(32 << 20).Budget(t.Context()), Threads: 16, Found: func([]geom.Point) bool { answers++; return answers < 2 },
	})
	require.NoError(t, err)
	require.Equal(t, 2, answers)
}
