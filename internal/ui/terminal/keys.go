package terminal

import (
	"cmp"
	"fmt"
	"os"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/life/life/internal/ui/view"
)

// Keys describes the keys.
const Keys = `space      play or pause
n, enter   one step
b B        one step back, or find a parent of the start
] [        double or halve the step
arrows     pan, or move the cursor (also h j k l)
+ -        zoom in or out
f F        fit the pattern, or its core
r          reset to the start
d          start or stop drawing, by keys or mouse
x          draw or erase at the cursor
1 to 9     the state to draw
u U        undo, redo
s          save
?          show or hide this help
q          quit`

func (m *model) key(key tea.KeyPressMsg) {
	m.notice, m.remarked, m.pointer = "", m.session.Status().Remark.Number, nil
	switch name := key.String(); {
	case name == "ctrl+c" || name == "q" && !m.saving:
		m.halt()
		m.quitting = true
	case m.saving:
		m.prompt(name, key.Text)
	case name == "?" || name == "esc":
		m.help = !m.help && name == "?"
	default:
		m.press(name)
	}
}

func (m *model) press(key string) {
	s, status := m.session, m.session.Status()
	switch key {
	case "space":
		if status.Playing || status.Work != "" {
			m.halt()
		} else {
			s.Play(true)
		}
	case "n", "enter":
		m.jobs = append(m.jobs, job{call: s.Step})
	case "b":
		m.start(s.Back)
	case "B":
		m.start(s.FindParent)
	case "]":
		s.SetSpeed(status.Speed + 1)
	case "[":
		s.SetSpeed(max(status.Speed-1, 0))
	case "left", "h":
		m.move(-1, 0)
	case "right", "l":
		m.move(1, 0)
	case "up", "k":
		m.move(0, -1)
	case "down", "j":
		m.move(0, 1)
	case "+", "=":
		s.Look(2, 0, 0)
	case "-", "_":
		s.Look(0.5, 0, 0)
	case "f":
		s.Fit()
	case "F":
		m.start(s.FitCore)
	case "r":
		m.start(func() error { defer s.Fit(); return s.Reset() })
	case "d":
		m.drawing = !m.drawing
		s.MoveCursor(0, 0, false)
	case "x":
		m.drawing = true
		s.MoveCursor(0, 0, false)
		m.draw(s.Status().Cursor, nil)
	case "1", "2", "3", "4", "5", "6", "7", "8", "9":
		m.pen = uint8(min(int(key[0]-'0'), status.Rule.States()-1))
		m.notice = fmt.Sprint("drawing in state ", m.pen)
	case "u":
		m.start(s.Undo)
	case "U":
		m.start(s.Redo)
	case "s":
		m.halt()
		m.saving, m.confirmed = true, ""
	}
}

// start queues a job, which does not wait for a long run.
func (m *model) start(call func() error) {
	if m.session.Status().Work == view.Running {
		m.halt()
	}
	m.jobs = append(m.jobs, job{call: call})
}

// halt stops the job, and drops those that wait, unless they save a file.
func (m *model) halt() {
	m.session.Stop()
	if len(m.jobs) > 1 {
		m.jobs = append(m.jobs[:1], slices.DeleteFunc(m.jobs[1:], func(j job) bool { return j.success == "" })...)
	}
}

// move moves the cursor by a dot, or the camera by an eighth of the screen.
func (m *model) move(across, down int) {
	if m.drawing {
		m.session.MoveCursor(across, down, false)
		return
	}
	eighth := func(pixels int) int { return max(pixels/8/pixelsDown, 1) * pixelsDown }
	m.session.Look(1, float64(-across*eighth(m.columns*pixelsAcross)), float64(-down*eighth(m.rows*pixelsDown)))
}

// draw begins a stroke at a cell, or goes on with one from another.
func (m *model) draw(to view.Cell, from *view.Cell) {
	if m.session.Status().Zoom > 0 {
		m.notice = "zoom in to draw"
		return
	}
	pen := m.pen
	m.start(func() error { return m.session.Draw(*cmp.Or(from, &to), to, pen, from != nil) })
}

func (m *model) mouse(message tea.MouseMsg) {
	mouse, from := message.Mouse(), m.pointer
	if m.shown.Picture == nil || m.saving || mouse.Y >= m.shown.rows {
		return
	}
	m.pointer = new(m.shown.Cell(m.shown.dot(mouse.X, mouse.Y, 0, 0)))
	if mouse.Button != tea.MouseLeft {
		return
	}
	switch message.(type) {
	case tea.MouseClickMsg:
		m.notice = ""
		m.draw(*m.pointer, nil)
	case tea.MouseMotionMsg:
		m.draw(*m.pointer, from)
	}
}

// prompt takes a key of a file's name.
func (m *model) prompt(key, text string) {
	switch key {
	case "esc":
		m.saving = false
	case "backspace":
		name := []rune(m.fileName)
		m.fileName = string(name[:max(len(name)-1, 0)])
	case "ctrl+u":
		m.fileName = ""
	case "enter":
		name := m.fileName
		if _, err := os.Stat(name); err == nil && m.confirmed != name {
			m.confirmed, m.notice = name, name+" exists: enter replaces it, esc cancels"
			return
		}
		m.saving, m.jobs = false, append(m.jobs, job{func() error { return m.session.Save(name) }, "saved " + name})
	default:
		m.fileName += text
	}
}
