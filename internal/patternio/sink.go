package patternio

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/fileoption"
	"github.com/life/life/internal/geom"
	"github.com/life/life/internal/memory"
	"github.com/life/life/internal/tiles"
	"github.com/life/life/pattern"
	"github.com/life/life/rule"
)

// World returns whichever of a pattern's board and universe is set.
func World(p *pattern.Pattern) (*engine.World, error) {
	switch {
	case p != nil && p.Board != nil:
		return (*engine.World)(p.Board), nil
	case p != nil && p.Universe != nil:
		return (*engine.World)(p.Universe), nil
	}
	return nil, errors.New("the pattern has neither a Board nor a Universe")
}

// Sink writes a pattern's text. It keeps its first error for Close.
type Sink struct {
	*fileoption.Settings
	World *engine.World

	pattern *pattern.Pattern
	format  string
	out     *bufio.Writer
	err     error
}

// NewSink starts a file in the format of that name.
func NewSink(w io.Writer, p *pattern.Pattern, format string, options []pattern.Option) (*Sink, error) {
	world, err := World(p)
	if err != nil {
		return nil, err
	}
	text := len(p.Name) + len(p.Author)
	for _, line := range p.Comments {
		text += commentCost * (1 + strings.Count(line, "\n") + strings.Count(line, "\r"))
		text += len(line)
	}
	if text > pattern.MaxComments {
		return nil, fmt.Errorf("the comments are %w of %s", pattern.ErrLimit, memory.Format(pattern.MaxComments))
	}
	s := &Sink{Settings: fileoption.Configure(options), World: world, pattern: p, format: format}
	s.out = bufio.NewWriterSize(writerFunc(func(data []byte) (int, error) {
		if err := s.Context.Err(); err != nil {
			return 0, err
		}
		return w.Write(data)
	}), 1<<16)
	return s, nil
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

// Bytes writes text, and reports whether all is well so far.
func (s *Sink) Bytes(text []byte) bool {
	_, s.err = s.out.Write(text)
	return s.err == nil
}

// Printf writes formatted text.
func (s *Sink) Printf(format string, values ...any) { _, s.err = fmt.Fprintf(s.out, format, values...) }

// Numbers writes a line of numbers, and reports whether all is well so far.
func (s *Sink) Numbers(numbers ...int64) bool {
	line := s.out.AvailableBuffer()
	for _, n := range numbers {
		line = append(strconv.AppendInt(line, n, 10), ' ')
	}
	line[len(line)-1] = '\n'
	return s.Bytes(line)
}

// Close returns the first error.
func (s *Sink) Close() error { return s.out.Flush() }

// Describe writes the name, the author and the comments, each line after its prefix.
func (s *Sink) Describe(name, author, comment string) {
	oneLine := strings.NewReplacer("\r\n", " ", "\n", " ", "\r", " ", "\x00", "")
	lines := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x00", "")
	if s.pattern.Name != "" {
		s.Printf("%s%s\n", name, oneLine.Replace(s.pattern.Name))
	}
	if s.pattern.Author != "" {
		s.Printf("%s%s\n", author, oneLine.Replace(s.pattern.Author))
	}
	for _, text := range s.pattern.Comments {
		for line := range strings.SplitSeq(lines.Replace(text), "\n") {
			s.Printf("%s\n", strings.TrimRight(comment+line, " "))
		}
	}
}

// Lose warns that the format cannot hold something, if the pattern has it.
func (s *Sink) Lose(has bool, what string) {
	if has {
		s.OnLoss(s.format + " cannot hold " + what)
	}
}

// LoseGeneration warns if the generation is not 0.
func (s *Sink) LoseGeneration() {
	s.Lose(s.World.Generation().Sign() != 0, "the generation, "+Approximately(s.World.Generation()))
}

// LoseRule warns if the rule is not Life.
func (s *Sink) LoseRule() {
	s.Lose(s.World.Rule() != rule.Rule{}, "the rule, "+s.World.Rule().String())
}

// Cells returns the cells for a format that lists each one.
func (s *Sink) Cells() (*tiles.Store, error) {
	if err := s.World.CellsFit(&s.Limit); err != nil {
		return nil, fmt.Errorf("the pattern is too large for %s, so save it as macrocell (.mc): %w", s.format, err)
	}
	return s.World.Tiles(), nil
}

// TwoStateCells is Cells for a format that knows only dead and alive.
func (s *Sink) TwoStateCells() (*tiles.Store, error) {
	cells, err := s.Cells()
	if err != nil || s.World.Rule().States() == 2 {
		return cells, err
	}
	for run := range cells.Runs(geom.Everywhere()) {
		if run.State > 1 {
			return nil, fmt.Errorf("%s cannot hold a cell in state %d: save it as RLE (.rle) or macrocell (.mc)", s.format, run.State)
		}
	}
	return cells, nil
}

// Picture writes the rows of a window in dots and a mark. Rows are padded to at least so many cells.
func (s *Sink) Picture(cells *tiles.Store, window geom.Rect, mark byte, width int64) {
	var row []byte
	y := window.Min.Y
	pad := func(with byte, length int64) {
		for int64(len(row)) < length {
			row = append(row, with)
		}
	}
	endRows := func(upTo int64) {
		for ; y < upTo && s.err == nil; y++ {
			pad('.', width)
			row = append(row, '\n')
			s.Bytes(row)
			row = row[:0]
		}
	}
	for run := range cells.Runs(window) {
		if endRows(run.Y); s.err != nil {
			return
		}
		pad('.', run.X-window.Min.X)
		pad(mark, run.X-window.Min.X+run.Length)
	}
	endRows(y + 1)
}
