package census

// A survey divides a pattern of linear growth into engines, their output and the rest.
//
// It follows the pattern's strands for one period. An engine with all that it has made is a set of strands that reproduces
// itself: after the period, each of its islands is there again, moved by the engine's shift, and has come from the set
// (assembly.go). Each ship of a stream has taken the place of the one before it. The islands that are there besides lie at
// the far ends of the streams, and are the output of one period (output.go). A wick is one strand whose ends each have
// their own shift (wick.go). What is in no such set must have settled, and nothing may be on course to meet anything else
// (paths.go). If any of that fails, the survey tries a longer period, and then a later start.

import (
	"slices"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/world"
)

// Engine is what makes a pattern grow steadily.
type Engine struct {
	Period int64
	Shift  geom.Point // in one period
	Wick   bool       // it lengthens one
	Box    geom.Rect  // around its working parts, at the survey's generation
	// Output is what one period makes, at the far ends of its streams.
	Output []Product
}

// Product is an object that an engine has made.
type Product struct {
	Code   string
	Ship   bool
	Course *Course // nil unless it is a ship whose course fits in 64 bits
}

// Survey is a pattern of linear growth, divided up. It has either engines, or the obstacle to finding them.
type Survey struct {
	Engines []Engine
	// Rest is what is neither an engine nor its output. Its generation is the survey's.
	Rest     *Ash
	Obstacle string
}

// The obstacles.
const (
	noApgcodes  = "its rule's objects have no apgcodes"
	tooLarge    = "it is too large, or its period too long, to follow its parts"
	noEngine    = "some part of it is no engine and does not settle, as when it burns or eats what an engine makes"
	noOutput    = "what it makes does not fall into separate objects"
	restUnclear = "what lies beside its engines has not settled"
	mayMeet     = "an engine or its output may yet meet something else"
)

// survey examines a pattern whose population follows a trend.
func (c *growthCheck) survey(d *Driver, trend Trend) (Survey, error) {
	// Work is the cells times generations that are traced. A pattern that has taken long already is allowed more.
	const forOne, forAll, runsPerTrace, mostMultiples, fewestGenerations, mostStarts = 2.5e7, 5e7, 50, 12, 48, 6
	if Countable(d.rule) != nil {
		return Survey{Obstacle: noApgcodes}, nil
	}
	found, mostWork := Survey{Obstacle: tooLarge}, min(c.surveyed+forOne, forAll)+min(3*d.work, 3*forOne)
	affords := func(w *world.World, generations float64) bool {
		cost := float64(w.Population()) * generations
		if c.surveyed+cost > mostWork {
			return false
		}
		c.surveyed += cost
		return true
	}
	// The age leaves out skipped generations, in which nothing grew.
	s, age := d.Cells.Clone(), d.Generation-d.skipped
	for range mostStarts {
		t, err := d.newTracer(s)
		if err != nil {
			return Survey{}, err
		}
		// An engine's period may divide the population's, or be a multiple of it.
		for period := int64(1); period <= min(max(mostMultiples*trend.Period, fewestGenerations), age); period++ {
			multiple := period%trend.Period == 0
			if !multiple && trend.Period%period != 0 {
				continue
			}
			const generationsPerDivision = 8
			if !affords(t.end, float64(period-t.generations+generationsPerDivision)) {
				return found, nil
			}
			for t.generations < period {
				if err := t.step(); err != nil {
					return Survey{}, err
				}
			}
			next, err := t.divide(d.skipped + age)
			if err != nil || next.Obstacle == "" {
				return next, err
			}
			if multiple {
				found = next
			}
			if multiple && found.Obstacle != noEngine {
				break // the period is right
			}
		}
		// By this age all the multiples have been tried, and the engines have had time to draw apart.
		if found.Obstacle == noEngine && age >= max(mostMultiples*trend.Period, 1024) {
			break
		}
		lead := max(age, 256)
		if !affords(s, float64(lead)/runsPerTrace) {
			break
		}
		if err := s.Run(lead, 1, d.Budget.Holding(s.CopyBytes())); err != nil {
			return Survey{}, err
		}
		age += lead
	}
	return found, nil
}

// division is the state of one attempt to divide a pattern.
type division struct {
	*tracer
	generation int64 // of the tracer's start
	strands    []strand
	taken      []bool // by an assembly
	wicks      map[int]*wick
	paths      []path
}

func (t *tracer) divide(generation int64) (Survey, error) {
	defer func(f *Sifter, whole memory.Budget) { f.Budget = whole }(t.Sifter, t.Budget)
	t.Budget = t.Budget.Holding(2*t.end.CopyBytes() + bytesPerTracedCell*float64(len(t.last)))
	d := &division{tracer: t, generation: generation, strands: t.list()}
	likely := d.likelyShifts()
	assemblies := d.assemble(likely)
	if !d.accountsForGrowth() {
		if shifts := d.findWicks(likely[0]); len(shifts) > 0 {
			assemblies = d.assemble(append(shifts, likely...))
		}
	}
	if err := t.Budget.Context.Err(); err != nil || !d.accountsForGrowth() {
		return Survey{Obstacle: noEngine}, err
	}
	var found Survey
	for _, a := range assemblies {
		e, ok, err := d.engineOf(a)
		if !ok {
			return Survey{Obstacle: noOutput}, err
		}
		if e.Wick || len(e.Output) > 0 {
			found.Engines = append(found.Engines, e)
		}
	}
	if len(found.Engines) == 0 {
		return Survey{Obstacle: noEngine}, nil
	}
	var rest []shape
	for i, s := range d.strands {
		if !d.taken[i] {
			rest = append(rest, s.before...)
		}
	}
	var err error
	if found.Rest, err = d.siftIslands(rest, generation); found.Rest == nil {
		return Survey{Obstacle: restUnclear}, err
	}
	firstLeftover := len(d.paths)
	for _, g := range found.Rest.groups {
		d.addLeftover(g)
	}
	if d.pathsMayMeet(firstLeftover) {
		return Survey{Obstacle: mayMeet}, t.Budget.Context.Err()
	}
	slices.SortFunc(found.Engines, func(a, b Engine) int { return geom.ReadingOrder(a.Box.Min, b.Box.Min) })
	return found, nil
}

func (d *division) siftIslands(islands []shape, generation int64) (*Ash, error) {
	const longestShipPeriod = 1024
	if len(islands) == 0 {
		return &Ash{Generation: generation}, nil
	}
	w := d.Blank()
	unite(islands).drawOn(w, geom.Point{})
	return d.Sift(w, generation, Effort{Period: max(d.generations, longestShipPeriod), Gap: 2 * widestGap})
}

func (s strand) gain() (cells int) {
	for _, island := range s.after {
		cells += len(island)
	}
	for _, island := range s.before {
		cells -= len(island)
	}
	return cells
}

// accountsForGrowth reports whether the strands that are in no assembly have kept their population.
func (d *division) accountsForGrowth() bool {
	gain := 0
	for i, s := range d.strands {
		if !d.taken[i] {
			gain += s.gain()
		}
	}
	return gain == 0
}

// Arrival returns the first generation from which a pattern has the cells of a survey's rest for ever.
// It looks at every generation, so after a long flight it settles for the survey's own.
func (f *Sifter) Arrival(start *world.World, rest *Ash) (arrival int64, err error) {
	const mostGenerations = 1_000_000
	if rest.Generation > mostGenerations {
		return rest.Generation, nil
	}
	if err := f.Budget.Check("a copy of the board", start.CopyBytes()); err != nil || len(rest.groups) == 0 {
		return 0, err
	}
	s := start.Clone()
	for generation := range rest.Generation {
		if slices.ContainsFunc(rest.groups, func(g group) bool {
			phase, origin := g.after(generation - rest.Generation)
			return !phase.liesOn(s, origin)
		}) {
			arrival = generation + 1
		}
		if err := s.Run(1, 1, f.Budget); err != nil {
			return 0, err
		}
	}
	return arrival, nil
}
