package rewind

import (
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/rules/automaton"
)

// Under History and Super only the live cells go back, since marks take no part in the evolution.
// The one exception is a wall, beside which nothing lives. A wall never changes, so the parent has it too.

func hasWalls(w *world.World) bool { return w.Traits().Marked() && w.Has(automaton.Wall) }

// withWallsOf returns live cells under the rule of a pattern, with that pattern's walls.
func withWallsOf(pattern, live *world.World, budget memory.Budget) (*world.World, error) {
	if !pattern.Traits().Marked() {
		return live, nil
	}
	marked, err := live.Under(pattern.Rule(), budget)
	if err != nil || !hasWalls(pattern) {
		return marked, err
	}
	if err := pattern.CheckExpansion(budget); err != nil {
		return nil, err
	}
	for p, state := range pattern.Cells {
		if state == automaton.Wall {
			marked.Put(p, 1, state)
		}
	}
	return marked, nil
}
