package quad

import "golang.org/x/sys/unix"

// yieldCore lets another thread have this core, if one is waiting for it.
//
// That thread may be Go's collector, waiting for this goroutine to stop. Under a raw
// call it would find the goroutine running every time, and the two would yield to each other for ever.
func yieldCore() { _, _, _ = unix.Syscall(unix.SYS_SCHED_YIELD, 0, 0, 0) } // it cannot fail
