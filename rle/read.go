// Package rle reads and writes run-length encoded patterns, the usual format for Life.
//
//	#N Glider
//	x = 3, y = 3, rule = B3/S23
//	bo$2bo$3o!
//
// Both directions stream, and keep the name, author, comments, rule, position,
// generation and every state. docs/formats.md says what else the reader accepts.
package rle

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/life/life/internal/geom"
	"github.com/life/life/internal/patternio"
	"github.com/life/life/pattern"
	"github.com/life/life/rule"
)

// Read reads a pattern in RLE.
func Read(r io.Reader, options ...pattern.Option) (*pattern.Pattern, error) {
	canvas, err := patternio.NewCanvas(r, options)
	if err != nil {
		return nil, err
	}
	d := decoder{Canvas: canvas}
	for _, part := range []func() error{d.preamble, d.body, d.trailer} {
		if err := part(); err != nil {
			return nil, err
		}
	}
	return d.Finish(d.CenterOnGrid)
}

type decoder struct {
	*patternio.Canvas
	headed, placed bool
	size, corner   geom.Point
}

// preamble reads up to the first line of cells.
func (d *decoder) preamble() error {
	headerAhead := false
	for line := range bytes.Lines(d.Head()) {
		if headerAhead = patternio.IsRLEHeader(bytes.TrimSpace(line)); headerAhead {
			break
		}
	}
	for {
		next, _, _ := bytes.Cut(d.Head(), []byte("\n"))
		next = bytes.TrimSpace(next)
		isCells := len(next) > 0 && next[0] != '#' &&
			(d.headed || patternio.IsRLECells(next) && (!headerAhead || bytes.ContainsRune(next, '$')))
		if isCells {
			break
		}
		raw, err := d.Line()
		if errors.Is(err, io.EOF) && d.headed {
			break
		}
		if errors.Is(err, io.EOF) {
			return fmt.Errorf(`%w: found neither an RLE header ("x = …") nor cells`, pattern.ErrFormat)
		}
		if err != nil {
			return err
		}
		if err := d.preambleLine(patternio.Text(bytes.TrimSpace(raw))); err != nil {
			return d.Fail(err)
		}
	}
	d.place()
	return nil
}

func (d *decoder) preambleLine(line string) (err error) {
	switch {
	case line == "":
		return nil
	case patternio.IsRLEHeader([]byte(line)):
		return d.header(line)
	case line[0] != '#':
		return d.Comment(line)
	}
	switch tag, text := patternio.Tag(line); tag {
	case "CXRLE":
		return d.extension(text)
	case "P", "R":
		// Either case of R has been used both for a corner and for a rule.
		corner, err := patternio.ParsePoint(text)
		switch {
		case err == nil || errors.Is(err, geom.ErrOutOfRange):
			d.corner, d.placed = corner, true
			return err
		case tag == "R" && len(strings.Fields(text)) == 1:
			return d.SetRule(text)
		}
	}
	return d.Tagged(line)
}

// extension reads Golly's "#CXRLE Pos=x,y Gen=n".
func (d *decoder) extension(text string) (err error) {
	tight := strings.Join(strings.Fields(text), " ")
	tight = strings.NewReplacer(" = ", "=", " =", "=", "= ", "=", " , ", ",", ", ", ",", " ,", ",").Replace(tight)
	for field := range strings.FieldsSeq(tight) {
		if position, ok := patternio.After(field, "Pos="); ok {
			d.corner, err = patternio.ParsePoint(position)
			d.placed = true
		} else if generation, ok := patternio.After(field, "Gen="); ok {
			err = d.SetGeneration(generation)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// header reads "x = 3, y = 3, rule = B3/S23". The rule comes last, since it may hold commas.
func (d *decoder) header(line string) error {
	d.headed = true
	for rest := line; rest != ""; {
		key, after, found := strings.Cut(rest, "=")
		key, after = strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(after)
		if !found {
			return fmt.Errorf(`unexpected %.40q in the header: want "x = 3, y = 3, rule = B3/S23", and the cells on the next line`, rest)
		}
		if key == "rule" {
			if after = strings.TrimRight(after, ", "); after == "" {
				return nil
			}
			return d.SetRule(after)
		}
		end := strings.IndexAny(after+",", ", \t")
		if key == "x" || key == "y" {
			side, err := strconv.ParseInt(after[:end], 10, 64)
			if err != nil && !errors.Is(err, strconv.ErrRange) {
				return fmt.Errorf("the header's %s is %.40q, not a number", key, after[:end])
			}
			if key == "x" {
				d.size.X = side
			} else {
				d.size.Y = side
			}
		}
		rest = strings.TrimLeft(after[end:], ", \t")
	}
	return nil
}

// place follows Golly on a finite grid: the header's box is centred, or failing that, starts at the grid's corner.
func (d *decoder) place() {
	grid := d.Rule().Grid()
	if d.placed || grid == (rule.Grid{}) {
		return
	}
	room := geom.Area(grid).Size()
	switch {
	case !d.headed:
		d.Floating = true
	case d.size.X > 0 && d.size.Y > 0 && d.size.X <= min(room.X, geom.MaxCoordinate) && d.size.Y <= min(room.Y, geom.MaxCoordinate):
		d.corner = geom.Point{X: -d.size.X / 2, Y: -d.size.Y / 2}
	default:
		d.corner = geom.Point{X: -grid.Width / 2, Y: -grid.Height / 2}
	}
}

// trailer keeps what follows "!" as comments.
func (d *decoder) trailer() error {
	return d.Lines(func(raw []byte) error {
		raw = bytes.TrimSpace(raw)
		switch {
		case len(raw) == 0:
			return nil
		case raw[0] == '#':
			return d.Tagged(patternio.Text(raw))
		case patternio.IsRLEHeader(raw) || patternio.IsRLECells(raw) && bytes.ContainsRune(raw, '$'):
			d.Warn(`more cells follow the "!" that ends the pattern, and are kept only as comments`)
		}
		return d.Comment(patternio.Text(raw))
	})
}
