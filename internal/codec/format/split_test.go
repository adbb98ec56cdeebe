package format

import (
	"bytes"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/base/memory"
)

func TestAStreamIsSplitAtEachPattern(t *testing.T) {
	want := []string{
		"#N a\nx = 1, y = 1\no!\nSome words.\n", "\n#N b\nx = 1, y = 2, rule = T\no$\no!\n@RULE T\n@TREE\n1 0 0\n",
		"x = 1, y = 1\n2o\n", "x = 3, y = 1\n3o!\n", "bo$2bo$3o!\n", "3?!\n", "2o$2o!\n#C The end.\n",
	}
	var got []string
	line := 1
	for part, err := range Split(strings.NewReader(strings.Join(want, "")), memory.Unlimited()) {
		require.NoError(t, err)
		require.Equal(t, line, part.FirstLine)
		text, _ := io.ReadAll(part)
		got, line = append(got, string(text)), line+bytes.Count(text, []byte("\n"))
	}
	require.Equal(t, want, got)
}

func TestWordsAroundAPatternAreNoOtherPattern(t *testing.T) {
	const glider = "x = 3, y = 3\nbo$2bo$3o!\n"
	for _, file := range []string{
		glider + "Bob 2003\n", glider + "Bob!\n", glider + "p46!\n", glider + "x = 5 is where it turns\n", "Bob!\n" + glider, "x = 0, y = 0\n" + glider,
		glider + "@RULE T\nTry this:\nx = 2, y = 1, rule = T\n2o!\n@TREE\n1 0 0\n",
	} {
		for input, want := range map[string]int{file: 1, file + file: 2} {
			parts := 0
			for _, err := range Split(strings.NewReader(input), memory.Unlimited()) {
				require.NoError(t, err)
				parts++
			}
			require.Equal(t, want, parts, input)
			require.Equal(t, want > 1, HasSeveral(strings.NewReader(input), memory.Unlimited()), input)
		}
	}
}

// stalledPipe stands for a pipe whose writer has nothing more for now.
type stalledPipe struct{ t *testing.T }

func (p stalledPipe) Read([]byte) (int, error) {
	p.t.Error("the reader waits for more than it needs")
	return 0, io.EOF
}

func TestAPatternIsYieldedOnceTheNextHasBegun(t *testing.T) {
	pipe := func() io.Reader {
		return io.MultiReader(iotest.OneByteReader(strings.NewReader("x = 3, y = 1\n3o!\nx = 2, y = 2\n")), stalledPipe{t})
	}
	require.True(t, HasSeveral(pipe(), memory.Unlimited()))
	for part, err := range Split(pipe(), memory.Unlimited()) {
		require.NoError(t, err)
		require.Equal(t, len("x = 3, y = 1\n3o!\n"), part.Len())
		break
	}
}
