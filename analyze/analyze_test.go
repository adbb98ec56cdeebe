package analyze_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/analyze"
	"github.com/life/life/internal/testkit"
	"github.com/life/life/pattern/builtin"
	"github.com/life/life/rle"
	"github.com/life/life/rule"
	"github.com/life/life/sparse"
)

func ExampleClassify() {
	p, err := builtin.Load("lwss")
	if err != nil {
		log.Fatal(err)
	}
	report, err := analyze.Classify(context.Background(), p.Board)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Kind, report.Speed, report.Apgcode)
	// Output: spaceship c/2 orthogonal xq4_6frc
}

func read(t *testing.T, text string) *sparse.Board {
	p, err := rle.Read(strings.NewReader(text))
	require.NoError(t, err)
	return p.Board
}

// beside adds a built-in pattern to a board, turned and moved.
func beside(t *testing.T, b *sparse.Board, name string, o sparse.Orientation, x, y int64) *sparse.Board {
	other := testkit.Builtin(t, name).Board
	require.NoError(t, other.Orient(o))
	require.NoError(t, other.Translate(sparse.Cell{X: x, Y: y}))
	require.NoError(t, b.Union(other))
	return b
}

func classify(t *testing.T, b *sparse.Board, options ...analyze.Option) analyze.Report {
	t.Helper()
	before := b.Clone()
	report, err := analyze.Classify(t.Context(), b, options...)
	require.NoError(t, err)
	testkit.RequireSame(t, before, b, "the board is untouched")
	return report
}

func TestBuiltinPatternsAreWhatTheySay(t *testing.T) {
	for _, name := range builtin.Names() {
		p := testkit.Builtin(t, name)
		r := classify(t, p.Board)
		require.Regexp(t, map[analyze.Kind]string{
			analyze.StillLife: "^Still life", analyze.Oscillator: fmt.Sprintf(`^Oscillator of period %d\.`, r.Period),
			analyze.Spaceship: ": " + r.Speed, analyze.Settles: fmt.Sprintf(` at generation %d\.`, r.Lifespan),
			analyze.Grows: fmt.Sprintf("^Gun: a glider every %d ", r.Period), analyze.Unknown: "^$", analyze.Empty: "^$",
		}[r.Kind], p.Comments[0], name)
		require.NotEmpty(t, r.Name, name)
	}
}

func TestReportsAsJSON(t *testing.T) {
	named := func(name string) *sparse.Board { return testkit.Builtin(t, name).Board }
	for want, b := range map[string]*sparse.Board{
		`{"kind":"empty"}`: new(sparse.Board),
		`{"kind":"oscillator","period":2,"apgcode":"xp2_7","name":"blinker","min_population":3,"max_population":3,"heat":4,"volatility":0.8,"rotor":4,"stator":1,"strict_volatility":0.8,"temperature":0.8,
			"mod":1,"symmetry":"D4_+1","min_rule":"B3i/S2i","max_rule":"B2-a345678/S01c2345678"}`: named("blinker"),
		`{"kind":"spaceship","period":4,"dx":-2,"dy":0,"speed":"c/2 orthogonal","apgcode":"xq4_6frc","name":"lightweight spaceship",
			"min_population":9,"max_population":12,"heat":11,"mod":2,"symmetry":"C1",
			"min_rule":"B3aij/S2eik3aijnr","max_rule":"B2kn345-a67e8/S1e234-aw5-jy6-kn78"}`: named("lwss"),
		`{"kind":"settles","name":"diehard","lifespan":130,"final_population":0,"final_period":1}`:        named("diehard"),
		`{"kind":"settles","name":"r-pentomino","lifespan":1103,"final_population":116,"final_period":4}`: named("r-pentomino"),
		`{"kind":"grows","name":"gosper-glider-gun","period":30,"growth":5,"growth_order":1,"class":"gun","engine_period":30,"output":{"xq4_153":1},
			"engines":[{"class":"gun","engine_period":30,"output":{"xq4_153":1},"streams":[{"apgcode":"xq4_153","direction":"SE","lane":-13,"timing":-32}],
			"x":0,"y":0,"width":36,"height":9,"generation":364}]}`: named("gosper-glider-gun"),
		`{"kind":"settles","lifespan":0,"final_population":9,"final_period":4}`: beside(t, named("glider"), "block", sparse.Identity, -20, 0),
		`{"kind":"settles","lifespan":1,"final_population":4,"final_period":1}`: read(t, "x = 0, y = 0, rule = Life:T9,9\n2o$o!"),
		`{"kind":"spaceship","period":1,"dx":0,"dy":-1,"speed":"c orthogonal","apgcode":"xq1_03_3","min_population":4,"max_population":4,"heat":6,"mod":1,"symmetry":"D2_+2",
			"min_rule":"/2a/3","max_rule":"01c2345678/2345678/3"}`: read(t, "x = 0, y = 0, rule = /2/3\n2A$2B!"),
	} {
		got, err := json.Marshal(classify(t, b))
		require.NoError(t, err)
		require.JSONEq(t, want, string(got))
	}
}

func TestLongPeriods(t *testing.T) {
	mixed := beside(t, beside(t, testkit.Builtin(t, "pentadecathlon").Board, "figure-eight", sparse.Identity, 1e12, 0), "pulsar", sparse.Identity, 0, 90)
	r := classify(t, mixed)
	require.Equal(t, []any{analyze.Oscillator, int64(120), ""}, []any{r.Kind, r.Period, r.Apgcode})
	require.EqualValues(t, 32, classify(t, read(t, "x = 3, y = 3, rule = Life:T8,8\nbo$2bo$3o!")).Period)
}

func TestNoGuessing(t *testing.T) {
	headOn := beside(t, testkit.Builtin(t, "glider").Board, "glider", sparse.Rotate180, 2000, 2000)
	require.Equal(t, analyze.Report{Kind: analyze.Unknown, Generations: 1000, Population: 10}, classify(t, headOn, analyze.WithGenerations(1000)))
	r := classify(t, headOn)
	require.Equal(t, analyze.Settles, r.Kind)
	require.Greater(t, r.Lifespan, int64(3900))

	// The gun's stream is a billion cells from a block in its way.
	gun := beside(t, testkit.Builtin(t, "gosper-glider-gun").Board, "block", sparse.Identity, 1e9+23, 1e9+9)
	require.Equal(t, analyze.Unknown, classify(t, gun, analyze.WithGenerations(400)).Kind)
	_, err := analyze.Census(t.Context(), testkit.Builtin(t, "gosper-glider-gun").Board)
	require.ErrorIs(t, err, analyze.ErrUnsettled)
}

func TestCensusSplitsWhatIsIndependent(t *testing.T) {
	for text, want := range map[string]map[string]int64{
		"x = 0, y = 0\n!":             {},
		"2ob2o$2ob2o!":                {"xs4_33": 2},
		"3o$bo!":                      {"xp2_7": 4},
		"2o$obo$b2o$3b2o$3bobo$4b2o!": {"xs12_g8o653z11": 1},
		"2o$o2bo$2b2o!":               {"xs6_39c": 1},
		"o2bo$4o2$4o$o2bo!":           {"xs12_raar": 1},
		"2ob2o$2ob2o2$2ob2o$2ob2o!":   {"xs4_33": 4},
		"2o$2o$2b2o$2b2o!":            {"xp2_318c": 1},
		"bo4bo$2bo4bo$3o2b3o!":        {"xq4_153": 2},
		strings.Repeat("2ob", 20) + "$" + strings.Repeat("2ob", 20) + "!": {"xs4_33": 20},
	} {
		got, err := analyze.Census(t.Context(), read(t, text))
		require.NoError(t, err, text)
		require.Equal(t, want, got, text)
	}
	for _, name := range []string{"pulsar", "pentadecathlon", "queen-bee-shuttle", "hwss", "copperhead"} {
		b := testkit.Builtin(t, name).Board
		code := classify(t, b).Apgcode
		for range 15 {
			b.Step()
			got, err := analyze.Census(t.Context(), b)
			require.NoError(t, err)
			require.Equal(t, map[string]int64{code: 1}, got, name)
		}
	}
	_, err := analyze.Census(t.Context(), sparse.New(rule.MustParse("WireWorld")))
	require.ErrorIs(t, err, rule.ErrUnsupported)
}

func TestApgcodesGoBothWays(t *testing.T) {
	for _, code := range []string{
		"xs4_33", "xs8_33w33", "xs8_33x33", "xs12_g8o653z11", "xp15_4r4z4r4", "xq4_27dee6", "xs14_g88b96z123", "xs9_4aar",
		"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "xs8_33zzzzzzzzzyzy7oo",
	} {
		b, err := analyze.ParseApgcode(code)
		require.NoError(t, err)
		for o := range sparse.FlipAntidiagonal + 1 {
			require.NoError(t, b.Orient(o))
			b.Step()
			require.Equal(t, code, classify(t, b).Apgcode)
		}
	}
	for _, code := range []string{"", "glider", "xs4_", "xs5_33", "xp2_7y", "xp2_7!", "yl144_1"} {
		_, err := analyze.ParseApgcode(code)
		require.Error(t, err, code)
	}
}

func TestPopulations(t *testing.T) {
	samples, err := analyze.Populations(t.Context(), testkit.Builtin(t, "gosper-glider-gun"), []*big.Int{big.NewInt(0), big.NewInt(30), big.NewInt(3e18)})
	require.NoError(t, err)
	require.Equal(t, "[{0 36} {30 41} {3000000000000000000 500000000000000036}]", fmt.Sprintf("[{%v %v} {%v %v} {%v %v}]",
		samples[0].Generation, samples[0].Population, samples[1].Generation, samples[1].Population, samples[2].Generation, samples[2].Population))
}

func TestALifespanIsFoundSoonAfterItsEnd(t *testing.T) {
	b := testkit.Builtin(t, "r-pentomino").Board
	r, err := analyze.Classify(t.Context(), b, analyze.WithGenerations(1200))
	require.NoError(t, err)
	require.EqualValues(t, 1103, r.Lifespan)

	// With this many blocks beside it, every generation is watched.
	for i := range int64(600) {
		block := testkit.Builtin(t, "block").Board
		require.NoError(t, errors.Join(block.Translate(sparse.Cell{X: 1000 + 9*i}), b.Union(block)))
	}
	r, err = analyze.Classify(t.Context(), b, analyze.WithGenerations(1200))
	require.NoError(t, err)
	require.EqualValues(t, 1103, r.Lifespan)
}

func BenchmarkClassify(b *testing.B) {
	for _, name := range []string{"block", "glider", "r-pentomino", "gosper-glider-gun"} {
		board := testkit.Builtin(b, name).Board
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, _ = analyze.Classify(b.Context(), board)
			}
		})
	}
}
