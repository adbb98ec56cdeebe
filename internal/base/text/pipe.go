package text

import (
	"bufio"
	"io"
	"math"

	"github.com/life/life/internal/base/memory"
)

// OpenUntil is OpenWithin for a pipe that may be slow. It waits for the rest of the head only until what has come is enough.
func OpenUntil(budget memory.Budget, r io.Reader, enough func(head []byte) bool) (s *Source, head []byte, err error) {
	text, err := decode(r, math.MaxInt64)
	if err != nil {
		return nil, nil, err
	}
	s = &Source{budget: budget, line: 1, in: bufio.NewReaderSize(text, HeadBytes)}
	for {
		before := len(head)
		_, err = peek(s.in, before+1)
		head, _ = s.in.Peek(s.in.Buffered())
		if err != nil || len(head) == before || len(head) == HeadBytes || enough(head) {
			return s, head, err
		}
	}
}
