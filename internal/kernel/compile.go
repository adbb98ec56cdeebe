package kernel

import (
	"math/bits"
	"slices"

	"github.com/life/life/rule"
)

// truth has one bit for each case: a state times 256, plus a set of neighbours.
type truth []uint64

// signal is an input, or an operation on two other signals, and what it carries in each case.
type signal struct {
	truth truth
	operation
	left, right *signal
	wire        wire
	ready       bool // wire holds it
	uses        int
}

func input(w wire, t truth) *signal { return &signal{truth: t, wire: w, ready: true} }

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
	var state, count, neighbors []*signal
	var outputs []truth
	for p := range planes {
		outputs = append(outputs, truthOf(r, func(s uint8, live rule.Neighbors) uint8 { return r.Next(s, live) >> p }))
		state = slices.Insert(state, 0, input(slot(slotState+p), truthOf(r, func(s uint8, _ rule.Neighbors) uint8 { return s >> p })))
	}
	for b := countBits - 1; b >= 0; b-- {
		count = append(count, input(slot(slotCount+b), truthOf(r, func(_ uint8, live rule.Neighbors) uint8 {
			return uint8(bits.OnesCount8(uint8(live))) >> b
		})))
	}
	west, live, east := slot(slotWest), slot(slotLive), slot(slotEast)
	for b, w := range []wire{west - 1, live - 1, east - 1, west, east, west + 1, live + 1, east + 1} {
		neighbors = append(neighbors, input(w, truthOf(r, func(_ uint8, live rule.Neighbors) uint8 { return uint8(live >> b) })))
	}

	orders := [][]*signal{slices.Concat(state, count, neighbors)}
	if planes <= 2 {
		rising := slices.Clone(count)
		slices.Reverse(rising)
		orders = append(orders, slices.Concat(count, state, neighbors), slices.Concat(rising, state, neighbors),
			slices.Concat(state, rising, neighbors), slices.Concat(state, neighbors))
	}
	var best *circuit
	consider := func(c *circuit) {
		if best == nil || len(c.program) < len(best.program) {
			best = c
		}
	}
	for _, questions := range orders {
		for _, byDifference := range []bool{false, true}[:1+1/planes] {
			consider(build(questions, outputs, byDifference, (*builder).diagram))
			if planes == 1 && len(questions) == len(orders[0]) {
				consider(build(questions, outputs, byDifference, (*builder).countsAndExceptions))
			}
		}
	}
	return best
}

// builder grows a circuit, reusing any signal that is right in the cases that matter.
type builder struct {
	circuit
	known       []*signal
	zeros, ones *signal
	// byDifference builds one answer's branch as its difference from the other's, which suits a rule with few exceptions.
	byDifference bool
}

func build(questions []*signal, outputs []truth, byDifference bool, design func(*builder, truth, []*signal) *signal) *circuit {
	b := builder{byDifference: byDifference}
	b.zeros = input(slot(slotZeros), make(truth, len(outputs[0])))
	b.ones = input(slot(slotOnes), slices.Repeat(truth{^uint64(0)}, len(outputs[0])))
	b.known, b.slots = append([]*signal{b.zeros, b.ones}, questions...), slotState+len(outputs)

	b.findLive = []instruction{{opLoad, slot(slotState)}}
	for p := 1; p < len(outputs); p++ {
		b.findLive = append(b.findLive, instruction{opAndNot, slot(slotState + p)})
	}
	b.findLive = append(b.findLive, instruction{opStore, slot(slotLive)})

	results := make([]*signal, len(outputs))
	for p, want := range outputs {
		results[p] = design(&b, want, questions)
		results[p].use()
	}
	// The state is overwritten only when nothing is left that reads it.
	last, waiting := len(results)-1, make([]wire, len(results))
	for p, result := range results[:last] {
		b.emit(result)
		waiting[p] = b.store()
	}
	b.emit(results[last])
	b.program = append(b.program, instruction{opStore, slot(slotState + last)})
	for p, from := range waiting[:last] {
		b.program = append(b.program, instruction{opLoad, from}, instruction{opStore, slot(slotState + p)})
	}
	return &circuit{findLive: b.findLive, program: b.program, slots: b.slots}
}

func (b *builder) diagram(want truth, questions []*signal) *signal {
	return b.realize(want, b.ones.truth, 0, questions)
}

func (s *signal) use() {
	if s.uses++; s.uses == 1 && !s.ready {
		s.left.use()
		s.right.use()
	}
}

// emit adds the instructions that leave a signal in the accumulator.
func (b *builder) emit(s *signal) {
	if s.ready {
		b.program = append(b.program, instruction{opLoad, s.wire})
		return
	}
	op, left, right := s.operation, s.left, s.right
	if !right.ready {
		if b.emit(right); left.ready {
			right, left = left, nil
			op = [...]operation{opAnd: opAnd, opXor: opXor, opOr: opOr, opAndNot: opNotAnd, opNotAnd: opAndNot}[op]
		} else if !right.ready {
			right.wire, right.ready = b.store(), true
		}
	}
	if left != nil {
		b.emit(left)
	}
	if b.program = append(b.program, instruction{op, right.wire}); s.uses > 1 {
		s.wire, s.ready = b.store(), true
	}
}

// store puts the accumulator in the next free slot.
func (b *builder) store() wire {
	b.program = append(b.program, instruction{opStore, slot(b.slots)})
	b.slots++
	return slot(b.slots - 1)
}

func (b *builder) combine(op operation, left, right *signal) *signal {
	s := &signal{truth: slices.Clone(left.truth), operation: op, left: left, right: right}
	op.apply(s.truth, right.truth)
	if i := slices.IndexFunc(b.known, func(k *signal) bool { return slices.Equal(k.truth, s.truth) }); i >= 0 {
		return b.known[i]
	}
	b.known = append(b.known, s)
	return s
}

// realize returns a signal that equals want in the cases of care, which starts at word offset.
func (b *builder) realize(want, care truth, offset int, questions []*signal) *signal {
	for len(care) > 0 && care[0] == 0 {
		care, offset = care[1:], offset+1
	}
	for len(care) > 0 && care[len(care)-1] == 0 {
		care = care[:len(care)-1]
	}
	agrees := func(s *signal) bool {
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
	if b.byDifference {
		difference := slices.Clone(want)
		opXor.apply(difference, ifClear.truth)
		return b.combine(opXor, b.combine(opAnd, b.realize(difference, yes, offset, questions[1:]), question), ifClear)
	}
	switch ifSet := b.realize(want, yes, offset, questions[1:]); {
	case agrees(ifSet):
		return ifSet
	case ifSet == b.ones:
		return b.combine(opOr, ifClear, question)
	default:
		return b.combine(opXor, b.combine(opAnd, ifSet, question), b.combine(opAndNot, ifClear, question))
	}
}
