package circuit

// The search builds a function from signals that it already has, and only the
// cases that matter must come out right. If one signal will do, or one gate on
// two, that is the answer. Otherwise it splits the cases by the signal that best
// separates true from false, as one grows a decision tree, and solves each half.
// Each half leaves the other's cases free, so it can often reuse a signal.

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// truth has one bit for each case.
type truth []uint64

func (t truth) with(op Op, other truth) truth {
	result := make(truth, len(t))
	for i := range t {
		result[i] = op.apply(t[i], other[i])
	}
	return result
}

// common returns how many cases are in both.
func (t truth) common(other truth) (n int) {
	for i := range t {
		n += bits.OnesCount64(t[i] & other[i])
	}
	return n
}

type signal struct {
	wire  Wire
	truth truth
}

type search struct {
	*graph
	random *rand.Rand
	known  []signal // the first two are zeros and ones
	used   []bool   // by wire: is already part of the result
	work   int
}

// price returns how many gates using a wire would add, roughly. It looks only so deep, since the paths down multiply.
func (s *search) price(w Wire, depth int) (gates int) {
	if depth == 0 || int(w) >= len(s.used) || s.used[w] || s.gates[w].Op <= Input {
		return 0
	}
	for _, operand := range s.gates[w].Operands() {
		gates = max(gates, s.price(operand, depth-1))
	}
	return gates + 1
}

func (s *search) use(x signal) signal {
	if int(x.wire) < len(s.used) && !s.used[x.wire] {
		s.used[x.wire] = true
		for _, operand := range s.gates[x.wire].Operands() {
			s.use(signal{wire: operand})
		}
	}
	return x
}

func (s *search) combine(op Op, a, b signal) signal {
	x := s.use(signal{s.gate(op, a.wire, b.wire), a.truth.with(op, b.truth)})
	s.known = append(s.known, x)
	return x
}

// realize returns a signal that equals want in the cases of care.
func (s *search) realize(want, care truth) signal {
	on, off := care.with(And, want), care.with(AndNot, want)
	trues, falses := on.common(on), off.common(off)
	s.work += len(s.known) * (len(care) + 4)

	// Sort the signals by what they could contribute to a single gate.
	var covering, inside, avoiding []signal
	var question signal
	bestScore, bestOn, bestOff := math.Inf(1), 0, 0
	for _, x := range s.known {
		inOn, inOff := x.truth.common(on), x.truth.common(off)
		switch {
		case inOn == trues && inOff == 0:
			return s.use(x)
		case inOn == trues:
			covering = append(covering, x)
		case inOn == 0 && inOff > 0:
			avoiding = append(avoiding, x)
		case inOff == 0 && inOn > 0:
			inside = append(inside, x)
		}
		if inOn+inOff == 0 || inOn+inOff == trues+falses {
			continue
		}
		const deepest = 5
		const noise = 3 // in bits of entropy, of which a gate is worth about one
		score := entropy(inOn, inOff) + entropy(trues-inOn, falses-inOff) + float64(s.price(x.wire, deepest)) + noise*s.random.Float64()
		if score < bestScore {
			question, bestScore, bestOn, bestOff = x, score, inOn, inOff
		}
	}
	for _, try := range []struct {
		op          Op
		left, right []signal
	}{{And, covering, covering}, {AndNot, covering, avoiding}, {Or, inside, inside}, {Xor, s.known[max(len(s.known)-mostForXor, 0):], s.known}} {
		if x, ok := s.oneGate(try.op, try.left, try.right, want, care); ok {
			return x
		}
	}

	s.use(question)
	yes, no := care.with(And, question.truth), care.with(AndNot, question.truth)
	switch {
	case bestOn == trues:
		return s.combine(And, s.realize(want, yes), question)
	case bestOn == 0:
		return s.combine(AndNot, s.realize(want, no), question)
	case bestOff == 0:
		return s.combine(Or, s.realize(want, no), question)
	}
	// Solve one half, and then correct what that gets wrong in the other.
	first, second, within := no, yes, And
	if bestOff == falses || s.random.IntN(2) == 0 {
		first, second, within = yes, no, AndNot
	}
	guess := s.realize(want, first)
	return s.combine(Xor, guess, s.combine(within, s.realize(want.with(Xor, guess.truth), second), question))
}

// mostForXor bounds the pairs that are tried, since nothing rules one out beforehand.
const mostForXor = 16

func (s *search) oneGate(op Op, left, right []signal, want, care truth) (signal, bool) {
	word := slices.IndexFunc(care, func(cases uint64) bool { return cases != 0 })
	s.work += len(left) * len(right) / 4
	for _, a := range left {
		for _, b := range right {
			i := word
			for i < len(care) && (op.apply(a.truth[i], b.truth[i])^want[i])&care[i] == 0 {
				i++
			}
			if i == len(care) {
				return s.combine(op, a, b), true
			}
		}
	}
	return signal{}, false
}

// entropy returns the bits that it takes to say which of some cases are true.
func entropy(trues, falses int) float64 {
	if trues == 0 || falses == 0 {
		return 0
	}
	t, f := float64(trues), float64(falses)
	return (t*math.Log((t+f)/t) + f*math.Log((t+f)/f)) / math.Ln2
}
