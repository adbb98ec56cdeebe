package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"runtime/debug"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/testkit"
	"github.com/life/life/internal/ui/console"
	"github.com/life/life/pattern"
	"github.com/life/life/soup"
)

var threePatterns = []string{"3o!\n", "bo$2bo$3o!\n", "#N r\nb2o$2o$bo!\n"}

// callWell runs a command that must succeed, and returns its output.
func callWell(t *testing.T, input, line string) string {
	t.Helper()
	code, out, messages := call(t.Context(), input, line)
	require.Zero(t, code, "%s: %s", line, messages)
	return out
}

// fieldOfEach returns a field of each line of JSON, as text.
func fieldOfEach(t *testing.T, lines, name string) (values []string) {
	for line := range strings.Lines(lines) {
		var fields map[string]json.RawMessage
		require.NoError(t, json.Unmarshal([]byte(line), &fields), line)
		value := string(fields[name])
		_ = json.Unmarshal(fields[name], &value) // a number stays as it is
		values = append(values, value)
	}
	return values
}

// runBatch does some work on so many patterns with two threads.
func runBatch(ctx context.Context, t *testing.T, patterns int, limit console.Size, work func(*turn) error) (out string, err error) {
	t.Cleanup(func() { debug.SetMemoryLimit(math.MaxInt64) })
	var in input
	var printed bytes.Buffer
	cmd := new(cobra.Command)
	in.register(cmd)
	in.memory = limit
	cmd.SetContext(ctx)
	cmd.SetIn(strings.NewReader(strings.Repeat("3o!\n", patterns)))
	cmd.SetOut(&printed)
	b := batch{input: &in, cmd: cmd, threads: 2, json: true, unfinished: `{"n":"unknown"}` + "\n", work: func(t *turn, _ *pattern.Pattern) error {
		if err := work(t); err != nil {
			return err
		}
		return printJSON(t.cmd.OutOrStdout(), map[string]int{"n": t.number})
	}}
	err = b.run([]string{"-"})
	return printed.String(), err
}

func upTo(n int) (numbers []string) {
	for i := range n {
		numbers = append(numbers, fmt.Sprint(i+1))
	}
	return numbers
}

// The first pattern ends only once the last has been begun, and the second needs all the memory.
func TestASlowPatternHoldsUpNoOtherWork(t *testing.T) {
	lastBegun := make(chan struct{})
	out, err := runBatch(t.Context(), t, 500, 1<<30, func(t *turn) error {
		switch {
		case t.number == 1:
			<-lastBegun
		case t.number == 2 && t.onTrial:
			return memory.ErrLimit
		case t.number == 500:
			close(lastBegun)
		}
		return nil
	})
	require.NoError(t, err)
	require.Equal(t, upTo(500), fieldOfEach(t, out, "n"))
}

func TestAFullQueueWaitsForAPatternThatNeedsAllTheMemory(t *testing.T) {
	const limit = 4 << 20
	var begun, running, furthest atomic.Int64
	out, err := runBatch(t.Context(), t, 1000, limit, func(turn *turn) error {
		defer running.Add(-1)
		switch company := running.Add(1) - 1; {
		case !turn.onTrial && (company > 0 || turn.memory != limit):
			return fmt.Errorf("pattern %d has %d bytes beside %d others", turn.number, turn.memory, company)
		case !turn.onTrial:
			furthest.Store(max(furthest.Load(), begun.Load()-int64(turn.number)))
		case begun.Add(1) > 0 && turn.number%100 == 1:
			return memory.ErrLimit
		}
		return nil
	})
	require.NoError(t, err, out)
	require.Equal(t, upTo(1000), fieldOfEach(t, out, "n"))
	require.Less(t, furthest.Load(), int64(limit/16/1000))
}

func TestAnInterruptPrintsEveryPatternBegun(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	out, err := runBatch(ctx, t, 4, 1<<30, func(t *turn) error {
		if t.number == 4 {
			interrupt()
		}
		if t.number == 1 || t.number == 4 {
			<-ctx.Done()
			return ctx.Err()
		}
		return nil
	})
	require.ErrorIs(t, err, context.Canceled)
	require.Equal(t, []string{"unknown", "2", "3", "unknown"}, fieldOfEach(t, out, "n"))
}

// Neither pattern can ever settle, so only the timeout ends them.
func TestATimeoutIsForEachPattern(t *testing.T) {
	for _, command := range []string{"analyze", "census"} {
		code, out, _ := call(t.Context(), "", command+" soup:k:1 soup:k:2 --rule B2/S --max-generations 1e12 --timeout 1ns --cells --json")
		require.Equal(t, 1, code)
		require.Equal(t, []string{"unknown", "unknown"}, fieldOfEach(t, out, "kind"))
		require.Equal(t, []string{"timed out after 1ns", "timed out after 1ns"}, fieldOfEach(t, out, "error"))
		require.Equal(t, callWell(t, "", "convert soup:k:2 - --rule B2/S"), fieldOfEach(t, out, "rle")[1])
	}
}

func TestAStreamGivesWhatItsPatternsGiveAlone(t *testing.T) {
	t.Chdir(t.TempDir())
	stream := strings.Join(threePatterns, "")
	for _, line := range []string{"run - -g 9", "find glider - --replace block"} {
		var saved, described []string
		for _, one := range threePatterns {
			saved, described = append(saved, callWell(t, one, line+" -o -")), append(described, callWell(t, one, line+" --json")[1:])
		}
		require.Equal(t, strings.Join(saved, ""), callWell(t, stream, line+" -o -"))
		require.Equal(t, fmt.Sprintf(`{"source":"-",%s{"source":"-:2",%s{"source":"-:3",%s`, described[0], described[1], described[2]), callWell(t, stream, line+" --json"))

		testkit.SetFiles(t, ".", map[string]string{"in.rle": stream})
		callWell(t, stream, line+" -o %02n.rle")
		callWell(t, "", strings.Replace(line, " - ", " in.rle ", 1)+" -o in.rle")
		require.Equal(t, map[string]string{"in.rle": strings.Join(saved, ""), "01.rle": saved[0], "02.rle": saved[1], "03.rle": saved[2]}, testkit.Files(t, "."))
	}
}

func TestNoPatternOfAStreamReplacesAnother(t *testing.T) {
	t.Chdir(t.TempDir())
	before := map[string]string{"1.rle": "3o!\n3?!\n2o$2o!\n"}
	for line, want := range map[string]string{
		"run 1.rle -o out.mc": "can hold only one", "run 1.rle -g 2 --every 1 -o %d.rle": `put "%n" in OUT too`,
		"run 1.rle -g 1 -o %n.rle": "would replace all of 1.rle", "run 1.rle:3 -g 1 -o 1.rle": "would replace all of 1.rle",
		"edit 1.rle:1 --orient flip-y -o 1.rle": "would replace all of 1.rle", "convert 1.rle:1 1.rle": "would replace all of 1.rle",
		"find block 1.rle:1 --remove -o %n.rle": "would replace all of 1.rle", "run 1.rle -g 1 -o 1.rle": "1-partial.rle holds 2 patterns",
	} {
		testkit.SetFiles(t, ".", before)
		code, _, messages := call(t.Context(), "", line)
		require.NotZero(t, code, line)
		require.Contains(t, messages, want)
		require.Subset(t, testkit.Files(t, "."), before, line)
	}
}

func TestMarksInOUT(t *testing.T) {
	for line, want := range map[string][]string{
		"run glider -g 7 --every 3 -o y-%04d.rle":             {"y-0000.rle", "y-0003.rle", "y-0006.rle", "y-0007.rle"},
		"run - -g 10 --every 10 -o %n_%01d.mc":                {"1_0.mc", "1_10.mc", "2_0.mc", "2_10.mc"},
		"run glider -g 1 -o 50%noise-%d.rle":                  {"50%noise-%d.rle"},
		"find block block --remove -o number-%03n.life":       {"number-001.life"},
		"run glider -g 1 --every 1 -o a%20duplicator%20n.rle": {"a%20duplicator%20n.rle"},
	} {
		t.Chdir(t.TempDir())
		callWell(t, "3o!\n2o$2o!\n", line)
		require.Equal(t, want, slices.Sorted(maps.Keys(testkit.Files(t, "."))))
	}
}

func TestASourceStandsForFILE(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.SetFiles(t, ".", map[string]string{"in.rle": strings.Join(threePatterns, "")})
	for line, one := range []int{0, 1, 2, 2} {
		require.Equal(t, callWell(t, threePatterns[one], "convert - -"), callWell(t, "", fmt.Sprintf("convert in.rle:%d -", line+1)))
	}
	_, _, messages := call(t.Context(), "", "run in.rle:5")
	require.Equal(t, "life: in.rle has no line 5\n", messages)
}

func TestMessagesNameTheirCause(t *testing.T) {
	t.Chdir(t.TempDir())
	for line, want := range map[string]string{
		"run glider --every 0":              "life: --every must be at least 1\n",
		"run glider --checkpoint -1s":       "life: --checkpoint must not be negative\n",
		"run glider --every 2":              "unless -g or --until",
		"analyze glider --timeout -1s":      "--timeout must not be negative",
		"run glider --rule B2/S -o x.cells": "with --allow-loss\n",
		"search glider --seed s":            "do not go with FILE",
	} {
		_, _, messages := call(t.Context(), "#CXRLE Pos=0,0 Gen=1\nx = 3, y = 1\n3o!\n", line)
		require.Contains(t, messages, want, line)
	}
}

// soupsOf returns the first soups of a seed as RLE.
func soupsOf(t *testing.T, seed string, count int, flags string) (soups []string) {
	for i := range count {
		soups = append(soups, callWell(t, "", fmt.Sprintf("convert soup:%s:%d - %s", seed, i, flags)))
	}
	return soups
}

func resultsIn(t *testing.T, text string) *soup.Results {
	r, err := soup.Read(strings.NewReader(text))
	require.NoError(t, err)
	return r
}

func TestOwnSoupsCountAsRandomOnesDo(t *testing.T) {
	for _, flags := range []string{"", "--rule B36/S23", "--rule LifeHistory", "--rule 23/3/3"} {
		soups := soupsOf(t, "k", 12, flags)
		want, got := resultsIn(t, callWell(t, "", "search --seed k --soups 12 --json "+flags)), resultsIn(t, callWell(t, strings.Join(soups, ""), "search - --json"))
		require.Equal(t, got.Named(), slices.Sorted(maps.Keys(got.Own)))
		for number, own := range got.Own {
			require.Equal(t, slices.Collect(boardIn(t, soups[number]).Cells()), slices.Collect(boardIn(t, own.RLE).Cells()))
		}
		got.Seed, got.Symmetry, got.Own = want.Seed, want.Symmetry, nil
		require.Equal(t, want, got, flags)
	}
}

func TestASearchOfOwnSoupsGoesOnOnlyWithTheSameSoups(t *testing.T) {
	t.Chdir(t.TempDir())
	soups := soupsOf(t, "k", 16, "")
	all := strings.Join(soups, "")
	callWell(t, all, "search - --soups 5 -o out.json")
	before := testkit.Files(t, ".")
	for input, want := range map[string]string{
		strings.Join(soups[1:], ""): "holds another search", strings.Join(soups[:4], ""): "holds another search",
		strings.Join(soups[:5], "") + "x = 1, y = 1, rule = B2/S\no!\n": "--rule puts both under one",
	} {
		code, _, messages := call(t.Context(), input, "search - -o out.json")
		require.Equal(t, 1, code)
		require.Contains(t, messages, want)
		require.Equal(t, before, testkit.Files(t, "."))
	}
	callWell(t, all, "search - -o out.json")
	require.Equal(t, callWell(t, all, "search - --json"), testkit.Files(t, ".")["out.json"])
	require.Contains(t, callWell(t, strings.Join(threePatterns, ""), "search -"), "longest-lived: 'b2o$2o$bo!', 1,103 generations")
}

func TestAnInterruptedSearchKeepsItsSpeeds(t *testing.T) {
	t.Chdir(t.TempDir())
	callWell(t, "", "search --seed k --soups 5 -o out.json")
	testkit.InterruptAt(1).Do(func(ctx context.Context) {
		code, out, _ := call(ctx, "", "search --seed k --soups 1e9 --threads 1 -o out.json")
		require.Equal(t, 130, code)
		require.Regexp(t, "xq4_153 .* c/4 diagonal", out)
	})
}

func TestPatternsOnOppositeBackgroundsDiffer(t *testing.T) {
	code, out, messages := call(t.Context(), "#CXRLE Pos=0,0 Gen=1\nx = 3, y = 1\n3o!\n", "diff - 3o! --rule B013/S02")
	require.Equal(t, 1, code)
	require.Empty(t, out)
	require.Contains(t, messages, "their backgrounds differ")
}

// A search goes on from stored results only while the same soups have the same digest.
func TestTheDigestOfOwnSoupsNeverChanges(t *testing.T) {
	require.Equal(t, "sha256:8bd3f8f75fbf0fe3d532c2f04141b35bf2c69430d1d8b113c94d1b1b35148350", resultsIn(t, callWell(t, "3o!", "search - --json")).Seed)
}
