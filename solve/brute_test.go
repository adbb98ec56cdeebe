package solve_test

// The methods are held to a search that tries every pattern of a small box, to each other, and to qfind's verdicts.

import (
	"fmt"
	"maps"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/rules/automaton"
	"github.com/life/life/internal/rules/traits"
	"github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
	"github.com/life/life/solve"
	"github.com/life/life/sparse"
)

// grid is 8×8 cells, with a box whose top left is its cell (1, 1).
type grid uint64

func bit(x, y int) grid { return 1 << (8*(y+1) + x + 1) }

func (g grid) board(r rule.Rule) *sparse.Board {
	b := sparse.New(r)
	for ; g != 0; g &= g - 1 {
		at := int64(bits.TrailingZeros64(uint64(g)))
		_ = b.Set(sparse.Cell{X: at%8 - 1, Y: at/8 - 1}) // which is in range
	}
	return b
}

func (g grid) corner() (x, y int) {
	columns := g | g>>32
	columns |= columns >> 16
	return bits.TrailingZeros8(uint8(columns | columns>>8)), bits.TrailingZeros64(uint64(g)) / 8
}

// everyAnswer runs each pattern of a box, and sorts by speed those that repeat within it. An answer is its phases.
func everyAnswer(r rule.Rule, width, height, longest int) map[solve.Speed][][]grid {
	var table [512]grid
	for cells := range table {
		var block automaton.Block
		for i := range block {
			block[i] = uint8(cells >> i & 1)
		}
		table[cells] = grid(automaton.Of(r).Next(&block, 0))
	}
	step := func(g grid) (next grid) {
		for y := range height + 2 {
			above, row, below := g<<8>>(8*y)&255<<1, g>>(8*y)&255<<1, g>>8>>(8*y)&255<<1
			for x := range width + 2 {
				next |= table[above>>x&7|row>>x&7<<3|below>>x&7<<6] << (8*y + x)
			}
		}
		return next
	}
	var box grid
	for i := range width * height {
		box |= bit(i%width, i/width)
	}
	answers := map[solve.Speed][][]grid{}
	for start := box; start != 0; start = (start - 1) & box {
		x, y := start.corner()
		for phases := append(make([]grid, 0, 8), start); len(phases) <= longest; {
			next := step(phases[len(phases)-1])
			if nextX, nextY := next.corner(); next != 0 && next>>(8*nextY+nextX) == start>>(8*y+x) {
				dx, dy := max(nextX-x, x-nextX), max(nextY-y, y-nextY)
				if speed := (solve.Speed{Period: len(phases), Forward: max(dx, dy), Sideways: min(dx, dy)}); speed.Sideways > 0 || nextX == x && nextY <= y {
					answers[speed] = append(answers[speed], slices.Clone(phases))
				}
				break
			}
			if phases = append(phases, next); next == 0 || next&^box != 0 {
				break
			}
		}
	}
	return answers
}

// shapeOf is the same for a pattern in any place, phase, and orientation of its rule.
func shapeOf(t *testing.T, b *sparse.Board, period int) string {
	var drawings []string
	for b = b.Clone(); period > 0; period-- {
		for _, o := range traits.Of(b.Rule()).Symmetries() {
			var cells []geom.Point
			for cell := range b.Cells() {
				cells = append(cells, o.Apply(geom.Point(cell)))
			}
			slices.SortFunc(cells, geom.ReadingOrder)
			var drawing []byte
			for _, cell := range cells {
				drawing = append(drawing, byte(cell.X-cells[0].X), byte(cell.Y-cells[0].Y))
			}
			drawings = append(drawings, string(drawing))
		}
		require.NoError(t, b.Advance(t.Context(), 1, sparse.WithEngine(sparse.CountMap)))
	}
	return fmt.Sprintf("%x", slices.Min(drawings))
}

func randomRule(rng *rand.Rand, seed int) rule.Rule {
	families := []string{"isotropic", "map", "lifelike", "hexagonal-isotropic", "map", "vonneumann", "hexagonal"}
	if seed%3 == 2 {
		return rule.MustParse([]string{"Life", "B2/S", "B34/S34", "B2n3/S23-q", "B2a/S1e", "B2ac/S1", "R1,C0,M1,S3..4,B3..3,NM"}[rng.IntN(7)])
	}
	return testkit.Rule(rng, families[rng.IntN(len(families))])
}

var mirrors = map[string][]geom.Orientation{
	"C2": {geom.Rotate180}, "C4": {geom.Rotate90}, "D2_+": {geom.FlipX}, "D2_x": {geom.FlipDiagonal},
	"D4_+": {geom.FlipX, geom.FlipY}, "D4_x": {geom.FlipDiagonal, geom.FlipAntidiagonal}, "D8": {geom.FlipX, geom.FlipDiagonal},
}

// isSymmetric doubles each coordinate, so that the middle of the box is a point.
func isSymmetric(g grid, width, height int, name string) bool {
	b, size := g.board(rule.Rule{}), geom.Point{X: int64(width - 1), Y: int64(height - 1)}
	for cell := range b.Cells() {
		for _, o := range mirrors[name] {
			if p := o.Apply(geom.Point{X: 2 * cell.X, Y: 2 * cell.Y}.Sub(size)).Add(size); !b.Alive(sparse.Cell{X: p.X >> 1, Y: p.Y >> 1}) {
				return false
			}
		}
	}
	return true
}

func TestABoxHasTheAnswersOfBruteForce(t *testing.T) {
	testkit.Seeds(t, 12, func(t *testing.T, seed int) {
		rng := testkit.Rand(seed)
		r, size := randomRule(rng, seed), [][2]int{{4, 4}, {4, 4}, {5, 3}, {3, 5}, {4, 3}, {3, 3}, {2, 6}, {1, 5}}[rng.IntN(8)]
		width, height := size[0], size[1]
		truth := everyAnswer(r, width, height, 6)
		for _, speed := range []solve.Speed{{1, 0, 0}, {2, 0, 0}, {4, 0, 0}, {1, 1, 0}, {2, 1, 0}, {2, 1, 1}, {3, 2, 1}} {
			truth[speed] = truth[speed][:len(truth[speed]):len(truth[speed])]
		}
		for _, speed := range slices.SortedFunc(maps.Keys(truth), func(a, b solve.Speed) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) }) {
			q := question{r: r, speed: speed, space: solve.Box(width, height), threads: 1 + rng.IntN(3)}
			if len(truth[speed]) < 600 {
				q.check(t, rng, truth[speed])
			}
			q.withSymmetry(t, rng, truth[speed], width, height)
			q.withSketch(t, rng, truth[speed], width, height)
		}
	})
}

type question struct {
	r        rule.Rule
	speed    solve.Speed
	space    solve.Space
	symmetry string
	sketched bool
	threads  int
}

func (q question) find(t *testing.T, options ...solve.Option) (solve.Result, error) {
	return solve.Find(t.Context(), q.speed, q.space, append(options, solve.WithRule(q.r), solve.WithSymmetry(q.symmetry), sparse.WithThreads(q.threads))...)
}

func (q question) nameOf(t *testing.T, b *sparse.Board) string {
	if q.sketched {
		return fmt.Sprint(slices.Collect(b.Cells()))
	}
	return shapeOf(t, b, q.speed.Period)
}

// check asks for all the answers, for the first, for the smallest, and for all within a bound.
func (q question) check(t *testing.T, rng *rand.Rand, truth [][]grid) {
	what, cells := fmt.Sprintf("%v %+v", q.r, q), map[string]int{}
	for _, phases := range truth {
		fewest := bits.OnesCount64(uint64(phases[0]))
		for i := 0; i < len(phases) && !q.sketched; i++ {
			fewest = min(fewest, bits.OnesCount64(uint64(phases[i])))
		}
		cells[q.nameOf(t, phases[0].board(q.r))] = fewest
	}
	list := func(options ...solve.Option) (names []string, result solve.Result) {
		result, err := q.find(t, options...)
		require.NoError(t, err, what)
		for _, answer := range result.Answers {
			names = append(names, q.nameOf(t, answer.Board))
			require.Contains(t, cells, names[len(names)-1], what)
		}
		slices.Sort(names)
		return names, result
	}
	names, result := list(solve.WithCount(solve.All))
	require.Equal(t, slices.Sorted(maps.Keys(cells)), names, what)
	require.True(t, result.Exhausted, what)

	names, result = list()
	require.Len(t, names, min(1, len(cells)), what)
	require.True(t, result.Exhausted == (len(cells) == 0) || len(cells) == 1, what)
	if len(cells) == 0 {
		return
	}
	sizes := slices.Sorted(maps.Values(cells))
	_, result = list(solve.Smallest())
	require.True(t, result.Exhausted && len(result.Answers) == 1, what)
	require.EqualValues(t, sizes[0], result.Answers[0].Board.Population(), what)

	bound := sizes[rng.IntN(len(sizes))]
	names, _ = list(solve.WithCount(solve.All), solve.WithMaxCells(bound))
	maps.DeleteFunc(cells, func(_ string, n int) bool { return n > bound })
	require.Equal(t, slices.Sorted(maps.Keys(cells)), names, "%s, at most %d cells", what, bound)
}

func (q question) withSymmetry(t *testing.T, rng *rand.Rand, truth [][]grid, width, height int) {
	q.symmetry = slices.Sorted(maps.Keys(mirrors))[rng.IntN(len(mirrors))]
	if q.speed.Forward > 0 {
		q.symmetry = []string{"D2_+", "D2_x"}[min(q.speed.Sideways, 1)]
	}
	allowed := q.speed.Sideways == 0 || q.speed.Sideways == q.speed.Forward
	for _, o := range mirrors[q.symmetry] {
		exchanges, _, _ := o.Steps()
		allowed = allowed && slices.Contains(traits.Of(q.r).Symmetries(), o) && (!exchanges || width == height)
	}
	if !allowed {
		_, err := q.find(t)
		require.ErrorIs(t, err, sparse.ErrInput, "%v %+v", q.r, q)
		return
	}
	q.check(t, rng, slices.DeleteFunc(slices.Clone(truth), func(phases []grid) bool { return !isSymmetric(phases[0], width, height, q.symmetry) }))
}

// withSketch fixes some cells as one of the answers has them.
func (q question) withSketch(t *testing.T, rng *rand.Rand, truth [][]grid, width, height int) {
	model, fixed, share := grid(rng.Uint64()), grid(0), rng.IntN(4)
	if len(truth) > 0 {
		model = truth[rng.IntN(len(truth))][0]
	}
	sketch := solve.Sketch{Box: testkit.Box(0, 0, int64(width), int64(height))}
	for i := range width * height {
		if rng.IntN(4) < share || len(truth) > 200 && i%2 == 0 {
			fixed |= bit(i%width, i/width)
		} else {
			sketch.Free = append(sketch.Free, sparse.Cell{X: int64(i % width), Y: int64(i / width)})
		}
	}
	sketch.Board = (model & fixed).board(q.r)
	q.space, q.sketched = solve.Around(sketch, 0), true
	q.check(t, rng, slices.DeleteFunc(slices.Clone(truth), func(phases []grid) bool { return (phases[0]^model)&fixed != 0 }))
}

// A ship in a box is a ship of that width, and a ship of a width lies in a box that is long enough.
func TestAWidthAgreesWithABox(t *testing.T) {
	testkit.Seeds(t, 24, func(t *testing.T, seed int) {
		rng := testkit.Rand(seed)
		const height = 7
		r, width, period := randomRule(rng, seed), 2+rng.IntN(4), 1+rng.IntN(4)
		width = min(width, 16/period) // the states of a wider strip can be too many to exhaust
		q := question{r: r, speed: solve.Speed{Period: period, Forward: 1 + rng.IntN(period)}, space: solve.Box(width, height), threads: 1 + rng.IntN(2)}
		if slices.Contains(traits.Of(r).Symmetries(), geom.FlipX) && rng.IntN(2) == 0 {
			width += rng.IntN(3)
			q.symmetry, q.space = "D2_+", solve.Box(width, height)
		}
		what := fmt.Sprintf("%v %+v", r, q)
		boxed, err := q.find(t, solve.Smallest())
		require.NoError(t, err, what)
		q.space = solve.Width(width)
		first, err := q.find(t)
		require.NoError(t, err, what)
		smallest, err := q.find(t, solve.Smallest())
		require.NoError(t, err, what)
		require.True(t, boxed.Exhausted && smallest.Exhausted && (first.Exhausted || len(first.Answers) == 1), what)
		require.Len(t, smallest.Answers, len(first.Answers), what)
		require.GreaterOrEqual(t, len(smallest.Answers), len(boxed.Answers), what)
		for _, ship := range smallest.Answers {
			fits := ship.Board.Bounds().Dy()+2*int64(period) <= height
			require.True(t, !fits || len(boxed.Answers) == 1 && boxed.Answers[0].Board.Population() == ship.Board.Population(), what)
			require.True(t, len(boxed.Answers) == 0 || boxed.Answers[0].Board.Population() >= ship.Board.Population(), what)
		}
	})
}

// The verdicts are those of qfind 2.4b. Each width is the least that has a ship, or else the most that was tried.
func TestAWidthHasTheVerdictsOfQfind(t *testing.T) {
	for _, c := range []struct {
		rule, speed, symmetry string
		width                 int
		found                 bool
	}{
		{"B3/S23", "c/2", "D2_+", 11, false},
		{"B3/S23", "c/3", "C1", 6, false},
		{"B3/S23", "c/3", "D2_+", 12, true},
		{"B3/S23", "c/3", "D2_+", 13, false},
		{"B3/S23", "c/4", "D2_+", 11, false},
		{"B3/S23", "2c/4", "C1", 5, true},
		{"B3/S23", "2c/5", "D2_+", 10, false},
		{"B3/S23", "c/5", "D2_+", 9, false},
		{"B36/S23", "c/3", "D2_+", 11, false},
		{"B34/S34", "c/3", "D2_+", 4, true},
		{"B3678/S34678", "c/2", "D2_+", 9, true},
		{"B368/S245", "c/7", "C1", 4, false},
		{"B36/S125", "c/3", "D2_+", 9, false},
		{"B2n3/S23-q", "c/4", "D2_+", 10, false},
		{"B3/S2-i34q", "c/5", "D2_+", 3, true},
		{"B35/S236", "2c/5", "D2_+", 5, true},
		{"B3/S12", "c/3", "D2_+", 10, false},
	} {
		speed, err := solve.ParseSpeed(c.speed)
		require.NoError(t, err)
		narrower := c.width - map[string]int{"C1": 1, "D2_+": 2}[c.symmetry]
		for width, found := range map[int]bool{c.width: c.found, narrower: false} {
			result, err := solve.Find(t.Context(), speed, solve.Width(width), solve.WithRule(rule.MustParse(c.rule)), solve.WithSymmetry(c.symmetry))
			require.NoError(t, err, c)
			require.Equal(t, found, len(result.Answers) == 1, "%v, width %d", c, width)
			require.True(t, found || result.Exhausted, c)
		}
	}
}
