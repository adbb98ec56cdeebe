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

// draft is a rule's next states, by nine cells in reading order, of which only some are decided.
type draft struct {
	next    [512]board
	decided [512]bool
	group   []geom.Orientation // that the rule has
}

// decide gives nine cells a next state, unless they have one, and returns the one that they have.
func (d *draft) decide(cells int, alive bool) board {
	if !d.decided[cells] {
		if d.decided[cells] = true; alive && cells != 0 {
			d.next[cells] = 1
		}
		for _, o := range d.group {
			turned := 0
			for place := range int64(9) {
				to := o.Apply(geom.Point{X: place%3 - 1, Y: place/3 - 1})
				turned |= cells >> place & 1 << (automaton.Middle + 3*to.Y + to.X)
			}
			d.decided[turned], d.next[turned] = true, d.next[cells]
		}
	}
	return d.next[cells]
}

// plant tries to decide a rule so that a random pattern comes back with the period and the shift, and returns it or 0.
func (d *draft) plant(rng *rand.Rand, b *bruteForce) board {
	var start, end board
	for range 2 + rng.IntN(6) {
		cells := []geom.Point{b.inside[rng.IntN(len(b.inside))]}
		for _, o := range b.Symmetry {
			cells = append(cells, b.Image(o, cells[0]))
		}
		if !slices.ContainsFunc(cells, func(c geom.Point) bool { return !boxOf(b.Problem).Grow(1).Contains(c.Add(b.Shift)) }) {
			start |= boardOf(cells)
		}
	}
	for _, cell := range start.cells() {
		end |= boardOf([]geom.Point{cell.Add(b.Shift)})
	}
	now, box := start, boardOf(b.inside)
	for t := 1; t <= b.Period && now&^box == 0; t++ {
		wish := end
		if t < b.Period {
			wish = board(rng.Uint64()) & box
		}
		now = b.stepBy(now, func(cells, place int) board { return d.decide(cells, wish>>place&1 != 0 && cells&(cells-1) != 0) })
		if t == b.Period && now == end {
			return start
		}
	}
	return 0
}

// randomProblem returns a problem with few enough free cells for brute force.
// Most have the period, the shift and the sketch of a pattern that their rule was chosen for.
func randomProblem(rng *rand.Rand) *bruteForce {
	p := problem.Problem{Width: 2 + rng.IntN(5), Symmetry: groups[rng.IntN(len(groups))]}
	p.Height = max(1, min(6, []int{16, 24, 36}[min(2, len(p.Symmetry))]/p.Width)-rng.IntN(4)/3)
	if slices.ContainsFunc(p.Symmetry, func(o geom.Orientation) bool { exchanges, _, _ := o.Steps(); return exchanges }) {
		p.Width = 4 + rng.IntN(min(3, 1+len(p.Symmetry)))
		p.Height = p.Width
	}
	ruleGroup := p.Symmetry
	if p.Symmetry == nil {
		ruleGroup = groups[rng.IntN(len(groups))]
	}
	if rng.IntN(2) == 0 {
		ruleGroup = groups[len(groups)-1]
	}
	p.Rule, p.Period = life, 1+rng.IntN(6)
	if shift := (geom.Point{X: rng.Int64N(5) - 2, Y: rng.Int64N(5) - 2}); rng.IntN(3) > 0 {
		// The sum of a shift's images has the symmetry.
		p.Shift = shift
		for _, o := range p.Symmetry {
			p.Shift = p.Shift.Add(o.Apply(shift))
		}
		shrink := int64(1 + len(p.Symmetry))
		p.Shift = geom.Point{X: p.Shift.X / shrink, Y: p.Shift.Y / shrink}
		if rng.IntN(3) == 0 && p.Symmetry == nil {
			p.Shift.X = 0
		}
	}
	b, model := newBruteForce(p, nil), board(0)
	var d draft
	for tries := 0; model == 0 && tries < 2000; tries++ {
		d = draft{group: ruleGroup}
		model = d.plant(rng, b)
	}
	chance := 0.1 + 0.4*rng.Float64()
	for cells := range d.next {
		d.decide(cells, rng.Float64() < chance && (cells&(cells-1) != 0 || rng.IntN(4) == 0))
	}
	if rng.IntN(5) == 0 {
		p.Sketch = map[geom.Point]bool{}
		for range rng.IntN(6) {
			cell := b.inside[rng.IntN(len(b.inside))]
			p.Sketch[cell] = slices.Contains(model.cells(), cell) != (rng.IntN(10) == 0)
		}
	}
	if rng.IntN(4) == 0 {
		p.MaxCells = 1 + rng.IntN(10)
	}
	r, _ := rule.FromNeighbors("Random", 2, 0xff, func(state uint8, neighbors [8]uint8) uint8 { // it is sound
		cells := int(state) << automaton.Middle
		for i, neighbor := range neighbors {
			cells |= int(neighbor) << automaton.Place(i)
		}
		return uint8(d.next[cells])
	})
	p.Rule = automaton.Of(r)
	return newBruteForce(p, slices.DeleteFunc(slices.Clone(traits.Of(r).Symmetries()), func(o geom.Orientation) bool { return !o.OfSquares() }))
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
	testkit.Seeds(t, 120, func(t *testing.T, seed int) {
		rng := testkit.Rand(seed)
		b, got := randomProblem(rng), map[string]int{}
		exhausted, err := Search(b.Problem, problem.Run{Threads: 1 + rng.IntN(4), Found: b.collect(t, got)})
		require.NoError(t, err)
		require.True(t, exhausted)
		require.Equal(t, b.answers(), got, "%+v", b.Problem)
	})
}

func TestALoweredBoundLeadsToTheSmallest(t *testing.T) {
	testkit.Seeds(t, 30, func(t *testing.T, seed int) {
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
var hard = problem.Problem{Rule: life, Period: 2, Width: 6, Height: 6}

// isotropicJudge names answers whatever their place, orientation and phase, even if there is a sketch.
func isotropicJudge(p problem.Problem) *bruteForce {
	p.Sketch = nil
	return newBruteForce(p, append([]geom.Orientation{geom.Identity}, groups[len(groups)-1]...))
}

func list(t *testing.T, p problem.Problem, r problem.Run) map[string]int {
	answers := map[string]int{}
	r.Found = isotropicJudge(p).collect(t, answers)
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
	testkit.Seeds(t, 5, func(t *testing.T, seed int) {
		rng := testkit.Rand(seed)
		b := randomProblem(rng)
		for b.Period < 2 || b.Period > 4 || b.Symmetry != nil {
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
	b := isotropicJudge(hard)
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
	b := isotropicJudge(p)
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
	budget := func(bytes float64) memory.Budget {
		return memory.Limit(bytes * listPart / (listPart - 1)).Budget(t.Context())
	}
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

func TestListsShipsInEveryDirectionAsASketchDoes(t *testing.T) {
	for _, ship := range []struct {
		rule   string
		period int
		shift  geom.Point
	}{
		{"B3/S23", 4, geom.Point{X: 1, Y: 1}},
		{"B3/S23", 4, geom.Point{X: 2}},
		{"B34/S34", 3, geom.Point{X: 1}},
	} {
		for _, o := range []geom.Orientation{geom.Identity, geom.Rotate90, geom.Rotate180, geom.Rotate270} {
			size := geom.Rect{Max: geom.Point{X: 6, Y: 5}}.Turned(o).Size()
			p := problem.Problem{Rule: automaton.Of(rule.MustParse(ship.rule)), Period: ship.period, Shift: o.Apply(ship.shift), Width: int(size.X), Height: int(size.Y)}
			got := list(t, p, problem.Run{})
			p.Sketch = map[geom.Point]bool{}
			require.Equal(t, list(t, p, problem.Run{}), got, "%v, %v", ship, o)
			require.NotEmpty(t, got)
		}
	}
}

// The search is stopped at its first split, so only a probe can find these.
func TestProbesFindWhatIsSmallOrNeedsOnlyAStator(t *testing.T) {
	pinwheel := problem.Problem{Rule: life, Period: 4, Width: 20, Height: 20, Sketch: map[geom.Point]bool{}}
	for i, c := range "......o....o.o.." {
		pinwheel.Sketch[geom.Point{X: int64(8 + i%4), Y: int64(8 + i/4)}] = c == 'o'
	}
	for _, p := range []problem.Problem{pinwheel, {Rule: life, Period: 4, Shift: geom.Point{Y: -2}, Width: 40, Height: 40}} {
		ctx, cancel := context.WithCancel(t.Context())
		exhausted, err := Search(p, problem.Run{
			Budget: memory.Limit(0).Budget(ctx), Progress: func(float64) { cancel() },
			Found: func(cells []geom.Point) bool {
				for cell, alive := range p.Sketch {
					if slices.Contains(cells, cell) != alive {
						t.Errorf("the answer differs from the sketch at %v", cell)
					}
				}
				return false
			},
		})
		cancel()
		require.NoError(t, err)
		require.False(t, exhausted)
	}
}
