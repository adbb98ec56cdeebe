package cli

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/life/life/analyze"
	"github.com/life/life/internal/base/option"
	"github.com/life/life/internal/ui/tally"
	"github.com/life/life/internal/ui/words"
	"github.com/life/life/rule"
	"github.com/life/life/sparse"
)

// censusResult is the JSON of one pattern's census.
type censusResult struct {
	Objects   map[string]int64 `json:"objects"`
	Engines   []analyze.Engine `json:"engines,omitempty"`
	Positions []objectPosition `json:"positions,omitzero"` // nil unless they were asked for
}

type objectPosition struct {
	Apgcode    string `json:"apgcode"`
	Name       string `json:"name,omitempty"`
	X          int64  `json:"x"`
	Y          int64  `json:"y"`
	Generation int64  `json:"generation"`
	*analyze.Course
}

func newCensus() *cobra.Command {
	var a analysis
	var positions, now bool
	cmd := &cobra.Command{
		Use:   "census FILE...",
		Short: "Run a pattern until it settles, and count the objects left",
		Long: `Run a pattern until it settles, and count the objects left.

If it grows linearly, its guns, puffers, rakes and wickstretchers are listed as
engines, and the objects are what is neither an engine nor an engine's output.`,
		Example: `  life census r-pentomino
  life census gosper-glider-gun --json
  life census synthesis.rle --now --positions`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.runAll(cmd, args, func(ctx context.Context, w io.Writer, b *sparse.Board, shared []analyze.Option) (err error) {
				var found censusResult
				options := append(option.As[analyze.CensusOption](shared), analyze.OnEngine(func(e analyze.Engine) { found.Engines = append(found.Engines, e) }))
				if now {
					options = append(options, analyze.Now())
				}
				if positions {
					err = found.locate(ctx, b, options)
				} else {
					found.Objects, err = analyze.Census(ctx, b, options...)
				}
				switch {
				case err != nil:
					return err
				case a.json:
					return printJSON(w, found)
				}
				return found.writeTo(w, b.Rule())
			})
		},
	}
	a.register(cmd)
	cmd.Flags().BoolVar(&positions, "positions", false, "list each object and where it is, and each ship's direction, lane and timing")
	cmd.Flags().BoolVar(&now, "now", false, "take the objects as they stand, without running the pattern")
	return cmd
}

// locate takes the census object by object.
func (c *censusResult) locate(ctx context.Context, b *sparse.Board, options []analyze.CensusOption) error {
	c.Objects, c.Positions = map[string]int64{}, []objectPosition{}
	for o, err := range analyze.EachObject(ctx, b, options...) {
		if err != nil {
			return err
		}
		corner := o.Cells.Bounds().Min
		c.Objects[o.Apgcode]++
		c.Positions = append(c.Positions, objectPosition{o.Apgcode, o.Name, corner.X, corner.Y, o.Cells.Generation(), o.Course})
	}
	return nil
}

func (c *censusResult) writeTo(w io.Writer, under rule.Rule) error {
	var r report
	for _, fact := range words.DescribeEngines(c.Engines, under) {
		r.add(fact.Label, fact.Value)
	}
	if len(c.Engines) > 0 {
		r.add(words.Measured.Label, words.Measured.Value)
	}
	for i, p := range c.Positions {
		if i == 0 {
			r.add("generation", words.Grouped(p.Generation))
		}
		text := strings.TrimSpace(p.Apgcode + "  " + p.Name)
		if p.Course != nil {
			text += "  " + words.Course(*p.Course)
		}
		r.add(fmt.Sprint(sparse.Cell{X: p.X, Y: p.Y}, " "), text)
	}
	if len(c.Positions) == 0 {
		if err := tally.PrintCensus(&r, c.Objects, under); err != nil {
			return err
		}
	}
	if n := c.Objects[analyze.NoObject]; n > 0 {
		r.add("note", fmt.Sprintf("%s stands for cells that do not repeat on their own, in %s", analyze.NoObject, words.Counted(n, "cluster")))
	}
	return r.writeTo(w)
}
