package soup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/life/life/internal/base/atomicfile"
	"github.com/life/life/internal/base/fault"
	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/base/option"
	"github.com/life/life/internal/codec/checkpoint"
	"github.com/life/life/internal/engine/advance"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/rules/traits"
	"github.com/life/life/internal/study/census"
	"github.com/life/life/rule"
	"github.com/life/life/sparse"
)

// source puts a soup on an empty board.
type source func(id Soup, s *world.World, origin geom.Point) error

type settings struct {
	symmetry   Symmetry
	source     source // is nil until Search finds it, unless the soups are the caller's own
	rule       rule.Rule
	first      int64
	checkpoint checkpoint.Settings
	progress   func(*Results)
	round      time.Duration
	limit      memory.Limit
}

// Option adjusts a search. So does every option of package sparse but WithEngine.
type Option interface{ option.Searches }

// WithRule replaces Conway's rule by another with no finite grid, of two states or of Generations.
func WithRule(r rule.Rule) Option { return option.New(func(s *settings) { s.rule = r }) }

// WithSymmetry replaces C1 by another kind of soup, which the rule's grid must have.
func WithSymmetry(symmetry Symmetry) Option {
	return option.New(func(s *settings) { s.symmetry, s.source = symmetry, nil })
}

// WithSoups searches the caller's own soups. The results have name as their symmetry, so it must not be one of
// those. The function is called from many goroutines, and must always give the same cells for an id.
func WithSoups(name string, soup func(Soup) *sparse.Board) Option {
	return option.New(func(s *settings) {
		s.symmetry, s.source = Symmetry(name), func(id Soup, cells *world.World, _ geom.Point) error {
			var b *sparse.Board
			if soup != nil {
				b = soup(id)
			}
			if b == nil {
				return fault.New("the caller gave no board")
			}
			live, err := world.Of(b).Live(memory.Default())
			if err == nil {
				err = cells.Combine(live, geom.Union, memory.Default())
			}
			if err == nil {
				err = cells.Expand(memory.Default())
			}
			return err
		}
	})
}

// WithFirst starts at a soup other than 0, so that a search can be divided and its results merged.
func WithFirst(number int64) Option { return option.New(func(s *settings) { s.first = number }) }

// WithThreads is [sparse.WithThreads].
func WithThreads(n int) Option { return sparse.WithThreads(n) }

// WithCheckpoints saves the results to a file every second or so, and at the end.
// If the file holds the start of the same search, the search goes on from there.
// If it holds anything else, that is an error, and the file is left alone. A pipe or a device gets them once, at the end.
func WithCheckpoints(path string) Option { return sparse.WithCheckpoints(path, 0, nil) }

// WithProgress has report called every second or so with the results so far, which it must not change or keep.
func WithProgress(report func(*Results)) Option {
	return option.New(func(s *settings) { s.progress = report })
}

// Search takes a census of so many soups of a seed. The threads share the memory limit, and a
// soup that needs more than its share has all of it for a while. One that needs even more is an error.
// If it is cancelled, it returns the error, and the results as they were last reported.
func Search(ctx context.Context, seed string, soups int64, options ...Option) (*Results, error) {
	s := option.Apply(settings{round: time.Second}, options)
	run := advance.Configure(options)
	s.limit, s.checkpoint = run.Limit, option.Apply(s.checkpoint, options)
	ctx = s.limit.Budget(ctx).Context
	const mostSoups = 1 << 60
	switch {
	case soups < 0 || s.first < 0 || run.Threads < 0 || max(soups, s.first) > mostSoups:
		return nil, fault.New("the number of soups, the first soup and the number of threads must be 0 to 2^60")
	case !utf8.ValidString(seed):
		return nil, fault.Errorf("seed %q is not UTF-8", seed)
	}
	if err := census.Countable(traits.Unmarked(s.rule)); err != nil {
		return nil, err
	}
	results, err := s.resume(seed, soups)
	if err == nil {
		err = results.recount(ctx)
	}
	if err != nil {
		return nil, err
	}
	workers := make([]*worker, min(int64(cmp.Or(run.Threads, runtime.GOMAXPROCS(0))), soups))
	team := team{size: len(workers)}
	// The soups that are under way at the end get a moment to finish, or all those of their round would be lost.
	const grace = 300 * time.Millisecond
	working, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(grace, stop) })()
	for i := range workers {
		workers[i] = newWorker(working, seed, &s)
		workers[i].team = &team
	}
	stream := atomicfile.IsStream(s.checkpoint.Path)
	var due time.Time // of the next checkpoint
	for {
		stopped := ctx.Err()
		last := results.Soups == soups || err != nil || stopped != nil
		if s.checkpoint.Path != "" && (last || !stream && !time.Now().Before(due)) {
			due = time.Now().Add(s.checkpoint.Every)
			if err := results.Save(s.checkpoint.Path); err != nil {
				return results, err
			}
		}
		if err != nil && stopped == nil {
			return results, err
		}
		if s.progress != nil {
			s.progress(results)
		}
		if run.Progress != nil {
			run.Progress(1 - float64(soups-results.Soups)/float64(max(soups, 1)))
		}
		if results.Soups == soups {
			return results, nil
		}
		if stopped != nil {
			return results, fault.Errorf("stopped after %d soups: %w", results.Soups, stopped)
		}
		err = s.searchRound(ctx, results, workers, Range{s.first + results.Soups, s.first + soups})
	}
}

// findSource settles the symmetry, given the results to go on from, which may be nil.
func (s *settings) findSource(seed string, old *Results) error {
	known, err := s.symmetry.recipe()
	switch {
	case s.source != nil && (err == nil || !utf8.ValidString(string(s.symmetry))):
		return fault.Errorf("the name %q of the caller's own soups must be UTF-8, and no symmetry's", string(s.symmetry))
	case s.source != nil:
		return nil
	case err == nil && old != nil && old.Symmetry == known.name.with(oldSuffix):
		s.symmetry = old.Symmetry // an earlier release's search goes on with its own soups
	}
	if s.symmetry, err = s.symmetry.For(seed, s.rule); err != nil {
		return err
	}
	known, err = s.symmetry.recipe()
	s.source = known.sow
	return err
}

func (s *settings) noResults(seed string) *Results {
	r := NewResults(seed, s.rule)
	r.Symmetry = s.symmetry
	return r
}

// resume finds the source of the soups, and returns the results so far.
func (s *settings) resume(seed string, soups int64) (old *Results, err error) {
	if s.checkpoint.Path != "" && !atomicfile.IsStream(s.checkpoint.Path) {
		if old, err = Load(s.checkpoint.Path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	switch err := s.findSource(seed, old); {
	case err != nil:
		return nil, err
	case old == nil:
		return s.noResults(seed), nil
	case old.Seed != seed || old.Rule != s.rule || old.Symmetry != s.symmetry || old.Soups > soups ||
		old.Soups > 0 && !slices.Equal(old.Ranges, []Range{{s.first, s.first + old.Soups}}):
		return nil, fault.Errorf("%s holds another search, of %d %v soups of seed %q under %v: choose another file", s.checkpoint.Path, old.Soups, old.Symmetry, old.Seed, old.Rule)
	case s.checkpoint.Note != nil:
		s.checkpoint.Note(fmt.Sprintf("going on after %d soups, in %s", old.Soups, s.checkpoint.Path))
	}
	return old, nil
}

// searchRound adds the first soups of a range. Each soup that is begun is finished, so that they
// leave no gap. If one fails, it adds none.
func (s *settings) searchRound(ctx context.Context, results *Results, workers []*worker, todo Range) error {
	round, cancel := context.WithTimeout(ctx, s.round)
	defer cancel()
	var claimed atomic.Int64
	var running sync.WaitGroup
	failures := make([]error, len(workers))
	for i, w := range workers {
		w.found, w.settled = s.noResults(results.Seed), w.settled[:0]
		running.Go(func() {
			for more := true; more; more = round.Err() == nil && failures[i] == nil {
				number := todo.First + claimed.Add(1) - 1
				if number >= todo.End {
					return
				}
				failures[i] = w.search(number)
			}
		})
	}
	running.Wait()
	if err := errors.Join(failures...); err != nil {
		return err
	}

	found := s.noResults(results.Seed)
	var settled []candidate
	for _, w := range workers {
		found.add(w.found)
		settled = append(settled, w.settled...)
	}
	found.Ranges = []Range{{todo.First, todo.First + found.Soups}}
	// An exact lifespan costs another run, so only those that could be among the longest get one.
	slices.SortFunc(settled, func(a, b candidate) int { return longestFirst(a.Lifespan, b.Lifespan) })
	leaders := results.Longest
	for _, bound := range settled {
		if len(leaders) == longestKept && bound.Generations < leaders[longestKept-1].Generations {
			break
		}
		exact, err := workers[0].lifespan(bound)
		if err != nil {
			return err
		}
		leaders, found.Longest = best(leaders, []Lifespan{exact}, longestKept, longestFirst), append(found.Longest, exact)
	}
	return results.Merge(found)
}
