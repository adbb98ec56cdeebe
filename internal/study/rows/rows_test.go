package rows

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/life/life/internal/base/fault"
	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/rules/automaton"
	"github.com/life/life/internal/study/problem"
	"github.com/life/life/internal/testkit"
)

func ship(rule *automaton.Definition, shift, period, width int, mirrored bool) problem.Problem {
	p := problem.Problem{Rule: rule, Period: period, Shift: geom.Point{Y: -int64(shift)}, Width: width}
	if mirrored {
		p.Symmetry = []geom.Orientation{geom.FlipX}
	}
	return p
}

// randomProblem has a rule in which ships are common. It is isotropic only by chance.
func randomProblem(rng *rand.Rand, maxBits int) problem.Problem {
	speeds := [][2]int{{1, 1}, {1, 2}, {1, 2}, {2, 2}, {1, 3}, {1, 3}, {2, 3}, {1, 4}, {2, 4}, {2, 4}, {3, 4}, {2, 5}, {2, 6}, {3, 6}, {3, 3}}
	speed, mirrored := speeds[rng.IntN(len(speeds))], rng.IntN(2) == 0
	reversible := mirrored || rng.IntN(2) == 0
	var table [2][256]uint8
	for state := range 2 {
		for live := range 256 {
			chance := []float64{0.1, 0.25, 0.4, 0.45, 0.35, 0.3, 0.3, 0.3, 0.3}[bits.OnesCount(uint(live))]
			if rng.Float64() < chance && state+live > 0 {
				table[state][live] = 1
			}
		}
	}
	rule := automaton.Intern(automaton.Tabulate("random", 2, func(state, live uint8) uint8 {
		var image uint8
		for i := range 8 {
			for j := range 8 {
				if from, to := automaton.Place(i), automaton.Place(j); to == from/3*3+2-from%3 {
					image |= live >> i & 1 << j
				}
			}
		}
		if reversible {
			live = min(live, image)
		}
		return table[state][live]
	}))
	width := max(1, maxBits/speed[1]-rng.IntN(2))
	if mirrored {
		width = 2*width - rng.IntN(2)
	}
	return ship(rule, speed[0], speed[1], width, mirrored)
}

// nextRow applies the rule to rows whose cell at x is bit x+1.
func nextRow(p problem.Problem, above, row, below uint64) (next uint64) {
	for x := range p.Width + 2 {
		var block automaton.Block
		for i, cells := range []uint64{above, row, below} {
			for j := range 3 {
				block[3*i+j] = uint8(cells << 1 >> (x + j) & 1)
			}
		}
		next |= uint64(p.Rule.Next(&block, 0)) << x
	}
	return next
}

// reference returns the fewest cells in generation 0 of a ship, 0 if there is no ship, or -1 if that takes too long.
// It shares nothing with the search: it adds a row to every phase at once, tries every value, and relaxes distances until none changes.
func reference(p problem.Problem) (fewest int) {
	period, shift := p.Period, int(-p.Shift.Y)
	var rows []uint64
	for row := range uint64(1) << p.Width {
		if p.Symmetry == nil || row == bits.Reverse64(row)>>(64-p.Width) {
			rows = append(rows, row<<1)
		}
	}
	// Phase t is drawn lead(t) rows lower, so that a row makes a row at its own height or one lower.
	lead := func(t int) int { return t * shift / period }
	type state struct {
		above, row [6]uint64
		differs    [6]bool // whether phase t differs from phase 0, moved
	}
	// made is what the rule makes from each phase's last two rows and each row below.
	var made [6][]uint64
	tables := map[[2]uint64][]uint64{}
	// follows says whether the row below in phase t agrees with phase t+1.
	follows := func(s *state, below *[6]uint64, t int) bool {
		if lead(t+1) > lead(t) {
			return made[t][below[t]] == below[(t+1)%period]
		}
		return made[t][below[t]] == s.row[(t+1)%period]
	}
	cells, queue := map[state]int{{}: 0}, []state{{}}
	for work := 0; len(queue) > 0; queue = queue[1:] {
		s := queue[0]
		for t := range period {
			key := [2]uint64{s.above[t], s.row[t]}
			if tables[key] == nil {
				tables[key] = make([]uint64, 2<<p.Width)
				for _, row := range rows {
					tables[key][row] = nextRow(p, key[0], key[1], row)
				}
				work += 10 * len(rows)
			}
			made[t] = tables[key]
		}
		var below [6]uint64
		var fill func(t int)
		fill = func(t int) {
			if work++; work > 100_000 {
				return
			}
			if t < period {
				for _, below[t] = range rows {
					if t == 0 || follows(&s, &below, t-1) {
						fill(t + 1)
					}
				}
				return
			}
			if !follows(&s, &below, period-1) {
				return
			}
			next, count := state{s.row, below, s.differs}, cells[s]+bits.OnesCount64(below[0])
			for t := 1; t < period; t++ {
				next.differs[t] = period%t == 0 && t*shift%period == 0 && (s.differs[t] || below[t] != below[0])
			}
			if old, ok := cells[next]; !ok || count < old {
				cells[next], queue = count, append(queue, next)
			}
			exact := count > 0 && next.above == [6]uint64{} && next.row == [6]uint64{}
			for t := 1; t < period; t++ {
				exact = exact && (next.differs[t] || period%t != 0 || t*shift%period != 0)
			}
			if exact && (fewest == 0 || count < fewest) {
				fewest = count
			}
		}
		if fill(0); work > 100_000 {
			return -1
		}
	}
	return fewest
}

// check fails unless cells are a ship that answers the problem. It returns a name that the ship's other phases and
// its mirror image share, and the population of the smallest phase.
func check(t *testing.T, p problem.Problem, cells []geom.Point) (name string, fewest int) {
	t.Helper()
	margin := p.Period + 1
	rows := make([]uint64, 2*margin+int(cells[len(cells)-1].Y)+1)
	for _, cell := range cells {
		rows[margin+int(cell.Y)] |= 2 << cell.X
	}
	first, fewest := rows, math.MaxInt
	for generation := 1; generation <= p.Period; generation++ {
		next, count := make([]uint64, len(rows)), 0
		var used, image []uint64
		for y := 1; y < len(rows)-1; y++ {
			next[y] = nextRow(p, rows[y-1], rows[y], rows[y+1])
			reversed := bits.Reverse64(next[y]) >> (62 - p.Width)
			if next[y]&1|reversed&1 != 0 || p.Symmetry != nil && next[y] != reversed {
				t.Errorf("%v leaves the strip or loses its symmetry", cells)
			}
			if count += bits.OnesCount64(next[y]); next[y] != 0 {
				used, image = append(used, next[y]), append(image, reversed)
			}
		}
		rows, fewest, name = next, min(fewest, count), max(name, fmt.Sprint(used), fmt.Sprint(image))
		moved := generation * int(-p.Shift.Y)
		repeats := moved%p.Period == 0 && slices.Equal(rows[:len(rows)-moved/p.Period], first[moved/p.Period:])
		if repeats != (generation == p.Period) {
			t.Errorf("%v: repeats in generation %d: %v", cells, generation, repeats)
		}
	}
	return name, fewest
}

// smallest returns the fewest cells in a ship, or 0, by lowering the bound. It may stop and resume the search.
func smallest(t *testing.T, p problem.Problem, rng *rand.Rand, limit memory.Limit, stops int) (fewest int) {
	t.Helper()
	r := problem.Run{Found: func([]geom.Point) bool { return true }}.Filled(p)
	r.Found = func(cells []geom.Point) bool {
		if _, count := check(t, p, cells); int64(count) <= r.Bound.Load() {
			fewest = count
			r.Bound.Store(int64(count - 1))
		}
		return true
	}
	r.Save = func(state []byte) error { r.Resume = state; return nil }
	for ; ; stops-- {
		ctx := &stopping{Context: t.Context()}
		if ctx.left.Store(math.MaxInt64); stops > 0 {
			ctx.left.Store(rng.Int64N(60))
		}
		r.Threads, r.Budget = 1+rng.IntN(3), limit.Budget(ctx)
		exhausted, err := Search(p, r)
		if exhausted && err == nil {
			return fewest
		} else if !errors.Is(err, context.Canceled) {
			t.Fatal(exhausted, err)
		}
	}
}

// stopping is a context that ends after so many looks at it.
type stopping struct {
	context.Context
	left atomic.Int64
}

func (s *stopping) Err() error {
	if s.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

func TestAgreesWithAPlainSearch(t *testing.T) {
	testkit.Seeds(t, 4, func(t *testing.T, seed int) {
		rng, found := testkit.Rand(seed), 0
		for found < 3 {
			p := randomProblem(rng, 12)
			if p.Period == 1 {
				p.Width = 1 + p.Width/3
			}
			want := reference(p)
			if want < 0 {
				continue
			}
			if got := smallest(t, p, rng, 0, rng.IntN(2)*20); got != want {
				t.Fatalf("%+v: the smallest ship has %d cells, want %d", p, got, want)
			}
			if want > 0 {
				found++
				for p.MaxCells = max(1, want-1); p.MaxCells <= want; p.MaxCells++ {
					if got := smallest(t, p, rng, 0, 0); (got == want) != (p.MaxCells == want) {
						t.Fatalf("%+v: found %d cells, and the smallest ship has %d", p, got, want)
					}
				}
			}
		}
	})
}

// A planted ship tests the look ahead at widths and periods that the plain search cannot reach: in any sequence of rows
// that obeys the rule, each row must be listed, and no hint may deny the row that does come.
func TestSuccessorsKeepEveryRowOfAShip(t *testing.T) {
	testkit.Seeds(t, 4, func(t *testing.T, seed int) {
		rng := testkit.Rand(seed)
		for columns := 1; columns <= 12; columns++ {
			p := randomProblem(rng, 1)
			p.Width = columns + len(p.Symmetry)*(columns-rng.IntN(2))
			s, err := newSearch(p, problem.Run{})
			if err != nil {
				t.Fatal(err)
			}
			for _, list := range []successors{s.workers[0].successors, &wide{wideTables: newWideTables(&s.strip)}} {
				for range 100 {
					checkTriangle(t, rng, &s.strip, list)
				}
			}
		}
	})
}

// checkTriangle makes a triangle of rows by running the rule forwards, and asks for its new row.
func checkTriangle(t *testing.T, rng *rand.Rand, s *strip, list successors) {
	t.Helper()
	var rows [5][8]uint64 // by generation and height; the new row is rows[3][3]
	for y := range rows[0] {
		rows[0][y] = rng.Uint64() & rng.Uint64() & rng.Uint64() & s.mask
	}
	for g := 1; g < len(rows); g++ {
		for y := 1; y < 7; y++ {
			var ok bool
			if rows[g][y], ok = s.evolve(rows[g-1][y-1], rows[g-1][y], rows[g-1][y+1], 0, s.columns); !ok {
				return
			}
		}
	}
	c := surroundings{top: rows[3][1], middle: rows[3][2], result: rows[4][2]}
	for i := range c.earlier {
		e, g := &c.earlier[i], rows[2-i]
		e.above, e.row, e.below, e.status, e.hint = g[2], g[3], g[4], open, rng.Uint64()&^(1<<(g[4]%64))
		if i > 0 && rng.IntN(3) == 0 {
			e.status = known
		}
	}
	all := list.list(make([]successor, 0, 1<<s.columns), &c, 0)
	i := slices.IndexFunc(all, func(next successor) bool { return next.row == rows[3][3] })
	if i < 0 || all[i].hint>>(rows[2][4]%64)&1 != 0 {
		t.Fatalf("%d columns, %+v: %v lacks %d, or denies %d", s.columns, c, all, rows[3][3], rows[2][4])
	}
	for _, next := range all {
		if result, ok := s.evolve(c.top, c.middle, next.row, 0, s.columns); !ok || result != c.result {
			t.Fatalf("%d columns, %+v: %d breaks the rule", s.columns, c, next.row)
		}
	}
	if part := list.list(make([]successor, 0, 2), &c, rows[3][3]); !slices.Equal(part, all[i:min(i+2, len(all))]) {
		t.Fatalf("%d columns, %+v: from %d come %v, of %v", s.columns, c, rows[3][3], part, all)
	}
}

func TestLifeWithLittleMemoryAndStops(t *testing.T) {
	rng := testkit.Rand(1)
	for _, c := range []struct {
		p        problem.Problem
		maxCells int
		want     int
	}{
		{ship(automaton.Life, 2, 4, 5, false), 0, 9},
		{ship(automaton.Life, 2, 4, 4, false), 0, 0},
		{ship(automaton.Life, 2, 4, 11, false), 9, 9},
		{ship(automaton.Life, 1, 3, 12, true), 44, 44}, // the turtle,
		{ship(automaton.Life, 1, 4, 5, false), 0, 0},
		{ship(automaton.Life, 2, 5, 11, true), 0, 0},
		{ship(automaton.Life, 3, 2, 9, false), 0, 0},
	} {
		c.p.MaxCells = c.maxCells
		for _, limit := range []memory.Limit{0, 1500 << 10} {
			if got := smallest(t, c.p, rng, limit, 10); got != c.want {
				t.Errorf("%+v in %d bytes: the smallest ship has %d cells, want %d", c.p, limit, got, c.want)
			}
		}
	}
}

func TestListsEveryShipWithinABound(t *testing.T) {
	p := ship(automaton.Life, 2, 4, 7, false)
	p.MaxCells = 13
	ships := map[string]int{}
	exhausted, err := Search(p, problem.Run{Threads: 2, Found: func(cells []geom.Point) bool {
		name, fewest := check(t, p, cells)
		ships[name] = fewest
		return true
	}})
	// These are the lightweight, middleweight and heavyweight ships.
	if got := slices.Compact(slices.Sorted(maps.Values(ships))); !exhausted || err != nil || !slices.Equal(got, []int{9, 11, 13}) {
		t.Error(got, exhausted, err)
	}
}

func TestAWideSearchGoesDeepWithinItsMemory(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	p := ship(automaton.Life, 1, 7, 119, true)
	var s *search
	s, err := newSearch(p, problem.Run{Budget: memory.Limit(1 << 20).Budget(ctx), Partial: func(cells []geom.Point) {
		if s.free() < 0 {
			t.Errorf("%v bytes are free", s.free())
		}
		if s.longest >= 3 {
			stop()
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
	if exhausted, err := s.run(); exhausted || !errors.Is(err, context.Canceled) {
		t.Error(exhausted, err)
	}
	if _, err := Search(p, problem.Run{Budget: memory.Limit(1000).Budget(t.Context())}); !errors.Is(err, memory.ErrLimit) {
		t.Error(err)
	}
}

// Under this rule every row makes itself again, and a live cell at the left edge has a birth beyond it.
func TestAWidePhotonCanBeStoppedAndResumed(t *testing.T) {
	const east, south = 5, 7
	rule := automaton.Intern(automaton.Tabulate("east or south", 2, func(_, live uint8) (next uint8) {
		for i := range 8 {
			if place := automaton.Place(i); place == east || place == south {
				next |= live >> i & 1
			}
		}
		return next
	}))
	r := problem.Run{Found: func([]geom.Point) bool { return true }, SaveDue: func() bool { return false }}
	r.Save = func(state []byte) error { r.Resume = state; return nil }
	for range 2 {
		ctx := &stopping{Context: t.Context()}
		ctx.left.Store(100)
		r.Budget = memory.Limit(0).Budget(ctx)
		if _, err := Search(ship(rule, 1, 1, maxColumns, false), r); !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
	}
}

func TestASearchThatRunsOutOfMemoryKeepsItsWork(t *testing.T) {
	p := ship(automaton.Life, 2, 4, 5, false)
	var s *search
	var state []byte
	s, _ = newSearch(p, problem.Run{
		Partial: func([]geom.Point) { s.Budget = s.Budget.Holding(s.Budget.Free()) },
		SaveDue: func() bool { return false }, Save: func(saved []byte) error { state = saved; return nil },
	})
	if _, err := s.run(); !errors.Is(err, memory.ErrLimit) || state == nil {
		t.Fatal(err, state)
	}
	found := false
	if _, err := Search(p, problem.Run{Resume: state, Found: func([]geom.Point) bool { found = true; return false }}); err != nil || !found {
		t.Error(err, found)
	}
}

func TestADamagedStateIsRefused(t *testing.T) {
	p := ship(automaton.Life, 1, 4, 5, false)
	ctx := &stopping{Context: t.Context()}
	ctx.left.Store(12)
	var state []byte
	_, err := Search(p, problem.Run{
		Budget: memory.Limit(0).Budget(ctx), SaveDue: func() bool { return false }, Save: func(s []byte) error { state = s; return nil },
	})
	if !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	resume := func(p problem.Problem, state []byte) error {
		s, _ := newSearch(p, problem.Run{})
		return s.restore(state)
	}
	if err := resume(p, state); err != nil {
		t.Fatal(err)
	}
	if err := resume(ship(automaton.Life, 1, 4, 6, false), state); !errors.Is(err, fault.ErrInput) {
		t.Error("another problem's state:", err)
	}
	s, _ := newSearch(p, problem.Run{})
	for i := range state {
		damaged := slices.Clone(state)
		damaged[i] ^= 1 << (i % 8)
		if s.restore(damaged) == nil || s.restore(state[:i]) == nil {
			t.Fatalf("a state damaged at byte %d was read", i)
		}
		// With a checksum to match, the state may be read, but must not cause a panic.
		body := damaged[:len(state)-32]
		if err := s.restore(append(body, s.checksum(body)...)); err != nil && !errors.Is(err, fault.ErrInput) {
			t.Fatal(err)
		}
	}
}
