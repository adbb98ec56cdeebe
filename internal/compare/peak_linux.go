package main

import (
	"os"
	"syscall"
)

func peakBytes(process *os.ProcessState) float64 {
	return float64(process.SysUsage().(*syscall.Rusage).Maxrss) * 1024
}
