package box

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/base/fault"
	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/rules/automaton"
	"github.com/life/life/internal/rules/traits"
	"github.com/life/life/internal/study/problem"
	"github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
)

var life = automaton.Of(rule.MustParse("B3/S23"))

var groups = [][]geom.Orientation{
	nil, nil, nil, nil, nil,
	{geom.Rotate180},
	{geom.Rotate90, geom.Rotate180, geom.Rotate270},
	{geom.FlipX},
	{geom.FlipY},
	{geom.FlipDiagonal},
	{geom.FlipAntidiagonal},
	{geom.FlipX, geom.FlipY, geom.Rotate180},
	{geom.FlipDiagonal, geom.FlipAntidiagonal, geom.Rotate180},
	{geom.Rotate90, geom.Rotate180, geom.Rotate270, geom.FlipX, geom.FlipY, geom.FlipDiagonal, geom.FlipAntidiagonal},
}

// randomRule returns a rule that has a group's orientations. Births are rare, so that some patterns stay in a box.
func randomRule(rng *rand.Rand, group []geom.Orientation) rule.Rule {
	around, births, survivals := geom.Around(), 0.15+0.3*rng.Float64(), 0.2+0.5*rng.Float64()
	var table [512]uint8
	for cells := range table {
		chance := births
		if cells >= 256 {
			chance = survivals
		} else if cells&(cells-1) == 0 {
			chance = births / 4
		}
		var next uint8
		if cells != 0 && rng.Float64() < chance {
			next = 1
		}
		for _, o := range append([]geom.Orientation{geom.Identity}, group...) {
			turned := cells & 256
			for i, step := range around {
				turned |= cells >> i & 1 << slices.Index(around[:], o.Apply(step))
			}
			table[turned] = next
		}
	}
	r, err := rule.FromNeighbors("Random", 2, 0xff, func(state uint8, neighbors [8]uint8) uint8 {
		cells := int(state) << 8
		for i, neighbor := range neighbors {
			cells |= int(neighbor) << i
		}
		return table[cells]
	})
	if err != nil {
		panic(err)
	}
	return r
}

// randomProblem returns a problem with few enough free cells for brute force. Most of them have answers.
func randomProblem(rng *rand.Rand) *bruteForce {
	p := problem.Problem{Width: 1 + rng.IntN(6), Symmetry: groups[rng.IntN(len(groups))], All: true}
	p.Height = min(6, max(1, 14*(1+len(p.Symmetry))/p.Width-rng.IntN(2)))
	if len(p.Symmetry) == 1 {
		p.Height = min(p.Height, 24/p.Width)
	}
	if slices.ContainsFunc(p.Symmetry, func(o geom.Orientation) bool { exchanges, _, _ := o.Steps(); return exchanges }) {
		p.Width = 3 + rng.IntN(min(4, 1+len(p.Symmetry)))
		p.Height = p.Width
	}
	ruleGroup := p.Symmetry
	if other := groups[rng.IntN(len(groups))]; p.Symmetry == nil {
		ruleGroup = other
	}
	if rng.IntN(2) == 0 {
		ruleGroup = groups[len(groups)-1]
	}
	r := randomRule(rng, ruleGroup)
	p.Rule = automaton.Of(r)
	symmetries := slices.DeleteFunc(slices.Clone(traits.Of(r).Symmetries()), func(o geom.Orientation) bool { return !o.OfSquares() })

	// The period, the shift and the sketch are those of a pattern that recurs, the later the better.
	b, model := newBruteForce(p, symmetries), board(0)
	box, wantShip, best := boardOf(b.inside), rng.IntN(2) == 0, 0
	p.Period = 1 + rng.IntN(4)
	for range 300 * min(1, rng.IntN(8)) {
		var cells []geom.Point
		for range 1 + rng.IntN(6) {
			cell := b.inside[rng.IntN(len(b.inside))]
			for _, o := range append([]geom.Orientation{geom.Identity}, p.Symmetry...) {
				cells = append(cells, p.Image(o, cell))
			}
		}
		start := boardOf(cells)
		shape, corner := atOrigin(start.cells())
		for t, now := 1, start; t <= 8 && now != 0 && now&^box == 0; t++ {
			now = b.step(now)
			if again, at := atOrigin(now.cells()); again == shape {
				score := t
				if (at != corner) == wantShip {
					score += 10
				}
				if score > best {
					best, model, p.Period, p.Shift = score, start, t, at.Sub(corner)
				}
				break
			}
		}
	}
	if rng.IntN(4) == 0 {
		p.Sketch = map[geom.Point]bool{}
		for range rng.IntN(6) {
			cell := b.inside[rng.IntN(len(b.inside))]
			p.Sketch[cell] = slices.Contains(model.cells(), cell) != (rng.IntN(10) == 0)
		}
	}
	if rng.IntN(3) == 0 {
		p.MaxCells = 1 + rng.IntN(10)
	}
	return newBruteForce(p, symmetries)
}

// collect returns a Found that checks each answer and adds it to a list.
func (b *bruteForce) collect(t *testing.T, answers map[string]int) func([]geom.Point) bool {
	return func(cells []geom.Point) bool {
		name, population := b.judge(boardOf(cells), boardOf(b.inside))
		if answers[name] = population; name == "" {
			t.Errorf("%v is no answer to %+v", cells, b.Problem)
		}
		return true
	}
}

func TestListsWhatBruteForceDoes(t *testing.T) {
	testkit.Seeds(t, 200, func(t *testing.T, seed int) {
		rng := testkit.Rand(seed)
		b, got := randomProblem(rng), map[string]int{}
		exhausted, err := Search(b.Problem, problem.Run{Threads: 1 + rng.IntN(4), Found: b.collect(t, got)})
		require.NoError(t, err)
		require.True(t, exhausted)
		require.Equal(t, b.answers(), got, "%+v", b.Problem)
	})
}

func TestALoweredBoundLeadsToTheSmallest(t *testing.T) {
	testkit.Seeds(t, 60, func(t *testing.T, seed int) {
		rng := testkit.Rand(seed)
		b, least := randomProblem(rng), 99
		r := problem.Run{Threads: 1 + rng.IntN(4)}.Filled(b.Problem)
		r.Found = func(cells []geom.Point) bool {
			_, population := b.judge(boardOf(cells), boardOf(b.inside))
			least = min(least, population)
			r.Bound.Store(int64(least - 1))
			return true
		}
		exhausted, err := Search(b.Problem, r)
		require.NoError(t, err)
		require.True(t, exhausted)
		require.Equal(t, slices.Min(append(slices.Collect(maps.Values(b.answers())), 99)), least, "%+v", b.Problem)
	})
}

// hard is a problem that takes several turns and has answers enough to split its cases.
var hard = problem.Problem{Rule: life, Period: 2, Width: 6, Height: 6, All: true}

func list(t *testing.T, p problem.Problem, r problem.Run) map[string]int {
	answers := map[string]int{}
	r.Found = newBruteForce(p, append([]geom.Orientation{geom.Identity}, groups[len(groups)-1]...)).collect(t, answers)
	exhausted, err := Search(p, r)
	require.NoError(t, err)
	require.True(t, exhausted)
	return answers
}

func TestCountsOfStillLifes(t *testing.T) {
	require.Len(t, list(t, problem.Problem{Rule: life, Period: 1, Width: 4, Height: 4}, problem.Run{}), 13)
	require.Len(t, list(t, problem.Problem{Rule: life, Period: 1, Width: 6, Height: 5}, problem.Run{Threads: 3}), 132)
}

// A sketch that fixes nothing lists every form, so the two searches share none of the clauses of canonical.go.
func TestCanonicalFormsLoseNothing(t *testing.T) {
	testkit.Seeds(t, 12, func(t *testing.T, seed int) {
		rng := testkit.Rand(seed)
		b := randomProblem(rng)
		for b.Period < 3 || b.Symmetry != nil {
			b = randomProblem(rng)
		}
		p, want, got := b.Problem, map[string]int{}, map[string]int{}
		p.Width, p.Height, p.Sketch, p.MaxCells = 4+rng.IntN(2), 4, nil, 0
		b = newBruteForce(p, b.symmetries)
		_, err := Search(p, problem.Run{Threads: 2, Found: b.collect(t, got)})
		require.NoError(t, err)
		p.Sketch = map[geom.Point]bool{}
		_, err = Search(p, problem.Run{Found: b.collect(t, want)})
		require.NoError(t, err)
		require.Equal(t, want, got)
	})
}

func TestResumesWithAnyThreads(t *testing.T) {
	want := list(t, hard, problem.Run{})
	b := newBruteForce(hard, append([]geom.Orientation{geom.Identity}, groups[len(groups)-1]...))
	testkit.Seeds(t, 4, func(t *testing.T, seed int) {
		rng, got, stops := testkit.Rand(seed), map[string]int{}, 0
		var state []byte
		for exhausted := false; !exhausted; stops++ {
			ctx, cancel := context.WithCancel(t.Context())
			left, killed, collect := 8+8*stops+rng.IntN(8), rng.IntN(2) == 0, b.collect(t, got)
			var err error
			exhausted, err = Search(hard, problem.Run{
				Budget: memory.Limit(0).Budget(ctx), Threads: 1 + rng.IntN(4), Resume: state,
				Found: func(cells []geom.Point) bool {
					if left--; left == 0 {
						cancel()
					}
					return collect(cells)
				},
				SaveDue: func() bool { return left%7 == 0 },
				Save: func(s []byte) error {
					if !killed || left > 0 {
						state = s
					}
					return nil
				},
			})
			if cancel(); !exhausted {
				require.ErrorIs(t, err, context.Canceled)
			}
		}
		require.Greater(t, stops, 1)
		require.Equal(t, want, got)
	})
}

func TestStopsAtAnyLookAtTheContext(t *testing.T) {
	p := problem.Problem{Rule: life, Period: 2, Width: 5, Height: 4, MaxCells: 8}
	want := list(t, p, problem.Run{})
	b := newBruteForce(p, append([]geom.Orientation{geom.Identity}, groups[len(groups)-1]...))
	for looks, exhausted := int64(2), false; !exhausted; looks += 1 + looks/8 {
		got := map[string]int{}
		var state []byte
		var err error
		testkit.InterruptAt(looks).Do(func(ctx context.Context) {
			exhausted, err = Search(p, problem.Run{
				Budget: memory.Limit(0).Budget(ctx), Found: b.collect(t, got),
				SaveDue: func() bool { return false }, Save: func(s []byte) error { state = s; return nil },
			})
		})
		if !exhausted {
			require.ErrorIs(t, err, context.Canceled)
			require.NotNil(t, state)
			maps.Copy(got, list(t, p, problem.Run{Resume: state}))
		}
		require.Equal(t, want, got)
	}
}

func TestStateKeepsItsFormAndIsChecked(t *testing.T) {
	state := encodeState(hard, []*subcase{{choices: []choice{3, 140}}, {choices: []choice{2}}})
	require.Equal(t, "\x01\x02\x03\x8c\x01\x01\x02\xe2Rd\xca", string(state))
	cases, err := decodeState(hard, state)
	require.NoError(t, err)
	require.Equal(t, state, encodeState(hard, cases))

	other := hard
	other.Period = 4
	_, err = Search(other, problem.Run{Resume: state})
	require.ErrorIs(t, err, errDamaged)
	for i := range state {
		changed := slices.Clone(state)
		changed[i] ^= 4
		for _, damaged := range [][]byte{changed, state[:i], encodeState(hard, []*subcase{{choices: []choice{144}}})} {
			_, err := Search(hard, problem.Run{Resume: damaged})
			require.ErrorIs(t, err, fault.ErrInput)
		}
	}
}

func TestForgetsToKeepWithinMemory(t *testing.T) {
	budget := func(bytes float64) memory.Budget { return memory.Limit(bytes).Budget(t.Context()) }
	require.Equal(t, list(t, hard, problem.Run{}), list(t, hard, problem.Run{Threads: 4, Budget: budget(formulaBytes(hard) + 20000)}))
	none := problem.Problem{Rule: life, Period: 3, Width: 6, Height: 6}
	require.Empty(t, list(t, none, problem.Run{Budget: budget(formulaBytes(none) + 20000)}))

	_, err := Search(problem.Problem{Rule: life, Period: 1000, Width: 1 << 30, Height: 1 << 30}, problem.Run{})
	require.ErrorIs(t, err, memory.ErrLimit)
}

func TestReportsPartialsAndProgressUntilSaveFails(t *testing.T) {
	errDisk, fullest, done := errors.New("no room"), 0, 0.0
	exhausted, err := Search(problem.Problem{Rule: life, Period: 3, Width: 7, Height: 6}, problem.Run{
		Threads: 2,
		Partial: func(cells []geom.Point) {
			if len(cells) <= fullest {
				t.Errorf("%d cells after %d", len(cells), fullest)
			}
			fullest = len(cells)
		},
		Progress: func(now float64) { done = now },
		SaveDue:  func() bool { return done > 0 },
		Save:     func([]byte) error { return errDisk },
	})
	require.False(t, exhausted)
	require.ErrorIs(t, err, errDisk)
	require.Positive(t, fullest)
}

func TestStopsWhenNoMoreAreWanted(t *testing.T) {
	calls := 0
	large := problem.Problem{Rule: life, Period: 1, Width: 30, Height: 30}
	exhausted, err := Search(large, problem.Run{Threads: 4, Found: func([]geom.Point) bool { calls++; return calls < 200 }})
	require.NoError(t, err)
	require.False(t, exhausted)
	require.Equal(t, 200, calls)
}
