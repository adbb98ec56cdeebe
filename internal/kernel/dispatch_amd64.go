//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// Available lists the instruction sets that this build can use here, fastest first.
func Available() []ISA {
	switch {
	case cpu.X86.HasAVX2 && cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW:
		return []ISA{AVX512, AVX2, Portable}
	case cpu.X86.HasAVX2:
		return []ISA{AVX2, Portable}
	}
	return []ISA{Portable}
}

func visitLifeVector(isa ISA, t *Tiles, ids []uint32, reports []Report, generations int) {
	if isa == AVX512 {
		visitLifeAVX512(t, ids, reports, generations)
	} else {
		visitLifeAVX2(t, ids, reports, generations)
	}
}

func leapLifeVector(isa ISA, result *Leaf, square *[4][]Leaf, generations int) {
	if isa == AVX512 {
		leapLifeAVX512(result, square, generations)
	} else {
		leapLifeAVX2(result, square, generations)
	}
}

func stepCircuitVector(isa ISA, c *circuit, work []uint64, rows int, mayTrim bool) {
	if isa == AVX512 {
		stepCircuitAVX512(work, c.findLive, c.program, rows, mayTrim)
	} else {
		stepCircuitAVX2(work, c.findLive, c.program, rows, mayTrim)
	}
}

func gatherVector(isa ISA, w *window, cells [][]Plane, links *Links, plane int) {
	if isa == AVX512 {
		gatherAVX512(w, cells, links, plane)
	} else {
		gatherAVX2(w, cells, links, plane)
	}
}

func replaceVector(isa ISA, p *Plane, w *window) Report {
	if isa == AVX512 {
		return Report(replaceAVX512(p, w))
	}
	return Report(replaceAVX2(p, w))
}

func watchVector(isa ISA, earlier, w *window) Report {
	if isa == AVX512 {
		return Report(watchAVX512(earlier, w))
	}
	return Report(watchAVX2(earlier, w))
}
