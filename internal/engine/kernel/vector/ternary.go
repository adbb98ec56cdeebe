package vector

import "slices"

// AVX-512 computes any function of three vectors in one instruction. A gate whose
// operands are gates on no more than three values in all is rewritten as one on
// those values. The inner gates then vanish, unless something else reads them.

// ternaryInputs are the truth tables of the three operands themselves.
var ternaryInputs = [3]uint8{0xf0, 0xcc, 0xaa}

// evaluate applies a truth table to eight cases at once.
func evaluate(table uint8, inputs [3]uint8) (result uint8) {
	for i := range 8 {
		result |= table >> (inputs[0]>>i&1<<2 | inputs[1]>>i&1<<1 | inputs[2]>>i&1) & 1 << i
	}
	return result
}

func (n node) isGate() bool { return n.op >= opAnd && n.op <= opTernary }

func (n node) table() uint8 {
	a, b := ternaryInputs[0], ternaryInputs[1]
	return [...]uint8{opAnd: a & b, opOr: a | b, opXor: a ^ b, opAndNot: a &^ b, opTernary: uint8(n.amount)}[n.op]
}

func fuseTernaries(nodes []node) {
	var lastStore Value
	// A load is read where it is used, so that use must not move past a store.
	movable := func(gate Value) bool {
		return gate > lastStore || !slices.ContainsFunc(nodes[gate].in[:], func(v Value) bool {
			return v != 0 && nodes[v].op == opLoad && nodes[v].at.base != constants
		})
	}
	for v, n := range nodes {
		if n.op >= opStore {
			lastStore = Value(v)
		}
		if !n.isGate() {
			continue
		}
		for _, opened := range [][2]bool{{true, true}, {true, false}, {false, true}} {
			if opened[0] && !movable(n.in[0]) || opened[1] && !movable(n.in[1]) {
				continue
			}
			if fused, ok := fuse(nodes, n, opened); ok {
				nodes[v] = fused
				break
			}
		}
	}
}

// fuse returns a gate with some of its two operands replaced by theirs, if that makes three.
func fuse(nodes []node, n node, opened [2]bool) (node, bool) {
	var operands []Value
	tableOf := func(v Value) uint8 {
		if v == 0 {
			return 0
		}
		if !slices.Contains(operands, v) {
			operands = append(operands, v)
		}
		return ternaryInputs[slices.Index(operands, v)%3]
	}
	var tables [3]uint8
	for i, open := range opened {
		switch inner := nodes[n.in[i]]; {
		case !open:
			tables[i] = tableOf(n.in[i])
		case !inner.isGate():
			return n, false
		default:
			tables[i] = evaluate(inner.table(), [3]uint8{tableOf(inner.in[0]), tableOf(inner.in[1]), tableOf(inner.in[2])})
		}
	}
	if len(operands) != 3 {
		return n, false
	}
	return node{op: opTernary, in: [3]Value(operands), amount: int(evaluate(n.table(), tables))}, true
}
