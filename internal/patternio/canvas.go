package patternio

import (
	"errors"
	"fmt"
	"io"
	"math/big"
	"strconv"
	"strings"

	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/geom"
	"github.com/life/life/internal/tiles"
	"github.com/life/life/pattern"
	"github.com/life/life/rule"
)

// Canvas gathers a pattern as a reader finds it.
type Canvas struct {
	*Source
	pattern.Pattern
	// Floating says that the file gives no position. Cells are then not held to the grid until Finish.
	Floating bool

	rule         rule.Rule
	history      bool // the file is in LifeHistory's states
	generation   big.Int
	commentBytes int

	store   *tiles.Store // nil until the rule is fixed
	allowed geom.Rect
	checked int // the number of tiles known to be within the limit
	long    longRuns
}

// NewCanvas opens r, and returns an empty canvas under Life, or under the rule that the options give.
func NewCanvas(r io.Reader, options []pattern.Option) (*Canvas, error) {
	s, err := Open(r, options)
	if err != nil {
		return nil, err
	}
	c := &Canvas{Source: s}
	if s.Rule != nil {
		c.rule = *s.Rule
	}
	return c, nil
}

// Rule returns the rule so far.
func (c *Canvas) Rule() rule.Rule { return c.rule }

// States returns how many states the file may use.
func (c *Canvas) States() int {
	const historyStates = 7
	if c.history {
		return historyStates
	}
	return c.rule.States()
}

// SetRule takes the rule that the file names.
func (c *Canvas) SetRule(text string) error {
	if c.store != nil {
		return errors.New("the rule must come before the cells")
	}
	grid, history := After(strings.TrimSpace(text), "LifeHistory")
	if c.history = history && (grid == "" || grid[0] == ':'); c.history {
		text = "Life" + grid
		c.Warn("LifeHistory is read as Life: its marked cells and its history are dropped")
	}
	if c.Settings.Rule != nil {
		return nil
	}
	var err error
	c.rule, err = rule.Parse(text)
	return err
}

// SetGeneration takes the generation that the file names.
func (c *Canvas) SetGeneration(text string) error {
	text = strings.ReplaceAll(strings.TrimSpace(text), ",", "")
	if len(text) > engine.MaxGenerationBits || !isNumber(text) {
		return fmt.Errorf("generation %.40q is not a number from 0 to 2^%d", text, engine.MaxGenerationBits)
	}
	if c.generation.SetString(text, 10); c.generation.BitLen() > engine.MaxGenerationBits {
		return fmt.Errorf("the generation is %w of 2^%d", pattern.ErrLimit, engine.MaxGenerationBits)
	}
	return nil
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// Warn adds a warning.
func (c *Canvas) Warn(warning string) {
	if len(c.Warnings) == 0 || c.Warnings[len(c.Warnings)-1] != warning {
		c.Warnings = append(c.Warnings, warning)
	}
}

// ParsePoint reads two coordinates, parted by spaces or a comma.
func ParsePoint(text string) (geom.Point, error) {
	var numbers [2]int64
	count := 0
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ' ' || r == '\t' || r == ',' }) {
		n, err := strconv.ParseInt(field, 10, 64)
		if errors.Is(err, strconv.ErrRange) || n > geom.MaxCoordinate || n < -geom.MaxCoordinate {
			return geom.Point{}, fmt.Errorf("%.40s is %w", field, geom.ErrOutOfRange)
		}
		if count++; err != nil || count > len(numbers) {
			count = 0
			break
		}
		numbers[count-1] = n
	}
	if count != len(numbers) {
		return geom.Point{}, fmt.Errorf("want two whole numbers, x and y, not %.40q", text)
	}
	return geom.Point{X: numbers[0], Y: numbers[1]}, nil
}
