package life_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math/big"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/life/life"
	"github.com/life/life/analyze"
	"github.com/life/life/bounded"
	"github.com/life/life/convert"
	"github.com/life/life/internal/testkit"
	"github.com/life/life/pattern"
	"github.com/life/life/pattern/builtin"
	"github.com/life/life/pattern/life105"
	"github.com/life/life/pattern/life106"
	"github.com/life/life/pattern/macrocell"
	"github.com/life/life/pattern/mcell"
	"github.com/life/life/pattern/plaintext"
	"github.com/life/life/render"
	"github.com/life/life/rewind"
	"github.com/life/life/rle"
	"github.com/life/life/rule"
	"github.com/life/life/solve"
	"github.com/life/life/soup"
	"github.com/life/life/sparse"
)

// trial makes a call with an option, and returns all that came of it.
type trial func(option any) string

// trialOf passes no option if it is given nil.
func trialOf[Option any](call func(options ...Option) []any) trial {
	return func(option any) string {
		if option == nil {
			return fmt.Sprint(call()...)
		}
		return fmt.Sprint(call(option.(Option))...)
	}
}

func all(results ...any) []any { return results }

// made is an option, with the type that the compiler sees.
type made struct {
	value  any
	static reflect.Type
	// calls names those that take it. After a "?" the effect needs another input than the trial's, and has a test of its own.
	calls string
}

func offer[Option any](o Option, calls string) made { return made{o, reflect.TypeFor[Option](), calls} }

func TestEachCallTakesJustItsOptions(t *testing.T) {
	ctx, one, nine := t.Context(), big.NewInt(1), big.NewInt(9)
	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	var heard []string // by the options that take a function
	hear := func(text string) { heard = append(heard, text) }
	glider := func() *pattern.Pattern { return testkit.Builtin(t, "glider") }
	picture := func(draw func(io.Writer) error) []any {
		var out bytes.Buffer
		err := draw(&out)
		return all(out.String(), err)
	}
	hexagonal := mustParse(t, "x = 0, y = 0, rule = B2/S34H\nbo$2bo$3o!")
	board := new(sparse.Board)
	calls := map[string]struct {
		functions []any
		try       trial
	}{
		"run": {all(board.Advance, board.AdvanceBig), trialOf(func(o ...sparse.Option) []any { return all(glider().Board.Advance(ctx, 9, o...)) })},
		"edit": {all(board.Combine, board.CropBig, board.TransformBig, board.WindowBig, life.Find, convert.ToBounded, convert.ToGrid), trialOf(func(o ...sparse.LimitOption) []any {
			return all(errorOf(life.Find(ctx, glider(), glider().Board, o...)))
		})},
		"replace": {all(life.Replace), trialOf(func(o ...life.ReplaceOption) []any {
			p, wide := mustParse(t, "2o$2o!"), mustParse(t, "o99bo!")
			require.NoError(t, p.Board.Translate(sparse.Cell{X: sparse.MaxCoordinate - 9}))
			return all(errorOf(life.Replace(ctx, p, mustParse(t, "2o$2o!").Board, wide.Board, o...)))
		})},
		"read": {
			all(life.Load, life.Read, life.Parse, builtin.Load, rle.Read, life105.Read, life106.Read, macrocell.Read, mcell.Read, plaintext.Read, solve.ReadSketch),
			trialOf(func(o ...pattern.Option) []any {
				return all(errorOf(life.Parse("x = 1, y = 1, rule = Own\no!", o...)), errorOf(life.Parse("#CXRLE Gen=99999999999999999999\no!", o...)), errorOf(life.Load("p.rle", o...)))
			}),
		},
		"write": {all(life.Save, life.Write, rle.Write, life105.Write, life106.Write, macrocell.Write, plaintext.Write), trialOf(func(o ...pattern.WriteOption) []any {
			return all(life.Write(io.Discard, ".life", mustParse(t, "x = 1, y = 1, rule = Life:T9,9\no!"), o...), life.Write(io.Discard, ".life", glider(), o...), life.Write(io.Discard, ".mc", glider(), o...))
		})},
		"study": {all(analyze.Classify, analyze.Rotor), trialOf(func(o ...analyze.Option) []any {
			return all(analyze.Classify(ctx, glider().Board, o...))
		})},
		"census": {all(analyze.Census, analyze.Objects, analyze.EachObject), trialOf(func(o ...analyze.CensusOption) []any {
			return all(analyze.Census(ctx, testkit.Builtin(t, "gosper-glider-gun").Board, o...))
		})},
		"convert": {all(convert.ToSparse, convert.Compare), trialOf(func(o ...convert.Option) []any {
			b, err := convert.ToSparse([][]int{{1}}, sparse.Cell{}, o...)
			return all(b.Rule(), err)
		})},
		"check": {all(convert.Check), trialOf(func(o ...convert.CheckOption) []any {
			return all(convert.Check(func(b [][]int) { _ = bounded.Step(b) }, append([]convert.CheckOption{convert.WithLargestSide(2)}, o...)...))
		})},
		"grid": {all(bounded.Step, bounded.Next, bounded.Advance, bounded.Validate, bounded.NewGrid, bounded.GridOf, bounded.ReadPBM, bounded.ReadJSON), trialOf(func(o ...bounded.Option) []any {
			return all(errorOf(bounded.NewGrid(1, 1, o...)))
		})},
		"stream": {all(bounded.Stream), trialOf(func(o ...bounded.StreamOption) []any {
			return all(bounded.Stream(ctx, io.Discard, strings.NewReader("P1 1 1 1"), 1, o...))
		})},
		"sample": {all(analyze.Populations), trialOf(func(o ...sparse.RunOption) []any {
			return all(analyze.Populations(ctx, glider(), []*big.Int{one, nine}, o...))
		})},
		"search": {all(soup.Search), trialOf(func(o ...soup.Option) []any {
			found, err := soup.Search(ctx, "a", 1, o...)
			text, _ := asJSON(found, nil)
			return all(text(), err)
		})},
		"rewind": {all(rewind.Board), trialOf(func(o ...rewind.Option) []any { return all(rewind.Board(ctx, mustParse(t, "2o!").Board, 1, o...)) })},
		"matrix": {all(rewind.Matrix), trialOf(func(o ...rewind.MatrixOption) []any { return all(rewind.Matrix(ctx, [][]int{{1, 1}, {1, 1}}, 1, o...)) })},
		"solve": {all(solve.Find), trialOf(func(o ...solve.Option) []any {
			ship, err := solve.Find(ctx, solve.Speed{Period: 4, Forward: 1, Sideways: 1}, solve.Box(4, 4), append([]solve.Option{sparse.WithThreads(1)}, o...)...)
			return all(len(ship.Answers), ship.Exhausted, err)
		})},
		"still": {all(render.Image, render.PNG, render.SVG), trialOf(func(o ...render.Option) []any {
			return picture(func(w io.Writer) error {
				return render.SVG(w, hexagonal, append([]render.Option{render.WithSize(80), render.After(one)}, o...)...)
			})
		})},
		"gif": {all(render.GIF), trialOf(func(o ...render.GIFOption) []any {
			o = append([]render.GIFOption{render.WithSize(60)}, o...)
			return picture(func(w io.Writer) error {
				_ = render.GIF(ctx, w, hexagonal, one, o...) // the next call meets any error too
				return render.GIF(ctx, w, glider(), nine, o...)
			})
		})},
	}
	const views = "still gif"
	unwritable, seeds := filepath.Join(t.TempDir(), "missing", "file"), rule.MustParse("B2/S")
	options := []made{
		offer(sparse.WithMemoryLimit(-1), "run edit replace read ?write convert check study census sample search rewind matrix solve still gif"),
		offer(sparse.WithEngine(9), "run sample still gif"),
		offer(sparse.WithThreads(-1), "run sample search solve still gif"),
		offer(sparse.WithProgress(func(float64) { hear("progress") }), "run sample search rewind matrix solve still gif"),
		offer(sparse.WithCheckpoints(unwritable, 0, hear), "run search solve"),
		offer(pattern.WithContext(cancelled), "read write"),
		offer(pattern.WithRule(seeds), "read"), offer(pattern.WithRuleFolders("rules"), "read"),
		offer(pattern.WithFS(fstest.MapFS{"p.rle": {Data: []byte("o!")}}), "read"),
		offer(pattern.AllowBig(), "read replace"), offer(pattern.AllowLoss(), "write"), offer(pattern.OnLoss(hear), "write"),
		offer(convert.WithRule(seeds), "convert check"), offer(convert.WithLargestSide(0), "check"),
		offer(bounded.WithRule(rule.MustParse("Life:T9,9")), "grid stream"), offer(bounded.WithMemoryLimit(-1), "grid stream"),
		offer(bounded.WithBandHeight(-1), "stream"), offer(bounded.WithGenerationsPerPass(-1), "stream"),
		offer(analyze.WithGenerations(-1), "study census"), offer(analyze.Now(), "census"), offer(analyze.OnEngine(func(analyze.Engine) { hear("engine") }), "census"),
		offer(soup.WithRule(rule.MustParse("B3/S")), "search"), offer(soup.WithSymmetry("D8_1"), "search"), offer(soup.WithSoups("own", nil), "search"),
		offer(soup.WithFirst(1), "search"), offer(soup.WithThreads(-1), "search"), offer(soup.WithCheckpoints(unwritable), "search"),
		offer(soup.WithProgress(func(*soup.Results) { hear("results") }), "search"),
		offer(rewind.WithMargin(0), "rewind"), offer(rewind.Smallest(), "rewind matrix"), offer(rewind.WithRule(seeds), "matrix"), offer(rewind.OnMeeting(nil), "?rewind"),
		offer(solve.WithRule(seeds), "solve"), offer(solve.WithSymmetry("C2"), "solve"), offer(solve.WithMaxCells(4), "solve"), offer(solve.Smallest(), "solve"),
		offer(solve.WithCount(solve.All), "solve"), offer(solve.OnAnswer(func(solve.Answer) error { return nil }), "solve"),
		offer(render.WithWindow(testkit.Box(0, 0, 2, 2).Big()), views), offer(render.WithSize(9), views), offer(render.WithCellSize(1), views),
		offer(render.WithoutGrid(), views), offer(render.WithLightTheme(), views), offer(render.WithSquares(), views), offer(render.WithEnvelope(), views),
		offer(render.FittingCore(), "?still ?gif"), offer(render.After(nine), "still"), offer(render.WithContext(cancelled), "still"),
		offer(render.WithStep(nine), "gif"), offer(render.WithDelay(time.Second), "gif"), offer(render.Following(), "gif"),
	}
	for name, call := range calls {
		plain := call.try(nil)
		require.Equal(t, plain, call.try(nil), name)
		for i, o := range options {
			what, takers := fmt.Sprintf("%s, with option %d, a %v", name, i, o.static), strings.Fields(o.calls)
			for _, function := range call.functions {
				signature := reflect.TypeOf(function)
				compiles := o.static.AssignableTo(signature.In(signature.NumIn() - 1).Elem())
				require.Equal(t, slices.Contains(takers, name) || slices.Contains(takers, "?"+name), compiles, what)
			}
			if heard = nil; slices.Contains(takers, name) {
				assert.True(t, call.try(o.value) != plain || heard != nil, "no effect: %s", what)
			}
		}
	}
}

func TestProgressRisesToOneOverTheWholeCall(t *testing.T) {
	ctx, glider, nine := t.Context(), testkit.Builtin(t, "glider"), big.NewInt(9)
	var shares []float64
	progress := sparse.WithProgress(func(done float64) { shares = append(shares, done) })
	for name, call := range map[string]func() error{
		"Populations": func() error {
			return errorOf(analyze.Populations(ctx, glider, []*big.Int{big.NewInt(3), nine}, progress))
		},
		"Search": func() error { return errorOf(soup.Search(ctx, "a", 2, progress)) },
		"GIF":    func() error { return render.GIF(ctx, io.Discard, glider, nine, render.WithSize(9), progress) },
		"envelope": func() error {
			return render.SVG(io.Discard, glider, render.After(nine), render.WithEnvelope(), progress)
		},
	} {
		shares = nil
		require.NoError(t, call())
		require.True(t, slices.IsSorted(shares) && shares[0] < 1 && shares[len(shares)-1] == 1, "%s: %v", name, shares)
	}
}

func TestASearchKeepsTheCheckpointsOfPackageSparse(t *testing.T) {
	path, notes := filepath.Join(t.TempDir(), "results"), ""
	keep := sparse.WithCheckpoints(path, time.Hour, func(note string) { notes += note })
	require.NoError(t, errorOf(soup.Search(t.Context(), "a", 2, keep)))
	require.NoError(t, errorOf(soup.Search(t.Context(), "a", 3, keep)))
	require.Equal(t, "going on after 2 soups, in "+path, notes)
	saved, err := soup.Load(path)
	require.NoError(t, err)
	require.EqualValues(t, 3, saved.Soups)
}
