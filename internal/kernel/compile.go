package kernel

import (
	"math/bits"
	"slices"

	"github.com/life/life/rule"
)

// truth has one bit for each case: a state times 256, plus a set of neighbours.
type truth []uint64

// signal is a wire and what it carries in each case.
type signal struct {
	wire  wire
	truth truth
}

func truthOf(r rule.Rule, bit func(state uint8, live rule.Neighbors) uint8) truth {
	t := make(truth, r.States()*256/64)
	for i := range r.States() * 256 {
		t[i/64] |= uint64(bit(uint8(i>>8), rule.Neighbors(i))&1) << (i % 64)
	}
	return t
}

// compile turns a rule into a decision diagram. Asking for the count first
// makes totalistic rules, and those that nearly are, only a few gates long; it
// is no help to the rest, so each order of questions is tried.
func compile(r rule.Rule) *circuit {
	planes := PlanesFor(r)
	var state, count, neighbors []signal
	var outputs []truth
	for p := range planes {
		outputs = append(outputs, truthOf(r, func(s uint8, live rule.Neighbors) uint8 { return r.Next(s, live) >> p }))
		state = slices.Insert(state, 0, signal{slot(slotState + p), truthOf(r, func(s uint8, _ rule.Neighbors) uint8 { return s >> p })})
	}
	for b := countBits - 1; b >= 0; b-- {
		count = append(count, signal{slot(slotCount + b), truthOf(r, func(_ uint8, live rule.Neighbors) uint8 {
			return uint8(bits.OnesCount8(uint8(live))) >> b
		})})
	}
	west, live, east := slot(slotWest), slot(slotLive), slot(slotEast)
	for b, w := range []wire{west - 1, live - 1, east - 1, west, east, west + 1, live + 1, east + 1} {
		neighbors = append(neighbors, signal{w, truthOf(r, func(_ uint8, live rule.Neighbors) uint8 { return uint8(live >> b) })})
	}

	orders := [][]signal{slices.Concat(state, count, neighbors)}
	if planes <= 2 {
		orders = append(orders, slices.Concat(count, state, neighbors), slices.Concat(state, neighbors))
	}
	var best *circuit
	for _, questions := range orders {
		if c := build(questions, outputs); best == nil || len(c.gates) < len(best.gates) {
			best = c
		}
	}
	return best
}

// builder grows a circuit, reusing any signal that is right in the cases that matter.
type builder struct {
	circuit
	known []signal
}

func build(questions []signal, outputs []truth) *circuit {
	zeros, ones := make(truth, len(outputs[0])), slices.Repeat(truth{^uint64(0)}, len(outputs[0]))
	b := builder{known: append([]signal{{slot(slotZeros), zeros}, {slot(slotOnes), ones}}, questions...)}
	b.slots = slotState + len(outputs)

	b.findLive = []gate{copyGate(slot(slotLive), slot(slotState))}
	for p := 1; p < len(outputs); p++ {
		b.findLive = append(b.findLive, gate{slot(slotLive), slot(slotState + p), slot(slotZeros), slot(slotLive)})
	}

	// The state is overwritten only when nothing is left that reads it.
	var stores []gate
	for p, want := range outputs {
		result := b.realize(want, ones, 0, questions).wire
		if result >= slot(slotState) && result < slot(slotState+len(outputs)) {
			result = b.add(copyGate(0, result))
		}
		stores = append(stores, copyGate(slot(slotState+p), result))
	}
	b.gates = append(b.gates, stores...)
	return &circuit{findLive: b.findLive, gates: b.gates, slots: b.slots}
}

func copyGate(to, from wire) gate { return gate{to, slot(slotOnes), from, from} }

// add gives a gate the next free slot to write to.
func (b *builder) add(g gate) wire {
	g.out = slot(b.slots)
	b.slots++
	b.gates = append(b.gates, g)
	return g.out
}

// realize returns a signal that equals want in the cases of care, which starts at word offset.
func (b *builder) realize(want, care truth, offset int, questions []signal) signal {
	for len(care) > 0 && care[0] == 0 {
		care, offset = care[1:], offset+1
	}
	for len(care) > 0 && care[len(care)-1] == 0 {
		care = care[:len(care)-1]
	}
	agrees := func(s signal) bool {
		for i, cases := range care {
			if (s.truth[offset+i]^want[offset+i])&cases != 0 {
				return false
			}
		}
		return true
	}
	if i := slices.IndexFunc(b.known, agrees); i >= 0 {
		return b.known[i]
	}

	question := questions[0]
	yes, no := make(truth, len(care)), make(truth, len(care))
	for i, cases := range care {
		yes[i], no[i] = cases&question.truth[offset+i], cases&^question.truth[offset+i]
	}
	ifClear := b.realize(want, no, offset, questions[1:])
	if agrees(ifClear) {
		return ifClear
	}
	ifSet := b.realize(want, yes, offset, questions[1:])
	if agrees(ifSet) {
		return ifSet
	}
	result := signal{b.add(gate{choice: question.wire, ifSet: ifSet.wire, ifClear: ifClear.wire}), make(truth, len(want))}
	for i, answer := range question.truth {
		result.truth[i] = answer&ifSet.truth[i] | ifClear.truth[i]&^answer
	}
	b.known = append(b.known, result)
	return result
}
