package memory

import "unsafe"

const (
	hugePage    = 2 << 20
	largestSlab = 16 << 20
)

// Large is make for a pointer-free slice that will be read at random. Where it
// can, it asks for huge pages, which fault in faster and spare the TLB.
func Large[T any](n int) []T {
	s := make([]T, n)
	if n > 0 && uintptr(n)*unsafe.Sizeof(s[0]) >= 2*hugePage {
		adviseHuge(unsafe.Slice((*byte)(unsafe.Pointer(&s[0])), uintptr(n)*unsafe.Sizeof(s[0])))
	}
	return s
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
		s.spare = Large[T](max(min(s.taken, most)/n, 2) * n)
	}
	taken := s.spare[:n:n]
	s.spare, s.taken = s.spare[n:], s.taken+n
	return taken
}
