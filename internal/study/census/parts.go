package census

import (
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/world"
)

// Whole takes a pattern that repeats with this period as one group. Unlike Sift, it also serves
// a pattern whose pieces seem about to collide, as a glider in a loop of reflectors does.
func (f *Sifter) Whole(s *world.World, generation, period int64) (*Ash, error) {
	defer func(whole memory.Budget) { f.Budget = whole }(f.Budget)
	if err := f.reserveCells(s.Population(), s.Bytes()); err != nil {
		return nil, err
	}
	groups := []group{{cells: appendShape(nil, s), at: unexamined}}
	if repeats, err := f.findOrbits(groups, period); !repeats {
		return nil, err
	}
	return &Ash{Generation: generation, groups: groups}, nil
}

// Parts calls count with the apgcode of each object of a pattern that repeats with this period, unless it is all one object.
func (f *Sifter) Parts(s *world.World, period int64, count func(code string)) error {
	whole, err := f.Whole(s, 0, period)
	if whole == nil {
		return err
	}
	o := whole.groups[0].orbit
	parts := f.split(o.phases, o.shift)
	if len(parts) == 1 {
		return nil
	}
	for _, part := range parts {
		code, err := f.codeOfPart(part, period)
		if err != nil {
			return err
		}
		count(code)
	}
	return nil
}
