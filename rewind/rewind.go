// Package rewind runs a pattern backwards, under any rule of two states and range 1, and its History and Super.
//
// Ships and oscillators go back any distance by arithmetic. Anything else is a problem
// for a SAT solver, which can take very long, so give it a context with a deadline.
package rewind

import (
	"cmp"
	"context"
	"errors"
	"math/big"

	"github.com/life/life/internal/base/fault"
	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/base/option"
	"github.com/life/life/internal/engine/advance"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/rules/automaton"
	"github.com/life/life/internal/rules/traits"
	"github.com/life/life/internal/study/census"
	solver "github.com/life/life/internal/study/rewind"
	"github.com/life/life/rule"
	"github.com/life/life/sparse"
)

// Result is one of three answers: a parent, a proof that there is none, or neither.
type Result[Cells *sparse.Board | [][]int] struct {
	// Parent leads to the pattern, as a run forward has shown. It is nil unless Found.
	Parent Cells
	Found  bool
	// Orphan says that the pattern is a Garden of Eden: it has no parent of any size.
	Orphan bool
	// Smallest says that no parent within the margin has fewer cells. It is false if that search was stopped.
	Smallest bool
}

// Meeting is where ships or oscillators would have disturbed each other, so many generations ago.
type Meeting struct {
	Ago int64
	At  sparse.Cell
}

type settings struct {
	margin   *int
	smallest bool
	rule     rule.Rule
	met      func(Meeting)
}

// An option compiles only where it takes effect. [sparse.WithMemoryLimit] and [sparse.WithProgress] are of all these types.
type (
	// Option adjusts [Board].
	Option interface{ option.Rewinds }
	// MatrixOption adjusts [Matrix].
	MatrixOption interface{ option.MatrixRewinds }
	// SearchOption adjusts either.
	SearchOption interface {
		Option
		MatrixOption
	}
)

// WithMargin sets how far from the pattern's cells those of a parent may be. The default is 8, or all of a small finite grid.
func WithMargin(cells int) Option { return option.New(func(s *settings) { s.margin = &cells }) }

// Smallest asks for a parent with the fewest cells within the margin. If the context ends first, the result is the best so far.
func Smallest() SearchOption { return option.New(func(s *settings) { s.smallest = true }) }

// WithRule sets the rule of a matrix. A board has its own.
func WithRule(r rule.Rule) MatrixOption { return option.New(func(s *settings) { s.rule = r }) }

// OnMeeting has report told why a pattern of ships and oscillators needs a search after all.
func OnMeeting(report func(Meeting)) Option { return option.New(func(s *settings) { s.met = report }) }

const defaultMargin, widestMargin, mostGenerations = 8, 1 << 16, 1 << 60

func configure[O any](ctx context.Context, r rule.Rule, n int64, options []O) (settings, *solver.Search, error) {
	s, run := option.Apply(settings{}, options), advance.Configure(options)
	search := &solver.Search{Generations: n, Margin: *cmp.Or(s.margin, new(defaultMargin)), Smallest: s.smallest, Budget: run.Budget(ctx), Progress: run.Progress}
	if search.Progress == nil {
		search.Progress = func(float64) {}
	}
	switch d := automaton.Of(r); {
	case d.States != 2 || d.Kind != automaton.ByLive:
		return s, nil, fault.Errorf("rewinding under rule %v is %w: it needs two states and range 1", r, rule.ErrUnsupported)
	case n < 0 || n > mostGenerations || search.Margin < 0 || search.Margin > widestMargin:
		return s, nil, fault.Errorf("the generations to go back must be 0 to 2^60, and the margin 0 to %d", widestMargin)
	}
	return s, search, search.Budget.Context.Err()
}

// Board looks for a board that becomes b in n generations, and leaves b as it is.
// Under History and Super only the live cells go back, and the parent has no mark but the pattern's boundary cells.
// The parent's generation is n less than b's. Where that would be negative it is 0, or 1 if B0 needs that.
func Board(ctx context.Context, b *sparse.Board, n int64, options ...Option) (Result[*sparse.Board], error) {
	result, err := goBack(ctx, b, n, true, options)
	switch {
	case errors.Is(err, errAstray) && hasWalls(world.Of(b)):
		return result, fault.Errorf("rewinding cells that come near a boundary cell (state %d) is %w", automaton.Wall, rule.ErrUnsupported)
	case errors.Is(err, errAstray):
		// Three objects can disturb each other where no two do.
		return goBack(ctx, b, n, false, options)
	}
	return result, err
}

func goBack(ctx context.Context, b *sparse.Board, n int64, arithmetic bool, options []Option) (none Result[*sparse.Board], err error) {
	s, search, err := configure(ctx, traits.Unmarked(b.Rule()), n, options)
	if err != nil {
		return none, err
	}
	target, err := world.Of(b).Live(search.Budget)
	if err == nil {
		err = target.Expand(search.Budget)
	}
	if err != nil {
		return none, fault.Errorf("the pattern cannot be rewound: %w", err)
	}
	from := target
	if arithmetic && !s.smallest && n > 0 && target.Population() > 0 {
		if from, err = s.byArithmetic(target, search); err != nil {
			return none, err
		}
	}
	result := Result[*sparse.Board]{Found: true, Smallest: s.smallest}
	if search.Generations > 0 {
		var answer solver.Answer
		if from, answer, err = s.bySearch(from, search); err != nil || !answer.Found {
			// The search knows nothing of walls, which may make a parent of their own.
			return Result[*sparse.Board]{Orphan: answer.Orphan && search.Generations == n && !hasWalls(world.Of(b))}, err
		}
		result.Smallest = answer.Smallest
	}
	generation := from.Generation().Sub(world.Of(b).Generation(), big.NewInt(n))
	if generation.Sign() < 0 && !from.Traits().Alternates() {
		generation.SetInt64(0)
	} else if generation.Sign() < 0 {
		generation.SetUint64(uint64(generation.Bit(0)))
	}
	if s.smallest {
		search.Budget.Context = context.WithoutCancel(search.Budget.Context) // a stopped search still returns its best, and the rest is short
	}
	if from, err = withWallsOf(world.Of(b), from, search.Budget); err != nil {
		return none, err
	}
	result.Parent = world.Put(new(sparse.Board), from)
	if err := verify(search.Budget, result.Parent, b, n); err != nil {
		return none, err
	}
	return result, nil
}

// byArithmetic takes ships and oscillators as far back as it can, and leaves the rest of the generations to the search.
func (s settings) byArithmetic(target *world.World, search *solver.Search) (*world.World, error) {
	past, err := census.NewSifter(target.Rule(), search.Budget).Past(target)
	if past == nil {
		return target, err
	}
	meeting, err := past.Meeting(search.Generations)
	if meeting != nil && err == nil {
		var whole *census.Past
		if whole, err = past.AsOneObject(); whole != nil {
			past, meeting = whole, nil
		}
	}
	back := search.Generations
	if meeting != nil {
		if s.met != nil {
			s.met(Meeting{meeting.Ago, sparse.Cell(meeting.At)})
		}
		// A short search is freer if it has the whole way to itself.
		const shortSearch = 4
		if back = meeting.Ago - 1; search.Generations <= shortSearch {
			back = 0
		}
	}
	search.Generations -= back
	earlier := past.Before(back)
	return earlier, cmp.Or(err, earlier.CheckSmall())
}

func (s settings) bySearch(target *world.World, search *solver.Search) (*world.World, solver.Answer, error) {
	const bytesPerCell, smallGrid = 250, 128
	if err := search.Budget.Check("the list of cells", bytesPerCell*float64(target.Population())); err != nil {
		return nil, solver.Answer{}, err
	}
	search.Budget = search.Budget.Holding(bytesPerCell * float64(target.Population()))
	var live []geom.Point
	for p := range target.Cells {
		live = append(live, p)
	}
	t := target.Traits()
	search.Definition, search.Parity = automaton.Of(target.Rule()), int(target.Generation().Bit(0))
	search.Fold = func(p geom.Point) (geom.Point, bool) {
		at, _ := t.Fold(p)
		return at, t.CheckPoint(at) == nil
	}
	var parts [][]geom.Point
	if grid := target.Rule().Grid(); !t.Finite() {
		parts = solver.Apart(live, search.Margin)
	} else if len(live) > 0 {
		if s.margin == nil && min(grid.Width, grid.Height) > 0 && max(grid.Width, grid.Height) <= smallGrid {
			search.Margin = smallGrid
		}
		parts = [][]geom.Point{live} // which may meet across a seam
	}
	answer, err := search.Run(live, parts)
	parent := target.Blank()
	for _, p := range answer.Parent {
		parent.Put(p, 1, 1)
	}
	return parent, answer, err
}

var errAstray = errors.New("the parent that was found does not lead to the pattern")

// verify checks a parent by running it forward.
func verify(budget memory.Budget, parent, target *sparse.Board, n int64) error {
	later := parent.Clone()
	if err := later.AdvanceBig(budget.Context, big.NewInt(n), sparse.WithMemoryLimit(int64(budget.Left()))); err != nil {
		return err
	}
	got, err := world.Of(later).Live(budget)
	want, failure := world.Of(target).Live(budget)
	if err = cmp.Or(err, failure); err != nil {
		return err
	}
	if !world.Put(new(sparse.Board), got).Equal(world.Put(new(sparse.Board), want)) {
		return errAstray
	}
	return nil
}
