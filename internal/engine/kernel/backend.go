package kernel

import (
	"slices"
	"sync"

	"github.com/life/life/internal/engine/kernel/circuit"
	"github.com/life/life/internal/engine/kernel/vector"
	"github.com/life/life/internal/rules/automaton"
)

// Backend is a way to run a circuit. The nil Backend stands for the fastest that is available.
type Backend struct {
	Name      string
	available func() bool
	kernel    func(*automaton.Definition) Kernel
}

// backends is the table of them all, the fastest first.
func backends() (all []*Backend) {
	for _, isa := range vector.ISAs {
		all = append(all, &Backend{isa.Name, isa.Available, func(d *automaton.Definition) Kernel {
			return automaton.Derive(d, isa, func() *compiled {
				return newCompiled(d, isa, func(_ task, p *vector.Program) *vector.Routine {
					routine, _ := isa.Compile(p) // without it, the portable kernel takes over
					return routine
				})
			})
		}})
	}
	compiles := slices.ContainsFunc(vector.ISAs, (*vector.ISA).Available)
	all = append(all, &Backend{"assembly", func() bool { return hasAssembly && !compiles }, withAssembly})
	return append(all, &Backend{"portable", func() bool { return true }, newPortable})
}

// readyMade lists the routines of Life that life_amd64.s has, in its order. They are for systems that refuse executable memory.
var readyMade = [...]task{{stride, MaxStride}, {cycleStride, 1}, {cycleStride, MaxStride - 1}, {leap, MaxLeap}}

func withAssembly(d *automaton.Definition) Kernel {
	if d != automaton.Life {
		return newPortable(d)
	}
	return lifeInAssembly()
}

var lifeInAssembly = sync.OnceValue(func() *compiled {
	return newCompiled(automaton.Life, vector.AVX2, func(t task, p *vector.Program) *vector.Routine {
		if i := slices.Index(readyMade[:], t); i >= 0 {
			return vector.Adopt(p, readyMadeCode[i])
		}
		return nil
	})
})

// Available lists the back ends that this build can use here, the fastest first.
var Available = sync.OnceValue(func() []*Backend {
	return slices.DeleteFunc(backends(), func(b *Backend) bool { return !b.available() })
})

// New returns a kernel for a rule.
func New(d *automaton.Definition, b *Backend) Kernel {
	// Only a circuit can be compiled, and only one for all generations.
	if !d.HasCircuit() || d.Alternates() {
		return newPortable(d)
	}
	if b == nil {
		b = Available()[0]
	}
	return b.kernel(d)
}

func circuitOf(d *automaton.Definition) *circuit.Circuit {
	type key struct{}
	return automaton.Derive(d, key{}, func() *circuit.Circuit { return circuit.Compile(d, 0) })
}
