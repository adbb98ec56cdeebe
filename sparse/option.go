package sparse

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/life/life/internal/base/fault"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/base/option"
	"github.com/life/life/internal/codec/checkpoint"
	"github.com/life/life/internal/engine/advance"
	"github.com/life/life/internal/engine/policy"
)

// An option compiles only where it takes effect, and none changes a result. Each type says which calls take it.
type (
	// Option is for [Board.Advance] and [Board.AdvanceBig]. Every option of this package is an Option.
	Option interface{ option.Runs }
	// RunOption is also for the calls that advance a copy: analyze.Populations, render.GIF, and a picture under render.After.
	RunOption interface {
		Option
		option.Pictures
		option.Animations
	}
	// CheckpointOption is also for soup.Search and solve.Find.
	CheckpointOption interface {
		Option
		option.Searches
		option.Solves
	}
	// ThreadOption is a RunOption that is also for soup.Search and solve.Find.
	ThreadOption interface {
		RunOption
		option.Searches
		option.Solves
	}
	// ProgressOption is a ThreadOption that is also for package rewind.
	ProgressOption interface {
		ThreadOption
		option.Rewinds
		option.MatrixRewinds
	}
	// LimitOption is for every call that takes options, but those of package bounded.
	LimitOption interface{ option.Everywhere }
)

// WithEngine forces a method. A finite grid, and Larger than Life, run on tiles even if HashLife is asked for.
func WithEngine(e Engine) RunOption {
	return option.New(func(s *advance.Settings) { s.Method = policy.Method(e) })
}

// WithThreads sets the most threads to use. The default, 0, is GOMAXPROCS.
func WithThreads(n int) ThreadOption { return option.New(func(s *advance.Settings) { s.Threads = n }) }

// WithMemoryLimit sets the most bytes to use. The default, 0, is GOMEMLIMIT if that is set, or else half of the machine's or the container's memory.
func WithMemoryLimit(bytes int64) LimitOption {
	return option.New(func(s *advance.Settings) { s.Limit = memory.Limit(bytes) })
}

// WithProgress has report called now and then with the share of the generations, of the soups or of a search
// that is done, from 0 to 1. It must not use the pattern. A nil report is never called.
func WithProgress(report func(done float64)) ProgressOption {
	return option.New(func(s *advance.Settings) { s.Progress = report })
}

// Engine is a method of advancing.
type Engine uint8

// The engines.
const (
	Auto     Engine = iota // tiles, cycle skipping or HashLife, by the work that each is seen to need
	Tiles                  // every generation, on bit-packed tiles
	CountMap               // every generation, on the neighbour-count map
	HashLife               // a quadtree that remembers the future of each square
)

var engineNames = []string{"auto", "tiles", "countmap", "hashlife"}

func (e Engine) String() string {
	if int(e) >= len(engineNames) {
		return fmt.Sprintf("Engine(%d)", e)
	}
	return engineNames[e]
}

// ParseEngine is the reverse of [Engine.String], in any letter case.
func ParseEngine(name string) (Engine, error) {
	i := slices.Index(engineNames, strings.ToLower(name))
	if i < 0 {
		return Auto, fault.Errorf("unknown engine %q: want one of %s", name, strings.Join(engineNames, ", "))
	}
	return Engine(i), nil
}

// WithCheckpoints has Advance keep the board in a file, every so often but for at most a twentieth of its time, and
// again if it is stopped. If the file is from the same board and the same number of generations, Advance
// goes on from there. Remove the file once the result is safe.
//
// Any other file at path is left alone. The run then uses path.2, or the next free number, and removes that file when it
// has taken all its generations. Note, if it is not nil, is told of these things, and of a file that cannot be written.
//
// For soup.Search it is soup.WithCheckpoints, with a time between saves, and a note when the search goes on from the file.
// For solve.Find the file holds the answers and the search so far, and the result names the file to remove.
func WithCheckpoints(path string, every time.Duration, note func(message string)) CheckpointOption {
	return option.New(func(s *checkpoint.Settings) { *s = checkpoint.Settings{Path: path, Every: every, Note: note} })
}

// run advances the board with the checkpoints that some options ask for.
func (b *Board) run(ctx context.Context, n *big.Int, s advance.Settings, options []Option) error {
	w, kept := b.world(), option.Apply(checkpoint.Settings{}, options)
	if b != nil {
		s.Adviser = &b.policy
	}
	if kept.Path == "" || n == nil || n.Sign() <= 0 {
		return advance.Run(ctx, w, n, s)
	}
	kept.Small = s.Small
	keeper, err := checkpoint.Begin(w, new(big.Int).Add(w.Generation(), n), kept, s.Budget(ctx))
	if err != nil {
		return err
	}
	s.Progress = keeper.Offering(s.Progress)
	if err := advance.Run(ctx, w, new(big.Int).Sub(keeper.Goal(), w.Generation()), s); err != nil {
		keeper.Stop(nil)
		return err
	}
	if keeper.File() != kept.Path {
		keeper.Remove() // the caller knows only its own path
	}
	return nil
}
