package analyze

import (
	"context"

	"github.com/life/life/internal/base/fault"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/base/option"
	"github.com/life/life/internal/engine/advance"
)

type settings struct{ generations int64 }

// Option is [WithGenerations] or [sparse.WithMemoryLimit].
type Option interface{ option.Studies }

// WithGenerations sets how many generations to examine. The default, 0, is a
// million, or as many as a large pattern gets through in about ten seconds' work.
func WithGenerations(n int64) Option { return option.New(func(s *settings) { s.generations = n }) }

func configure(ctx context.Context, options []Option) (settings, memory.Budget, error) {
	s, budget := option.Apply(settings{}, options), advance.Configure(options).Budget(ctx)
	if s.generations < 0 {
		return s, budget, fault.Errorf("the generations to examine, %d, are negative", s.generations)
	}
	return s, budget, nil
}
