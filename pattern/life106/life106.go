// Package life106 reads and writes Life 1.06: a line of x and y for each live cell.
//
//	#Life 1.06
//	0 -1
//	1 0
//
// The format keeps the position and nothing else.
package life106

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/life/life/internal/geom"
	"github.com/life/life/internal/patternio"
	"github.com/life/life/pattern"
)

// Read reads a pattern in Life 1.06. It also takes the "#D" and "#R" lines of Life 1.05.
func Read(r io.Reader, options ...pattern.Option) (*pattern.Pattern, error) {
	c, err := patternio.NewCanvas(r, options)
	if err != nil {
		return nil, err
	}
	titled, begun := bytes.Contains(bytes.ToLower(c.Head()), []byte("#life")), false
	err = c.Lines(func(raw []byte) error {
		line := patternio.Text(bytes.TrimSpace(raw))
		switch {
		case line == "":
			return nil
		case line[0] == '#':
			begun = begun || strings.HasPrefix(strings.ToLower(line), "#life")
			return c.LifeHeader(line)
		case titled && !begun:
			return c.Comment(line)
		}
		begun = true
		cell, err := patternio.ParsePoint(line)
		if err != nil {
			return err
		}
		return c.Put(cell, 1)
	})
	if err != nil {
		return nil, err
	}
	if !begun {
		return nil, fmt.Errorf(`%w: found neither "#Life 1.06" nor cells`, pattern.ErrFormat)
	}
	return c.Finish(nil)
}

// Write writes a pattern in Life 1.06.
func Write(w io.Writer, p *pattern.Pattern, options ...pattern.Option) error {
	sink, err := patternio.NewSink(w, p, "Life 1.06", options)
	if err != nil {
		return err
	}
	cells, err := sink.TwoStateCells()
	if err != nil {
		return err
	}
	sink.LoseGeneration()
	sink.LoseRule()
	sink.Lose(p.Name != "" || p.Author != "" || len(p.Comments) > 0, "a name, an author or comments")
	sink.Printf("#Life 1.06\n")
	for run := range cells.Runs(geom.Everywhere()) {
		for i := range run.Length {
			if !sink.Numbers(run.X+i, run.Y) {
				return sink.Close()
			}
		}
	}
	return sink.Close()
}
