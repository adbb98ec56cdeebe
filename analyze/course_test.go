package analyze_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/analyze"
	"github.com/life/life/internal/testkit"
	"github.com/life/life/sparse"
)

const loafer = "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!"

const sirRobin = "4b2o$4bo2bo$4bo3bo$6b3o$2b2o6b4o$2bob2o4b4o$bo4bo6b3o$2b4o4b2o3bo$o9b2o$bo3bo$6b3o2b2o2bo$2b2o7bo4bo$13bob2o$10b2o6bo$11b2ob3obo$10b2o3bo2bo" +
	"$10bobo2b2o$10bo2bobobo$10b3o6bo$11bobobo3bo$14b2obobo$11bo6b3o2$11bo9bo$11bo3bo6bo$12bo5b5o$12b3o$16b2o$13b3o2bo$11bob3obo$10bo3bo2bo$11bo4" +
	"b2ob3o$13b4obo4b2o$13bob4o4b2o$19bo$20bo2b2o$20b2o$21b5o$25b2o$19b3o6bo$20bobo3bobo$19bo3bo3bo$19bo3b2o$18bo6bob3o$19b2o3bo3b2o$20b4o2bo2bo$" +
	"22b2o3bo$21bo$21b2obo$20bo$19b5o$19bo4bo$18b3ob3o$18bob5o$18bo$20bo$16bo4b4o$20b4ob2o$17b3o4bo$24bobo$28bo$24bo2b2o$25b3o$22b2o$21b3o5bo$24b" +
	"2o2bobo$21bo2b3obobo$22b2obo2bo$24bobo2b2o$26b2o$22b3o4bo$22b3o4bo$23b2o3b3o$24b2ob2o$25b2o$25bo2$24b2o$26bo!"

func courseOf(t *testing.T, ship *sparse.Board, options ...analyze.CensusOption) analyze.Course {
	objects, err := analyze.Objects(t.Context(), ship, options...)
	require.NoError(t, err)
	require.Len(t, objects, 1)
	require.NotNil(t, objects[0].Course)
	return *objects[0].Course
}

// Two ships of a kind have one lane just when one passes through the very cells of the other,
// and their timings then differ by the generations between them.
func TestCoursesKeepTheirDefinition(t *testing.T) {
	kinds := [][2]string{
		{"Life", "bo$2bo$3o!"},
		{"Life", "bo2bo$o$o3bo$4o!"}, // it moves two cells in a period
		{"Life", loafer},             // it never turns into its mirror image
		{"/2/3", "2A$2B!"},
		{"Life", sirRobin},
		{"B2o/S2m34H", "o$obo$2bo$b2o$bo!"},
		{"B2o45/S2o45H", "b2o$o$4o$2b3o$bob3o$2bo!"},
		{"B2o45/S2o45H", "3o$2o$b3o$bobo$2bo!"},
		{"B2o45/S2o45H", "3obo$2b2o$b4o$2bobo$4bo!"},
	}
	testkit.Seeds(t, len(kinds), func(t *testing.T, seed int) {
		rng, kind := testkit.Rand(seed), kinds[seed%len(kinds)]
		ship := parseUnder(t, kind[0], kind[1])
		period := classify(t, ship).Period
		ships, courses, shared := []*sparse.Board{}, []analyze.Course{}, 0
		far := sparse.Cell{X: rng.Int64N(2e12) - 1e12, Y: rng.Int64N(2e12) - 1e12}
		for i := range 40 {
			b := shuffled(t, rng, ship)
			require.NoError(t, b.Translate(sparse.Cell{X: far.X * int64(seed%2), Y: far.Y * int64(seed%2)}))
			if i%8 == 7 {
				b = ships[rng.IntN(i)].Clone()
				require.NoError(t, errors.Join(b.Advance(t.Context(), rng.Int64N(period)), b.SetGeneration(0)))
			}
			ships, courses = append(ships, b), append(courses, courseOf(t, b, analyze.Now()))
			require.Equal(t, courses[i], courseOf(t, b))
		}
		between := map[[2]int]int64{}
		for i, ship := range ships {
			later := ship.Clone()
			for generation := range 20 * period {
				for j, other := range ships {
					if later.Bounds() == other.Bounds() && later.Equal(other) {
						between[[2]int{i, j}], between[[2]int{j, i}] = generation, -generation
					}
				}
				later.Step()
			}
		}
		for i, a := range courses {
			for j, b := range courses {
				generations, passes := between[[2]int{i, j}]
				require.Equal(t, passes, a.Direction == b.Direction && a.Lane == b.Lane, "%v: %v and %v", kind, a, b)
				if passes && i != j {
					require.Equal(t, generations, a.Timing-b.Timing)
					shared++
				}
			}
		}
		require.Positive(t, shared)
	})
}

func TestACourseIsTheSameAtEveryGeneration(t *testing.T) {
	glider := parseUnder(t, "Life", "bo$2bo$3o!")
	course := courseOf(t, glider)
	require.Equal(t, "SE", course.Direction)
	require.Equal(t, course, courseOf(t, parseUnder(t, "Life", "bo$2bo$3o20$60bo$61bo$62bo!")), "the census is of a later generation")
	require.NoError(t, glider.Translate(sparse.Cell{X: -1}))
	require.Equal(t, course.Lane+1, courseOf(t, glider).Lane)
	require.Equal(t, "W", courseOf(t, parseUnder(t, "Life", loafer)).Direction)

	far := parseUnder(t, "Life", loafer)
	require.NoError(t, far.Translate(sparse.Cell{X: sparse.MaxCoordinate - 99, Y: sparse.MaxCoordinate - 99}))
	require.Contains(t, []string{"NNW", "NNE"}, courseOf(t, parseUnder(t, "Life", sirRobin)).Direction)
	require.Equal(t, "W", courseOf(t, far).Direction)
	for _, b := range []*sparse.Board{parseUnder(t, "Life", "3o!"), parseUnder(t, "Life", "2o$2o!")} {
		objects, err := analyze.Objects(t.Context(), b)
		require.NoError(t, err)
		require.Nil(t, objects[0].Course)
	}
}
