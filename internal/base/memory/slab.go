package memory

import (
	"slices"
	"unsafe"
)

const (
	hugePage    = 2 << 20
	largestSlab = 8 << 20
)

// Large is make for a pointer-free slice that will be read at random. Where it
// can, it asks for huge pages, which fault in faster and spare the TLB.
func Large[T any](n int) []T {
	s := make([]T, n)
	if len(bytesOf(s)) >= hugePage/4 {
		adviseHuge(bytesOf(s))
	}
	return s
}

// Resize gives a scratch buffer a length, and returns it. Its contents are whatever was there.
func Resize[T any](buffer *[]T, length int) []T {
	*buffer = slices.Grow((*buffer)[:0], length)[:length]
	return *buffer
}

// Discard gives a pointer-free slice's memory back to the system now, not at the next collection. Its contents are lost.
func Discard[T any](s []T) {
	if len(bytesOf(s)) >= hugePage {
		discard(bytesOf(s))
	}
}

func bytesOf[T any](s []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), uintptr(len(s))*unsafe.Sizeof(s[0]))
}

// Slab hands out zeroed, pointer-free values that never move. It allocates in
// pieces that grow with use, so that small users stay small.
type Slab[T any] struct {
	spare []T
	taken int
}

// Take returns n values.
func (s *Slab[T]) Take(n int) []T {
	if len(s.spare) < n {
		var one T
		most := largestSlab / int(unsafe.Sizeof(one))
		s.spare = Large[T](max(min(s.taken, most)/n, 1) * n)
	}
	taken := s.spare[:n:n]
	s.spare, s.taken = s.spare[n:], s.taken+n
	return taken
}
