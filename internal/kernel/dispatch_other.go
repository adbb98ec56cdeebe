//go:build !amd64 || purego

package kernel

// Available lists the instruction sets that this build can use here, fastest first.
func Available() []ISA { return []ISA{Portable} }

const noVectors = "kernel: this build has only the portable instruction set"

func visitLifeVector(ISA, *Tiles, []uint32, []Report, int) { panic(noVectors) }
func leapLifeVector(ISA, *Leaf, *[4][]Leaf, int)           { panic(noVectors) }
func stepCircuitVector(ISA, *circuit, []uint64, int, bool) { panic(noVectors) }
func gatherVector(ISA, *window, [][]Plane, *Links, int)    { panic(noVectors) }
func replaceVector(ISA, *Plane, *window) Report            { panic(noVectors) }
func watchVector(ISA, *window, *window) Report             { panic(noVectors) }
