package solve_test

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/life/life/analyze"
	"github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
	"github.com/life/life/solve"
	"github.com/life/life/sparse"
)

func speedOf(t *testing.T, text string) solve.Speed {
	speed, err := solve.ParseSpeed(text)
	require.NoError(t, err)
	return speed
}

func codes(result solve.Result) (all []string) {
	for _, answer := range result.Answers {
		all = append(all, answer.Apgcode)
	}
	slices.Sort(all)
	return all
}

func TestParseSpeed(t *testing.T) {
	for text, want := range map[string]solve.Speed{
		"c/4": {4, 1, 0}, "2c/4": {4, 2, 0}, "c": {1, 1, 0}, "c/4d": {4, 1, 1}, "2C/8 Diagonal": {8, 2, 2}, " 2c / 5o ": {5, 2, 0},
		"c/2 orthogonal": {2, 1, 0}, "(2,1)c/6": {6, 2, 1}, "(1, 2)c/6": {6, 1, 2}, "(0,2)c/4": {4, 0, 2},
	} {
		require.Equal(t, want, speedOf(t, text), text)
	}
	for _, text := range []string{"", "4", "c/", "c/0", "0c/4", "(0,0)c/2", "3c/2", "-c/4", "(2,1)c/6d", "1 2c/30", "c/4x", "c/2.5", "99999999999999999999c/4"} {
		_, err := solve.ParseSpeed(text)
		require.ErrorIs(t, err, sparse.ErrInput, text)
	}
}

func TestRefusals(t *testing.T) {
	still, box, north := solve.Period(1), solve.Box(4, 4), speedOf(t, "c/4")
	under := func(text string) solve.Option { return solve.WithRule(rule.MustParse(text)) }
	for reason, c := range map[string]struct {
		speed   solve.Speed
		space   solve.Space
		options []solve.Option
	}{
		"more than two states":    {still, box, []solve.Option{under("LifeHistory")}},
		"range is over 1":         {still, box, []solve.Option{under("R2,C2,S6-9,B7-8")}},
		"it has B0":               {still, box, []solve.Option{under("B013/S02")}},
		"B0, so":                  {still, box, []solve.Option{under("B0123478/S01234678")}},
		"grid is finite":          {still, box, []solve.Option{under("Life:T9,9")}},
		"lacks symmetry D2_+":     {still, box, []solve.Option{under("B2/S34H"), solve.WithSymmetry("d2_+")}},
		"unknown symmetry":        {still, box, []solve.Option{solve.WithSymmetry("D8_1")}},
		"needs a square box":      {still, solve.Box(4, 5), []solve.Option{solve.WithSymmetry("C4")}},
		"cannot have symmetry C2": {north, box, []solve.Option{solve.WithSymmetry("C2")}},
		"have symmetry D2_+":      {speedOf(t, "c/4d"), box, []solve.Option{solve.WithSymmetry("D2_+")}},
		"the sketch lacks":        {still, solve.Around(sketchOf(t, "O.\n??"), 1), []solve.Option{solve.WithSymmetry("D2_+")}},
		"but not both":            {still, box, []solve.Option{solve.Smallest(), solve.WithCount(2)}},
		"count of answers":        {still, box, []solve.Option{solve.WithCount(0)}},
		"bound on cells":          {still, box, []solve.Option{solve.WithMaxCells(0)}},
		"threads":                 {still, box, []solve.Option{sparse.WithThreads(-1)}},
		"period must":             {space: box},
		"a width or a height":     {speed: still},
		"faster than light":       {speed: solve.Speed{Period: 2, Sideways: 3}, space: box},
		"no direction":            {speed: solve.Speed{Period: 2, Forward: -1}, space: box},
		"only an orthogonal ship": {speed: still, space: solve.Width(5)},
		"may have any length":     {speed: speedOf(t, "c/4d"), space: solve.Width(5)},
		"margin must":             {speed: still, space: solve.Around(sketchOf(t, "O?"), -1)},
		"has no cells":            {speed: still, space: solve.Around(solve.Sketch{}, 1)},
		"live cells outside":      {speed: still, space: solve.Around(solve.Sketch{Board: testkit.Draw("OO"), Box: testkit.Box(0, 0, 1, 1)}, 1)},
	} {
		result, err := solve.Find(t.Context(), c.speed, c.space, c.options...)
		require.ErrorIs(t, err, sparse.ErrInput, reason)
		require.ErrorContains(t, err, reason)
		require.Zero(t, result, reason)
	}
	for _, space := range []solve.Space{solve.Box(1<<30, 1), solve.Width(1000), solve.Around(sketchOf(t, "O?"), 1<<30), solve.Box(1000, 1000)} {
		_, err := solve.Find(t.Context(), north, space, sparse.WithMemoryLimit(64<<20))
		require.ErrorIs(t, err, sparse.ErrTooLarge)
	}
}

func TestASpeedThatTheRuleForbidsNeedsNoSearch(t *testing.T) {
	for text, tooFast := range map[string]bool{"2c/3": true, "c/2d": true, "(2,1)c/4": true, "c/2": false, "c/3d": false, "(2,1)c/5": false} {
		result, err := solve.Find(t.Context(), speedOf(t, text), solve.Box(3, 3))
		require.NoError(t, err)
		require.Equal(t, []bool{true, tooFast}, []bool{result.Exhausted, result.TooFast}, text)
	}
}

func TestARuleThatMovesOneWayDoesNotForbidTheSpeed(t *testing.T) {
	// Under each rule a lone cell flies away from one neighbour. A MAP rule numbers those from the south-east to the north-west.
	for bit, speed := range map[int]string{0: "cd", 1: "c", 2: "cd", 3: "c", 5: "c", 6: "cd", 7: "c", 8: "cd"} {
		table := make([]byte, 64)
		table[1<<bit/8] = 0x80 >> (1 << bit % 8)
		under := solve.WithRule(rule.MustParse("MAP" + base64.RawStdEncoding.EncodeToString(table)))
		result, err := solve.Find(t.Context(), speedOf(t, speed), solve.Box(2, 2), under, solve.Smallest())
		require.NoError(t, err)
		require.True(t, result.Exhausted, bit)
		require.False(t, result.TooFast, bit)
		require.Equal(t, speed == "cd" || bit == 1, len(result.Answers) == 1, bit)
	}
}

func TestABoxNeedNotHoldTheLastStepOfAPeriod(t *testing.T) {
	for height, want := range map[int][]string{3: nil, 4: {"xq4_153"}} {
		result, err := solve.Find(t.Context(), speedOf(t, "c/4d"), solve.Box(3, height))
		require.NoError(t, err)
		require.Equal(t, want, codes(result))
	}
}

func TestASketchedShipMayFlyInAnyDiagonal(t *testing.T) {
	for _, drawing := range []string{".O.\n..O\nOO?", "OO?\nO..\n.O.", "?OO\n..O\n.O.", ".O.\nO..\n?OO"} {
		result, err := solve.Find(t.Context(), speedOf(t, "c/4d"), solve.Around(sketchOf(t, drawing), 1), solve.Smallest())
		require.NoError(t, err)
		require.Equal(t, []string{"xq4_153"}, codes(result), drawing)
		require.Equal(t, testkit.Box(0, 0, 3, 3), result.Answers[0].Board.Bounds(), drawing)
	}
}

func TestEachAnswerHasTheApgcodeThatAnalysisGives(t *testing.T) {
	result, err := solve.Find(t.Context(), solve.Period(2), solve.Box(5, 5), solve.WithCount(solve.All))
	require.NoError(t, err)
	require.Subset(t, codes(result), []string{"xp2_7", "xp2_7e", "xp2_318c", "xp2_2a54"})
	for _, answer := range result.Answers {
		report, err := analyze.Classify(t.Context(), answer.Board)
		require.NoError(t, err)
		require.Equal(t, report.Apgcode, answer.Apgcode)
	}
}

func TestAnErrorFromOnAnswerEndsTheSearch(t *testing.T) {
	calls, failure := 0, errors.New("enough")
	result, err := solve.Find(t.Context(), solve.Period(1), solve.Box(4, 4), solve.WithCount(solve.All), solve.OnAnswer(func(solve.Answer) error { calls++; return failure }))
	require.ErrorIs(t, err, failure)
	require.Equal(t, 1, calls)
	require.Zero(t, result)
}

func TestAStoppedSearchHasAPartialResultAndProvesNothing(t *testing.T) {
	testkit.InterruptAt(60).Do(func(ctx context.Context) {
		result, err := solve.Find(ctx, speedOf(t, "c/7"), solve.Width(13), solve.WithSymmetry("D2_+"), sparse.WithThreads(1))
		require.ErrorIs(t, err, context.Canceled)
		require.False(t, result.Exhausted)
		require.Positive(t, result.Partial.Population())
	})
}

// Each stopped search goes on from its checkpoint with another number of threads.
func TestStopAnywhereInASearch(t *testing.T) {
	testkit.Seeds(t, 1, func(t *testing.T, seed int) {
		rng, folder := testkit.Rand(seed), t.TempDir()
		for i, c := range []struct {
			speed solve.Speed
			space solve.Space
			goal  solve.Option
		}{
			{solve.Period(1), solve.Box(5, 5), solve.WithCount(solve.All)},
			{speedOf(t, "c/4d"), solve.Around(sketchOf(t, "????\n????\n????\n????"), 0), solve.WithCount(solve.All)},
			{solve.Period(2), solve.Box(5, 5), solve.Smallest()},
			{speedOf(t, "2c/4"), solve.Width(5), solve.Smallest()},
			{speedOf(t, "c/3"), solve.Width(5), nil},
		} {
			find := func(ctx context.Context, threads int) (solve.Result, error) {
				return solve.Find(ctx, c.speed, c.space, c.goal, sparse.WithThreads(threads), sparse.WithCheckpoints(filepath.Join(folder, "kept"), 0, nil))
			}
			others := map[string]string{"kept": "precious"}
			testkit.SetFiles(t, folder, others)
			want, err := find(t.Context(), 1)
			require.NoError(t, err)
			testkit.StopAnywhere(rng, 5, func(stop *testkit.Stop) {
				testkit.SetFiles(t, folder, others)
				var got solve.Result
				what := fmt.Sprint("search ", i, ", ", stop)
				stop.Do(func(ctx context.Context) { got, err = find(ctx, 1) })
				if stop.RequireEnd(t, err); err != nil {
					require.False(t, got.Exhausted, what)
					got, err = find(t.Context(), 2)
					require.NoError(t, err, what)
				}
				require.Equal(t, codes(want), codes(got), what)
				require.True(t, got.Exhausted, what)
				files := testkit.Files(t, folder)
				delete(files, "kept.2")
				require.Equal(t, others, files, what)
			})
		}
	})
}

// The file is copied at each answer, as a crash would have left it.
func TestACrashLosesNoAnswerAndRepeatsNone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "kept")
	var notes string
	find := func(every time.Duration, options ...solve.Option) solve.Result {
		kept := sparse.WithCheckpoints(path, every, func(note string) { notes += note })
		result, err := solve.Find(t.Context(), solve.Period(1), solve.Box(6, 5), append(options, solve.WithCount(solve.All), kept)...)
		require.NoError(t, err)
		require.True(t, result.Exhausted)
		return result
	}
	var left []string
	find(0, solve.OnAnswer(func(solve.Answer) error {
		if file, err := os.ReadFile(path); err == nil {
			left = append(left, string(file))
		}
		return nil
	}))
	want := codes(find(time.Hour))
	require.Len(t, slices.Compact(slices.Clone(want)), 132)
	left = slices.Compact(left)
	require.NotEmpty(t, left)
	for _, file := range []string{left[0], left[len(left)/2], left[len(left)-1]} {
		for note, file := range map[string]string{"going on from " + path: file, path + " is passed over: it is damaged": file[:len(file)-1]} {
			notes = ""
			require.NoError(t, os.WriteFile(path, []byte(file), 0o600))
			require.Equal(t, want, codes(find(time.Hour)))
			require.Equal(t, note, notes)
		}
	}
}

func TestAStoredCheckpointOpens(t *testing.T) {
	stored, err := os.ReadFile("testdata/version1.checkpoint")
	require.NoError(t, err)
	path, notes := filepath.Join(t.TempDir(), "kept"), ""
	require.NoError(t, os.WriteFile(path, stored, 0o600))
	result, err := solve.Find(t.Context(), solve.Period(1), solve.Box(4, 4), solve.WithCount(solve.All), sparse.WithCheckpoints(path, time.Hour, func(note string) { notes += note }))
	require.NoError(t, err)
	require.Equal(t, "going on from "+path, notes)
	require.Len(t, result.Answers, 13)
}
