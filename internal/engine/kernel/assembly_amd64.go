//go:build !purego

package kernel

//go:generate go test -tags purego -run TestTheAssemblyIsCurrent -update

import "golang.org/x/sys/cpu"

var hasAssembly = cpu.X86.HasAVX2

// readyMadeCode is filled in by life_amd64.s.
var readyMadeCode [len(readyMade)]*byte
