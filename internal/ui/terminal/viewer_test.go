package terminal

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/stretchr/testify/require"

	"github.com/life/life"
	"github.com/life/life/internal/testkit"
	"github.com/life/life/internal/ui/view"
	"github.com/life/life/pattern"
	"github.com/life/life/rule"
	"github.com/life/life/sparse"
)

// settle delivers a message, and then those of the commands that it leads to.
func settle(m *model, message tea.Msg) {
	batch, ok := message.(tea.BatchMsg)
	if !ok {
		m.ticking = true // no test waits for the clock
		_, next := m.Update(message)
		batch = tea.BatchMsg{next}
	}
	for _, command := range batch {
		if command != nil {
			settle(m, command())
		}
	}
}

func key(r rune) tea.Msg { return tea.KeyPressMsg{Code: r, Text: string(r)} }

func open(t *testing.T, p *pattern.Pattern) *model {
	session := view.New(t.Context(), view.Settings{})
	require.NoError(t, session.Start(p))
	m := newModel(session)
	settle(m, tea.WindowSizeMsg{Width: 100, Height: 12})
	return m
}

func screenAfter(m *model, keys string) string {
	for _, r := range keys {
		settle(m, key(r))
	}
	return regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(m.View().Content, "")
}

func TestKeys(t *testing.T) {
	p := testkit.Builtin(t, "glider")
	p.Name = "evil\x1b]0;title\a"
	m := open(t, p)
	first := screenAfter(m, "")
	require.Contains(t, first, "██████")
	require.NotContains(t, first, "\x1b")
	require.Contains(t, screenAfter(m, "-"), "▀▀▀")
	require.Regexp(t, "[\u2801-\u28ff]", screenAfter(m, "-"))
	require.Contains(t, screenAfter(m, "n]]]]]]]]]]n"), "gen 1025  pop 5  step 1024")
	require.Contains(t, screenAfter(m, "bn"), "gen 1025")
	require.NotContains(t, screenAfter(m, "++"), "█")
	require.Contains(t, screenAfter(m, "f"), "█")
	require.NotContains(t, screenAfter(m, "llllll"), "█")
	require.Contains(t, screenAfter(m, "?"), "one step")
	require.Equal(t, first, screenAfter(m, "?r"+strings.Repeat("[", 20)))
}

func TestSavingAsksBeforeItReplaces(t *testing.T) {
	m := open(t, testkit.Builtin(t, "glider"))
	m.fileName = filepath.Join(t.TempDir(), "p.rl")
	saved := func() int64 {
		settle(m, tea.KeyPressMsg{Code: tea.KeyEnter})
		p, err := life.Load(m.fileName)
		require.NoError(t, err)
		return p.Board.Generation()
	}
	screenAfter(m, "nse")
	require.EqualValues(t, 1, saved())
	screenAfter(m, "ns")
	require.EqualValues(t, 1, saved())
	require.EqualValues(t, 2, saved())
}

func TestDrawingOnAnEmptyBoard(t *testing.T) {
	m := open(t, &pattern.Pattern{Board: new(sparse.Board)})
	require.Contains(t, screenAfter(m, ""), "░░")
	require.Contains(t, screenAfter(m, "xlxlxj"), "drawing  gen 0  pop 3  step 1  at 2,1")
	require.Contains(t, screenAfter(m, ""), " ██████ ")
	require.Contains(t, screenAfter(m, "uuU"), "pop 2")

	settle(m, tea.MouseClickMsg{X: 10, Y: 2, Button: tea.MouseLeft})
	settle(m, tea.MouseMotionMsg{X: 17, Y: 2, Button: tea.MouseLeft})
	screen := screenAfter(m, "")
	require.True(t, strings.HasPrefix(strings.Split(screen, "\n")[2], "          ████████ "))
	require.Contains(t, screen, "at -17,-3")
	require.Contains(t, screenAfter(m, "---x"), "zoom in to draw")
}

func TestKeysWorkDuringALongStep(t *testing.T) {
	p := testkit.Builtin(t, "r-pentomino")
	require.NoError(t, p.Board.SetRule(rule.MustParse("B34/S34")))
	testkit.Sow(testkit.Rand(1), p.Board, testkit.Box(0, 0, 50, 50))
	m := open(t, p)
	m.session.SetSpeed(40)
	_, step := m.Update(key('n'))
	done := make(chan tea.Msg)
	go func() { done <- step() }()
	require.Eventually(t, func() bool { return m.session.Status().Work != "" }, time.Minute, time.Millisecond)
	require.Regexp(t, "working .* zoom 1:4 ", screenAfter(m, "-"))
	m.press("space")
	settle(m, <-done)
	require.Contains(t, screenAfter(m, ""), "paused")
}

func TestTheStartOffersAParentIfItHasCells(t *testing.T) {
	m := open(t, testkit.Builtin(t, "glider"))
	require.Contains(t, screenAfter(m, "b"), "This is the start. B finds a parent.")
	require.Contains(t, screenAfter(m, "B"), "This is a parent")
	require.Regexp(t, "paused .* A parent of glider", screenAfter(m, "f"))

	empty := screenAfter(open(t, &pattern.Pattern{Board: new(sparse.Board)}), "b")
	require.Contains(t, empty, "This is the start.")
	require.NotContains(t, empty, "parent")
}
