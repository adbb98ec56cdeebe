// Package memory holds what the engines share about memory: the default limit,
// the error for exceeding one, and large allocations.
package memory

import (
	"errors"
	"fmt"
	"math"
	"strconv"
)

// ErrLimit is wrapped by every error that reports too little memory.
var ErrLimit = errors.New("memory limit")

// Check returns an error if what needs more bytes than limit.
func Check(what string, need float64, limit int64) error {
	if need <= float64(limit) {
		return nil
	}
	return fmt.Errorf("%s would take %s, over the %w of %s", what, Format(need), ErrLimit, Format(float64(limit)))
}

// Limit is a number of bytes, or 0 for the default: half of the machine's or
// the container's memory. Asking the system costs more than many a whole job,
// so a Limit does that only once a job is large.
type Limit int64

// alwaysAvailable is less than the default on any machine that Go runs on.
const alwaysAvailable = 8 << 20

// For returns a number of bytes that is the limit, or that leaves room for need.
func (l *Limit) For(need float64) int64 {
	if *l == 0 && need <= alwaysAvailable {
		return alwaysAvailable
	}
	return l.Bytes()
}

// Bytes returns the limit.
func (l *Limit) Bytes() int64 {
	if *l == 0 {
		*l = Limit(min(max(total()/2, alwaysAvailable), math.MaxInt/2))
	}
	return int64(*l)
}

// Check returns an error if what needs more bytes than the limit.
func (l *Limit) Check(what string, need float64) error {
	return Check(what, need, l.For(need))
}

// assumedTotal stands in for the machine's memory where the system does not tell.
const assumedTotal = 8 << 30

// Format writes a number of bytes for people.
func Format(bytes float64) string {
	size := bytes
	for _, unit := range []string{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB"} {
		if size < 1024 {
			return strconv.FormatFloat(math.Round(size*10)/10, 'f', -1, 64) + " " + unit
		}
		size /= 1024
	}
	return fmt.Sprintf("%.2g bytes", bytes)
}
