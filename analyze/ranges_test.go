package analyze_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/analyze"
	"github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
	"github.com/life/life/sparse"
)

// isotropicClasses names each arrangement of neighbours that the notation with this suffix tells apart.
func isotropicClasses(suffix string) (classes []string) {
	letters := map[string]string{"": ". ce aceikn aceijknqry aceijknqrtwyz aceijknqry aceikn ce .", "H": ". . omp omp omp . ."}[suffix]
	for count, letters := range strings.Fields(letters) {
		for _, letter := range letters {
			classes = append(classes, strings.TrimSuffix(fmt.Sprintf("%d%c", count, letter), "."))
		}
	}
	return classes
}

// Each end of the range is tried as it is, and with each one of its births and survivals changed.
// The object must do the same exactly when the changed rule is still within the range.
func TestTheRangeOfRulesIsExact(t *testing.T) {
	for _, c := range []struct{ rule, suffix, cells string }{
		{"B3/S23", "", "bo$2bo$3o!"}, {"B2/S34H", "H", "2o!"}, {"B2/S34H", "H", "2o5$3b2o!"}, {"2/24/3H", "H", "xq6_50233_29"},
		{"/2/3", "", "2A$2B!"}, {"345/2/4", "", "2A$2B$2C!"}, {"345/2/4", "", ".A$3A$.A!"}, {"2/3/5H", "H", "2A$.A!"},
	} {
		object, err := analyze.ParseApgcodeUnder(c.cells, rule.MustParse(c.rule))
		if err != nil {
			object = read(t, "x = 0, y = 0, rule = "+c.rule+"\n"+c.cells)
		}
		want := classify(t, object)
		require.Empty(t, want.NoRange, c)
		least, greatest := rule.MustParse(want.MinRule), rule.MustParse(want.MaxRule)
		require.Equal(t, []string{want.MinRule, want.MaxRule}, []string{least.String(), greatest.String()})
		same := func(r rule.Rule) bool {
			plain, other := object.Clone(), object.Clone()
			require.NoError(t, other.SetRule(r))
			for range want.Period {
				plain.Step()
				other.Step()
				if plain.String() != other.String() || plain.Bounds() != other.Bounds() {
					return false
				}
			}
			return true
		}
		classes := isotropicClasses(c.suffix)
		has := func(r rule.Rule, state int, class string) bool {
			members := rule.MustParse("B/S" + class + c.suffix)
			live := rule.Neighbors(0)
			for members.Next(1, live) == 0 {
				live++
			}
			return r.Next(uint8(state), live) == 1
		}
		var allowed [2][2]map[string]bool // by end and state
		for i, end := range []rule.Rule{least, greatest} {
			require.True(t, same(end), "%v under %v", c, end)
			for state := range 2 {
				allowed[i][state] = map[string]bool{}
				for _, class := range classes {
					allowed[i][state][class] = has(end, state, class)
				}
			}
		}
		for _, end := range allowed {
			for state := range 2 {
				for _, changed := range classes[1-state:] { // B0 is of another family
					var lists [2]string
					for s := range lists {
						for _, class := range classes {
							if end[s][class] != (s == state && class == changed) {
								lists[s] += class
							}
						}
					}
					r := rule.MustParse(fmt.Sprintf("%s/%s/%d%s", lists[1], lists[0], least.States(), c.suffix))
					require.Equal(t, allowed[0][state][changed] != allowed[1][state][changed], same(r), "%v under %v", c, r)
				}
			}
		}
	}
}

func TestAnObjectWithoutARangeOfRulesSaysWhy(t *testing.T) {
	for text, want := range map[string]string{
		"B3/S23:T9,9\n2o$2o!":         "finite",
		"R2,C0,S3,B20\n2o$2o!":        "beyond the nearest",
		"WireWorld\n3C!":              "states",
		"AntiLife\n2o$2o!":            "B0",
		"R1,C0,S0,B2,NW100000000\no!": "not isotropic",
		"LifeHistory\n2A5.F$2A$9.3A!": "",
	} {
		r := classify(t, read(t, "x = 0, y = 0, rule = "+text))
		require.Positive(t, r.Period, text)
		require.Contains(t, r.NoRange, want, text)
		require.Equal(t, want == "", r.NoRange == "", text)
		require.Equal(t, want == "", r.MinRule != "", text)
	}
}

func TestAPeriodicPatternOfSeveralObjectsListsItsParts(t *testing.T) {
	named := func(name string) *sparse.Board { return testkit.Builtin(t, name).Board }
	for name, c := range map[string]struct {
		board *sparse.Board
		want  analyze.Output
	}{
		"bi-block":       {read(t, "2ob2o$2ob2o!"), analyze.Output{"xs4_33": 2}},
		"on a torus":     {read(t, "x = 0, y = 0, rule = B3/S23:T30,30\n2ob2o$2ob2o!"), analyze.Output{"xs4_33": 2}},
		"far apart":      {beside(t, named("blinker"), "block", sparse.Identity, 1e9, 0), analyze.Output{"xp2_7": 1, "xs4_33": 1}},
		"flotilla":       {beside(t, named("glider"), "glider", sparse.Identity, 10, 0), analyze.Output{"xq4_153": 2}},
		"Generations":    {read(t, "x = 0, y = 0, rule = /2/3\n2A5.2A$2B5.2B!"), analyze.Output{"xq1_03_3": 2}},
		"pulsar":         {named("pulsar"), nil},
		"table on table": {read(t, "o2bo$4o2$4o$o2bo!"), nil},
		"gun and eater":  {gunAndEater(t), nil},
	} {
		r := classify(t, c.board)
		require.Positive(t, r.Period, name)
		require.Equal(t, c.want, r.Parts, name)
	}
}

func gunAndEater(t *testing.T) *sparse.Board {
	b := beside(t, testkit.Builtin(t, "gosper-glider-gun").Board, "eater", sparse.Identity, 38, 24)
	require.NoError(t, b.Advance(t.Context(), 300))
	return b
}
