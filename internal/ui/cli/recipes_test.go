package cli

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/ui/console"
)

// TestMain lets the test binary stand in for the command, so that a shell can run it.
func TestMain(m *testing.M) {
	if os.Getenv("LIFE_TEST_IS_COMMAND") != "" {
		os.Exit(console.Main(New()))
	}
	m.Run()
}

// A recipe is a console block, in which "$ " begins a command, or a sh block that a text block follows with what it prints.
// They all run in one folder, in the page's order.
func TestTheRecipesRunInAShell(t *testing.T) {
	shell, err := exec.LookPath("sh")
	if err != nil {
		t.Skip("the recipes need sh:", err)
	}
	self, err := os.Executable()
	require.NoError(t, err)
	page, err := os.ReadFile("../../../docs/recipes.md")
	require.NoError(t, err)
	folder, ran := t.TempDir(), 0
	run := func(script, want string) {
		cmd := exec.CommandContext(t.Context(), shell, "-ec", `life() { "$LIFE_TEST_IS_COMMAND" "$@"; }`+"\n"+script)
		cmd.Dir, cmd.Env = folder, append(os.Environ(), "LIFE_TEST_IS_COMMAND="+self, "LC_ALL=C", "GORACE=atexit_sleep_ms=0", "GOCOVERDIR="+t.TempDir())
		got, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s\n%s", script, got)
		require.Equal(t, want, string(got), script)
		ran++
	}
	blocks := regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	for i, block := range blocks {
		if strings.Contains(block[2], "copperhead") && os.Getenv("LIFE_SEEDS") == "" {
			continue // a search of some seconds, which .ci/run asks for
		}
		switch language, text := block[1], block[2]; language {
		case "console":
			for _, call := range regexp.MustCompile(`(?m)^\$ `).Split(text, -1)[1:] {
				line, want, _ := strings.Cut(call, "\n")
				run(line, want)
			}
		case "sh":
			require.True(t, i+1 < len(blocks) && blocks[i+1][1] == "text", "no output follows\n%s", text)
			run(text, blocks[i+1][2])
		default:
			require.Contains(t, []string{"go", "text"}, language, "nothing tests\n%s", text)
		}
	}
	require.Positive(t, ran)
}
