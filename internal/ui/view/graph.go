package view

import (
	"math/big"
	"slices"
)

// The graph has a curve for the start and for each edit since: the populations that follow from that snapshot.
// The snapshot holds its curve, so Undo and Reset find the curve again. A curve gets a sample for each generation
// that is shown, and count.go fills in the rest.

// Sample is a point of the population graph.
type Sample struct {
	Generation, Population *big.Int
	// Joined says that every generation since the sample before was counted, so that a line between the two hides no peak.
	Joined bool
}

// Graph is the population from the start to the furthest generation that the present pattern has reached.
type Graph struct {
	Samples []Sample
	Filling bool // more samples are on their way
}

// curves are those of a snapshot. The session's mu guards them.
type curves struct {
	onward *curve // as far as the snapshot was run
	cut    *curve // up to a later edit
}

type curve struct {
	from    *snapshot
	samples []Sample // by generation, and never empty
	counted *big.Int // every generation up to here was counted
	sampled *big.Int // the evenly spaced samples reach to here
	work    float64  // what counting every generation has cost
}

func newCurve(from *snapshot) *curve {
	start := from.generation()
	return &curve{from: from, samples: []Sample{{Generation: start, Population: from.population}}, counted: start, sampled: start}
}

func (c *curve) end() *big.Int { return c.samples[len(c.samples)-1].Generation }

func (c *curve) span() *big.Int { return new(big.Int).Sub(c.end(), c.from.generation()) }

func after(generation *big.Int) *big.Int { return new(big.Int).Add(generation, big.NewInt(1)) }

// add takes samples, which are in order.
func (c *curve) add(samples ...Sample) {
	for _, sample := range samples {
		if sample.Generation.Cmp(after(c.counted)) == 0 {
			c.counted = sample.Generation
		}
		at, known := slices.BinarySearchFunc(c.samples, sample, func(a, b Sample) int { return a.Generation.Cmp(b.Generation) })
		if !known {
			c.samples = slices.Insert(c.samples, at, sample)
		}
	}
	c.samples = thinned(c.samples)
}

// curveUpTo returns the snapshot's curve that ends at a later edit.
// A longer curve will not do, since thinning may have dropped the peak of its first part.
func (s *snapshot) curveUpTo(edit *snapshot) *curve {
	for _, c := range []*curve{s.onward, s.cut} {
		if c != nil && c.end().Cmp(edit.generation()) == 0 {
			return c
		}
	}
	s.cut = newCurve(s)
	s.cut.add(Sample{Generation: new(big.Int).Set(edit.generation()), Population: edit.population})
	return s.cut
}

// record adds the present to the graph. The caller holds mu.
func (s *Session) record() {
	edits := slices.DeleteFunc(slices.Clone(s.past), func(held *snapshot) bool { return held.checkpoint && held != s.past[0] })
	s.graph.curves = nil
	for i, edit := range edits[:len(edits)-1] {
		s.graph.curves = append(s.graph.curves, edit.curveUpTo(edits[i+1]))
	}
	last := edits[len(edits)-1]
	// A run that would be lost in the first column of an earlier, far longer run starts the curve afresh.
	gained := new(big.Int).Sub(s.now.generation(), last.generation())
	if last.onward == nil || gained.Sign() > 0 && gained.Mul(gained, big.NewInt(columns)).Cmp(last.onward.span()) < 0 {
		last.onward = newCurve(last)
	}
	// The generation is copied, since a pointer into the snapshot would keep all its cells in memory.
	last.onward.add(Sample{Generation: new(big.Int).Set(s.now.generation()), Population: s.now.population})
	s.graph.curves = append(s.graph.curves, last.onward)
	s.graph.changed()
}

// known returns the graph as far as it is filled in.
func (g *graphState) known() Graph {
	var samples []Sample
	joined := true // up to the start of the curve in hand
	for i, c := range g.curves {
		shown, reach := c.samples, after(c.counted)
		if i < len(g.curves)-1 {
			shown = shown[:len(shown)-1] // the next curve has that generation, as it was edited
		}
		for j, sample := range shown {
			sample.Joined = sample.Generation.Cmp(reach) <= 0 && (j > 0 || joined)
			samples = append(samples, sample)
		}
		joined = reach.Cmp(c.end()) >= 0
	}
	return Graph{samples, g.unfinished() != nil}
}

// columns is about how many a graph can show side by side.
const columns = 150

// thinned keeps a long curve to its ends, and the lowest and highest sample of each of its columns.
func thinned(samples []Sample) []Sample {
	if len(samples) <= 3*columns {
		return samples
	}
	first, last := samples[0], samples[len(samples)-1]
	width := new(big.Int).Sub(last.Generation, first.Generation)
	width = after(width.Quo(width, big.NewInt(columns)))
	byPopulation := func(a, b Sample) int { return a.Population.Cmp(b.Population) }
	kept := []Sample{first}
	for edge, rest := new(big.Int).Set(first.Generation), samples[1:len(samples)-1]; len(rest) > 0; {
		n, _ := slices.BinarySearchFunc(rest, edge.Add(edge, width), func(s Sample, g *big.Int) int { return s.Generation.Cmp(g) })
		if n == 0 {
			continue
		}
		low, high := slices.MinFunc(rest[:n], byPopulation), slices.MaxFunc(rest[:n], byPopulation)
		for _, sample := range rest[:n] {
			if sample == low || sample == high {
				kept = append(kept, sample)
			}
		}
		rest = rest[n:]
	}
	return append(kept, last)
}
