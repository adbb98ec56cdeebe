// Package analyze says what a pattern is: its period and speed, when it settles
// and into what, or how fast it grows. No call changes the board that it is given.
package analyze

import (
	"context"
	"errors"
	"fmt"

	"github.com/life/life/internal/ash"
	"github.com/life/life/internal/memory"
	"github.com/life/life/sparse"
)

// Kind is a class of pattern.
type Kind string

// The kinds.
const (
	Empty      Kind = "empty"
	StillLife  Kind = "still life"
	Oscillator Kind = "oscillator"
	Spaceship  Kind = "spaceship"
	// Settles is a pattern that ends as still lifes, oscillators and ships that never meet.
	Settles Kind = "settles"
	// Grows is a pattern that gains the same number of cells in every period, as a gun or a puffer does.
	Grows Kind = "grows"
	// Unknown is a pattern that was none of the others when the budget ran out.
	Unknown Kind = "unknown"
)

// Report is what [Classify] finds. Fields that do not apply to its Kind are zero, and are left out of its JSON.
type Report struct {
	Kind Kind `json:"kind"`

	// Period is that of a still life, an oscillator or a spaceship, or that of a growing pattern's population.
	Period int64 `json:"period,omitempty"`
	// DX and DY are how far a spaceship moves in one period, and Speed is that as "c/4 diagonal" or "(2,1)c/6".
	DX    int64  `json:"dx,omitempty"`
	DY    int64  `json:"dy,omitempty"`
	Speed string `json:"speed,omitempty"`
	// Apgcode is empty for an oversized object, and under a rule with more than two states.
	Apgcode string `json:"apgcode,omitempty"`
	// Name is that of a common object of Conway's Life.
	Name          string `json:"name,omitempty"`
	MinPopulation int64  `json:"min_population,omitempty"`
	MaxPopulation int64  `json:"max_population,omitempty"`
	// Heat is the mean number of cells that change in a generation.
	Heat float64 `json:"heat,omitempty"`
	// Volatility is the share of an oscillator's cells that ever change.
	Volatility float64 `json:"volatility,omitempty"`

	// Lifespan counts the generations until a pattern has settled, and FinalPopulation is its population then.
	Lifespan        int64 `json:"lifespan,omitempty"`
	FinalPopulation int64 `json:"final_population,omitempty"`

	// Growth is the cells gained in each period.
	Growth int64 `json:"growth,omitempty"`

	// Generations is how many were examined before the answer was Unknown.
	Generations int64 `json:"generations,omitempty"`
}

// ErrUnsettled is wrapped by the error of a [Census] of a pattern that did not settle.
var ErrUnsettled = errors.New("the pattern has not settled")

type settings struct {
	generations int64
	work        float64 // tiles, summed over generations
	limit       memory.Limit
}

// Option adjusts a call.
type Option func(*settings)

// WithGenerations sets how many generations to examine. The default, 0, is a
// million, or as many as a large pattern gets through in about ten seconds' work.
func WithGenerations(n int64) Option { return func(s *settings) { s.generations = n } }

// WithMemoryLimit sets the most bytes to use. The default, 0, is half of the machine's or the container's memory.
func WithMemoryLimit(bytes int64) Option { return func(s *settings) { s.limit = memory.Limit(bytes) } }

// Classify runs a copy of a board until it is sure what it is, or the budget is spent.
func Classify(ctx context.Context, b *sparse.Board, options ...Option) (Report, error) {
	return newWatcher(b, options).classify(ctx)
}

// Census runs a copy of a board until it has settled, splits it into objects that
// evolve independently, and counts them by apgcode. An object too large for one
// counts under a class such as "ov_p30". The rule must have two states and no finite grid.
func Census(ctx context.Context, b *sparse.Board, options ...Option) (map[string]int64, error) {
	if err := ash.Countable(b.Rule()); err != nil {
		return nil, err
	}
	w := newWatcher(b, options)
	w.ashOnly = true
	report, err := w.classify(ctx)
	switch {
	case err != nil:
		return nil, err
	case report.Kind == Grows:
		return nil, fmt.Errorf("%w, and never will: it gains %d cells every %d generations", ErrUnsettled, report.Growth, report.Period)
	case w.ash == nil:
		return nil, fmt.Errorf("%w after %d generations", ErrUnsettled, w.generation)
	}
	objects := map[string]int64{}
	if err := w.sifter.Census(ctx, w.ash, func(code string) { objects[code]++ }); err != nil {
		return nil, err
	}
	return objects, nil
}
