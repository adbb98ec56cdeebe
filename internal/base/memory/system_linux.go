package memory

import (
	"io/fs"
	"os"
	"path"
	"strconv"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"
)

func total() int64 {
	machine := int64(assumedTotal)
	var info unix.Sysinfo_t
	if unix.Sysinfo(&info) == nil {
		machine = int64(info.Totalram) * int64(info.Unit)
	}
	return cgroupLimit(os.DirFS("/"), machine)
}

// cgroupLimit lowers limit to that of the process's control group, or of any above it.
func cgroupLimit(root fs.FS, limit int64) int64 {
	groups, _ := fs.ReadFile(root, "proc/self/cgroup") // absent means no groups
	for line := range strings.Lines(string(groups)) {
		fields := strings.SplitN(strings.TrimSpace(line), ":", 3)
		if len(fields) < 3 {
			continue
		}
		mount, file := "sys/fs/cgroup", "memory.max"
		if strings.Contains(fields[1], "memory") {
			mount, file = "sys/fs/cgroup/memory", "memory.limit_in_bytes"
		} else if fields[1] != "" {
			continue
		}
		for group := path.Join("/", fields[2]); ; group = path.Dir(group) {
			text, _ := fs.ReadFile(root, path.Join(mount, group, file)) // absent or "max" means no limit
			if n, err := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64); err == nil {
				limit = min(limit, n)
			}
			if group == "/" {
				break
			}
		}
	}
	return limit
}

// adviseHuge takes in all of the huge page in which b ends. Go maps its heap in larger pieces, and what it allocates next follows on.
func adviseHuge(b []byte) {
	start := uintptr(unsafe.Pointer(&b[0]))
	end := (start + uintptr(len(b)) + hugePage - 1) &^ (hugePage - 1)
	_, _, _ = unix.Syscall(unix.SYS_MADVISE, start, end-start, unix.MADV_HUGEPAGE) // only advice
}

func discard(b []byte) {
	_ = unix.Madvise(b[:len(b)&^(os.Getpagesize()-1)], unix.MADV_DONTNEED) // failing that, the collector frees it
}
