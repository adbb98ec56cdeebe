// Package plaintext reads and writes patterns as pictures: LifeWiki's .cells
// files, and the indented ones of the Life Lexicon.
//
//	!Name: Glider
//	.O.
//	..O
//	OOO
//
// The format keeps the name, author and comments, but no position, generation or rule.
package plaintext

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/life/life/internal/geom"
	"github.com/life/life/internal/memory"
	"github.com/life/life/internal/patternio"
	"github.com/life/life/pattern"
)

// Read reads a picture. Its first row and column are at 0.
func Read(r io.Reader, options ...pattern.Option) (*pattern.Pattern, error) {
	c, err := patternio.NewCanvas(r, options)
	if err != nil {
		return nil, err
	}
	c.Floating = true
	var y int64
	var indent string
	prose := false
	err = c.Lines(func(line []byte) error {
		row := bytes.TrimSpace(line)
		switch {
		case len(row) == 0:
			y += min(y, 1)
			return nil
		case row[0] == '!':
			return c.Description(patternio.Text(bytes.TrimPrefix(row[1:], []byte(" "))))
		case row[0] == '#':
			return c.Tagged(patternio.Text(row))
		case y == 0 && !patternio.IsPicture(row):
			prose = true
			return c.Comment(patternio.Text(row))
		}
		if before := line[:bytes.IndexByte(line, row[0])]; y == 0 {
			indent = string(before)
		} else if indent != string(before) && patternio.IsPicture(row) {
			return errors.New(`this row is not indented like the first: write dead cells as "."`)
		}
		y++
		return c.Picture(geom.Point{Y: y - 1}, row)
	})
	if err != nil {
		return nil, err
	}
	if y == 0 && prose {
		return nil, fmt.Errorf("%w: found no row of cells", pattern.ErrFormat)
	}
	return c.Finish(c.CenterOnGrid)
}

// Write draws a pattern's bounding box, if that is within [pattern.MaxDense] and [pattern.MaxLine].
func Write(w io.Writer, p *pattern.Pattern, options ...pattern.Option) error {
	sink, err := patternio.NewSink(w, p, "plaintext", options)
	if err != nil {
		return err
	}
	bounds, ok := sink.World.Bounds().Small()
	size := bounds.Size()
	if need := float64(size.X+1) * float64(size.Y); ok && (need > pattern.MaxDense || size.X >= pattern.MaxLine) {
		return fmt.Errorf("a picture of %d×%d cells would take %s, %w of %s in all and %s a row: save it as RLE (.rle) or macrocell (.mc)",
			size.X, size.Y, memory.Format(need), pattern.ErrLimit, memory.Format(pattern.MaxDense), memory.Format(pattern.MaxLine))
	}
	cells, err := sink.TwoStateCells()
	if err != nil {
		return err
	}
	sink.Lose(bounds.Min != geom.Point{}, fmt.Sprintf("the position, %d,%d", bounds.Min.X, bounds.Min.Y))
	sink.LoseGeneration()
	sink.LoseRule()
	sink.Describe("!Name: ", "!Author: ", "! ")
	sink.Picture(cells, bounds, 'O', max(size.X, 1))
	return sink.Close()
}
