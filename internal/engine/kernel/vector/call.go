//go:build (amd64 || arm64) && !purego

package vector

const canCall = true

// call puts the bases in their registers, and runs the code.
//
//go:noescape
func call(code *byte, words, constants, spills *uint64)
