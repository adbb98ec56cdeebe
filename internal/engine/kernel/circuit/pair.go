package circuit

import "slices"

// RowPair is a circuit laid out for a loop that goes down a window two rows at a time. It has no North or South:
// its inputs are rows -1 to 2, and its outputs rows 0 and 1.
//
// Under a symmetric rule, the second row takes the mirror image of the first one's gates.
// Whatever treats the two rows alike, such as their sum, is then computed once for both.
type RowPair struct {
	Gates   []Gate
	Outputs [2][]Wire // by row, and then by plane
	// Carried lists what the turn before has computed already.
	Carried []Carry
}

// Carry is a wire that has the value that another had in the turn before.
type Carry struct{ To, From Wire }

// Pair lays the circuit out.
func (c *Circuit) Pair() *RowPair {
	g := newGraph()
	laidOut := map[[3]int]Wire{}
	var layOut func(w Wire, row, down int) Wire
	layOut = func(w Wire, row, down int) Wire {
		key := [3]int{int(w), row, down}
		result, ok := laidOut[key]
		switch gate := c.Gates[w]; {
		case ok:
		case gate.Op < Input:
			result = Wire(gate.Op)
		case gate.Op == Input:
			result = g.gate(Input, gate.A, Wire(row))
		case gate.Op == North:
			result = layOut(gate.A, row-down, down)
		case gate.Op == South:
			result = layOut(gate.A, row+down, down)
		case gate.Op >= West:
			result = g.from(gate.Op, layOut(gate.A, row, down))
		default:
			result = g.gate(gate.Op, layOut(gate.A, row, down), layOut(gate.B, row, down))
		}
		laidOut[key] = result
		return result
	}
	pair := new(RowPair)
	for row, down := range [...]int{1, -1} {
		if !c.Symmetric {
			down = 1
		}
		for _, w := range c.Outputs {
			pair.Outputs[row] = append(pair.Outputs[row], layOut(w, row, down))
		}
	}
	pair.Gates = slices.Clone(g.gates)
	pair.findCarries(g)
	return pair
}

// findCarries looks for the wires whose like, two rows down, is among the gates too.
func (p *RowPair) findCarries(g *graph) {
	below := make([]Wire, len(p.Gates))
	for w, gate := range p.Gates {
		switch {
		case gate.Op < Input:
			below[w] = Wire(w)
		case gate.Op == Input:
			below[w] = g.gate(Input, gate.A, gate.B+2)
		default:
			below[w] = g.gate(gate.Op, below[gate.A], below[gate.B])
		}
	}
	seen := make([]bool, len(p.Gates))
	var visit func(w Wire)
	visit = func(w Wire) {
		if seen[w] || p.Gates[w].Op <= Input {
			return
		}
		if seen[w] = true; int(below[w]) < len(p.Gates) && below[w] != w {
			p.Carried = append(p.Carried, Carry{w, below[w]})
			visit(below[w])
			return
		}
		for _, operand := range p.Gates[w].Operands() {
			visit(operand)
		}
	}
	for _, w := range slices.Concat(p.Outputs[0], p.Outputs[1]) {
		visit(w)
	}
}

// Size returns how many operations the two rows take.
func (p *RowPair) Size() (size int) {
	counted := make([]bool, len(p.Gates))
	for _, carry := range p.Carried {
		counted[carry.To] = true
	}
	var count func(w Wire)
	count = func(w Wire) {
		if !counted[w] && p.Gates[w].Op > Input {
			counted[w], size = true, size+1
			for _, operand := range p.Gates[w].Operands() {
				count(operand)
			}
		}
	}
	for _, w := range slices.Concat(p.Outputs[0], p.Outputs[1]) {
		count(w)
	}
	for _, carry := range p.Carried {
		count(carry.From)
	}
	return size
}

// Masked returns the circuit with one more plane, which never changes, and outside which every cell dies.
func (c *Circuit) Masked() *Circuit {
	mask := Wire(len(c.Gates))
	masked := &Circuit{Gates: append(slices.Clone(c.Gates), Gate{Op: Input, A: Wire(len(c.Outputs))}), Symmetric: c.Symmetric}
	for _, w := range c.Outputs {
		masked.Gates, masked.Outputs = append(masked.Gates, Gate{And, w, mask}), append(masked.Outputs, Wire(len(masked.Gates)))
	}
	masked.Outputs = append(masked.Outputs, mask)
	return masked
}
