package cli

import (
	"errors"
	"fmt"
	"io"
	"math/big"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/life/life/internal/base/atomicfile"
	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/study/compose"
	"github.com/life/life/internal/study/raster"
	"github.com/life/life/internal/ui/console"
	"github.com/life/life/internal/ui/words"
	"github.com/life/life/pattern"
	"github.com/life/life/render"
)

type diffCommand struct {
	building
	anyPosition bool
	dx, dy      *big.Int // from A to B, if B was moved
}

// errBackgrounds is for patterns that differ in too many cells to count or draw.
var errBackgrounds = errors.New("their backgrounds differ: under this rule it is alive in odd generations, and only one pattern's is odd")

func newDiff() *cobra.Command {
	var c diffCommand
	cmd := &cobra.Command{
		Use:   "diff A B",
		Short: "Compare two patterns, cell for cell",
		Long: `Compare two patterns, cell for cell. As with cmp, the exit status is 0 if they
are the same, 1 if they differ and 2 if they cannot be compared.

An OUT of .png or .svg shows A's own cells in orange, B's in blue and the rest in
grey. One with many cells to a pixel, or a pattern file, has only those that differ.`,
		Example: `  life diff before.rle after.rle -o changes.png
  life run glider -g 4 -o - | life diff glider - --any-position`,
		Args: arguments("A", "B"),
		RunE: func(cmd *cobra.Command, args []string) error {
			const differ, trouble = 1, 2
			switch same, err := c.run(cmd, args); {
			case errors.Is(err, errBackgrounds):
				return console.Exit(differ, err)
			case err != nil:
				return console.Exit(trouble, err)
			case !same:
				return console.Exit(differ, nil)
			}
			return nil
		},
	}
	c.register(cmd)
	cmd.Flags().BoolVar(&c.anyPosition, "any-position", false, "first move B so that its top left is at A's")
	return cmd
}

func (c *diffCommand) run(cmd *cobra.Command, args []string) (same bool, err error) {
	draw := map[string]func(io.Writer, *pattern.Pattern, ...render.Option) error{".png": render.PNG, ".svg": render.SVG}[strings.ToLower(filepath.Ext(c.out))]
	unsaved := c.building
	if draw != nil {
		unsaved.out = ""
	}
	if err := unsaved.check(args...); err != nil {
		return false, err
	}
	d, err := c.compare(cmd, args)
	if err != nil {
		return false, err
	}
	onlyA, onlyB := d.OnlyA.BigPopulation(), d.OnlyB.BigPopulation()
	same = onlyA.Sign() == 0 && onlyB.Sign() == 0
	switch {
	case draw != nil:
		err = c.draw(cmd, d, draw)
	case c.out != "":
		err = d.OnlyA.Combine(d.OnlyB, geom.Union, c.budget(cmd.Context()))
		if err == nil {
			err = c.keep(cmd.Context(), cmd, c.out, patternOf(d.OnlyA))
		}
	}
	switch {
	case err != nil || isStandardOutput(c.out):
	case c.json:
		err = printJSON(cmd.OutOrStdout(), struct {
			Same  bool     `json:"same"`
			OnlyA *big.Int `json:"only_a"`
			OnlyB *big.Int `json:"only_b"`
			DX    *big.Int `json:"dx,omitempty"`
			DY    *big.Int `json:"dy,omitempty"`
		}{same, onlyA, onlyB, c.dx, c.dy})
	case same:
		_, err = fmt.Fprintln(cmd.OutOrStdout(), "the same")
	default:
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "cells only in %s: %s\ncells only in %s: %s\n",
			console.Printable(args[0]), words.Grouped(onlyA), console.Printable(args[1]), words.Grouped(onlyB))
	}
	return same, err
}

func (c *diffCommand) compare(cmd *cobra.Command, args []string) (*world.Comparison, error) {
	first, err := c.load(cmd, args[0])
	if err != nil {
		return nil, err
	}
	second, err := c.load(cmd, args[1])
	if err != nil {
		return nil, err
	}
	a, b := world.Of(first.Board), world.Of(second.Board)
	err = sameRule(args[0], a.Rule(), args[1], b.Rule())
	if err == nil && compose.CheckParity(a, b) != nil {
		err = errBackgrounds
	}
	if err == nil && c.anyPosition {
		if c.dx, c.dy, err = compose.Align(b, a, c.budget(cmd.Context())); err == nil {
			c.dx, c.dy = new(big.Int).Neg(c.dx), new(big.Int).Neg(c.dy)
		}
	}
	if err != nil {
		return nil, err
	}
	return world.Compare(a, b, c.budget(cmd.Context()))
}

func (c *diffCommand) draw(cmd *cobra.Command, d *world.Comparison, draw func(io.Writer, *pattern.Pattern, ...render.Option) error) error {
	const size, cellsAcross = 800, 750 // the rest is the margin
	bounds := geom.BigRect.Union(d.Both.BigBounds(), d.OnlyA.BigBounds()).Union(d.OnlyB.BigBounds())
	picture, err := d.Colored(raster.ShiftToFit(bounds, cellsAcross, cellsAcross) == 0, c.budget(cmd.Context()))
	if err != nil {
		return err
	}
	return atomicfile.Write(c.out, func(w io.Writer) error {
		return draw(w, patternOf(picture), render.WithSize(size), render.WithContext(cmd.Context()), c.limit())
	})
}
