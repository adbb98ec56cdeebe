package format

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/life/life/internal/base/fault"
	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/text"
	"github.com/life/life/internal/rules/automaton"
	"github.com/life/life/rule"
)

// writer writes a pattern's text. It keeps its first error for the end.
type writer struct {
	Settings
	Document

	format *Format
	out    *bufio.Writer
	err    error
}

// Write writes a document.
func (f *Format) Write(to io.Writer, d *Document, s Settings) error {
	w := &writer{Settings: s, Document: *d, format: f}
	if err := w.wrapText(); err != nil {
		return err
	}
	w.warnOfGollysRules()
	w.out = bufio.NewWriterSize(text.Interruptible(s.Budget.Context, to), 1<<16)
	if err := f.write(w); err != nil {
		return err
	}
	return w.out.Flush()
}

// Bytes writes text, and reports whether all is well so far.
func (w *writer) Bytes(data []byte) bool {
	_, w.err = w.out.Write(data)
	return w.err == nil
}

// Printf writes formatted text.
func (w *writer) Printf(format string, values ...any) {
	_, w.err = fmt.Fprintf(w.out, format, values...)
}

// Numbers writes a line of numbers, and reports whether all is well so far.
func (w *writer) Numbers(numbers ...int64) bool {
	line := w.out.AvailableBuffer()
	for _, n := range numbers {
		line = append(strconv.AppendInt(line, n, 10), ' ')
	}
	line[len(line)-1] = '\n'
	return w.Bytes(line)
}

// Lose warns that the format cannot hold something, if the pattern has it.
func (w *writer) Lose(has bool, what string) {
	if has {
		w.OnLoss(w.format.Name + " cannot hold " + what)
	}
}

// LoseGeneration warns if the generation is not 0, and refuses one whose parity matters.
func (w *writer) LoseGeneration() error {
	generation := w.World.Generation()
	if w.World.Traits().Alternates() && generation.Bit(0) == 1 {
		return w.loseEvolution(true, "the parity of the generation, "+geom.Approximately(generation)+", on which B0's background depends")
	}
	w.Lose(generation.Sign() != 0, "the generation, "+geom.Approximately(generation))
	return nil
}

// LoseRule refuses a rule that is not Life.
func (w *writer) LoseRule() error {
	return w.loseEvolution(w.World.Rule() != rule.Rule{}, "the rule, "+w.World.Rule().String())
}

// loseEvolution is Lose for what the pattern needs in order to evolve as it does. That is an error, unless it was asked for.
func (w *writer) loseEvolution(has bool, what string) error {
	if has && !w.Lossy {
		return fault.Errorf("%s cannot hold %s, so the pattern would evolve differently: save it as RLE (.rle) or macrocell (.mc), "+
			"or ask for that loss with pattern.AllowLoss", w.format.Name, what)
	}
	w.Lose(has, what)
	return nil
}

// WarnOfGollysRange warns if Golly, which reads this format in 32 bits, would put cells elsewhere.
func (w *writer) WarnOfGollysRange(bounds geom.Rect) {
	if size := bounds.Size(); !bounds.In(geom.Square(math.MaxInt32)) || max(size.X, size.Y) > math.MaxInt32 {
		w.OnLoss("Golly misreads " + w.format.Name + " beyond ±2^31: for Golly, save it as macrocell (.mc)")
	}
}

// Bounds returns the pattern's bounds for a format that lists each cell, or an error if a reader could not hold so many.
func (w *writer) Bounds() (geom.Rect, error) {
	err := w.World.CheckExpansion(w.Budget)
	if err != nil && w.Budget.Context.Err() == nil {
		err = fault.Errorf("the pattern is too large for %s, so save it as macrocell (.mc): %w", w.format.Name, err)
	}
	if err != nil {
		return geom.Rect{}, err
	}
	return w.World.Bounds(), nil
}

// TwoStateBounds is Bounds for a format that knows only dead and alive.
func (w *writer) TwoStateBounds() (geom.Rect, error) {
	bounds, err := w.Bounds()
	if err != nil || w.World.Rule().States() == 2 {
		return bounds, err
	}
	for run := range w.World.Runs(bounds) {
		if run.State > 1 {
			return bounds, fault.Errorf("%s cannot hold a cell in state %d: save it as RLE (.rle) or macrocell (.mc)", w.format.Name, run.State)
		}
	}
	return bounds, nil
}

// Picture writes the rows of a window in dots and a mark. Rows are padded to at least so many cells.
func (w *writer) Picture(window geom.Rect, mark byte, width int64) {
	var row []byte
	y := window.Min.Y
	pad := func(with byte, length int64) {
		for int64(len(row)) < length {
			row = append(row, with)
		}
	}
	endRows := func(upTo int64) {
		for ; y < upTo && w.err == nil; y++ {
			pad('.', width)
			row = append(row, '\n')
			w.Bytes(row)
			row = row[:0]
		}
	}
	for run := range w.World.Runs(window) {
		endRows(run.Y)
		if w.err != nil {
			return
		}
		pad('.', run.X-window.Min.X)
		pad(mark, run.X-window.Min.X+run.Length)
	}
	endRows(y + 1)
}

func (w *writer) warnOfGollysRules() {
	d := automaton.Of(w.World.Rule())
	switch larger := d.Origin == automaton.FromNotation && strings.Contains(d.Name, ","); {
	case larger && w.format == Macrocell:
		w.OnLoss("Golly cannot open macrocell under Larger than Life: for Golly, save it as RLE (.rle)")
	case !larger && d.Origin == automaton.FromNotation && d.Fills():
		w.OnLoss("Golly cannot open a pattern under B0 with more than two states")
	}
}
