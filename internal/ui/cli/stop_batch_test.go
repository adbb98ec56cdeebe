package cli

import (
	"context"
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/testkit"
)

func TestStopAnywhereInABatchThatWrites(t *testing.T) {
	testkit.Seeds(t, 1, func(t *testing.T, seed int) {
		t.Chdir(t.TempDir())
		before := map[string]string{"in.rle": strings.Join(threePatterns, ""), "out.rle": "precious"}
		for _, line := range []string{
			"run in.rle -g 30 -o out.rle", "run in.rle -g 30 --checkpoint 1ns -o in.rle", "run in.rle -g 30 --checkpoint 1ns -o %n.rle",
			"run in.rle -g 30 --every 30 -o %n-%d.rle", "run in.rle -g 30 --every 20 -o out.rle", "find glider in.rle --remove -o in.rle",
		} {
			t.Run(line, func(t *testing.T) {
				testkit.SetFiles(t, ".", before)
				callWell(t, "", line)
				want := testkit.Files(t, ".")
				testkit.StopAnywhere(testkit.Rand(seed), stopsPerCommand, func(stop *testkit.Stop) {
					testkit.SetFiles(t, ".", before)
					if callStopped(t, stop, line) != 0 {
						if after := testkit.Files(t, "."); after["in.rle"] == before["in.rle"] {
							require.Contains(t, []string{before["out.rle"], want["out.rle"]}, after["out.rle"], stop)
							callWell(t, "", line)
						}
					} else {
						require.Len(t, testkit.Files(t, "."), len(want), stop)
					}
					require.Subset(t, testkit.Files(t, "."), want, stop)
				})
			})
		}
	})
}

// Each line is the right one, or says that it is not.
func TestStopAnywhereInABatchThatPrints(t *testing.T) {
	testkit.Seeds(t, 1, func(t *testing.T, seed int) {
		input := "3o!\nbo$2bo$3o!\n4o!\n"
		for _, line := range []string{"analyze - --cells --json", "census - --timeout 1h --json", "find glider - --json", "run - -g 9 --json"} {
			want := strings.SplitAfter(callWell(t, input, line), "\n")
			testkit.StopAnywhere(testkit.Rand(seed), stopsPerCommand, func(stop *testkit.Stop) {
				var code int
				var out string
				stop.Do(func(ctx context.Context) { code, out, _ = call(ctx, input, line) })
				stop.RequireEnd(t, nil)
				got := strings.SplitAfter(out, "\n")
				for i, failure := range fieldOfEach(t, out, "error") {
					require.True(t, got[i] == want[i] || failure != "" && code != 0, "%s, %v: %s", line, stop, out)
				}
				require.True(t, code != 0 || len(got) == len(want), "%s, %v: %s", line, stop, out)
			})
		}
	})
}

func TestStopAnywhereInASearchOfOwnSoups(t *testing.T) {
	testkit.Seeds(t, 1, func(t *testing.T, seed int) {
		t.Chdir(t.TempDir())
		const line = "search in.rle --threads 1 -o out.json"
		testkit.SetFiles(t, ".", map[string]string{"in.rle": "3o!\nbo$2bo$3o!\n4o!\n5o!\n"})
		callWell(t, "", line+" --soups 2")
		before := testkit.Files(t, ".")
		callWell(t, "", line)
		want := testkit.Files(t, ".")
		testkit.StopAnywhere(testkit.Rand(seed), stopsPerCommand, func(stop *testkit.Stop) {
			testkit.SetFiles(t, ".", before)
			if callStopped(t, stop, line) != 0 {
				require.GreaterOrEqual(t, resultsIn(t, testkit.Files(t, ".")["out.json"]).Soups, int64(2), stop)
				callWell(t, "", line)
			}
			require.True(t, maps.Equal(want, testkit.Files(t, ".")), stop)
		})
	})
}
