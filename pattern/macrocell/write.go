package macrocell

import (
	"io"

	"github.com/life/life/internal/patternio"
	"github.com/life/life/internal/quad"
	"github.com/life/life/pattern"
)

// Write writes a pattern in macrocell.
func Write(w io.Writer, p *pattern.Pattern, options ...pattern.Option) error {
	sink, err := patternio.NewSink(w, p, "macrocell", options)
	if err != nil {
		return err
	}
	sink.Printf("[M2] (life)\n#R %v\n", sink.World.Rule())
	if generation := sink.World.Generation(); generation.Sign() != 0 {
		sink.Printf("#G %v\n", generation)
	}
	sink.Describe("#N ", "#O ", "#C ")

	smallest, cells := pictureLevel, func(s *quad.Square) { sink.Bytes(picture(s)) }
	if sink.World.Rule().States() > 2 {
		smallest, cells = statesLevel, func(s *quad.Square) {
			sink.Numbers(statesLevel, int64(s.State(0, 0)), int64(s.State(1, 0)), int64(s.State(0, 1)), int64(s.State(1, 1)))
		}
	}
	sink.World.WithTree(func(tree *quad.Tree) {
		tree.List(smallest, cells, func(level int, q [4]int64) { sink.Numbers(int64(level), q[0], q[1], q[2], q[3]) })
	})
	return sink.Close()
}

// picture leaves out the dead cells that end a row, and the empty rows that end the square.
func picture(s *quad.Square) []byte {
	line := make([]byte, 0, 8*9+1)
	for rows := s[0]; rows != 0; rows >>= 8 {
		for row := uint8(rows); row != 0; row >>= 1 {
			line = append(line, ".*"[row&1])
		}
		line = append(line, '$')
	}
	return append(line, '\n')
}
