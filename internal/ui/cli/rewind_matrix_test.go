package cli

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/testkit"
)

func TestRewindTakesAMatrix(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(folder)
	const blinker, parent = "[[0,1,0],[0,1,0],[0,1,0]]", "[[0,0,0],[1,1,1],[0,0,0]]"
	testkit.SetFiles(t, folder, map[string]string{"in.json": blinker})
	for _, c := range []struct {
		input, line string
		code        int
		want        string
	}{
		{blinker, "rewind - --smallest", 0, parent},
		{"board = " + blinker, "rewind - --smallest -o -", 0, parent},
		{"", "rewind in.json --smallest -o out.json --json", 0, `{"found":true,"orphan":false,"smallest":true,"population":3,"parent":` + parent + "}"},
		{"[M2]\n$.*$.*$.*$\n", "rewind - --json", 0, `"bounds"`},
		{"[[1]]", "rewind -", 1, "Garden of Eden"},
		{"[[1]]", "rewind - --rule B3/S0", 0, "[[1]]"},
		{"[[1,2]]", "rewind -", 1, "standard input: row 0, column 1"},
		{blinker, "rewind - -o out.rle", 2, "must end in .json or .pbm"},
		{blinker, "rewind - --margin 2", 2, "not for a matrix"},
		{blinker, "rewind - --json -o -", 2, "both ask for standard output"},
	} {
		code, out, messages := call(t.Context(), c.input, c.line)
		require.Equal(t, c.code, code, "%s: %s", c.line, messages)
		require.Contains(t, out+messages, c.want, c.line)
	}
	require.Equal(t, map[string]string{"in.json": blinker, "out.json": parent + "\n"}, testkit.Files(t, folder))
}

// The gliders fly apart, so they would have met.
func TestAMeetingIsInTheJSONOfASearchThatIsTooLarge(t *testing.T) {
	code, out, messages := call(t.Context(), "3o$o$bo10$14bo$15bo$13b3o!", "rewind - -g 1e6 --json")
	require.Equal(t, 1, code)
	at := regexp.MustCompile(`near \((\d+),(\d+)\), (\d+) generations ago`).FindStringSubmatch(messages)
	require.NotNil(t, at, messages)
	require.JSONEq(t, fmt.Sprintf(`{"found":false,"orphan":false,"met":{"x":%s,"y":%s,"ago":%s}}`, at[1], at[2], at[3]), out)
}
