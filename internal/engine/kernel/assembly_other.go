//go:build !amd64 || purego

package kernel

const hasAssembly = false

var readyMadeCode [len(readyMade)]*byte
