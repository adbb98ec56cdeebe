package analyze

import (
	"cmp"
	"math/big"

	"github.com/life/life/internal/base/fault"
	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/advance"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/rules/automaton"
	"github.com/life/life/internal/rules/traits"
	"github.com/life/life/internal/study/census"
	"github.com/life/life/rule"
)

// An analysis goes by the live cells, since the marks of History and Super take no part in the evolution.
// The one exception is a wall, beside which nothing lives. A pattern with walls is followed under a rule that
// has those and no other mark. If it settles into objects that do not need them, it is those objects.

const wallState = 2

// withWalls returns the live cells and the walls under a rule of three states, or nil if there is no wall.
func withWalls(w *world.World, budget memory.Budget) (*world.World, error) {
	if !w.Traits().Marked() || !w.Has(automaton.Wall) {
		return nil, nil
	}
	if err := w.CheckExpansion(budget); err != nil {
		return nil, err
	}
	d := automaton.Of(w.Rule())
	states := [...]uint8{0, 1, automaton.Wall}
	r, err := rule.FromNeighbors("Walled", len(states), rule.Neighbors(d.Neighborhood), func(state uint8, neighbors [8]uint8) uint8 {
		b := automaton.Block{automaton.Middle: states[state]}
		for bit, neighbor := range neighbors {
			b[automaton.Place(bit)] = states[neighbor]
		}
		return max(d.Next(&b, 0)&1, state&wallState)
	})
	if err == nil {
		r, err = r.On(w.Rule().Grid())
	}
	walled := world.New(r, nil)
	walled.Generation().Set(w.Generation())
	for p, state := range w.Cells {
		if state == automaton.Wall {
			walled.Put(p, 1, wallState)
		} else {
			walled.Put(p, 1, state&1)
		}
	}
	return walled, err
}

// classifyWalled also returns the live cells as they are once they have settled, if the walls then make no difference.
func classifyWalled(marked, walled *world.World, s settings, budget memory.Budget) (r Report, free *world.World, err error) {
	walls := walled.Population()
	for _, state := range walled.Cells {
		walls -= int64(state & 1)
	}
	if r, err = classifyWorld(walled, s, budget); err != nil {
		return r, nil, err
	}
	for _, population := range []*int64{&r.MinPopulation, &r.MaxPopulation, &r.FinalPopulation, &r.Population} {
		*population = max(*population-walls, 0)
	}
	r.Apgcode, r.Name, r.Symmetry = "", "", ""
	if r.Kind == Oscillator {
		scale := float64(r.Rotor+r.Stator) / float64(r.Rotor+r.Stator-walls)
		r.Stator, r.Volatility, r.StrictVolatility, r.Temperature = r.Stator-walls, r.Volatility*scale, r.StrictVolatility*scale, r.Temperature*scale
	}
	if r.Kind == Grows || r.Kind == Unknown {
		return r, nil, nil
	}
	// Its groups never meet, so what holds for one period holds for ever.
	later := marked.Clone()
	err = advance.Run(budget.Context, later, big.NewInt(r.Lifespan), advance.Settings{Limit: budget.Left()})
	if err == nil {
		free, err = later.Live(budget)
	}
	const longestPeriod = 1 << 16
	period := cmp.Or(r.FinalPeriod, r.Period)
	if err != nil || period == 0 || period > longestPeriod {
		return r, nil, err
	}
	for plain := free.Clone(); period > 0; period-- {
		var live *world.World
		if err = cmp.Or(plain.Run(1, 0, budget), later.Run(1, 0, budget)); err == nil {
			live, err = later.Live(budget)
		}
		if err != nil || !live.Matches(plain, geom.Point{}) {
			return r, nil, err
		}
	}
	return r, free, nil
}

// classifyLive is Classify for a pattern that may have marks.
func classifyLive(w *world.World, s settings, budget memory.Budget) (Report, error) {
	walled, err := withWalls(w, budget)
	if err == nil && walled != nil {
		var r Report
		if r, w, err = classifyWalled(w, walled, s, budget); w == nil || r.Lifespan > 0 {
			return r, err
		}
	}
	if err == nil {
		w, err = w.Live(budget)
	}
	if err != nil {
		return Report{}, err
	}
	return classifyWorld(w, s, budget)
}

// countable returns the live cells whose census is that of a pattern.
func countable(w *world.World, s settings, budget memory.Budget) (*world.World, error) {
	if err := census.Countable(traits.Unmarked(w.Rule())); err != nil {
		return nil, err
	}
	walled, err := withWalls(w, budget)
	if err != nil {
		return nil, err
	}
	if walled == nil {
		return w.Live(budget)
	}
	r, free, err := classifyWalled(w, walled, s, budget)
	switch {
	case err != nil || free != nil:
		return free, err
	case r.Kind == Grows || r.Kind == Unknown:
		return nil, ErrUnsettled
	}
	return nil, fault.Errorf("a census of objects that need a boundary cell (state %d) is %w, since they have no apgcodes", automaton.Wall, rule.ErrUnsupported)
}

// countableNow returns the live cells for a census under [Now]. A wall, like any other mark, is no object.
func countableNow(w *world.World, budget memory.Budget) (*world.World, error) {
	if err := cmp.Or(census.Countable(traits.Unmarked(w.Rule())), w.CheckSmall()); err != nil {
		return nil, err
	}
	live, err := w.Live(budget)
	if err != nil {
		return nil, err
	}
	return live, live.Expand(budget)
}
