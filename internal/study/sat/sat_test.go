package sat

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/testkit"
)

func randomTable(r *rand.Rand) string {
	table, counts, bias := make([]byte, 512), r.Uint32(), r.Float64()
	for i := range table {
		table[i] = byte(counts >> (bits.OnesCount8(uint8(i)) + i>>8*9) & 1)
		if counts>>31 != 0 {
			table[i] = byte(min(r.Float64()+bias, 1))
		}
	}
	return string(table)
}

func obeys(table string, block Block, value func(Lit) bool) bool {
	index := 0
	for i, m := range block[:9] {
		if value(m) {
			index |= 1 << i
		}
	}
	return (table[index] != 0) == value(block[9])
}

func variables(s *Solver, n int) (all []Lit) {
	for range n {
		all = append(all, s.Variable())
	}
	return all
}

// Each solution is ruled out in turn, so a learnt clause that says too much loses one.
func TestEverySolutionOfBruteForceIsFound(t *testing.T) {
	testkit.Seeds(t, 80, func(t *testing.T, seed int) {
		r, s := testkit.Rand(seed), New(memory.Default())
		all := variables(s, 1+r.IntN(12))
		pick := func() Lit { return Lit(r.IntN(2*len(all) + 2)) }
		left := make([]int, 1<<len(all))
		for i := range left {
			left[i] = i << 1
		}
		keep := func(holds func(value func(Lit) bool) bool) {
			left = slices.DeleteFunc(left, func(values int) bool {
				return !holds(func(m Lit) bool { return values>>m.variable()&1 != int(m&1) })
			})
		}
		table := randomTable(r)
		rule := NewRule(table)
		for range r.IntN(len(all) + 1) {
			var block Block
			for i := range block {
				block[i] = pick()
			}
			s.Cell(rule, block)
			keep(func(value func(Lit) bool) bool { return obeys(table, block, value) })
			if r.IntN(3) == 0 {
				clause := []Lit{pick(), pick(), pick()}[r.IntN(3):]
				s.Clause(clause...)
				keep(func(value func(Lit) bool) bool { return slices.ContainsFunc(clause, value) })
			}
		}
		for range 4 {
			assumed := []Lit{pick(), pick(), pick()}
			outcome, err := s.Try(1<<20, assumed, nil)
			require.NoError(t, err)
			require.Equal(t, outcome != None, slices.ContainsFunc(left, func(values int) bool {
				return !slices.ContainsFunc(assumed, func(m Lit) bool { return values>>m.variable()&1 == int(m&1) })
			}))
		}
		var got []int
		for solve(t, s) {
			values, other := 0, slices.Clone(all)
			for i, m := range all {
				if s.Value(m) {
					values, other[i] = values|2<<i, m.Not()
				}
			}
			got = append(got, values)
			s.Clause(other...)
			if r.IntN(20) == 0 {
				s.forget()
			}
		}
		slices.Sort(got)
		require.True(t, slices.Equal(left, got))
	})
}

func solve(t *testing.T, s *Solver) bool {
	t.Helper()
	found, err := s.Solve()
	require.NoError(t, err)
	return found
}

// solveUntil stops the search at one of its looks at the context.
func solveUntil(s *Solver, look int64) (found bool, err error) {
	testkit.InterruptAt(look).Do(func(ctx context.Context) {
		s.budget.Context = ctx
		found, err = s.Solve()
	})
	return found, err
}

// A torus is stepped under a random rule, so its child has a parent, which every learnt clause must allow.
func TestNothingLearntRulesOutAKnownParent(t *testing.T) {
	testkit.Seeds(t, 20, func(t *testing.T, seed int) {
		const side = 9
		r, s := testkit.Rand(seed), New(memory.Default())
		table, cells, planted := randomTable(r), variables(s, 2*side*side), []bool{false}
		for range cells {
			planted = append(planted, r.IntN(2) == 0)
		}
		value, rule, blocks := func(m Lit) bool { return planted[m.variable()] != (m&1 != 0) }, NewRule(table), []Block{}
		for i := range cells {
			block := Block{8: cells[i]}
			for bit, step := range geom.Around() {
				block[bit] = cells[i/(side*side)*side*side+(i/side+side+int(step.Y))%side*side+(i+side+int(step.X))%side]
			}
			if !obeys(table, block, value) {
				block[9] = True
			}
			if later := i + side*side; later < len(cells) {
				planted[later+1], block[9] = block[9] == True, cells[later]
			}
			s.Cell(rule, block)
			blocks = append(blocks, block)
		}
		found, err := solveUntil(s, 8)
		require.True(t, found || err != nil)
		require.False(t, found && slices.ContainsFunc(blocks, func(b Block) bool { return !obeys(table, b, s.Value) }))
		require.False(t, slices.ContainsFunc(s.trail, func(m Lit) bool { return !value(m) }))
		for at := cause(1); int(at) < len(s.store); at += headerSize + cause(len(s.literals(at))) {
			require.True(t, slices.ContainsFunc(s.literals(at), value))
		}
	})
}

func TestACountAllowsItsBoundAndNoMore(t *testing.T) {
	testkit.Seeds(t, 60, func(t *testing.T, seed int) {
		r, s := testkit.Rand(seed), New(memory.Default())
		all := variables(s, 1+r.IntN(300))
		live := r.IntN(len(all) + 1)
		most := max(live-r.IntN(2), 0)
		count, err := s.Count(all, most+1+r.IntN(3))
		require.NoError(t, err)
		if most < len(all) {
			s.Clause(count[most].Not())
		}
		for _, i := range r.Perm(len(all))[:live] {
			s.Clause(all[i])
		}
		require.Equal(t, live <= most, solve(t, s))
	})
}

// pigeons asks for one more pigeon than there are holes, which takes many conflicts to refute.
func pigeons(budget memory.Budget, holes int) *Solver {
	s := New(budget)
	var placed [][]Lit
	for range holes + 1 {
		pigeon := variables(s, holes)
		s.Clause(pigeon...)
		for _, other := range placed {
			for hole := range holes {
				s.Clause(pigeon[hole].Not(), other[hole].Not())
			}
		}
		placed = append(placed, pigeon)
	}
	return s
}

func TestASearchStopsAtTheContextAndTheMemoryLimit(t *testing.T) {
	s := pigeons(memory.Default(), 7)
	_, err := solveUntil(s, 3)
	require.ErrorIs(t, err, context.Canceled)
	s.budget = memory.Default()
	require.False(t, solve(t, s))

	_, err = pigeons(memory.Limit(150<<10).Budget(t.Context()), 12).Solve()
	require.ErrorIs(t, err, memory.ErrLimit)
}
