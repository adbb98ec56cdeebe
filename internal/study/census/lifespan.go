package census

import "github.com/life/life/internal/engine/world"

// Lifespan returns the first generation from which a pattern is the ash for ever, and the population then.
func (f *Sifter) Lifespan(start *world.World, a *Ash) (lifespan, population int64, err error) {
	if a.lifespan > 0 {
		return a.lifespan, a.population(a.lifespan), nil
	}
	// One run in long steps finds a late generation that is not the ash, and keeps it.
	var generation int64
	for _, earlier := range a.earlier {
		if earlier.generation > 0 && !a.is(earlier.cells, earlier.generation) {
			start, generation = earlier.cells, earlier.generation
			break
		}
	}
	if err := f.Budget.Check("three copies of the board", 3*start.CopyBytes()); err != nil {
		return 0, 0, err
	}
	s, ahead := copyTo(f.start, start), copyTo(f.trial, start)
	for t := generation; a.Generation-t > 2*interval; {
		stride := max((a.Generation-t)/2, interval)
		if err := ahead.Run(stride, 1, f.Budget.Holding(s.Bytes()+ahead.Bytes())); err != nil {
			return 0, 0, err
		}
		t += stride
		if !a.is(ahead, t) {
			s, generation = copyTo(s, ahead), t
		}
	}
	// A pattern may look like the ash and yet be disturbed, so this is the last change, not the first match.
	for lifespan = generation; ; generation++ {
		if generation == lifespan {
			population = s.Population()
		}
		if !a.is(s, generation) {
			lifespan = generation + 1
		} else if generation >= a.Generation || (generation-lifespan)%interval == 0 && !mayCollide(a.groups, zones(a.groups, a.Generation-generation)) {
			return lifespan, population, nil
		}
		if err := s.Run(1, 1, f.Budget); err != nil {
			return 0, 0, err
		}
	}
}

func (a *Ash) population(generation int64) (population int64) {
	for i := range a.groups {
		phase, _ := a.groups[i].after(generation - a.Generation)
		population += int64(len(phase))
	}
	return population
}

// is reports whether a board is the ash, run back to a generation.
func (a *Ash) is(s *world.World, generation int64) bool {
	if a.population(generation) != s.Population() {
		return false
	}
	for i := range a.groups {
		if phase, origin := a.groups[i].after(generation - a.Generation); !phase.liesOn(s, origin) {
			return false
		}
	}
	return true
}

// stretch is a part of a pattern's history: some cells at a generation, and the objects that they become.
type stretch struct {
	from  *world.World
	since int64
	to    *Ash
}

// endOfChange returns the first generation of a stretch from which the cells are its objects.
func (f *Sifter) endOfChange(s stretch) (int64, error) {
	lifespan, _, err := f.Lifespan(s.from, &Ash{Generation: s.to.Generation - s.since, groups: s.to.groups})
	return s.since + lifespan, err
}

// changes reports whether the cells of a stretch are ever anything but its objects.
func (f *Sifter) changes(s stretch) (bool, error) {
	if !s.to.is(s.from, s.since) {
		return true, nil
	}
	end, err := f.endOfChange(s)
	return end > s.since, err
}
