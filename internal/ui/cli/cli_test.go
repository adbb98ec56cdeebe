package cli

import (
	"context"
	"math"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/require"

	"github.com/life/life"
	"github.com/life/life/internal/testkit"
	"github.com/life/life/internal/ui/console"
)

func call(ctx context.Context, input, line string) (code int, out, messages string) {
	var stdout, stderr strings.Builder
	root := New()
	root.SetArgs(strings.Fields(line))
	root.SetIn(strings.NewReader(input))
	root.SetOut(&stdout)
	root.SetErr(&stderr)
	return console.Run(ctx, root), stdout.String(), stderr.String()
}

func TestOutput(t *testing.T) {
	for _, c := range []struct{ input, line, want string }{
		{"", "run glider -g 4 --json", `{"rule":"B3/S23","generation":4,"population":5,"bounds":{"x":1,"y":1,"width":3,"height":3}}` + "\n"},
		{"", "run diehard -g 1e30 --json", `{"rule":"B3/S23","generation":1000000000000000000000000000000,"population":0,"bounds":null}` + "\n"},
		{"#N a\x1b[2Jb\n3o!", "run - -g 1,001", "name        a\ufffd[2Jb\nrule        B3/S23\ngeneration  1,001\npopulation  3\nbounds      1 × 3 at (1, -1)\n\nO\nO\nO\n"},
		{"", "convert xq4_153 - --rule HighLife:T8,8", "#CXRLE Pos=-1,-1 Gen=0\n#N xq4_153\nx = 3, y = 3, rule = B36/S23:T8,8\n3o$2bo$bo!\n"},
		{"[[1,1],[1,0]]", "grid - -g 1", "[[1,1],[1,1]]\n"},
		{"[[1,3,3]]", "grid - -g 1 --rule WireWorld", "[[2,1,3]]\n"},
		{"P1 3 1 111", "grid - -g 1", "P4\n3 1\n\x40"},
		{"", "census soup:k_test:0 --json", `{"objects":{"xp2_7":7,"xs4_33":1,"xs6_696":1}}` + "\n"},
		{"", "run 3o! --until 3 --every 2", "    generation     population          x          y      width     height\n             0              3          0          0          3          1\n" +
			"             2              3          0          0          3          1\n             3              3          1         -1          1          3\n"},
		{"", "plot blinker -g 1 -o -", "generation,population\n0,3\n1,3\n"},
		{"", "rewind glider -g 4 --json", `{"found":true,"orphan":false,"rule":"B3/S23","generation":0,"population":5,"bounds":{"x":-1,"y":-1,"width":3,"height":3}}` + "\n"},
		{"", "census block", "1 100.000%  xs4_33               block\n1 object\n"},
		{"", "analyze diehard", "kind        settles\nname        diehard\nlifespan    130\npopulation  0 by then\n"},
	} {
		code, out, messages := call(t.Context(), c.input, c.line)
		require.Equal(t, []any{0, c.want, ""}, []any{code, out, messages}, c.line)
	}
	for line, want := range map[string]string{
		"patterns": "gosper-glider-gun", "--version": "life version", "completion bash": "__life_", "__complete run gos": "gosper-glider-gun",
		"search --seed k_test --soups 1": "soup:k_test:0", "run --help": "Examples:",
	} {
		code, out, _ := call(t.Context(), "", line)
		require.Zero(t, code, line)
		require.Contains(t, out, want)
	}
}

func TestExitCodes(t *testing.T) {
	t.Chdir(t.TempDir())
	for want, lines := range map[int][]string{
		1: {"run missing.rle", "run -", "run .", "run xs5_33", "run glider -o no/folder.rle", "census acorn --max-generations 100", "view glider", "view missing.rle --web", "grid -"},
		2: {
			"nonsense", "run", "run glider extra", "run glider -g -1", "run glider --engine fast", "run glider --rule B9", "run glider -o x.png",
			"run glider --threads -1", "search --seed s", "render glider", "render glider -o x.jpg", "render glider -o x.png --window 1,2", "plot glider -o x.csv",
			"view --port 80", "view glider extra",
		},
	} {
		for _, line := range lines {
			code, out, messages := call(t.Context(), "", line)
			require.Equal(t, want, code, line)
			require.Empty(t, out, line)
			require.True(t, strings.HasPrefix(messages, "life: "), line)
		}
	}
	left, err := os.ReadDir(".")
	require.NoError(t, err)
	require.Empty(t, left)
}

func TestFilesAreWritten(t *testing.T) {
	t.Chdir(t.TempDir())
	for line, start := range map[string]string{
		"render acorn -g 99 -o a.png": "\x89PNG", "render acorn -o a.svg": "<svg", "render lwss -g 8 --follow -o a.gif": "GIF89a",
		"plot diehard -g 140 --log-y -o p.png": "\x89PNG", "plot block -g 0 -o p.svg": "<svg", "plot glider -g 1e30 --log-x --points 9 -o l.svg": "<svg",
		"plot r-pentomino -g 2 -o p.csv": "generation,population\n0,5\n1,6\n2,7\n", "search --seed s --soups 3 -o r.json": "{\n \"version\": 4",
		"run glider -g 4 -o g.cells": "!Name: glider",
	} {
		code, _, messages := call(t.Context(), "", line)
		require.Zero(t, code, messages)
		require.Equal(t, strings.HasSuffix(line, ".cells"), strings.Contains(messages, "warning"), line)
		written, err := os.ReadFile(line[strings.LastIndex(line, " ")+1:])
		require.NoError(t, err)
		require.True(t, strings.HasPrefix(string(written), start), line)
	}
}

func TestAnInterruptedRunStillSaves(t *testing.T) {
	t.Chdir(t.TempDir())
	var code int
	var messages string
	testkit.InterruptAt(1000).Do(func(ctx context.Context) {
		code, _, messages = call(ctx, "", "run glider -g 1e15 --engine tiles -o out.rle")
	})
	require.Equal(t, 130, code)
	p, err := life.Load("out.rle")
	require.NoError(t, err)
	require.Equal(t, "life: warning: the same run will go on from out.rle.checkpoint\nlife: stopped at generation "+p.Board.Summary().Generation.String()+": interrupted\n", messages)
	require.EqualValues(t, 5, p.Board.Population())
	require.Positive(t, p.Board.Generation())
}

func TestARunThatOUTCannotHoldIsKeptBesideIt(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, kept := range []string{"x.mc", "x-2.mc"} {
		code, _, messages := call(t.Context(), "", "run gosper-glider-gun -g 1e12 -o x.rle")
		require.Equal(t, 1, code)
		require.Contains(t, messages, "the result is kept in "+kept)
		_, summary, _ := call(t.Context(), "", "run --json "+kept)
		require.Contains(t, summary, `"generation":1000000000000,`)
	}
}

func TestStandardOutputCarriesNoEscapes(t *testing.T) {
	_, out, messages := call(t.Context(), "#N a\x1b[2Jb\n#C \u009bc\n3o!", "convert - -")
	require.Equal(t, "#N a\ufffd[2Jb\n#C \ufffdc\nx = 3, y = 1, rule = B3/S23\n3o!\n", out)
	require.Contains(t, messages, "control characters")
}

func TestEveryPhaseKeepsToTheMemoryLimit(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, line := range []string{
		"plot glider -g 1e7 --points 1e7 -o p.csv", "render glider --cell-size 1000 -o p.png", "render glider -g 99 --cell-size 30 -o p.gif",
		"render glider --window 0,0,8000,8000 --size 8000 -o p.svg",
	} {
		code, _, messages := call(t.Context(), "", line+" --max-memory 16MiB")
		require.Equal(t, 1, code, line)
		require.Contains(t, messages, "memory limit of 16 MiB", line)
	}
	debug.SetMemoryLimit(math.MaxInt64)
}

func TestABadPatternDoesNotStopABatch(t *testing.T) {
	code, out, messages := call(t.Context(), strings.Repeat("3o!\n", 100)+"3?!\n2o$2o!\n", "census - missing.rle tub --json")
	lines := strings.Split(strings.TrimSpace(out), "\n")
	require.Equal(t, []int{1, 104, 2}, []int{code, len(lines), strings.Count(messages, "\n")})
	require.JSONEq(t, `{"source":"-:100","objects":{"xp2_7":1}}`, lines[99])
	for i, want := range []string{`{"source":"-:101","error":`, "xs4_33", `{"source":"missing.rle","error":`, "xs4_252"} {
		require.Contains(t, lines[100+i], want)
	}
}

func TestARunEndsWithoutItsCheckpoint(t *testing.T) {
	t.Chdir(t.TempDir())
	code, _, _ := call(t.Context(), "", "run acorn -g 500 --every 200 --checkpoint 1ns -o a-%d.rle")
	left, err := filepath.Glob("*")
	require.Equal(t, []any{0, nil, []string{"a-0.rle", "a-200.rle", "a-400.rle", "a-500.rle"}}, []any{code, err, left})
}

func TestABatchOfFilesLeavesStandardInputAlone(t *testing.T) {
	root, input := New(), strings.NewReader("for the next command")
	root.SetArgs([]string{"analyze", "block", "r-pentomino"})
	root.SetIn(input)
	root.SetOut(new(strings.Builder))
	require.Zero(t, console.Run(t.Context(), root))
	require.EqualValues(t, input.Size(), input.Len())
}

func TestEveryFlagSaysWhatItWants(t *testing.T) {
	for _, cmd := range New().Commands() {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			for _, value := range []string{"1x", "-1", "1e9999", "99999999999999999999999"} {
				if flag.Value.Set(value) != nil {
					code, _, messages := call(t.Context(), "", cmd.Name()+" --"+flag.Name+"="+value)
					require.Equal(t, 2, code, messages)
					require.NotRegexp(t, "strconv|time: |parsing", messages)
				}
			}
		})
	}
}
