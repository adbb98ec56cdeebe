package kernel

import (
	"math/bits"
	"slices"
)

// countsAndExceptions builds a two-state rule as the nearest totalistic one, with
// the neighbourhoods that differ flipped. The last eight questions are the neighbours.
func (b *builder) countsAndExceptions(want truth, questions []*signal) *signal {
	const counts = 9
	var cases [2 * counts][2][]uint8 // by state and count, then by outcome
	classOf := func(i int) int { return i>>8*counts + bits.OnesCount8(uint8(i)) }
	for i := range 2 * 256 {
		outcome := want[i/64] >> (i % 64) & 1
		cases[classOf(i)][outcome] = append(cases[classOf(i)][outcome], uint8(i))
	}
	usual := func(class int) bool { return len(cases[class][1]) > len(cases[class][0]) }
	where := func(holds func(class int) bool) truth {
		t := make(truth, len(want))
		for i := range 2 * 256 {
			if holds(classOf(i)) {
				t[i/64] |= 1 << (i % 64)
			}
		}
		return t
	}

	result := b.diagram(where(usual), questions)
	for class, outcomes := range cases {
		exceptions := outcomes[1]
		if usual(class) {
			exceptions = outcomes[0]
		}
		if len(exceptions) == 0 {
			continue
		}
		// Once the count is known, the live neighbours alone tell a neighbourhood, and so do the dead ones.
		op := opAnd
		if class%counts > 4 {
			for i := range exceptions {
				op, exceptions[i] = opAndNot, ^exceptions[i]
			}
		}
		found := b.anyOf(exceptions, op, questions[len(questions)-8:])
		inClass := b.realize(where(func(other int) bool { return other == class }), found.truth, 0, questions)
		result = b.combine(opXor, b.narrow(found, inClass), result)
	}
	return result
}

// narrow is the and of two signals, with the second unfolded so that the accumulator need not be stored.
func (b *builder) narrow(a, by *signal) *signal {
	if !by.ready && (by.operation == opAnd || by.operation == opAndNot) {
		return b.combine(by.operation, b.narrow(a, by.left), by.right)
	}
	return b.combine(opAnd, a, by)
}

// anyOf returns the sum of products of some sets of equally many neighbours, with the commonest factored out first.
func (b *builder) anyOf(sets []uint8, op operation, neighbors []*signal) *signal {
	if len(sets) == 0 {
		return b.zeros
	}
	if sets[0] == 0 {
		return b.ones
	}
	var uses [8]int
	for _, set := range sets {
		for i := range uses {
			uses[i] += int(set >> i & 1)
		}
	}
	commonest := slices.Index(uses[:], slices.Max(uses[:]))
	var with, without []uint8
	for _, set := range sets {
		if set>>commonest&1 != 0 {
			with = append(with, set&^(1<<commonest))
		} else {
			without = append(without, set)
		}
	}
	return b.combine(opOr, b.combine(op, b.anyOf(with, op, neighbors), neighbors[commonest]), b.anyOf(without, op, neighbors))
}
