package ash

import (
	"context"
	"fmt"
	"math/bits"
	"slices"

	"github.com/life/life/internal/geom"
	"github.com/life/life/rule"
)

// Countable returns an error unless a rule's objects have apgcodes.
func Countable(r rule.Rule) error {
	if r.States() > 2 || r.Grid() != (rule.Grid{}) {
		return fmt.Errorf("a census under rule %v is %w: it needs two states and the infinite plane", r, rule.ErrUnsupported)
	}
	return nil
}

// Census calls count with the apgcode of each object that evolves independently.
func (f *Sifter) Census(ctx context.Context, a *Ash, count func(code string)) error {
	for _, g := range a.groups {
		if g.orbit.codes == nil {
			if err := f.identify(ctx, g.orbit); err != nil {
				return err
			}
		}
		for _, code := range g.orbit.codes {
			count(code)
		}
	}
	return nil
}

func (f *Sifter) identify(ctx context.Context, o *orbit) error {
	phases, err := f.phasesOf(ctx, o)
	if err != nil {
		return err
	}
	var codes []string
	for _, part := range f.split(phases, o.shift) {
		object, err := f.orbitOf(ctx, part, o.period)
		if err != nil {
			return err
		}
		if object == nil {
			object, codes = o, nil
		}
		if len(object.codes) == 1 {
			codes = append(codes, object.codes[0])
			continue
		}
		code, err := f.codeOf(ctx, object)
		if err != nil {
			return err
		}
		if codes = append(codes, code); object == o {
			break
		}
	}
	o.codes = codes
	return nil
}

// contest is an empty cell that stays empty, with the neighbours that each island gives it.
type contest []claim

type claim struct {
	island int
	live   rule.Neighbors
}

// split returns the first phase in as many parts as evolve alone just as they do together.
//
// An island is cells that touch, in space or from one generation to the next.
// Islands can then only affect each other by preventing a birth between them.
func (f *Sifter) split(phases []shape, shift geom.Point) []shape {
	numbers, total := make([]map[geom.Point]int, len(phases)), 0
	for t, phase := range phases {
		numbers[t] = make(map[geom.Point]int, len(phase))
		for _, c := range phase {
			numbers[t][c.Point] = total
			total++
		}
	}
	around, islands := geom.Around(), newPartition(total)
	var contests []contest
	for t, phase := range phases {
		next, moved := numbers[(t+1)%len(phases)], geom.Point{}
		if t == len(phases)-1 {
			moved = shift
		}
		empty := map[geom.Point]contest{}
		for _, c := range phase {
			self := numbers[t][c.Point]
			if heir, ok := next[c.Sub(moved)]; ok {
				islands.join(self, heir)
			}
			for i, step := range around {
				at := c.Sub(step)
				if other, ok := numbers[t][at]; ok {
					islands.join(self, other)
				} else if heir, ok := next[at.Sub(moved)]; ok {
					islands.join(self, heir)
				} else {
					empty[at] = append(empty[at], claim{self, 1 << i})
				}
			}
		}
		for _, c := range empty {
			contests = append(contests, c)
		}
	}
	labels, sizes := islands.number()
	for _, c := range contests {
		for i := range c {
			c[i].island = int(labels[c[i].island])
		}
	}
	objects, sizes := f.bind(len(sizes), slices.DeleteFunc(contests, f.harmless)).number()
	parts := make([]shape, len(sizes))
	for i, c := range phases[0] {
		parts[objects[labels[i]]] = append(parts[objects[labels[i]]], c)
	}
	return parts
}

// births reports whether the chosen islands alone would bring the cell to life.
func (f *Sifter) births(c contest, chosen func(island int) bool) bool {
	var live rule.Neighbors
	for _, claim := range c {
		if chosen(claim.island) {
			live |= claim.live
		}
	}
	return f.rule.Next(0, live) != 0
}

// harmless reports whether no choice of islands gives a birth.
func (f *Sifter) harmless(c contest) bool {
	var islands []int
	for _, claim := range c {
		if !slices.Contains(islands, claim.island) {
			islands = append(islands, claim.island)
		}
	}
	for set := 1; set < 1<<len(islands)-1; set++ {
		if f.births(c, func(island int) bool { return set>>slices.Index(islands, island)&1 != 0 }) {
			return false
		}
	}
	return true
}

// bind joins the islands that need each other.
func (f *Sifter) bind(islands int, contests []contest) *partition {
	bound, near := newPartition(islands), newPartition(islands)
	for _, c := range contests {
		for _, claim := range c {
			near.join(c[0].island, claim.island)
		}
	}
	members, local := make([][]int, islands), make([][]contest, islands)
	for island := range islands {
		members[near.find(island)] = append(members[near.find(island)], island)
	}
	for _, c := range contests {
		local[near.find(c[0].island)] = append(local[near.find(c[0].island)], c)
	}
	for i, all := range members {
		stands := func(chosen func(island int) bool) bool {
			return !slices.ContainsFunc(local[i], func(c contest) bool { return f.births(c, chosen) })
		}
		const mostSearched = 12
		if len(all) > mostSearched {
			all = peel(all, stands)
		}
		if len(all) > mostSearched {
			for _, island := range all {
				bound.join(all[0], island)
			}
		} else if len(all) > 1 {
			bindFewest(all, stands, bound)
		}
	}
	return bound
}

// peel takes off, one by one, the islands that neither need the rest nor are needed.
func peel(islands []int, stands func(func(int) bool) bool) []int {
	gone := map[int]bool{}
	for before := -1; len(gone) > before; {
		before = len(gone)
		for _, island := range islands {
			if !gone[island] && stands(func(i int) bool { return i == island }) && stands(func(i int) bool { return i != island && !gone[i] }) {
				gone[island] = true
			}
		}
	}
	return slices.DeleteFunc(islands, func(i int) bool { return gone[i] })
}

// bindFewest tries every division of a few islands, and takes one with the most parts that all stand.
func bindFewest(islands []int, stands func(func(int) bool) bool, bound *partition) {
	all := 1<<len(islands) - 1
	parts, first, standing := make([]int, all+1), make([]int, all+1), make([]bool, all+1)
	for set := 1; set <= all; set++ {
		standing[set] = stands(func(island int) bool {
			i := slices.Index(islands, island)
			return i >= 0 && set>>i&1 != 0
		})
		for part := set; part > 0; part = (part - 1) & set {
			if rest := set ^ part; part&set&-set != 0 && standing[part] && (rest == 0 || parts[rest] > 0) && parts[rest]+1 > parts[set] {
				parts[set], first[set] = parts[rest]+1, part
			}
		}
	}
	for set := all; set != 0; set ^= first[set] {
		for part := first[set]; part != 0; part &= part - 1 {
			bound.join(islands[bits.TrailingZeros(uint(set))], islands[bits.TrailingZeros(uint(part))])
		}
	}
}
