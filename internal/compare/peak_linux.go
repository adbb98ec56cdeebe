package main

import (
	"os"
	"runtime/debug"
	"syscall"
)

func peakBytes(process *os.ProcessState) float64 {
	return float64(process.SysUsage().(*syscall.Rusage).Maxrss) * 1024
}

// forgetPeak shrinks this process, whose own peak a child's would start from.
func forgetPeak() {
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) // without it, small peaks read high
}
