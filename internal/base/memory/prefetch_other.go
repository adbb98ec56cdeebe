//go:build !(amd64 || arm64) || purego

package memory

// Prefetch does nothing on this architecture.
func Prefetch([]uintptr) {}

// Pause does nothing either.
func Pause() {}
