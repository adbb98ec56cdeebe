// Package terminal shows a session of package view in the terminal.
package terminal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/ui/console"
	"github.com/life/life/internal/ui/view"
)

// Run shows a session until the user quits or ctx ends.
func Run(ctx context.Context, session *view.Session) error {
	_, err := tea.NewProgram(newModel(session), tea.WithContext(ctx), tea.WithoutSignalHandler()).Run()
	if errors.Is(err, tea.ErrProgramKilled) && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

type model struct {
	session       *view.Session
	columns, rows int

	// The first job is running, and the rest wait their turn.
	jobs     []job
	quitting bool

	shown             picture
	painting, ticking bool

	help, drawing       bool
	pen                 uint8
	pointer             *view.Cell // where the mouse last was, unless a key has been pressed since
	saving              bool
	fileName, confirmed string
	notice              string
	told                int // the number of the session's last notice
	remarked            int // and of the last remark that a key has dismissed
}

// job is a call of the session that may take long.
type job struct {
	call    func() error
	success string
}

// The messages.
type (
	tick     struct{}
	finished struct{ err error }
	picture  struct {
		screen
		lines    []string
		revision int
		err      error
	}
)

func newModel(session *view.Session) *model {
	return &model{session: session, fileName: "saved.rle", pen: 1, drawing: session.Status().Population.Sign() == 0}
}

func (m *model) Init() tea.Cmd { return nil }

func (m *model) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	idle := len(m.jobs) == 0
	switch message := message.(type) {
	case tea.WindowSizeMsg:
		m.columns, m.rows = max(message.Width, 1), max(message.Height-1, 1)
		m.session.SetScreen(view.Screen{Width: m.columns * pixelsAcross, Height: m.rows * pixelsDown, Blocky: true})
	case tea.KeyPressMsg:
		m.key(message)
	case tea.MouseMsg:
		m.mouse(message)
	case tick:
		m.ticking = false
		go m.session.Tick()
	case finished:
		m.notice, m.jobs, idle = cmp.Or(m.jobs[0].success, m.notice), m.jobs[1:], true
		m.report(message.err)
	case picture:
		m.shown, m.painting = message, false
		m.report(message.err)
	}
	if m.quitting && len(m.jobs) == 0 {
		return m, tea.Quit
	}
	status := m.session.Status()
	if status.Notice.Number != m.told && len(m.jobs) == 0 {
		m.told, m.notice = status.Notice.Number, strings.TrimPrefix(m.notice+"; "+strings.ReplaceAll(status.Notice.Text, "\n", "; "), "; ")
	}
	var next tea.Cmd
	if idle && len(m.jobs) > 0 {
		call := m.jobs[0].call
		next = func() tea.Msg { return finished{call()} }
	}
	return m, tea.Batch(next, m.paint(status), m.wait(status))
}

func (m *model) report(err error) {
	if err != nil && !errors.Is(err, context.Canceled) {
		m.notice = err.Error()
	}
}

func (m *model) paint(status view.Status) tea.Cmd {
	if m.painting || m.rows == 0 || status.Revision == m.shown.revision && m.drawing == m.shown.cursor {
		return nil
	}
	m.painting = true
	s := screen{columns: m.columns, rows: m.rows, cursor: m.drawing}
	return func() tea.Msg {
		p, status, err := m.session.Picture()
		if err != nil {
			return picture{screen: s, revision: status.Revision, err: err}
		}
		s.Picture = p
		return picture{screen: s, lines: s.lines(), revision: status.Revision}
	}
}

// wait asks for another look while anything may change by itself.
func (m *model) wait(status view.Status) tea.Cmd {
	if m.ticking || !status.Playing && len(m.jobs) == 0 && status.Work == "" {
		return nil
	}
	m.ticking = true
	return tea.Tick(time.Second/20, func(time.Time) tea.Msg { return tick{} })
}

func (m *model) View() tea.View {
	lines := make([]string, m.rows)
	copy(lines, m.shown.lines)
	if m.help {
		clear(lines)
		copy(lines, strings.Split(Keys, "\n"))
	}
	status := []rune(console.Printable(m.status()) + strings.Repeat(" ", m.columns))
	screen := tea.NewView(strings.Join(append(lines, "\x1b[7m"+string(status[:m.columns])+reset), "\n"))
	screen.AltScreen = true
	if m.drawing {
		screen.MouseMode = tea.MouseModeAllMotion
	}
	return screen
}

func (m *model) status() string {
	s, state := m.session.Status(), "paused"
	switch {
	case m.notice != "":
		return " " + m.notice
	case m.saving:
		return " save as: " + m.fileName + "▏"
	case s.Remark.Number > m.remarked && s.Remark.Offer != "":
		return " " + s.Remark.Text + " B finds a parent." // the terminal has no paste, and so no other offer
	case s.Remark.Number > m.remarked:
		return " " + s.Remark.Text
	case s.Playing:
		state = "playing"
	case s.Work != "":
		state = "working"
	case m.drawing:
		state = "drawing"
	}
	at := *cmp.Or(m.pointer, &s.Cursor)
	if !m.drawing && m.shown.Picture != nil {
		at = m.shown.Cell(image.Pt(int(m.shown.MiddleX), int(m.shown.MiddleY)))
	}
	return fmt.Sprintf(" %-7s  gen %s  pop %s  step %s  at %s,%s  zoom %s  ? help  %v  %s", state, geom.Approximately(s.Generation),
		geom.Approximately(s.Population), power(s.Speed), geom.Approximately(at.X), geom.Approximately(at.Y), scale(s.Zoom), s.Rule, s.About.Name)
}
