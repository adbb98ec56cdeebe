package analyze_test

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life"
	"github.com/life/life/analyze"
	"github.com/life/life/internal/rules/traits"
	"github.com/life/life/internal/testkit"
	"github.com/life/life/pattern"
	"github.com/life/life/rule"
	"github.com/life/life/sparse"
)

func parseUnder(t *testing.T, name, text string) *sparse.Board {
	p, err := life.Parse(text, pattern.WithRule(rule.MustParse(name)))
	require.NoError(t, err)
	return p.Board
}

// shuffled returns an object in any orientation and phase, with its corner near the origin.
func shuffled(t *testing.T, rng *rand.Rand, object *sparse.Board) *sparse.Board {
	b, turns := object.Clone(), traits.Of(object.Rule()).Symmetries()
	require.NoError(t, errors.Join(b.Orient(sparse.Orientation(turns[rng.IntN(len(turns))])), b.Advance(t.Context(), rng.Int64N(30)), b.SetGeneration(0)))
	require.NoError(t, b.Translate(sparse.Cell{X: rng.Int64N(3) - b.Bounds().Min.X, Y: rng.Int64N(3) - b.Bounds().Min.Y}))
	return b
}

func within(a, b *sparse.Board, distance int64) bool {
	for c := range a.Cells() {
		for d := range b.Cells() {
			if max(c.X-d.X, d.X-c.X, c.Y-d.Y, d.Y-c.Y) <= distance {
				return true
			}
		}
	}
	return false
}

// requireAllListed checks that the objects as they stand hold each cell just once, and returns their counts.
func requireAllListed(t *testing.T, b *sparse.Board) map[string]int64 {
	objects, err := analyze.Objects(t.Context(), b, analyze.Now())
	require.NoError(t, err)
	counts, together, population := map[string]int64{}, sparse.New(b.Rule()), int64(0)
	for _, o := range objects {
		counts[o.Apgcode]++
		population += o.Cells.Population()
		require.NoError(t, together.Union(o.Cells))
		if o.Apgcode != analyze.NoObject {
			require.Equal(t, o.Apgcode, classify(t, o.Cells).Apgcode)
		}
	}
	require.True(t, b.Equal(together) && population == b.Population())
	counted, err := analyze.Census(t.Context(), b, analyze.Now())
	require.NoError(t, err)
	require.Equal(t, counts, counted)
	return counts
}

func TestNowPartsObjectsThatAreOneCellApart(t *testing.T) {
	kinds := map[string][]*sparse.Board{
		"/2/3":    {parseUnder(t, "/2/3", "2A$2B!"), parseUnder(t, "/2/3", ".2A$A2BA$B2.B!")},
		"345/2/4": {parseUnder(t, "345/2/4", "2A$2B$2C!"), parseUnder(t, "345/2/4", ".A$3A$.A!")},
	}
	for _, name := range []string{"glider", "glider", "lwss", "hwss", "block", "blinker", "beehive", "pulsar", "pentadecathlon"} {
		kinds["Life"] = append(kinds["Life"], testkit.Builtin(t, name).Board)
	}
	kinds["Life"] = append(kinds["Life"], parseUnder(t, "Life", loafer))
	testkit.Seeds(t, 60, func(t *testing.T, seed int) {
		rng := testkit.Rand(seed)
		objects := kinds[[]string{"Life", "Life", "Life", "/2/3", "345/2/4"}[seed%5]]
		scene, want := sparse.New(objects[0].Rule()), map[string]int64{}
		count := 2
		if scene.Rule().States() == 2 {
			count += seed % 3
		}
		for range count {
			object := objects[rng.IntN(len(objects))]
			want[classify(t, object).Apgcode]++
			b, away := shuffled(t, rng, object), []sparse.Cell{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}, {X: 1, Y: 1}}[rng.IntN(5)]
			// It comes from outside until there is just one empty cell between.
			require.NoError(t, b.Translate(sparse.Cell{X: -60 * away.X, Y: -60 * away.Y}))
			for i := 0; i < 120 && !within(scene, b, 2); i++ {
				require.NoError(t, b.Translate(away))
			}
			if scene.Population() == 0 {
				b = shuffled(t, rng, object)
			}
			require.NoError(t, scene.Union(b))
		}
		// Ships that fly as one are named as the census names them.
		if classify(t, scene, analyze.WithGenerations(4)).Kind == analyze.Spaceship {
			var err error
			want, err = analyze.Census(t.Context(), scene)
			require.NoError(t, err)
		}
		require.Equal(t, want, requireAllListed(t, scene))
	})
}

func TestNowListsWhatIsNoObject(t *testing.T) {
	for text, want := range map[string]map[string]int64{
		"!":                    {},
		"b2o$2o$bo!":           {analyze.NoObject: 1},
		"3o$3o!":               {analyze.NoObject: 1},
		"b2o2bo$2o4bo$bo2b3o!": {analyze.NoObject: 1, "xq4_153": 1},
		"2ob2o$2ob2o9$o!":      {analyze.NoObject: 1, "xs4_33": 2},
	} {
		require.Equal(t, want, requireAllListed(t, parseUnder(t, "Life", text)), text)
	}
	testkit.Seeds(t, 6, func(t *testing.T, seed int) {
		r := rule.MustParse([]string{"Life", "345/2/4", "B2/S34H", "R2,C0,M0,S6..9,B7..8,NM", "B36/S23", "23/3/4"}[seed%6])
		b := testkit.Sow(testkit.Rand(seed), sparse.New(r), testkit.Box(0, 0, 10, 10))
		require.NoError(t, b.Advance(t.Context(), 8))
		requireAllListed(t, b)
	})
}

func TestNowAgreesWithTheCensusOfWhatHasSettled(t *testing.T) {
	testkit.Seeds(t, 8, func(t *testing.T, seed int) {
		b := testkit.Sow(testkit.Rand(seed), new(sparse.Board), testkit.Box(0, 0, 16, 16))
		want, err := analyze.Census(t.Context(), b)
		if !errors.Is(err, analyze.ErrUnsettled) {
			require.NoError(t, errors.Join(err, b.Advance(t.Context(), classify(t, b).Lifespan+int64(seed))))
			require.Equal(t, want, requireAllListed(t, b))
		}
	})
	// In this phase of Achim's p11, each cluster is an object alone.
	p11 := parseUnder(t, "Life", "10b2o10b$10b2o10b$5bo10bo5b$4bobo8bobo4b$3bobo3bo2bo3bobo3b$2bobo4bo2bo4bobo2b$3bo5bo2bo5bo3b3$4b3o8b3o4b$2o18b2o$2o18b2"+
		"o$4b3o8b3o4b3$3bo5bo2bo5bo3b$2bobo4bo2bo4bobo2b$3bobo3bo2bo3bobo3b$4bobo8bobo4b$5bo10bo5b$10b2o10b$10b2o!")
	require.Equal(t, map[string]int64{classify(t, p11).Apgcode: 1}, requireAllListed(t, p11))
	shuttle := parseUnder(t, "Life", "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!")
	want := map[string]int64{classify(t, shuttle).Apgcode: 1}
	for range 30 {
		shuttle.Step()
		require.Equal(t, want, requireAllListed(t, shuttle))
	}
}

func TestNowKeepsToItsLimits(t *testing.T) {
	b := parseUnder(t, "LifeHistory", "A.A$.2A$.A2$3.A.A$3.2C$4.A3B!")
	got, err := analyze.Census(t.Context(), b, analyze.Now())
	require.Equal(t, []any{map[string]int64{"xq4_153": 2}, nil}, []any{got, err})
	got, err = analyze.Census(t.Context(), b, analyze.Now(), analyze.WithGenerations(3))
	require.Equal(t, []any{map[string]int64{analyze.NoObject: 1}, nil}, []any{got, err})
	_, err = analyze.Census(t.Context(), testkit.Sow(testkit.Rand(1), new(sparse.Board), testkit.Box(0, 0, 300, 300)), analyze.Now(), sparse.WithMemoryLimit(1<<20))
	require.ErrorIs(t, err, sparse.ErrTooLarge)
	_, err = analyze.Census(t.Context(), sparse.New(rule.MustParse("WireWorld")), analyze.Now())
	require.ErrorIs(t, err, rule.ErrUnsupported)
}
