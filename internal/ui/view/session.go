// Package view is one session of viewing and editing a pattern. The terminal and the browser both drive it.
//
// What is shown is a snapshot, which never changes. A job works on a copy, and then shows that.
// So a picture never waits for the engine, a job that fails leaves the board as it was, and to undo
// is to show an older snapshot. Jobs run one at a time, each in the goroutine that calls for it.
package view

import (
	"context"
	"math/big"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/policy"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/rule"
)

// Settings are those of a session.
type Settings struct {
	Limit       memory.Limit
	RuleFolders []string
	// Shelf keeps what is edited. Without a shelf, the edits wait for [Session.Unkept].
	Shelf *Shelf
	// Yield, if set, is called often during a job. It lets other goroutines run where they cannot preempt one.
	Yield func()
}

// Session is safe for concurrent use.
type Session struct {
	ctx      context.Context
	settings Settings
	shelving sync.Mutex // is held while work is written

	working sync.Mutex    // is held by the job, and guards the next three
	running *world.World  // the engine's own copy of what is shown, with what it has learnt; or nil
	policy  policy.Policy // for the runs of that copy
	unsaved time.Duration // the time spent running since the last checkpoint

	mu sync.Mutex // guards the rest, and is never held for long
	version
	undo, redo []version
	lastChange change
	playback
	camera       camera
	cursor       Cell
	anchor       *Cell // where the selection that the cursor extends began
	graph        graphState
	ruleFiles    []rule.Rule // only a job changes them
	job          *job
	jobs         int
	shelverWaits bool            // a goroutine is about to write what is unkept
	unkept       map[string]work // by id
	notice       Notice
	remark       remark

	revision, edits, opened, remarks int
}

// Cell is a position. Its numbers are replaced, never changed.
type Cell struct{ X, Y *big.Int }

func (c Cell) moved(dx, dy *big.Int) Cell {
	return Cell{new(big.Int).Add(c.X, dx), new(big.Int).Add(c.Y, dy)}
}

// New returns a session with an empty board. Its jobs end with ctx.
func New(ctx context.Context, settings Settings) *Session {
	empty := snapshotOf(world.New(rule.Rule{}, nil))
	s := &Session{ctx: ctx, settings: settings, version: version{about: new(About)}.edited(empty), unkept: map[string]work{}, revision: 1}
	s.camera = camera{x: new(big.Int), y: new(big.Int), zoom: emptyZoom}
	s.cursor = s.camera.middle()
	s.show(s.version)
	return s
}

// job is a piece of work that may take long.
type job struct {
	name     string
	number   int
	started  time.Time
	cancel   context.CancelFunc
	progress float64
}

// yielding calls a function whenever the engine asks whether to stop.
type yielding struct {
	context.Context
	yield func()
}

func (y yielding) Err() error {
	y.yield()
	return y.Context.Err()
}

// do runs a job once the one before has ended. It gives it the present version, and what is left of the memory limit.
func (s *Session) do(name string, work func(v version, budget memory.Budget) error) error {
	s.working.Lock()
	defer s.working.Unlock()
	return s.doLocked(name, work)
}

func (s *Session) doLocked(name string, work func(v version, budget memory.Budget) error) error {
	ctx, cancel := context.WithCancel(s.ctx)
	defer cancel()
	s.mu.Lock()
	s.jobs++
	s.job = &job{name: name, number: s.jobs, started: time.Now(), cancel: cancel}
	v, held := s.version, s.bytes()+s.graph.reserved
	s.mu.Unlock()
	defer s.locked(func() { s.job = nil })
	return work(v, s.settings.Limit.Budget(s.yielding(ctx)).Holding(held))
}

func (s *Session) locked(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f()
}

// redrawn makes a change that shows in the picture.
func (s *Session) redrawn(f func()) {
	s.locked(func() {
		f()
		s.revision++
	})
}

// Stop pauses, and ends the job. A run keeps the generations that it has gained.
func (s *Session) Stop() {
	s.locked(func() {
		s.playing = false
		if s.job != nil {
			s.job.cancel()
		}
	})
}

// GiveWay ends the job of a number, if it is still running and is one that only runs or studies the pattern.
func (s *Session) GiveWay(number int) {
	s.locked(func() {
		if s.job != nil && s.job.number == number && slices.Contains([]string{Running, identifying, takingCensus, findingCore, findingSpeed, findingParent}, s.job.name) {
			s.playing = false
			s.job.cancel()
		}
	})
}

// Close stops the job, waits for it, and puts what was edited on the shelf. It returns the file that has the present pattern, if one does.
func (s *Session) Close() (file string, err error) {
	s.Stop()
	s.WantGraph(false)
	s.working.Lock()
	defer s.working.Unlock()
	s.running = nil
	return s.shelveLast()
}

// Notice is something to tell the user that answers no call: why playing stopped, or what a file lost.
type Notice struct {
	Number int // rises with each
	Text   string
}

func (s *Session) tell(lines ...string) {
	if len(lines) > 0 {
		s.locked(func() { s.notice = Notice{s.notice.Number + 1, strings.Join(lines, "\n")} })
	}
}

const findingParent = "finding a parent"

// The jobs that change nothing.
const identifying, takingCensus, findingCore, findingSpeed = "identifying", "taking the census", "finding the core", "finding the speed"

// Status is all that a viewer shows beside the picture. Nothing in it may be changed.
type Status struct {
	// Revision rises with each change of the picture, Edits with each of the cells that is not a run, and Opened with each of About.
	Revision, Edits, Opened int

	About                  *About
	Rule                   rule.Rule
	Generation, Population *big.Int
	Selection              *geom.BigRect
	Cursor                 Cell
	Graph                  Graph
	Zoom                   float64 // a pixel is 2^Zoom cells wide

	Playing, Doubling, Following bool
	Speed                        int
	CanUndo, CanRedo, CanGoBack  bool

	// Work names the job, once that has gone on long enough to notice.
	Work     string
	Job      int     // its number
	Progress float64 // from 0 to 1, or 0 if that is not known
	Notice   Notice
	Remark   Remark
}

// MostInput returns the size of the largest file that there is room to open. A reader may need copies of it.
func (s *Session) MostInput() int64 { return min(s.settings.Limit.Bytes()/4, 128<<20) }

// Status returns the present status.
func (s *Session) Status() Status {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.status()
}

// noticeable is how long a job takes before a person wonders.
const noticeable = 200 * time.Millisecond

func (s *Session) status() Status {
	status := Status{
		Revision: s.revision, Edits: s.edits, Opened: s.opened, About: s.about, Rule: s.now.cells.Rule(), Generation: s.now.generation(), Population: s.now.population,
		Selection: s.selection, Cursor: s.cursor, Graph: s.graph.known(), Zoom: s.camera.zoom, Notice: s.notice, Remark: s.standing().Remark,
		Playing: s.playing, Doubling: s.doubling, Following: s.camera.following != nil, Speed: s.speed,
		CanUndo: len(s.undo) > 0, CanRedo: len(s.redo) > 0, CanGoBack: s.now != s.past[0],
	}
	if s.job != nil && time.Since(s.job.started) > noticeable {
		status.Work, status.Job, status.Progress = s.job.name, s.job.number, s.job.progress
	}
	return status
}
