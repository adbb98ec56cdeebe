//go:build (amd64 || arm64) && !purego

package memory

// Prefetch starts each address on its way to the cache, and does not wait for the last few. A plain
// load would hold up all that follows it, so only a few could be in flight. The addresses must be fit to read.
//
//go:noescape
func Prefetch(addresses []uintptr)

// Pause is for a loop that waits for another thread to write. It leaves the core to any thread that shares it, for a moment.
func Pause()
