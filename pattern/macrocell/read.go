// Package macrocell reads and writes Golly's .mc files, which list the nodes of
// a quadtree. Neither direction expands the tree, so a file of a few lines may
// hold more cells than any memory: see [pattern.AllowUniverse].
//
// The format keeps everything: name, author, comments, rule, position, generation and states.
package macrocell

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/patternio"
	"github.com/life/life/internal/quad"
	"github.com/life/life/pattern"
)

const (
	// A two-state file's smallest squares are pictures of 8×8 cells; other files list 2×2 states.
	pictureLevel = 3
	statesLevel  = 1
	// deepest leaves room for all that can grow in the most generations.
	deepest = 2 * engine.MaxGenerationBits
)

// Read reads a pattern in macrocell. The top left cell of the root's south-east quarter is (0, 1).
func Read(r io.Reader, options ...pattern.Option) (*pattern.Pattern, error) {
	canvas, err := patternio.NewCanvas(r, options)
	if err != nil {
		return nil, err
	}
	d := decoder{Canvas: canvas}
	if err := d.Lines(d.line); err != nil {
		return nil, err
	}
	if !d.announced {
		return nil, fmt.Errorf(`%w: found no "[M2]" line`, pattern.ErrFormat)
	}
	tree := d.builder().Finish()
	if d.builder().Unused() > 0 {
		d.Warn("some nodes are not part of the last one, so the file may be cut short")
	}
	return d.FinishAs(engine.FromTree(d.Rule(), tree))
}

type decoder struct {
	*patternio.Canvas
	announced bool
	nodes     *quad.Builder
}

func (d *decoder) builder() *quad.Builder {
	if d.nodes == nil {
		d.nodes = quad.NewBuilder(d.Kernel())
	}
	return d.nodes
}

func (d *decoder) line(line []byte) (err error) {
	switch line = bytes.TrimSpace(line); {
	case len(line) == 0:
		return nil
	case line[0] == '#':
		return d.header(patternio.Text(line))
	case !d.announced:
		if _, d.announced = patternio.After(string(line), "[M2]"); d.announced {
			return nil
		}
		return d.Comment(patternio.Text(line))
	case line[0] >= '0' && line[0] <= '9':
		err = d.node(line)
	default:
		err = d.picture(line)
	}
	if err != nil {
		return err
	}
	return d.Limit.Check("the nodes", float64(d.builder().Bytes()))
}

func (d *decoder) header(line string) error {
	switch tag, text := patternio.Tag(line); tag {
	case "R":
		return d.SetRule(text)
	case "G":
		return d.SetGeneration(text)
	case "FRAMES":
		return errors.New("this is a timeline of many generations, which is not supported: save one of its frames")
	}
	return d.Tagged(line)
}

func (d *decoder) picture(line []byte) error {
	const side = 1 << pictureLevel
	var square quad.Square
	x, y := 0, 0
	for i, c := range line {
		switch {
		case c == '$':
			x, y = 0, y+1
			continue
		case c != '.' && c != '*':
			return patternio.Unexpected(line[i:], `in a leaf: want ".", "*" or "$"`)
		case x >= side || y >= side:
			return errors.New("a leaf is larger than 8×8 cells")
		case c == '*':
			square.Set(x, y, 1)
		}
		x++
	}
	d.builder().AddCells(pictureLevel, &square)
	return nil
}

func (d *decoder) node(line []byte) error {
	var numbers [5]int64
	count, inNumber := 0, false
	for i, c := range line {
		switch {
		case c == ' ' || c == '\t':
			inNumber = false
			continue
		case c < '0' || c > '9':
			return patternio.Unexpected(line[i:], "in a node")
		case !inNumber:
			count, inNumber = count+1, true
		}
		if count <= len(numbers) {
			numbers[count-1] = min(10*numbers[count-1]+int64(c-'0'), 1<<59)
		}
	}
	level, quarters := numbers[0], [4]int64(numbers[1:])
	switch {
	case count != len(numbers):
		return fmt.Errorf("a node has a level and four quarters, not %d numbers", count)
	case level < statesLevel || level > deepest:
		return fmt.Errorf("a level of %d is below 1 or %w of %d", level, pattern.ErrLimit, deepest)
	case level > statesLevel:
		return d.builder().AddQuarters(int(level), quarters)
	}
	var square quad.Square
	for i, fileState := range quarters {
		state, err := d.State(fileState)
		if err != nil {
			return err
		}
		square.Set(i%2, i/2, state)
	}
	d.builder().AddCells(statesLevel, &square)
	return nil
}
