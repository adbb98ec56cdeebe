package solve

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/life/life/internal/base/fault"
	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/codec/checkpoint"
	"github.com/life/life/internal/engine/advance"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/study/box"
	"github.com/life/life/internal/study/problem"
	"github.com/life/life/internal/study/rows"
)

// search is one call of [Find]. It gives each direction to a method in turn, and keeps what the methods report.
type search struct {
	*description
	record
	smallest bool
	report   func(Answer) error
	engine   advance.Settings
	budget   memory.Budget
	keeper   *checkpoint.Search

	seen   map[string]bool // the keys of the answers
	held   float64         // the bytes that the answers take
	best   []phase         // of the smallest answer so far
	bound  atomic.Int64
	failed error // why the method was told to stop short
	result Result
}

// record is what a checkpoint holds, as a line of JSON. The state of the method follows it.
type record struct {
	Searched int      `json:"searched"` // how many of the directions are done
	Endless  bool     `json:"endless"`  // a part of some ship can repeat any number of times, so no list is whole
	Answers  [][]byte `json:"answers"`  // generation 0 of each, packed
	Partial  []byte   `json:"partial"`
}

// A list of answers may take 1/listShare of the memory limit.
const listShare = 4

func newSearch(d *description, s settings, engine advance.Settings, budget memory.Budget) *search {
	search := &search{description: d, smallest: s.smallest, report: s.report, engine: engine, budget: budget, seen: map[string]bool{}}
	search.bound.Store(cmp.Or(int64(d.MaxCells), math.MaxInt64))
	return search
}

func (s *search) run(kept checkpoint.Settings) (Result, error) {
	if s.engine.Threads < 0 {
		return Result{}, fault.New("the number of threads must not be negative")
	}
	if err := s.budget.Check("the search", 0); err != nil || len(s.shifts) == 0 {
		return Result{Exhausted: err == nil, TooFast: err == nil && s.tooFast}, err
	}
	state, err := s.resume(kept)
	for ; err == nil && !s.isOver(); state = nil {
		err = s.searchNext(state)
	}
	if s.isOver() {
		_ = s.save(nil) // the caller may yet fail to keep the answers
	}
	if s.best != nil {
		err = cmp.Or(s.deliver(s.best), err)
	}
	if partial := unpack(s.Partial); len(s.Answers) == 0 && len(partial) > 0 {
		s.result.Partial = s.placed(partial)
	}
	s.result.Exhausted, s.result.Checkpoint = s.Searched == len(s.shifts) && !s.Endless && err == nil, s.keeper.File
	return s.result, err
}

func (s *search) isOver() bool { return s.Searched == len(s.shifts) || s.hasEnough() }

func (s *search) hasEnough() bool { return !s.smallest && len(s.Answers) >= s.count }

// searchNext searches the first direction that is not done, from a method's state unless that is nil.
func (s *search) searchNext(state []byte) error {
	p, method := s.Problem, box.Search
	if p.Shift = s.shifts[s.Searched]; p.Height == 0 {
		method = rows.Search
	}
	run := problem.Run{
		Budget: s.budget, Threads: cmp.Or(s.engine.Threads, runtime.GOMAXPROCS(0)), Bound: &s.bound, Resume: state,
		Found: func(cells []geom.Point) bool {
			s.failed = cmp.Or(s.failed, s.take(sorted(cells)))
			return s.failed == nil && !s.hasEnough()
		},
		Partial: func(cells []geom.Point) {
			// A method that has gone on from a checkpoint may not know of the longest.
			if next, last := sorted(cells), unpack(s.Partial); len(next) > 0 && (last == nil || s.extent(next) >= s.extent(last)) {
				s.Partial = next.pack()
			}
		},
	}
	if s.count > 1 {
		run.Budget = s.budget.Holding(s.budget.Free() / listShare)
	}
	if s.engine.Progress != nil {
		s.engine.Progress(float64(s.Searched) / float64(len(s.shifts)))
		run.Progress = func(done float64) { s.engine.Progress((float64(s.Searched) + done) / float64(len(s.shifts))) }
	}
	if s.keeper.Path != "" {
		run.SaveDue, run.Save = s.keeper.Due, s.save
	}
	exhausted, err := method(p, run)
	switch {
	case s.failed != nil:
		return s.failed
	case state != nil && errors.Is(err, fault.ErrInput):
		s.keeper.Note(fmt.Sprintf("the search begins again, since %s cannot be used: %v", s.keeper.File, err))
		return nil
	case err == nil && (exhausted || !s.hasEnough()):
		s.Searched, s.Endless = s.Searched+1, s.Endless || !exhausted
	}
	return err
}

// extent measures a partial result: its rows if it may have any length, and otherwise its cells.
func (s *search) extent(p phase) int64 {
	if s.Height == 0 {
		return p[len(p)-1].Y - p[0].Y
	}
	return int64(len(p))
}

// take checks generation 0 of a pattern, and keeps the pattern if it is a new answer that is within the bound.
func (s *search) take(start phase) error {
	phases, err := s.phases(start)
	if err != nil || s.hasEnough() {
		return err
	}
	cells := int64(len(s.counted(phases)))
	if cells > s.bound.Load() {
		return nil
	}
	if s.smallest {
		s.bound.Store(cells - 1)
		s.best, s.Answers = phases, [][]byte{start.pack()}
		return nil
	}
	key := s.key(phases)
	if s.seen[key] {
		return nil
	}
	s.seen[key], s.Answers = true, append(s.Answers, start.pack())
	if err := s.deliver(phases); err != nil || s.hasEnough() {
		return err
	}
	// The cells are in the key, the record, a checkpoint's text, and whatever the caller makes of them.
	const perAnswer, copies = 256, 8
	if s.held += float64(perAnswer + copies*len(key)); !s.budget.Share(listShare).Fits(s.held) {
		return fault.Errorf("the list of %d answers has reached its share of the %w", len(s.Answers), memory.ErrLimit)
	}
	return nil
}

func (s *search) deliver(phases []phase) error {
	shown := phases[0]
	if s.smallest || s.MaxCells > 0 {
		shown = s.counted(phases)
	}
	answer := Answer{s.placed(shown), s.apgcode(phases)}
	if s.report != nil {
		return s.report(answer)
	}
	s.result.Answers, s.held = append(s.result.Answers, answer), s.held+world.Of(answer.Board).Bytes()
	return nil
}

// identity is all that decides the answers and a method's state. Checkpoints are known by it, so it must not change.
func (s *search) identity() string {
	text := fmt.Appendf(nil, "%x %d %d %d %d %d %t %d %t", s.Rule.ByLive, s.Period, s.Width, s.Height, s.Symmetry, s.MaxCells, s.smallest, min(s.count, math.MaxInt32), s.Sketch != nil)
	text = append(text, phase(s.shifts).pack()...)
	for _, p := range slices.SortedFunc(maps.Keys(s.Sketch), geom.ReadingOrder) {
		text = fmt.Appendf(text, " %d %d %t", p.X, p.Y, s.Sketch[p])
	}
	return string(text)
}

func (s *search) save(state []byte) error {
	if s.keeper.Path == "" {
		return nil
	}
	line, err := json.Marshal(s.record)
	if err == nil {
		s.keeper.Save(line, []byte("\n"), state)
	}
	return err
}

// resume takes up the answers of this search's checkpoint, if there is one, and returns the state of the method.
func (s *search) resume(kept checkpoint.Settings) (state []byte, err error) {
	var data []byte
	if s.keeper, data, err = checkpoint.BeginSearch(s.identity(), kept, s.budget); data == nil {
		return nil, err
	}
	var stored record
	line, state, _ := bytes.Cut(data, []byte("\n"))
	if json.Unmarshal(line, &stored) != nil || stored.Searched < 0 || stored.Searched > len(s.shifts) {
		s.keeper.Note(s.keeper.File + " is passed over: it is damaged")
		return nil, nil
	}
	s.keeper.Note("going on from " + s.keeper.File)
	for _, packed := range stored.Answers {
		if err := cmp.Or(s.budget.Context.Err(), s.take(unpack(packed))); err != nil {
			return nil, fmt.Errorf("%s was being read: %w", s.keeper.File, err)
		}
	}
	if s.Searched, s.Endless, s.Partial = stored.Searched, stored.Endless, stored.Partial; len(state) == 0 {
		return nil, nil
	}
	return state, nil
}
