package format

import (
	"io"

	"github.com/life/life/internal/base/memory"
)

// HasSeveral reports whether [Split] would find a second pattern in an input. It holds only a line, and reads no further than it must.
// An input that cannot be read counts as one pattern, whose reader will say what is wrong.
func HasSeveral(r io.Reader, budget memory.Budget) bool {
	r, zipped, err := isZip(r)
	if err != nil || zipped {
		return false
	}
	source, err := open(r, budget)
	if err != nil || survey(source.Head()).format() != RLE {
		return false
	}
	var s splitter
	for {
		line, err := source.Line()
		if err != nil {
			return false
		}
		if s.text, s.scanned = append(append(s.text[:0], line...), '\n'), 0; s.scan() {
			return true
		}
	}
}
