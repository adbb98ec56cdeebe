// Package checkpoint lets a long run go on after it has been stopped or killed.
//
// A checkpoint belongs to one run, which is known by its key: a hash of its rule, its start and its goal.
// No other run uses, replaces or removes it. A run that finds its path taken has the first free name of
// the series path.2, path.3 and so on, and looks for its own checkpoint under all of those names.
package checkpoint

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/big"
	"os"
	"time"

	"github.com/life/life/internal/base/atomicfile"
	"github.com/life/life/internal/base/fault"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/world"
)

// Settings say where to keep checkpoints, and how often. With no Path there are none.
type Settings struct {
	Path  string
	Every time.Duration
	Small bool // the run must stay within 64 bits
	// Note is told of a run that goes on from a checkpoint, and of what goes wrong.
	Note func(message string)
}

// Keeper keeps the checkpoints of one run. A checkpoint that cannot be written never fails the run.
type Keeper struct {
	Settings
	budget memory.Budget
	cells  *world.World
	run    identity
	goal   *big.Int

	file      string   // the run's checkpoint, or "" while it has none
	worthless string   // a file that is empty, or is the run's own and damaged
	kept      *big.Int // the latest generation that the run could start from again
	due       time.Time
	failing   bool
}

// Begin is called before a world is run to a goal. It moves the world on to the checkpoint of that
// same run, if there is one. Its only error is the context's, which leaves the world as it was.
func Begin(cells *world.World, goal *big.Int, s Settings, budget memory.Budget) (*Keeper, error) {
	k := &Keeper{Settings: s.usable(), budget: budget, cells: cells, goal: goal, due: time.Now().Add(s.Every)}
	if k.Path == "" {
		return k, nil
	}
	k.run, k.kept = identity{start: cells.Snapshot(), goal: goal}, new(big.Int).Set(cells.Generation())
	for name := range k.taken {
		if isEmpty(name) {
			k.worthless = name
		} else if err := k.resume(name); err != nil {
			if err := budget.Context.Err(); err != nil {
				return nil, fault.Errorf("%s was being read: %w", name, err)
			}
			k.Note(fmt.Sprintf("%s is passed over: %v", name, err))
		}
		if k.file != "" {
			break
		}
	}
	return k, nil
}

// taken yields the names of the series that have a file. Runs that have ended leave gaps among them.
func (s Settings) taken(yield func(name string) bool) {
	const longestGap = 8
	for number, gap := 1, 0; gap < longestGap; number++ {
		if _, err := os.Stat(s.name(number)); err != nil {
			gap++
		} else if gap = 0; !yield(s.name(number)) {
			return
		}
	}
}

func (s Settings) name(number int) string {
	if number == 1 {
		return s.Path
	}
	return fmt.Sprintf("%s.%d", s.Path, number)
}

// usable returns settings whose Note may be called, and whose Path is empty unless it can hold a checkpoint.
func (s Settings) usable() Settings {
	if s.Note == nil {
		s.Note = func(string) {}
	}
	if s.Path != "" && atomicfile.IsStream(s.Path) {
		s.Note(fmt.Sprintf("the run has no checkpoints, since %s is not an ordinary file", s.Path))
		s.Path = ""
	}
	return s
}

// next returns when a checkpoint is due, after one that was begun at some time and is now written.
func (s Settings) next(began time.Time) time.Time {
	const share = 20 // times as long as a checkpoint took must pass before the next
	return time.Now().Add(max(s.Every, share*time.Since(began)))
}

// resume moves the world on to a checkpoint, if that is the run's own.
func (k *Keeper) resume(name string) error {
	found, err := k.own(name, k.budget)
	if err != nil {
		return err
	}
	k.file = name
	later, err := read(name, k.cells.Rule(), k.budget.Holding(k.cells.Bytes()))
	if err == nil && (later.Generation().Cmp(k.kept) < 0 || later.Generation().Cmp(found.goal) > 0) {
		err = fault.New("its generation is not one of this run")
	}
	if _, unreadable := errors.AsType[*fs.PathError](err); errors.Is(err, fault.ErrInput) && !unreadable {
		k.worthless = name
		return fmt.Errorf("it is damaged: %w", err)
	}
	k.goal = found.goal
	if err == nil && k.Small {
		err = later.CheckSmall()
	}
	if err != nil {
		return err // it is sound, so it stays until this run has passed it
	}
	k.cells.Restore(later)
	k.kept.Set(later.Generation())
	k.Note(fmt.Sprintf("going on from generation %v, in %s, to generation %v", k.kept, name, k.goal))
	return nil
}

// own returns the header of a file, or why that is not a checkpoint of this run.
func (k *Keeper) own(name string, budget memory.Budget) (header, error) {
	found, err := readHeader(name)
	if err != nil {
		return found, err
	}
	return k.run.recognize(found, name, budget)
}

// Goal returns the generation to run to. That is the one asked for, unless the run's input was replaced: see [Keeper.Stop].
func (k *Keeper) Goal() *big.Int { return k.goal }

// IsCurrent reports whether the checkpoint holds the world as it is now.
func (k *Keeper) IsCurrent() bool { return k.file != "" && k.kept.Cmp(k.cells.Generation()) == 0 }

// File returns the name of the run's checkpoint, or "" if it has none.
func (k *Keeper) File() string { return k.file }

// Offering returns the run's progress function, which writes a checkpoint when one is due and then calls report, unless that is nil.
func (k *Keeper) Offering(report func(done float64)) func(done float64) {
	if k.Path == "" {
		return report
	}
	return func(done float64) {
		if began := time.Now(); !began.Before(k.due) && k.cells.Generation().Cmp(k.kept) > 0 {
			err := k.save(nil, k.budget)
			if err != nil && !k.failing && k.budget.Context.Err() == nil {
				k.Note(fmt.Sprintf("the run goes on without a new checkpoint: %v", err))
			}
			k.failing, k.due = err != nil, k.next(began)
		}
		if report != nil {
			report(done)
		}
	}
}

// Stop is called when the run stops short of its goal, or cannot save its result. It brings the checkpoint up to date, even
// after an interrupt. If the caller will save the world over the run's input, nextGoal is what the
// same command will then ask for. That run too goes on from the checkpoint, to this run's goal.
func (k *Keeper) Stop(nextGoal *big.Int) {
	if k.Path == "" || k.cells.Generation().Cmp(k.kept) <= 0 && (nextGoal == nil || k.file == "") {
		return
	}
	budget := k.budget
	budget.Context = context.WithoutCancel(budget.Context)
	if err := k.save(nextGoal, budget); err != nil {
		k.Note(fmt.Sprintf("there is no new checkpoint: %v", err))
	} else {
		k.Note(fmt.Sprintf("the same run will go on from %s", k.file))
	}
}

// Remove is called once the run has reached its goal, and its result is safe.
func (k *Keeper) Remove() {
	if k.file != "" && k.isOwn(k.file, memory.Unlimited()) {
		_ = os.Remove(k.file) // at worst it stays
	}
}

func (k *Keeper) isOwn(name string, budget memory.Budget) bool {
	_, err := k.own(name, budget)
	return err == nil
}

// save writes the world to the run's checkpoint, or if it has none, under the first name that is free.
func (k *Keeper) save(nextGoal *big.Int, budget memory.Budget) error {
	key, err := k.run.key(budget)
	h := header{goal: k.goal, keys: []string{key}}
	if err == nil && nextGoal != nil {
		key, err = (&identity{start: k.cells, goal: nextGoal}).key(budget)
		h.keys = append(h.keys, key)
	}
	if err != nil {
		return err
	}
	// The same run may be under way in another process, which may have made or removed its checkpoint.
	err = fs.ErrExist
	for name := range k.taken {
		if k.isOwn(name, budget) {
			err = k.saveAs(name, h, budget)
			break
		}
	}
	for number := 1; errors.Is(err, fs.ErrExist); number++ {
		err = k.saveAs(k.name(number), h, budget)
	}
	k.run.start = nil
	return err
}

// saveAs returns [fs.ErrExist] if another's file has the name. It leaves a later generation of the same run in place.
func (k *Keeper) saveAs(name string, h header, budget memory.Budget) error {
	var later bool
	replace := func() bool {
		found, err := k.own(name, budget)
		later = err == nil && name != k.worthless && found.generation.Cmp(k.cells.Generation()) > 0
		return err == nil && !later || name == k.worthless && isEmpty(name)
	}
	err := fs.ErrExist
	if _, missing := os.Stat(name); missing != nil || replace() {
		err = atomicfile.WriteIf(name, func(file io.Writer) error { return write(file, h, k.cells, budget) }, replace)
	}
	if err != nil && !later {
		return err
	}
	k.file, k.worthless = name, ""
	k.kept.Set(k.cells.Generation())
	return nil
}

func isEmpty(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular() && info.Size() == 0
}
