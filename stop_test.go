package life_test

// Stop anywhere: each long call is made again and again, and each time another of its looks at the
// context, the memory limit or the disk fails. Package cli does the same for the commands.

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math/big"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life"
	"github.com/life/life/analyze"
	"github.com/life/life/bounded"
	"github.com/life/life/convert"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/testkit"
	"github.com/life/life/pattern"
	"github.com/life/life/render"
	"github.com/life/life/rewind"
	"github.com/life/life/rule"
	"github.com/life/life/soup"
	"github.com/life/life/sparse"
)

// stopsPerCall is how many looks at each resource one seed fails in go test.
const stopsPerCall = 6

// randomBoard returns a soup under any family of rules, at times on a finite grid, and at times held as a tree.
func randomBoard(t *testing.T, rng *rand.Rand) *sparse.Board {
	r := testkit.Rule(rng, testkit.Families[rng.IntN(len(testkit.Families))*min(1, rng.IntN(4))])
	if onGrid, err := r.On(rule.MustParse("Life" + testkit.Grids[rng.IntN(len(testkit.Grids))]).Grid()); err == nil && rng.IntN(4) == 0 {
		r = onGrid
	}
	return heldEitherWay(t, rng, testkit.Sow(rng, sparse.New(r), testkit.Box(-rng.Int64N(20), -rng.Int64N(20), 8+rng.Int64N(30), 8+rng.Int64N(30))))
}

func heldEitherWay(t *testing.T, rng *rand.Rand, b *sparse.Board) *sparse.Board {
	if rng.IntN(2) == 0 {
		require.NoError(t, world.Of(b).Compress(memory.Default()))
	}
	return b
}

// rleOf returns all that a board holds, as text.
func rleOf(b *sparse.Board) string {
	var text strings.Builder
	err := life.Write(&text, ".rle", &pattern.Pattern{Board: b})
	return fmt.Sprint(text.String(), err)
}

func TestStopAnywhereInARun(t *testing.T) {
	testkit.Seeds(t, 6, func(t *testing.T, seed int) {
		rng := testkit.Rand(seed)
		start, n := randomBoard(t, rng), 1+rng.Int64N(50)
		if start.Rule() == (rule.Rule{}) {
			n *= 10
		}
		truth := []*sparse.Board{start}
		for i := range n {
			truth = append(truth, truth[i].Clone())
			require.NoError(t, truth[i+1].Advance(t.Context(), 1, sparse.WithEngine(sparse.CountMap)))
		}
		folder, others := t.TempDir(), map[string]string{"notes": "precious"}
		if rng.IntN(2) == 0 {
			others["checkpoint"] = "not one"
		}
		options := []sparse.Option{sparse.WithEngine(sparse.Engine(seed % 4)), sparse.WithThreads(1 + rng.IntN(2))}
		checkpoints := rng.IntN(2) == 0
		if checkpoints {
			options = append(options, sparse.WithCheckpoints(filepath.Join(folder, "checkpoint"), 0, nil))
		}
		advance := func(ctx context.Context, b *sparse.Board, n int64) error {
			if seed/4%2 == 0 {
				return b.Advance(ctx, n, options...)
			}
			return b.AdvanceBig(ctx, big.NewInt(n), options...)
		}
		testkit.StopAnywhere(rng, stopsPerCall, func(stop *testkit.Stop) {
			testkit.SetFiles(t, folder, others)
			b, what := start.Clone(), fmt.Sprint(start.Rule(), ", ", stop)
			var err error
			stop.Do(func(ctx context.Context) { err = advance(ctx, b, n) })
			stop.RequireEnd(t, err)
			require.True(t, err != nil || b.Generation() == n, what)
			testkit.RequireSame(t, truth[b.Generation()], b, what)

			files := testkit.Files(t, folder)
			require.Subset(t, files, others, what)
			require.LessOrEqual(t, len(files), len(others)+1, what)
			if checkpoints && err != nil && b.Generation() > 0 && stop.Interrupts() {
				require.Len(t, files, len(others)+1, what)
				maps.DeleteFunc(files, func(name, _ string) bool { return others[name] != "" })
				kept, err := life.Parse(slices.Collect(maps.Values(files))[0], pattern.WithRule(start.Rule()))
				require.NoError(t, err, what)
				testkit.RequireSame(t, b, kept.Board, what)
			}

			// The stopped board goes on, and so does the same run from its start.
			again := start.Clone()
			require.NoError(t, advance(t.Context(), again, n), what)
			testkit.RequireSame(t, truth[n], again, what)
			require.NoError(t, b.Advance(t.Context(), n-b.Generation()), what)
			testkit.RequireSame(t, truth[n], b, what)
		})
	})
}

// longCall is given a copy of its board, and returns its result in a form that is compared once the looks no longer fail.
type longCall struct {
	board *sparse.Board
	call  func(ctx context.Context, b *sparse.Board) (result func() string, err error)
}

func asJSON[T any](value T, err error) (func() string, error) {
	return func() string { text, _ := json.Marshal(value); return string(text) }, err
}

func asRLE(b *sparse.Board, err error) (func() string, error) {
	return func() string { return rleOf(b) }, err
}

func written(write func(io.Writer) error) (func() string, error) {
	var out bytes.Buffer
	return out.String, write(&out)
}

func longCalls(t *testing.T, rng *rand.Rand) map[string]longCall {
	type result = func() string
	board := randomBoard(t, rng)
	other := heldEitherWay(t, rng, testkit.Sow(rng, sparse.New(board.Rule()), testkit.Box(-9, -9, 40, 20)))
	small := heldEitherWay(t, rng, testkit.Sow(rng, new(sparse.Board), testkit.Box(0, 0, 4, 4)))
	object := heldEitherWay(t, rng, testkit.Builtin(t, []string{"pulsar", "lwss", "gosper-glider-gun", "diehard", "pi-heptomino"}[rng.IntN(5)]).Board)
	ash := testkit.Sow(rng, new(sparse.Board), testkit.Box(0, 0, 16, 16))
	require.NoError(t, ash.Advance(t.Context(), 300))
	ash = heldEitherWay(t, rng, ash)
	oscillator, block, tub := testkit.Builtin(t, "pentadecathlon").Board, testkit.Builtin(t, "block"), testkit.Builtin(t, "tub").Board
	window, shift := testkit.Box(-5, -7, 20, 30), big.NewInt(rng.Int64N(100))
	operation, matrix, seed := sparse.Operation(rng.IntN(4)), testkit.Matrix(rng, 20, 70, 2), fmt.Sprint(rng.Int())
	on := func(b *sparse.Board) *pattern.Pattern { return &pattern.Pattern{Board: b} }
	grid, err := bounded.GridOf(matrix)
	require.NoError(t, err)
	var image, rows bytes.Buffer
	require.NoError(t, grid.WritePBM(&image))
	require.NoError(t, grid.WriteJSON(&rows))

	calls := map[string]longCall{
		"Combine": {board, func(ctx context.Context, b *sparse.Board) (result, error) {
			return asRLE(b, b.Combine(ctx, operation, other))
		}},
		"CropBig": {board, func(ctx context.Context, b *sparse.Board) (result, error) {
			return asRLE(b, b.CropBig(ctx, window.Big()))
		}},
		"TransformBig": {ash, func(ctx context.Context, b *sparse.Board) (result, error) {
			return asRLE(b, b.TransformBig(ctx, sparse.FlipX, shift, shift))
		}},
		"WindowBig": {ash, func(ctx context.Context, b *sparse.Board) (result, error) {
			return asRLE(b.WindowBig(ctx, window.Big()))
		}},
		"Find": {ash, func(ctx context.Context, b *sparse.Board) (result, error) {
			matches, err := life.Find(ctx, block, b)
			return func() string { return fmt.Sprint(matches.List(1000)) }, err
		}},
		"Replace": {ash, func(ctx context.Context, b *sparse.Board) (result, error) {
			return asRLE(b, errorOf(life.Replace(ctx, block, tub, b)))
		}},
		"Classify": {object, func(ctx context.Context, b *sparse.Board) (result, error) {
			report, err := analyze.Classify(ctx, b)
			require.True(t, err == nil || report.Kind == analyze.Unknown, "%v: %v", report.Kind, err)
			return asJSON(report, err)
		}},
		"Census":  {small, func(ctx context.Context, b *sparse.Board) (result, error) { return asJSON(analyze.Census(ctx, b)) }},
		"Objects": {small, func(ctx context.Context, b *sparse.Board) (result, error) { return asJSON(analyze.Objects(ctx, b)) }},
		"Rotor": {oscillator, func(ctx context.Context, b *sparse.Board) (result, error) {
			rotor, stator, err := analyze.Rotor(ctx, b)
			return func() string { return rleOf(rotor) + rleOf(stator) }, err
		}},
		"Populations": {board, func(ctx context.Context, b *sparse.Board) (result, error) {
			return asJSON(analyze.Populations(ctx, on(b), []*big.Int{big.NewInt(3), big.NewInt(20)}))
		}},
		"Search": {small, func(ctx context.Context, _ *sparse.Board) (result, error) {
			return asJSON(soup.Search(ctx, seed, 2, soup.WithThreads(1)))
		}},
		"Search with checkpoints": {small, func(ctx context.Context, _ *sparse.Board) (result, error) {
			return asJSON(soup.Search(ctx, seed, 1, sparse.WithCheckpoints(filepath.Join(t.TempDir(), "results"), 0, nil)))
		}},
		"PNG": {board, func(ctx context.Context, b *sparse.Board) (result, error) {
			return written(func(w io.Writer) error {
				return render.PNG(w, on(b), render.WithContext(ctx), render.WithSize(40), render.After(big.NewInt(9)))
			})
		}},
		"SVG": {board, func(ctx context.Context, b *sparse.Board) (result, error) {
			return written(func(w io.Writer) error { return render.SVG(w, on(b), render.WithContext(ctx)) })
		}},
		"envelope": {ash, func(ctx context.Context, b *sparse.Board) (result, error) {
			return written(func(w io.Writer) error {
				return render.PNG(w, on(b), render.WithContext(ctx), render.WithSize(40), render.After(big.NewInt(9)), render.WithEnvelope(), render.FittingCore())
			})
		}},
		"GIF": {object, func(ctx context.Context, b *sparse.Board) (result, error) {
			return written(func(w io.Writer) error {
				return render.GIF(ctx, w, on(b), big.NewInt(4), render.WithSize(40), render.Following())
			})
		}},
		"rewind by search": {tub, func(ctx context.Context, b *sparse.Board) (result, error) {
			b = b.Clone()
			_ = b.Set(sparse.Cell{X: 4}) // which is in range
			found, err := rewind.Board(ctx, b, 1, rewind.WithMargin(1))
			return func() string { return fmt.Sprint(found.Found, found.Orphan) }, err
		}},
		"Now": {mustParse(t, "obo$b2o$bo2$3bobo$3b2o$4bo9$b2o$2o$bo!").Board, func(ctx context.Context, b *sparse.Board) (result, error) {
			return asJSON(analyze.Census(ctx, b, analyze.Now()))
		}},
		"rewind a ship": {testkit.Builtin(t, "lwss").Board, func(ctx context.Context, b *sparse.Board) (result, error) {
			found, err := rewind.Board(ctx, b, 1000)
			return asRLE(found.Parent, err)
		}},
		"rewind.Matrix": {small, func(ctx context.Context, _ *sparse.Board) (result, error) {
			found, err := rewind.Matrix(ctx, [][]int{{0, 1, 0}, {0, 1, 0}, {0, 1, 0}}, 2)
			return asJSON(found.Found, err)
		}},
		"Stream": {small, func(ctx context.Context, _ *sparse.Board) (result, error) {
			return written(func(w io.Writer) error {
				return bounded.Stream(ctx, w, bytes.NewReader(image.Bytes()), 9, bounded.WithBandHeight(4), bounded.WithGenerationsPerPass(4))
			})
		}},
		"ReadPBM": {small, func(context.Context, *sparse.Board) (result, error) {
			return asJSON(bounded.ReadPBM(bytes.NewReader(image.Bytes())))
		}},
		"ReadJSON": {small, func(context.Context, *sparse.Board) (result, error) {
			return asJSON(bounded.ReadJSON(bytes.NewReader(rows.Bytes())))
		}},
		"ToBounded": {ash, func(_ context.Context, b *sparse.Board) (result, error) {
			return asJSON(convert.ToBounded(b, b.Bounds()))
		}},
		"ToGrid": {ash, func(_ context.Context, b *sparse.Board) (result, error) { return asJSON(convert.ToGrid(b, b.Bounds())) }},
		"ToSparse": {small, func(context.Context, *sparse.Board) (result, error) {
			return asRLE(convert.ToSparse(matrix, sparse.Cell{}))
		}},
	}
	for name, from := range map[string]*sparse.Board{".rle": board, ".mc": board, ".mc.gz": board, ".cells": ash, ".lif": ash, ".life": ash} {
		var file bytes.Buffer
		require.NoError(t, life.Write(&file, name, on(from)))
		calls["Read"+name] = longCall{from, func(ctx context.Context, b *sparse.Board) (result, error) {
			p, err := life.Read(bytes.NewReader(file.Bytes()), pattern.WithContext(ctx), pattern.WithRule(b.Rule()))
			return func() string { return rleOf(p.Board) }, err
		}}
	}
	return calls
}

func TestStopAnywhereInALongCall(t *testing.T) {
	testkit.Seeds(t, 1, func(t *testing.T, seed int) {
		rng := testkit.Rand(seed)
		calls := longCalls(t, rng)
		for _, name := range slices.Sorted(maps.Keys(calls)) {
			t.Run(name, func(t *testing.T) {
				c := calls[name]
				want, err := c.call(t.Context(), c.board.Clone())
				require.NoError(t, err)
				testkit.StopAnywhere(testkit.Rand(seed), stopsPerCall, func(stop *testkit.Stop) {
					b := c.board.Clone()
					var got func() string
					stop.Do(func(ctx context.Context) { got, err = c.call(ctx, b) })
					stop.RequireEnd(t, err)
					if err != nil {
						testkit.RequireSame(t, c.board, b, stop.String())
						got, err = c.call(t.Context(), b)
						require.NoError(t, err, stop)
					}
					require.Equal(t, want(), got(), stop)
				})
			})
		}
	})
}

func TestStopAnywhereInASave(t *testing.T) {
	testkit.Seeds(t, 6, func(t *testing.T, seed int) {
		rng, folder := testkit.Rand(seed), t.TempDir()
		p, name := &pattern.Pattern{Board: randomBoard(t, rng)}, []string{"p.rle", "p.mc", "p.mc.gz", "p.rle.gz"}[seed%4]
		before, path := map[string]string{name: "o!", "notes": "precious"}, filepath.Join(folder, name)
		testkit.StopAnywhere(rng, stopsPerCall, func(stop *testkit.Stop) {
			testkit.SetFiles(t, folder, before)
			var err error
			stop.Do(func(ctx context.Context) { err = life.Save(path, p, pattern.WithContext(ctx)) })
			stop.RequireEnd(t, err)
			after := testkit.Files(t, folder)
			if err == nil {
				saved, err := life.Load(path, pattern.WithRule(p.Board.Rule()))
				require.NoError(t, err, stop)
				testkit.RequireSame(t, p.Board, saved.Board, stop.String())
				after[name] = before[name]
			}
			require.Equal(t, before, after, stop)
		})
	})
}

func TestStopAnywhereInAMatrix(t *testing.T) {
	testkit.Seeds(t, 3, func(t *testing.T, seed int) {
		rng := testkit.Rand(seed)
		rows, columns, n := 1+rng.IntN(30), 1+rng.IntN(80), 1+rng.Int64N(200)
		truth := [][][]int{testkit.Matrix(testkit.Rand(seed), rows, columns, 2)}
		for i := range n {
			next, err := bounded.Next(truth[i])
			require.NoError(t, err)
			truth = append(truth, next)
		}
		testkit.StopAnywhere(rng, stopsPerCall, func(stop *testkit.Stop) {
			matrix := testkit.Matrix(testkit.Rand(seed), rows, columns, 2)
			var done int64
			var err error
			stop.Do(func(ctx context.Context) { done, err = bounded.Advance(ctx, matrix, n) })
			stop.RequireEnd(t, err)
			require.True(t, err != nil || done == n, stop)
			require.Equal(t, truth[done], matrix, stop)
		})
	})
}
