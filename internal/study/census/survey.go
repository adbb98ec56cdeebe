package census

// A survey divides a pattern of linear growth into engines, their output and the rest.
//
// It follows the pattern's strands for one period. An engine with all that it has made is a set of strands that
// reproduces itself: after the period, each of its islands is there again, moved by the engine's shift, and has come
// from the set. Each ship of a stream has taken the place of the one before it. The islands that are there besides
// lie at the far ends of the streams, and are the output of one period. A wick is one strand whose ends each have
// their own shift (wick.go). What is in no such set must have settled, and nothing may be on course to meet
// anything else (paths.go). If any of that fails, the survey tries a multiple of the period, and then a later start.

import (
	"cmp"
	"maps"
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
	Course *Course // nil unless it is a ship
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
func (f *Sifter) survey(s *world.World, generation int64, trend Trend) (Survey, error) {
	// Work is cells times generations. Tracing them takes far longer than running them.
	const mostWork, runsPerTrace, mostMultiples, fewestGenerations, mostStarts = 3e7, 50, 12, 48, 7
	if Countable(f.rule) != nil {
		return Survey{Obstacle: noApgcodes}, nil
	}
	found, work := Survey{Obstacle: tooLarge}, 0.0
	affords := func(w *world.World, generations float64) bool {
		work += float64(w.Population()) * generations
		return work <= mostWork
	}
	s = s.Clone()
	for range mostStarts {
		t, err := f.newTracer(s)
		if err != nil {
			return Survey{}, err
		}
		for t.generations < max(mostMultiples*trend.Period, fewestGenerations) && t.generations < generation {
			if !affords(t.end, float64(trend.Period+8)) {
				return found, nil
			}
			for range trend.Period {
				if err := t.step(); err != nil {
					return Survey{}, err
				}
			}
			next, err := t.divide(generation)
			if err != nil || next.Obstacle == "" {
				return next, err
			}
			if found = next; found.Obstacle != noEngine {
				break // the period is right
			}
		}
		lead := max(generation, 256)
		if !affords(s, float64(lead)/runsPerTrace) {
			break
		}
		if err := s.Run(lead, 1, f.Budget.Holding(s.CopyBytes())); err != nil {
			return Survey{}, err
		}
		generation += lead
	}
	return found, nil
}

// assembly is a set of strands that reproduces itself.
type assembly struct {
	shift   geom.Point
	strands []int
	extra   []shape // the islands of the last generation that stand for none of the first
	wicks   []*wick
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
	assemblies := d.assemble(d.likelyShifts())
	if !d.accountsForGrowth() {
		if shifts := d.findWicks(); len(shifts) > 0 {
			assemblies = d.assemble(append(shifts, d.likelyShifts()...))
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
	joinShapes(islands).drawOn(w, geom.Point{})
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

// likelyShifts returns the offsets by which most islands have come back, in the strands that have changed. A rare shape counts for more.
func (d *division) likelyShifts() []geom.Point {
	const mostShifts, mostAlike = 16, 32
	type outline struct {
		cells        int
		size, across geom.Point
	}
	outlineOf := func(s shape) outline { return outline{len(s), s.bounds().Size(), s[len(s)-1].Sub(s[0].Point)} }
	var before []shape
	after := map[outline][]shape{}
	for _, s := range d.strands {
		if len(s.after) == 1 && len(s.before) == 1 && s.gain() == 0 {
			continue
		}
		before = append(before, s.before...)
		for _, island := range s.after {
			after[outlineOf(island)] = append(after[outlineOf(island)], island)
		}
	}
	votes, possible := map[geom.Point]int{}, geom.At(geom.Point{}).Grow(d.generations*d.reach/2)
	for _, island := range before {
		alike := after[outlineOf(island)]
		for _, other := range alike[:min(len(alike), mostAlike)] {
			if shift := other[0].Sub(island[0].Point); possible.Contains(shift) && island.movesTo(other, shift) {
				votes[shift] += 1 + mostAlike*len(island)/len(alike)
			}
		}
	}
	shifts := slices.SortedFunc(maps.Keys(votes), func(a, b geom.Point) int { return cmp.Or(votes[b]-votes[a], geom.ReadingOrder(a, b)) })
	return append(shifts[:min(len(shifts), mostShifts)], geom.Point{})
}

// assemble returns the assemblies that have one of the shifts, and that grow or hold an end of a wick.
func (d *division) assemble(shifts []geom.Point) (all []assembly) {
	d.taken = make([]bool, len(d.strands))
	type source struct {
		island shape
		strand int
	}
	sources := map[geom.Point]source{}
	for i, s := range d.strands {
		for _, island := range s.after {
			sources[island[0].Point] = source{island, i}
		}
	}
	for n, shift := range shifts {
		if slices.Contains(shifts[:n], shift) || d.Budget.Context.Err() != nil {
			continue
		}
		// A strand is out if one of its islands does not come back, or comes from a strand that is out.
		feeds, out := make([][]int, len(d.strands)), make([]bool, len(d.strands))
		var dropped []int
		for i, s := range d.strands {
			for _, island := range s.before {
				if from := sources[island[0].Add(shift)]; island.movesTo(from.island, shift) {
					feeds[from.strand] = append(feeds[from.strand], i)
				} else {
					out[i] = true
				}
			}
			if out[i] = (out[i] || d.taken[i]) && !d.wicks[i].hasEnd(shift); out[i] {
				dropped = append(dropped, i)
			}
		}
		for ; len(dropped) > 0; dropped = dropped[1:] {
			for _, i := range feeds[dropped[0]] {
				if !out[i] && !d.wicks[i].hasEnd(shift) {
					out[i], dropped = true, append(dropped, i)
				}
			}
		}
		all = append(all, d.connect(shift, feeds, out)...)
	}
	return all
}

// connect divides the strands that are not out into assemblies that do not feed each other, and takes those that matter.
func (d *division) connect(shift geom.Point, feeds [][]int, out []bool) []assembly {
	joined, renewed := newPartition(len(d.strands)), map[geom.Point]bool{}
	for i, s := range d.strands {
		if out[i] {
			continue
		}
		for _, fed := range feeds[i] {
			if !out[fed] {
				joined.join(i, fed)
			}
		}
		for _, island := range s.before {
			renewed[island[0].Add(shift)] = true
		}
	}
	labels, sizes := joined.number()
	all := make([]assembly, len(sizes))
	for i, s := range d.strands {
		if out[i] {
			continue
		}
		a := &all[labels[i]]
		a.shift, a.strands = shift, append(a.strands, i)
		if w := d.wicks[i]; w != nil {
			a.wicks = append(a.wicks, w)
		}
		for _, island := range s.after {
			if !renewed[island[0].Point] && d.wicks[i] == nil {
				a.extra = append(a.extra, island)
			}
		}
	}
	all = slices.DeleteFunc(all, func(a assembly) bool { return len(a.extra)+len(a.wicks) == 0 })
	for _, a := range all {
		for _, i := range a.strands {
			d.taken[i] = true
		}
	}
	return all
}

// engineOf describes an assembly and notes its paths. It fails unless the output is objects.
func (d *division) engineOf(a assembly) (e Engine, ok bool, err error) {
	made, err := d.siftIslands(a.extra, d.generation+d.generations)
	if made == nil {
		return e, false, err
	}
	streams := d.addStreams(made, a.shift)
	var cells shape
	for _, i := range a.strands {
		s, works := d.strands[i], false
		if d.wicks[i] != nil {
			continue
		}
		for _, c := range slices.Concat(s.before...) {
			if streams.State(c.Point) == 0 {
				cells, works, e.Box = append(cells, c), true, e.Box.Union(geom.At(c.Point))
			}
		}
		if works {
			d.addWorks(s.envelope, a.shift)
		}
	}
	for _, w := range a.wicks {
		end := w.end(a.shift)
		cells, e.Box = append(cells, end...), e.Box.Union(end.bounds())
		if w.isStretchedBy(a.shift) {
			cells, e.Wick = append(cells, w.middle...), true
		}
		d.addWickEnd(w, a.shift)
	}
	// The engine's period is the first divisor of the survey's that suits both its working parts and its output.
	later, done := d.start.Clone(), int64(0)
	for e.Period = 1; len(cells) > 0 && e.Period <= d.generations; e.Period++ {
		times := d.generations / e.Period
		if d.generations%e.Period != 0 || a.shift.X%times != 0 || a.shift.Y%times != 0 {
			continue
		}
		if err := later.Run(e.Period-done, 1, d.Budget); err != nil {
			return e, false, err
		}
		done, e.Shift = e.Period, geom.Point{X: a.shift.X / times, Y: a.shift.Y / times}
		if times == 1 || cells.liesOn(later, e.Shift) {
			if e.Output, ok, err = d.products(made, e); ok || err != nil {
				return e, ok, err
			}
		}
	}
	return e, false, nil
}

// products returns the first object of each stream. What was made may be the output of several of the engine's
// periods, and it fails unless each stream has then had an object for each of those.
func (d *division) products(made *Ash, e Engine) (products []Product, ok bool, err error) {
	type place struct {
		code   string
		bounds geom.Rect
		first  geom.Point
	}
	placeOf := func(code string, cells *world.World, by geom.Point) place {
		return place{code, cells.Bounds().Add(by), appendShape(nil, cells)[0].Add(by)}
	}
	var all []place
	var failure error
	firsts := map[place]Product{}
	err = d.Objects(made, made.Generation, func(code string, cells *world.World) bool {
		var course *Course
		course, failure = d.CourseOf(cells, made.Generation)
		all = append(all, placeOf(code, cells, geom.Point{}))
		firsts[all[len(all)-1]] = Product{code, course}
		return failure == nil
	})
	err = cmp.Or(err, failure)
	// An object's followers are where it was some periods ago, moved as the engine has.
	streams := len(all) / int(d.generations/e.Period)
	for ago, moved := e.Period, e.Shift; err == nil && len(firsts) > streams && ago < made.Generation; ago, moved = ago+e.Period, moved.Add(e.Shift) {
		err = d.Objects(made, made.Generation-ago, func(code string, cells *world.World) bool {
			delete(firsts, placeOf(code, cells, moved))
			return true
		})
	}
	for _, p := range all {
		if product, ok := firsts[p]; ok {
			products = append(products, product)
		}
	}
	return products, err == nil && len(products)*int(d.generations/e.Period) == len(all), err
}

// Arrival returns the first generation from which a pattern has the cells of a survey's rest for ever.
func (f *Sifter) Arrival(start *world.World, rest *Ash) (arrival int64, err error) {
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
