// Package mcell reads the .mcl files of MCell, for the games Life and
// Generations, and for any file with a "#GOLLY" line that names a rule we run.
//
// "#BOARD" and "#WRAP" give a finite plane or a torus, on which the pattern is centred.
package mcell

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/life/life/internal/geom"
	"github.com/life/life/internal/patternio"
	"github.com/life/life/internal/tiles"
	"github.com/life/life/pattern"
	"github.com/life/life/rule"
)

// Read reads a pattern in MCell's format.
func Read(r io.Reader, options ...pattern.Option) (*pattern.Pattern, error) {
	canvas, err := patternio.NewCanvas(r, options)
	if err != nil {
		return nil, err
	}
	d := decoder{Canvas: canvas, fields: map[string]string{}}
	d.Floating = true
	if err := d.Lines(d.line); err != nil {
		return nil, err
	}
	if !d.announced {
		return nil, fmt.Errorf(`%w: found no "#MCell" line`, pattern.ErrFormat)
	}
	if err := d.begin(); err != nil {
		return nil, d.Fail(err)
	}
	if d.count != 0 || d.prefix != 0 {
		return nil, d.Fail(errors.New("the cells end in the middle of a run"))
	}
	return d.Finish(d.settle)
}

type decoder struct {
	*patternio.Canvas
	announced, begun bool
	fields           map[string]string

	at            geom.Point
	count, prefix int64
}

func (d *decoder) line(raw []byte) error {
	line := patternio.Text(bytes.TrimSpace(raw))
	switch {
	case line == "":
		return nil
	case line[0] != '#' && d.announced:
		return patternio.Unexpected([]byte(line), `at the start of a line: want "#"`)
	case line[0] != '#':
		return d.Comment(line)
	}
	switch tag, text := patternio.Tag(line); tag {
	case "MCELL":
		d.announced = true
	case "GAME", "RULE", "GOLLY", "BOARD", "WRAP":
		if d.begun {
			return fmt.Errorf("#%s must come before the cells", tag)
		}
		d.fields[tag] += strings.TrimSpace(text)
	case "D", "N", "C":
		return d.Tagged(line)
	case "L":
		if err := d.begin(); err != nil {
			return err
		}
		return d.cells([]byte(text))
	case "DIV":
		d.Warn("MCell's diversities (#DIV), which add cells during a run, are dropped")
	}
	return nil
}

// begin fixes the rule, which several lines make up.
func (d *decoder) begin() error {
	if d.begun {
		return nil
	}
	d.begun = true
	game, text := d.fields["GAME"], d.fields["GOLLY"]
	if text == "" && game != "" && !strings.EqualFold(game, "Life") && !strings.EqualFold(game, "Generations") && d.Settings.Rule == nil {
		return fmt.Errorf("MCell's game %.40q is %w: only Life and Generations are", game, rule.ErrUnsupported)
	}
	text = cmp.Or(text, d.fields["RULE"], "Life")
	if board := d.fields["BOARD"]; board != "" && !strings.Contains(text, ":") {
		topology := ":P"
		if d.fields["WRAP"] == "1" {
			topology = ":T"
		}
		text += topology + strings.Replace(strings.ToLower(board), "x", ",", 1)
	}
	return d.SetRule(text)
}

// cells reads RLE in which "A" to "X" are states 1 to 24, and a prefix from "a" adds 24 each.
func (d *decoder) cells(text []byte) error {
	const letters = 24
	for i, c := range text {
		repeat, fileState := max(d.count, 1), int64(0)
		switch {
		case c == ' ' || c == '\t':
			continue
		case c >= 'A' && c <= 'X':
			fileState = d.prefix*letters + int64(c-'A') + 1
		case d.prefix == 0 && c >= 'a' && c <= 'j':
			d.prefix = int64(c-'a') + 1
			continue
		case d.prefix == 0 && c >= '0' && c <= '9':
			d.count = min(d.count, geom.MaxCoordinate/8)*10 + int64(c-'0')
			continue
		case d.prefix == 0 && c == '$':
			d.at, repeat = geom.Point{Y: d.at.Y + repeat}, 0
		case d.prefix != 0 || c != '.':
			return patternio.Unexpected(text[i:], "among the cells")
		}
		state, err := d.State(fileState)
		if err != nil {
			return err
		}
		if err := d.Fill(tiles.Run{Point: d.at, Length: repeat, State: state}); err != nil {
			return err
		}
		if d.at.X, d.count, d.prefix = d.at.X+repeat, 0, 0; max(d.at.X, d.at.Y) > geom.MaxCoordinate {
			return fmt.Errorf("the cells go %w", geom.ErrOutOfRange)
		}
	}
	return nil
}

// settle rounds as Golly does, and like it keeps any blank margin, unless that pushes cells off the grid.
func (d *decoder) settle(bounds geom.Rect) geom.Point {
	grid := d.Rule().Grid()
	if grid == (rule.Grid{}) {
		return geom.Point{}
	}
	shift := func(room, size int64) int64 { return (room-size+1)/2 - room/2 }
	by := geom.Point{X: shift(grid.Width, bounds.Size().X), Y: shift(grid.Height, bounds.Size().Y)}
	if !bounds.Add(by).In(geom.Area(grid)) {
		return d.CenterOnGrid(bounds)
	}
	return by
}
