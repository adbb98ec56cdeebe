package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/life/life/internal/ui/console"
	"github.com/life/life/sparse"
)

type editCommand struct {
	building
	crop, orient, shift string
}

func newEdit() *cobra.Command {
	var c editCommand
	cmd := &cobra.Command{
		Use:   "edit FILE",
		Short: "Crop, turn and move a pattern",
		Long:  "Crop a pattern, then turn it about the cell (0, 0), then move it. A macrocell of any size stays a tree.",
		Example: `  life edit gosper-glider-gun --orient rotate90 -o turned.rle
  life edit huge.mc --crop -500,-500,1000,1000 --shift 500,500 -o middle.rle`,
		Args: arguments("FILE"),
		RunE: c.run,
	}
	c.register(cmd)
	cmd.Flags().StringVar(&c.crop, "crop", "", "keep only the cells in `X,Y,WIDTH,HEIGHT`")
	cmd.Flags().StringVar(&c.orient, "orient", sparse.Identity.String(), "an `ORIENTATION`: rotate90, rotate180, rotate270, flip-x, flip-y, flip-diagonal or flip-antidiagonal; "+
		"hexagons have rotate60, rotate120 and so on, and flip0, flip30, flip90 and flip120")
	cmd.Flags().StringVar(&c.shift, "shift", "0,0", "move by `DX,DY`")
	return cmd
}

func (c *editCommand) run(cmd *cobra.Command, args []string) error {
	turn, err := sparse.ParseOrientation(c.orient)
	shift, crops := parseNumbers(strings.Split(c.shift, ","), 2), cmd.Flag("crop").Changed
	var window sparse.BigRect
	if err == nil && crops {
		window, err = parseWindow("--crop", c.crop)
	}
	if err == nil && shift == nil {
		err = errors.New("--shift wants DX,DY, such as 100,-10")
	}
	if err != nil {
		return console.Usage(err)
	}
	if err := c.check(args[0]); err != nil {
		return err
	}
	p, err := c.load(cmd, args[0])
	if err == nil && crops {
		err = p.Board.CropBig(cmd.Context(), window, c.limit())
	}
	if err == nil {
		err = p.Board.TransformBig(cmd.Context(), turn, shift[0], shift[1], c.limit())
	}
	if err != nil {
		return err
	}
	return c.finish(cmd, p)
}
