package view

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"sync"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/codec/format"
	"github.com/life/life/internal/engine/world"
)

// A version is what undo restores. It includes the way to its generation: the start, each edit
// since, and a few checkpoints. To go back is to run forward from the last of those before the goal.

// snapshot is a pattern that no one changes.
type snapshot struct {
	cells      *world.World
	population *big.Int
	bounds     geom.BigRect
	bytes      float64
	checkpoint bool // it follows from the snapshot before it, and so may be dropped
	encoded    func() ([]byte, error)
	curves
}

func snapshotOf(w *world.World) *snapshot {
	cells := w.Snapshot()
	return &snapshot{
		cells: cells, population: cells.BigPopulation(), bounds: cells.BigBounds(), bytes: cells.Bytes(),
		encoded: sync.OnceValues(func() ([]byte, error) { return format.Marshal(cells) }),
	}
}

func (s *snapshot) generation() *big.Int { return s.cells.Generation() }

// About is what a pattern's file says of it.
type About struct {
	Name     string   `json:"name"`
	Author   string   `json:"author"`
	Comments []string `json:"comments"`
}

type version struct {
	about     *About
	now       *snapshot
	past      []*snapshot // by generation, from the start. It is shared, and so copied to be changed.
	selection *geom.BigRect
	lifted    *lifted
	filing
}

// before returns how many of the past's snapshots are of earlier generations.
func (v version) before(generation *big.Int) int {
	n, _ := slices.BinarySearchFunc(v.past, generation, func(s *snapshot, g *big.Int) int { return s.generation().Cmp(g) })
	return n
}

// edited returns the version with other cells at this generation.
func (v version) edited(now *snapshot) version {
	v.now, v.lifted = now, nil
	v.past = append(slices.Clone(v.past[:v.before(now.generation())]), now)
	return v
}

// withCheckpoint adds the present to the past. If there are then too many checkpoints, it drops the one that is least missed.
func (v version) withCheckpoint() version {
	const most = 16
	v.past = append(slices.Clone(v.past), v.now)
	count, weakest, least := 0, 0, math.Inf(1)
	for i := 1; i < len(v.past)-1; i++ {
		if v.past[i].checkpoint {
			count++
			// People step back a little way, so gaps may grow with age.
			gap := new(big.Int).Sub(v.past[i+1].generation(), v.past[i-1].generation())
			if share := ratio(gap, new(big.Int).Sub(v.now.generation(), v.past[i-1].generation())); share < least {
				weakest, least = i, share
			}
		}
	}
	if count >= most {
		v.past = slices.Delete(v.past, weakest, weakest+1)
	}
	return v
}

func ratio(a, b *big.Int) float64 {
	r, _ := new(big.Float).Quo(new(big.Float).SetInt(a), new(big.Float).SetInt(b)).Float64()
	return r
}

// change is a kind of change. A series of runs is undone as one, and so is a series that a caller says is one.
type change uint8

const (
	other change = iota
	run
	stroke
	move
	deletion
	filling
)

// follows reports whether the last change was of a kind.
func (s *Session) follows(kind change) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.lastChange == kind
}

// commit shows a new version, and keeps the old one for undo unless this continues the last change. The caller holds mu.
func (s *Session) commit(v version, kind change, continued bool) {
	if !continued || kind != s.lastChange {
		s.undo = append(s.undo, s.version)
	}
	s.redo, s.lastChange = nil, kind
	if kind == move && s.standing().outlastsMoves {
		s.remark.of = v.now
	}
	s.show(v)
	s.forget()
}

func (s *Session) show(v version) {
	if v.about != s.about {
		s.camera.following = nil
		s.opened++
		s.doubling = false
		s.dropDoubledStep()
	}
	if s.remark.of != v.now {
		s.remark = remark{}
	}
	s.camera.follow(s.now, v.now)
	s.version = v
	s.record()
	s.revision++
}

// eachVersion lets a function change the present version and all that Undo and Redo can bring back. The caller holds mu.
func (s *Session) eachVersion(change func(*version)) {
	change(&s.version)
	for _, versions := range [][]version{s.undo, s.redo} {
		for i := range versions {
			change(&versions[i])
		}
	}
}

// bytes returns what all the snapshots take. Tiles that they share count for each.
func (s *Session) bytes() (total float64) {
	seen := map[*snapshot]bool{}
	for _, v := range slices.Concat(s.undo, s.redo, []version{s.version}) {
		for _, held := range append(slices.Clip(v.past), v.now) {
			if !seen[held] {
				seen[held], total = true, total+held.bytes
			}
		}
	}
	return total
}

// forget drops the oldest of the history until it is within its limits. The edits and one change to undo go last.
func (s *Session) forget() {
	const mostChanges, mostBytes = 200, 512 << 20
	room := s.now.bytes + float64(min(s.settings.Limit.Bytes()/4, mostBytes))
	for len(s.undo) > mostChanges || len(s.undo) > 1 && s.bytes() > room {
		s.undo = slices.Delete(s.undo, 0, 1)
	}
	for s.bytes() > room {
		oldest := slices.IndexFunc(s.past, func(held *snapshot) bool { return held.checkpoint })
		if oldest < 0 {
			break
		}
		s.past = slices.Delete(slices.Clone(s.past), oldest, oldest+1)
	}
	// Edits in many generations must not leave the engine without room. The start then moves on.
	for len(s.past) > 2 && s.bytes() > s.now.bytes+float64(s.settings.Limit.Bytes()/2) {
		s.past, s.undo = slices.Clone(s.past[1:]), nil
		s.notice = Notice{s.notice.Number + 1, fmt.Sprintf("to keep within the memory limit, the pattern now starts at generation %v", s.past[0].generation())}
	}
}

// Undo takes back the last edit, or the last run.
func (s *Session) Undo() error { return s.swap(&s.undo, &s.redo) }

// Redo takes back an Undo.
func (s *Session) Redo() error { return s.swap(&s.redo, &s.undo) }

func (s *Session) swap(from, to *[]version) error {
	s.Play(false)
	return s.do("undoing", func(version, memory.Budget) error {
		s.running = nil
		s.locked(func() {
			if last := len(*from) - 1; last >= 0 {
				v := (*from)[last]
				*from, *to, s.lastChange = slices.Delete(*from, last, last+1), append(*to, s.version), other
				s.aim(v)
				s.show(v)
				s.edits++
				s.noteWork(v)
			}
		})
		return nil
	})
}

// aim readies the camera for other cells, which need not be the ship that it follows.
func (s *Session) aim(next version) {
	if s.camera.following != nil {
		s.camera.following = new(velocity)
	}
	if next.about != s.about || next.now.cells.Rule().Grid() != s.now.cells.Rule().Grid() {
		s.camera.fit(next.now.extent())
	}
}

// editor makes the next version from the present one.
type editor func(v version, budget memory.Budget) (version, error)

// edit pauses, and shows what a job makes of the present version. If the edit is refused, playing goes on.
func (s *Session) edit(name string, kind change, continued bool, makeNext editor) error {
	wasPlaying := s.Status().Playing
	s.Play(false)
	return s.do(name, func(v version, budget memory.Budget) error {
		s.running = nil
		told := s.Status().Notice
		next, err := makeNext(v, budget)
		if err != nil {
			if wasPlaying && budget.Context.Err() == nil {
				s.Play(true)
			}
			return err
		}
		s.locked(func() {
			next.filing = next.filedAfter(v, kind)
			s.aim(next)
			s.commit(next, kind, continued)
			s.edits++
			s.noteWork(next)
			// A stroke that erases everything leaves the drawing's piece as it was before the stroke, and not half erased.
			if last := len(s.undo) - 1; kind == stroke && next.now.population.Sign() == 0 && last >= 0 {
				s.noteWork(s.undo[last])
			}
		})
		// A remark on the new pattern says more than where the old one went.
		if next.about != v.about && s.Status().Remark.Number == 0 {
			s.sayWhereKept(v, told)
		}
		return nil
	})
}
