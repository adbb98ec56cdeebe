package view

import (
	"context"
	"fmt"
	"math/big"
	"strings"

	"github.com/life/life/analyze"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/rule"
	"github.com/life/life/sparse"
)

// shortName cuts a name to what a list has room for.
func shortName(name string) string { return fmt.Sprintf("%.200s", strings.TrimSpace(name)) }

// name is what the list of recent work calls a version: the pattern's own name, or else what it is.
func (v version) name() string {
	if name := shortName(v.about.Name); name != "" {
		return name
	}
	name := v.now.kind()
	if r := v.now.cells.Rule(); r != (rule.Rule{}) {
		name += ", " + r.String()
	}
	return shortName(name)
}

// kind says what a pattern is. It is asked after every edit, so it runs only a small pattern, and only a little way.
func (s *snapshot) kind() string {
	const mostCells, generations, mostBytes = 100, 32, 4 << 20
	if s.population.Cmp(big.NewInt(1)) == 0 {
		return "1 cell"
	}
	if _, small := s.bounds.Small(); small && s.population.Cmp(big.NewInt(mostCells)) <= 0 && s.generation().IsInt64() {
		b := world.Put(new(sparse.Board), s.cells.Snapshot())
		found, err := analyze.Classify(context.Background(), b, analyze.WithGenerations(generations), sparse.WithMemoryLimit(mostBytes))
		switch {
		case err != nil:
		case found.Name != "":
			return found.Name
		case found.Kind == analyze.StillLife:
			return fmt.Sprintf("still life of %v cells", s.population)
		case found.Kind == analyze.Oscillator:
			return fmt.Sprintf("oscillator of period %d", found.Period)
		case found.Kind == analyze.Spaceship:
			return found.Speed + " spaceship"
		}
	}
	return fmt.Sprintf("%v cells, %v×%v", s.population, s.bounds.Width, s.bounds.Height)
}
