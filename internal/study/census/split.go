package census

import (
	"slices"

	"github.com/life/life/internal/base/fault"
	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/rules/automaton"
	"github.com/life/life/rule"
)

// separable reports whether a pattern's parts can be followed each on its own.
func separable(r rule.Rule) bool {
	d := automaton.Of(r)
	return r.Grid() == rule.Grid{} && !d.Alternates()
}

// Countable returns an error unless a rule's objects have apgcodes.
func Countable(r rule.Rule) error {
	if !automaton.Of(r).Decays() || !separable(r) {
		return fault.Errorf("a census under rule %v is %w: it needs two states or those of Generations, no B0 that alternates, and the infinite plane", r, rule.ErrUnsupported)
	}
	return nil
}

// Census calls count with the apgcode of each object that evolves independently.
func (f *Sifter) Census(a *Ash, count func(code string)) error {
	for _, g := range a.groups {
		if g.orbit == nil {
			count(NoObject)
			continue
		}
		if g.orbit.codes == nil {
			if err := f.identify(g.orbit); err != nil {
				return err
			}
		}
		for _, code := range g.orbit.codes {
			count(code)
		}
	}
	return nil
}

func (f *Sifter) identify(o *orbit) error {
	var codes []string
	for _, part := range f.split(o.phases, o.shift) {
		code, err := f.codeOfPart(part, o.period)
		if err != nil {
			return err
		}
		codes = append(codes, code)
	}
	o.codes = codes
	return nil
}

func (f *Sifter) codeOfPart(part shape, period int64) (string, error) {
	object, err := f.orbitOf(part, period)
	switch {
	case err != nil:
		return "", err
	case object == nil:
		return "", fault.New("a part of an object does not repeat on its own")
	case object.code == "":
		object.code = f.codeOf(object)
	}
	return object.code, nil
}

// contest is an empty cell that stays empty, with the neighbours that each island gives it.
type contest []claim

type claim struct {
	island int
	live   int // the sum of their weights
}

// neighbor is a cell that another sees. Its weight is its share of a count, or under range 1 its bit in a set.
type neighbor struct {
	offset geom.Point
	weight int
}

// split returns the first phase in as many parts as evolve alone just as they do together.
//
// An island is cells that are in range of each other, in space or from one generation to the next.
// Islands can then only affect each other by preventing a birth between them.
func (f *Sifter) split(phases []shape, shift geom.Point) []shape {
	numbers, total := make([]numbering, len(phases)), 0
	for t, phase := range phases {
		numbers[t] = newNumbering(phase, total)
		total += len(phase)
	}
	around, islands := f.neighbors(), newPartition(total)
	near := append(slices.Clip(around), neighbor{})
	// successor returns the number of a cell in the generation after t, or -1.
	successor := func(t int, at geom.Point) int {
		if t == len(phases)-1 {
			return numbers[0].of(at.Sub(shift))
		}
		return numbers[t+1].of(at)
	}
	for t, phase := range phases {
		for _, c := range phase {
			self := numbers[t].of(c.Point)
			for _, n := range near {
				at := c.Sub(n.offset)
				if other := numbers[t].of(at); other >= 0 {
					islands.join(self, other)
				}
				if other := successor(t, at); other >= 0 {
					islands.join(self, other)
				}
			}
		}
	}
	labels, sizes := islands.number()
	if len(sizes) == 1 {
		return phases[:1]
	}
	var contests []contest
	all := slices.Concat(phases...)
	for t, phase := range phases {
		for _, c := range phase {
			for direction, n := range around {
				if at := c.Sub(n.offset); c.State == 1 && numbers[t].of(at) < 0 && successor(t, at) < 0 {
					contests = f.appendContest(contests, func(p geom.Point) int {
						if i := numbers[t].of(p); i >= 0 && all[i].State == 1 {
							return int(labels[i])
						}
						return -1
					}, around, at, direction)
				}
			}
		}
	}
	objects, sizes := f.bind(len(sizes), contests).number()
	parts := make([]shape, len(sizes))
	for i, c := range phases[0] {
		parts[objects[labels[i]]] = append(parts[objects[labels[i]]], c)
	}
	return parts
}

// births reports whether the chosen islands alone would bring the cell to life.
func (f *Sifter) births(c contest, chosen func(island int) bool) bool {
	live := 0
	for _, claim := range c {
		if chosen(claim.island) {
			live += claim.live
		}
	}
	return f.isBirth(live)
}

func (f *Sifter) isBirth(live int) bool {
	d := automaton.Of(f.rule)
	if d.Kind == automaton.ByCount {
		return d.NextByCount(0, live, 0) != 0
	}
	return d.ByLive[live] != 0
}

func (f *Sifter) neighbors() []neighbor {
	type key struct{}
	d := automaton.Of(f.rule)
	return automaton.Derive(d, key{}, func() (all []neighbor) {
		if d.Kind == automaton.ByCount {
			for offset, weight := range d.Neighbors {
				all = append(all, neighbor{offset, weight})
			}
			return all
		}
		for bit, offset := range geom.Around() {
			all = append(all, neighbor{offset, 1 << bit})
		}
		return all
	})
}

// appendContest adds an empty cell if some of the islands around it would give a birth
// without the rest. It does so only when asked from its first live neighbour, so only once.
func (f *Sifter) appendContest(contests []contest, liveIsland func(geom.Point) int, around []neighbor, at geom.Point, asker int) []contest {
	c := make(contest, 0, 8)
	for direction, n := range around {
		island := liveIsland(at.Add(n.offset))
		if island < 0 {
			continue
		}
		if direction < asker {
			return contests
		}
		i := slices.IndexFunc(c, func(other claim) bool { return other.island == island })
		if i < 0 {
			i, c = len(c), append(c, claim{island: island})
		}
		c[i].live += n.weight
	}
	// One contest too many does no harm.
	const mostTried = 8
	for set := 1; len(c) > mostTried || set < 1<<len(c)-1; set++ {
		live := 0
		for i, claim := range c {
			live += claim.live * (set >> i & 1)
		}
		if len(c) > mostTried || f.isBirth(live) {
			return append(contests, slices.Clone(c))
		}
	}
	return contests
}
