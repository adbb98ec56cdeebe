package analyze

import (
	"context"

	"github.com/life/life/internal/base/fault"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/base/option"
	"github.com/life/life/internal/engine/advance"
)

type settings struct {
	generations int64
	now         bool
	onEngine    func(Engine)
}

// An option compiles only where it takes effect.
type (
	// Option is [WithGenerations] or [sparse.WithMemoryLimit], which every analysis takes.
	Option interface {
		option.Studies
		CensusOption
	}
	// CensusOption adjusts [Census], [Objects] and [EachObject]. It is an [Option], [Now] or [OnEngine].
	CensusOption interface{ option.Censuses }
)

// WithGenerations sets how many generations to examine. The default, 0, is a
// million, or as many as a large pattern gets through in about ten seconds' work.
func WithGenerations(n int64) Option { return option.New(func(s *settings) { s.generations = n }) }

// Now lists the objects as they stand, without running the pattern, even if they are about to collide.
// Each cluster of cells that is part of no object is listed as [NoObject], so every cell is accounted for.
// It looks for periods of up to 1,024, or as many as [WithGenerations] says, and for no engines.
func Now() CensusOption { return option.New(func(s *settings) { s.now = true }) }

// OnEngine gives a pattern of linear growth a census, which is otherwise [ErrUnsettled]. Each engine
// goes to report, and the objects are what is neither an engine nor its output.
func OnEngine(report func(Engine)) CensusOption {
	return option.New(func(s *settings) { s.onEngine = report })
}

func configure[O CensusOption](ctx context.Context, options []O) (settings, memory.Budget, error) {
	s, budget := option.Apply(settings{}, options), advance.Configure(options).Budget(ctx)
	if s.generations < 0 {
		return s, budget, fault.Errorf("the generations to examine, %d, are negative", s.generations)
	}
	return s, budget, nil
}
