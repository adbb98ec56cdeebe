// Package life105 reads and writes Life 1.05: pictures, each at a position.
//
//	#Life 1.05
//	#N
//	#P -1 -1
//	.*
//	..*
//	***
//
// The format keeps the name, author, comments, rule and position, but no generation.
package life105

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/life/life/internal/geom"
	"github.com/life/life/internal/patternio"
	"github.com/life/life/pattern"
	"github.com/life/life/rule"
)

// Read reads a pattern in Life 1.05.
func Read(r io.Reader, options ...pattern.Option) (*pattern.Pattern, error) {
	c, err := patternio.NewCanvas(r, options)
	if err != nil {
		return nil, err
	}
	var at geom.Point
	announced, inBlock := false, false
	err = c.Lines(func(line []byte) (err error) {
		switch line = bytes.TrimSpace(line); {
		case len(line) == 0:
			return nil
		case line[0] != '#' && !inBlock && (!patternio.IsPicture(line) || !announced && patternio.Detect(c.Head()) == patternio.Life105):
			return c.Comment(patternio.Text(line))
		case line[0] != '#':
			announced, inBlock = true, true
			at.Y++
			return c.Picture(geom.Point{X: at.X, Y: at.Y - 1}, line)
		}
		header := patternio.Text(line)
		tag, text := patternio.Tag(header)
		if announced = announced || tag == "P" || strings.HasPrefix(tag, "LIFE"); tag != "P" {
			return c.LifeHeader(header)
		}
		if at, inBlock = (geom.Point{}), true; text != "" {
			at, err = patternio.ParsePoint(text)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if !announced {
		return nil, fmt.Errorf(`%w: found neither "#Life 1.05" nor cells`, pattern.ErrFormat)
	}
	return c.Finish(nil)
}

// Write writes a pattern in Life 1.05, in blocks that keep to the format's 80 columns.
func Write(w io.Writer, p *pattern.Pattern, options ...pattern.Option) error {
	sink, err := patternio.NewSink(w, p, "Life 1.05", options)
	if err != nil {
		return err
	}
	cells, err := sink.TwoStateCells()
	if err != nil {
		return err
	}
	sink.LoseGeneration()
	sink.Printf("#Life 1.05\n")
	sink.Describe("#D Name: ", "#D Author: ", "#D ")
	if r := sink.World.Rule(); r == (rule.Rule{}) {
		sink.Printf("#N\n")
	} else {
		sink.Printf("#R %s\n", survivalFirst(r))
	}
	const lineWidth = 80
	blocks := []geom.Rect{cells.Bounds()}
	if size := blocks[0].Size(); max(size.X, size.Y) > lineWidth || size.X == 0 {
		blocks = slices.SortedFunc(cells.Areas, func(a, b geom.Rect) int {
			return cmp.Or(cmp.Compare(a.Min.Y, b.Min.Y), cmp.Compare(a.Min.X, b.Min.X))
		})
	}
	for _, block := range blocks {
		var tight geom.Rect
		for run := range cells.Runs(block) {
			tight = tight.Union(geom.Rect{Min: run.Point, Max: geom.Point{X: run.X + run.Length, Y: run.Y + 1}})
		}
		sink.Printf("#P %d %d\n", tight.Min.X, tight.Min.Y)
		sink.Picture(cells, tight, '*', 1)
	}
	return sink.Close()
}

// survivalFirst prints a plain rule as programs of the format's time read it: "23/36".
func survivalFirst(r rule.Rule) string {
	birth, survival, ok := strings.Cut(strings.TrimPrefix(r.String(), "B"), "/S")
	if !ok || birth+survival == "" || strings.Trim(birth+survival, "012345678") != "" {
		return r.String()
	}
	return survival + "/" + birth
}
