package cli

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/testkit"
)

func TestSolveGivesThreeHonestAnswers(t *testing.T) {
	for _, c := range []struct {
		input, line string
		code        int
		want        string
	}{
		{"", "--period 1 --size 2x2 --smallest --json", 0, `{"found":true,"apgcode":"xs4_33","exhausted":true,"rule":"B3/S23","generation":0,"population":4,"bounds":{"x":0,"y":0,"width":2,"height":2}}`},
		{"", "--period 1 --size 3X3 --count all", 0, "proved: 4 answers, and no other"},
		{"OO\nO?", "- --period 1 -o -", 0, "#N xs4_33\nx = 2, y = 2, rule = B3/S23\n2o$2o!"},
		{"", "2o$o?! --period 1 --rule HighLife", 0, "B36/S23"},
		{"", "blinker --period 2 --margin 1 --smallest", 0, "OOO\n\nproved: no answer has fewer cells"},
		{"", "--period 3 --size 4x4 --json", 1, `{"found":false,"exhausted":true}`},
		{"", "--period 3 --size 4x4", 1, "there is none with every phase in a box of 4×4"},
		{"", "lwss --speed 2c/4 --margin 1", 1, "there is none that flies north with every phase in the sketch's box of 7×6"},
		{"", "--speed c/2 --width 5", 1, "there is none that flies north within a width of 5"},
		{"", "--speed 2c/3 --width 30", 1, "there is none of any size"},
		{"", "--speed c/9 --width 21 --timeout 1ns --json", 1, `{"found":false,"exhausted":false}`},
		{"", "--speed c/9 --width 21 --timeout 1ns", 1, "proves nothing"},
		{"OO.\nO;.", "- --period 1", 1, "standard input: line 2"},
		{"", "missing.cells --period 1", 1, "no such file"},
	} {
		code, out, messages := call(t.Context(), c.input, "solve "+c.line)
		require.Equal(t, c.code, code, "%s: %s", c.line, messages)
		require.Contains(t, out+messages, c.want, c.line)
	}
	_, out, _ := call(t.Context(), "", "solve --period 1 --size 4x4 --count all --json")
	require.Regexp(t, `^(\{"found":true,"apgcode":"\w+","rule".*\n){12}.*"exhausted":true.*\n$`, out)
	_, out, _ = call(t.Context(), "", "solve --period 1 --size 4x4 --count 2 --json")
	require.Regexp(t, `^.*\n.*"exhausted":false.*\n$`, out)

	testkit.InterruptAt(60).Do(func(ctx context.Context) {
		code, out, _ := call(ctx, "", "solve --speed c/7 --width 13 --symmetry D2_+ --threads 1")
		require.Equal(t, 130, code)
		require.Contains(t, out, "#N partial result\n")
	})
}

func TestSolveRefusesAWrongCall(t *testing.T) {
	t.Chdir(t.TempDir())
	files := map[string]string{"s.cells": "OO\nO?"}
	testkit.SetFiles(t, ".", files)
	for _, line := range []string{
		"", "--period 1", "--size 4x4", "--period 1 --speed c/2 --size 4x4", "--period 1 --size 4x4 --width 4", "--period 1 --size 4x4 --margin 1",
		"s.cells --period 1 --size 4x4", "s.cells s.cells --period 1", "s.cells --period 1 -o s.cells", "s.cells --period 1 --margin -1", "--period 0 --size 4x4",
		"--period 2 --width 4", "--speed fast --width 4", "--speed 3c/2 --width 4", "--period 1 --size 4", "--period 1 --size 0x4", "--period 1 --size 4x4 --count some",
		"--period 1 --size 4x4 --count 0", "--period 1 --size 4x4 --count 2 --smallest", "--period 1 --size 4x4 --count 2 -o out.mc", "--period 1 --size 4x4 --max-cells 0",
		"--period 1 --size 4x4 --rule WireWorld -o out.rle", "--period 1 --size 4x3 --symmetry D8", "--period 1 --size 4x4 --json -o -", "--period 1 --size 4x4 --timeout -1s",
	} {
		code, out, messages := call(t.Context(), "", "solve "+line)
		require.Equal(t, []any{2, ""}, []any{code, out}, "%s: %s", line, messages)
	}
	require.Equal(t, files, testkit.Files(t, "."))
}

func TestSolveGivesEachAnswerAFile(t *testing.T) {
	t.Chdir(t.TempDir())
	code, out, messages := call(t.Context(), "", "solve --period 1 --size 3x3 --count 2 -o %n.cells")
	require.Equal(t, []any{0, "", ""}, []any{code, out, messages})
	require.Equal(t, []string{"1.cells", "2.cells"}, slices.Sorted(maps.Keys(testkit.Files(t, "."))))
}

func TestSolveNumbersNoAnswerOverItsSketch(t *testing.T) {
	t.Chdir(t.TempDir())
	const sketch = "???\n???\n???\n"
	for name, want := range map[string]int{"1.cells": 2, "2.cells": 1} {
		testkit.SetFiles(t, ".", map[string]string{name: sketch})
		code, _, messages := call(t.Context(), "", "solve "+name+" --period 1 --count 3 -o %n.cells")
		require.Equal(t, want, code, messages)
		require.Contains(t, messages, "would replace the sketch")
		require.Equal(t, sketch, testkit.Files(t, ".")[name])
	}
}

func TestStopAnywhereInSolve(t *testing.T) {
	testkit.Seeds(t, 1, func(t *testing.T, seed int) {
		t.Chdir(t.TempDir())
		const line = "solve --period 1 --size 5x4 --count all --threads 1 --checkpoint 1ns -o out.rle"
		names := func() []string {
			return slices.Sorted(slices.Values(regexp.MustCompile(`#N .*`).FindAllString(testkit.Files(t, ".")["out.rle"], -1)))
		}
		call(t.Context(), "", line)
		want := names()
		require.Greater(t, len(want), 13)
		testkit.StopAnywhere(testkit.Rand(seed), stopsPerCommand, func(stop *testkit.Stop) {
			testkit.SetFiles(t, ".", nil)
			if callStopped(t, stop, line) != 0 {
				require.Subset(t, want, names(), stop)
				_, kept := testkit.Files(t, ".")["out.rle.checkpoint"]
				code, _, messages := call(t.Context(), "", line)
				require.Zero(t, code, messages)
				require.Equal(t, kept, strings.Contains(messages, "going on from"), stop)
			}
			require.Equal(t, want, names(), stop)
			require.Len(t, testkit.Files(t, "."), 1, stop)
		})
	})
}
