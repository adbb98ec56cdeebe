package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/life/life/internal/base/atomicfile"
	"github.com/life/life/internal/codec/format"
	"github.com/life/life/internal/ui/console"
	"github.com/life/life/internal/ui/words"
	"github.com/life/life/pattern"
	"github.com/life/life/solve"
	"github.com/life/life/sparse"
)

type solveCommand struct {
	building
	period, width, margin, maxCells uint16
	speed, size, symmetry, count    string
	smallest                        bool
	timeout, checkpoint             time.Duration
	threads                         console.Threads

	sketch string // the argument, if there is one
	scope  string // what a proof of none covers, such as "with every phase in a box of 4×4"
}

func newSolve() *cobra.Command {
	var c solveCommand
	cmd := &cobra.Command{
		Use:   "solve [SKETCH]",
		Short: "Find a still life, an oscillator or a ship from its description, or prove that there is none",
		Long: `Find a pattern of a --period or a --speed: in a box, within a width, or from a SKETCH.

A SKETCH fixes generation 0. It is plaintext or RLE in which "?" is a cell to choose, and its
rectangle is the box. An orthogonal ship flies north, and any other is sought in every direction.

The exit status is 1 if none is found. That is a proof for the box or the width, unless the
search was stopped, and then the longest partial result is shown.

Several answers go to OUT in a row, or with "%n" in OUT each to a file. With OUT, a search keeps
OUT.checkpoint until it has ended. After a stop or a crash, the same command goes on from there.`,
		Example: `  life solve --period 3 --size 9x6 --smallest
  life solve --speed 2c/5 --width 15 --symmetry D2_+ -o ship.rle
  life solve --period 1 --size 4x4 --count all --json
  life solve '4o!' --period 1 --margin 3`,
		Args: cobra.MaximumNArgs(1),
		RunE: c.run,
	}
	c.register(cmd)
	flags := cmd.Flags()
	flags.Uint16Var(&c.period, "period", 0, "find an oscillator of just period `P`, or with 1 a still life")
	flags.StringVar(&c.speed, "speed", "", "find a ship of speed `V`, such as c/4, 2c/5, c/4d for a diagonal, or (2,1)c/6")
	flags.StringVar(&c.size, "size", "", "look in a box of `WxH` that holds every phase")
	flags.Uint16Var(&c.width, "width", 0, "look for an orthogonal ship `W` cells wide in all, of any length")
	flags.Uint16Var(&c.margin, "margin", 0, "add `M` cells to choose on every side of SKETCH")
	flags.StringVar(&c.symmetry, "symmetry", "", "ask for symmetry `S` about the middle: C2, C4, D2_+ (left and right), D2_x, D4_+, D4_x or D8")
	flags.Uint16Var(&c.maxCells, "max-cells", 0, "allow at most `N` cells in the smallest phase, or in generation 0 of SKETCH")
	flags.BoolVar(&c.smallest, "smallest", false, "find an answer with the fewest cells")
	flags.StringVar(&c.count, "count", "", "list up to `N` answers, or all")
	flags.DurationVar(&c.timeout, "timeout", 0, "give up after this long, such as 30s")
	flags.DurationVar(&c.checkpoint, "checkpoint", time.Minute, "with OUT, the time between checkpoints, or 0 for none")
	flags.Var(&c.threads, "threads", "the most threads to use (default one for each processor)")
	flags.Lookup("rule").Usage = "use this `RULE` in place of Life or the sketch's, such as B36/S23"
	flags.Lookup("json").Usage = "print a line of JSON for each answer"
	return cmd
}

// checkFlags finds the flags that do not go together.
func (c *solveCommand) checkFlags(given func(flag string) bool, args []string) error {
	sketched := len(args) > 0
	switch {
	case given("period") == given("speed"):
		return errors.New("give either --period or --speed")
	case sketched && (given("size") || given("width")):
		return errors.New("a sketch's rectangle is the box, so it takes no --size or --width: --margin widens it")
	case !sketched && given("margin"):
		return errors.New("--margin needs a SKETCH")
	case !sketched && given("size") == given("width"):
		return errors.New("give one of --size, --width and a SKETCH")
	case c.timeout < 0 || c.checkpoint < 0:
		return errors.New("--timeout and --checkpoint must not be negative")
	}
	return c.spareSketch(fill(c.out, numberMark, "1"))
}

// spareSketch refuses to save an answer over the sketch.
func (c *solveCommand) spareSketch(out string) error {
	if c.sketch != "" && isSameFile(c.sketch, out) {
		return fmt.Errorf("an answer would replace the sketch, %s", c.sketch)
	}
	return nil
}

// wanted returns the speed and the count of answers.
func (c *solveCommand) wanted(given func(flag string) bool) (speed solve.Speed, count int, err error) {
	speed, count = solve.Period(int(c.period)), 1
	if strings.EqualFold(c.count, "all") {
		count = solve.All
	} else if n, err := words.ParseCount(c.count); err == nil && n.IsInt64() {
		count = int(min(n.Int64(), math.MaxInt))
	} else if given("count") {
		return speed, 0, fmt.Errorf("--count wants a number or all, not %.40q", c.count)
	}
	if f, _, _ := format.ForPath(c.out); count > 1 && f != nil && f != format.RLE && !numberMark.MatchString(c.out) {
		return speed, 0, fmt.Errorf(`%s can hold only one answer: save them as .rle, or put "%%n" in OUT to give each a file`, c.out)
	}
	if given("speed") {
		speed, err = solve.ParseSpeed(c.speed)
	}
	return speed, count, err
}

// space returns where to look, and the option for the rule unless a sketch has it. It sets the scope.
func (c *solveCommand) space(cmd *cobra.Command, args []string) (solve.Space, []solve.Option, error) {
	if len(args) > 0 {
		sketch, err := c.loadSketch(cmd, args[0])
		for _, warning := range sketch.Warnings {
			console.Warn(cmd, args[0]+": "+warning)
		}
		margins := 2 * int64(c.margin)
		c.scope = fmt.Sprintf("with every phase in the sketch's box of %d×%d, which --margin widens", sketch.Box.Max.X-sketch.Box.Min.X+margins, sketch.Box.Max.Y-sketch.Box.Min.Y+margins)
		return solve.Around(sketch, int(c.margin)), nil, err
	}
	r, err := c.rule.Find(cmd)
	options := []solve.Option{solve.WithRule(r)}
	if err != nil || cmd.Flag("width").Changed {
		c.scope = fmt.Sprintf("within a width of %d", c.width)
		return solve.Width(int(c.width)), options, err
	}
	sides := regexp.MustCompile(`^\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*$`).FindStringSubmatch(c.size)
	if sides == nil {
		return solve.Space{}, nil, console.Usage(fmt.Errorf("--size wants WIDTHxHEIGHT, such as 9x6, not %.40q", c.size))
	}
	width, _ := strconv.Atoi(sides[1]) // both are digits
	height, _ := strconv.Atoi(sides[2])
	c.scope = fmt.Sprintf("with every phase in a box of %d×%d", width, height)
	return solve.Box(width, height), options, nil
}

// loadSketch reads SKETCH, which may also be whatever FILE may be.
func (c *solveCommand) loadSketch(cmd *cobra.Command, name string) (solve.Sketch, error) {
	r, err := c.readerFor(cmd, name)
	if err != nil {
		return solve.Sketch{}, err
	}
	var from io.Reader
	label := name
	switch {
	case name == standardStream:
		from, label = console.Input(cmd), "standard input"
	case exists(name):
		file, err := os.Open(name)
		if err != nil {
			return solve.Sketch{}, err
		}
		defer func() { _ = file.Close() }() // it is only read
		from = file
	case strings.ContainsAny(name, "!\n"):
		from, label = strings.NewReader(name), fmt.Sprintf("%.40q is no file, and as a sketch", name)
	default:
		p, err := r.whole(cmd, name).read(cmd)
		if err != nil {
			return solve.Sketch{}, err
		}
		return solve.Sketch{Board: p.Board, Box: p.Board.Bounds()}, nil
	}
	sketch, err := solve.ReadSketch(from, r.options...)
	if syntax, ok := errors.AsType[*pattern.SyntaxError](err); ok && label == name {
		syntax.File = name
	} else if err != nil {
		err = fmt.Errorf("%s: %w", label, err)
	}
	return sketch, r.explain(err)
}

func (c *solveCommand) run(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		c.sketch = args[0]
	}
	given := cmd.Flags().Changed
	speed, count, err := c.wanted(given)
	if err = cmp.Or(c.checkFlags(given, args), err); err != nil {
		return console.Usage(err)
	}
	first := c.building
	first.out = fill(c.out, numberMark, "1")
	if err := first.check(args...); err != nil {
		return err
	}
	c.memory.LimitGarbage()
	space, options, err := c.space(cmd, args)
	if err != nil {
		return err
	}
	if (speed.Forward == 0) != (speed.Sideways == 0) {
		c.scope = "that flies north " + c.scope
	}
	for flag, option := range map[string]solve.Option{"count": solve.WithCount(count), "max-cells": solve.WithMaxCells(int(c.maxCells)), "symmetry": solve.WithSymmetry(c.symmetry)} {
		if given(flag) {
			options = append(options, option)
		}
	}
	if c.smallest {
		options = append(options, solve.Smallest())
	}
	if c.out != "" && !isStandardOutput(c.out) && !atomicfile.IsStream(c.out) {
		defer console.Finishing()()
		if c.checkpoint > 0 {
			options = append(options, sparse.WithCheckpoints(first.out+".checkpoint", c.checkpoint, func(message string) { console.Warn(cmd, message) }))
		}
	}

	ctx := cmd.Context()
	if c.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, c.timeout)
		defer cancel()
	}
	list := newAnswerList(c, cmd, count)
	options = append(options, c.limit(), sparse.WithThreads(int(c.threads)), sparse.WithProgress(list.progress), solve.OnAnswer(list.add))
	return list.end(solve.Find(ctx, speed, space, options...))
}
