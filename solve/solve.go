// Package solve finds a still life, an oscillator or a ship from its description,
// under any rule of two states and range 1 that has no B0.
//
// A search can take very long, so give it a context with a deadline.
package solve

import (
	"context"
	"math"

	"github.com/life/life/internal/base/option"
	"github.com/life/life/internal/codec/checkpoint"
	"github.com/life/life/internal/engine/advance"
	"github.com/life/life/rule"
	"github.com/life/life/sparse"
)

// Result is one of three outcomes: answers; none, which is proved if Exhausted; or a search that was stopped.
type Result struct {
	// Answers is in the order of finding. It is nil under [OnAnswer].
	Answers []Answer
	// Exhausted says that nothing was left untried. That proves that there is no answer, none smaller, or no other.
	Exhausted bool
	// TooFast says that the rule lets nothing of any size travel at that speed in any direction, so no search was needed.
	TooFast bool
	// Partial is the longest or fullest partial result of a search that has no answer, or nil.
	Partial *sparse.Board
	// Checkpoint is the file that [sparse.WithCheckpoints] has kept, if any. Remove it once the answers of a whole search are safe.
	Checkpoint string
}

// Answer is a pattern that fits the description, as a run forward has shown.
type Answer struct {
	// Board lies where the sketch does, or else in a box whose top left is (0, 0).
	Board *sparse.Board
	// Apgcode names the whole pattern, even if that is several objects. Too large a pattern has a class, such as "ov_q4".
	Apgcode string
}

type settings struct {
	rule            *rule.Rule
	symmetry        string
	maxCells, count *int
	smallest        bool
	report          func(Answer) error
}

// Option adjusts [Find]. [sparse.WithMemoryLimit], [sparse.WithThreads], [sparse.WithProgress] and [sparse.WithCheckpoints] are of this type too.
type Option interface{ option.Solves }

// WithRule sets the rule. The default is the sketch's, or Life.
func WithRule(r rule.Rule) Option { return option.New(func(s *settings) { s.rule = &r }) }

// WithSymmetry asks that each phase has a symmetry about the middle of the space: C2, C4, D2_+ (left and right),
// D2_x (the diagonal from the top left), D4_+, D4_x or D8. The default is C1, which asks for none.
func WithSymmetry(name string) Option { return option.New(func(s *settings) { s.symmetry = name }) }

// WithMaxCells bounds the population: of generation 0 for a sketch, and otherwise of the smallest phase, which is then the one returned.
func WithMaxCells(n int) Option { return option.New(func(s *settings) { s.maxCells = &n }) }

// Smallest asks for an answer with the fewest cells, counted as for [WithMaxCells]. A search that is stopped gives the best so far.
func Smallest() Option { return option.New(func(s *settings) { s.smallest = true }) }

// All is the count that asks for every answer.
const All = math.MaxInt

// WithCount asks for up to n answers, in place of one. With no sketch a pattern counts once, whatever its place
// and phase, and in any orientation that the rule has.
func WithCount(n int) Option { return option.New(func(s *settings) { s.count = &n }) }

// OnAnswer has report given each answer as it is found, in place of [Result.Answers]. An error from report ends the search.
// A search that goes on from a checkpoint first reports the answers that the checkpoint has.
func OnAnswer(report func(Answer) error) Option {
	return option.New(func(s *settings) { s.report = report })
}

// Find looks in a space for a pattern of just that period and displacement. The empty board is no answer.
//
// A search that is stopped returns what it has, along with the error: the context's, or [sparse.ErrTooLarge] at a limit.
// A description that makes no sense, or that the rule does not allow, is [sparse.ErrInput].
func Find(ctx context.Context, speed Speed, space Space, options ...Option) (Result, error) {
	s, run := option.Apply(settings{}, options), advance.Configure(options)
	d, err := describe(speed, space, s, run.Budget(ctx))
	if err != nil {
		return Result{}, err
	}
	return newSearch(d, s, run, run.Budget(ctx)).run(option.Apply(checkpoint.Settings{}, options))
}
