package cli

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/life/life/analyze"
	"github.com/life/life/internal/ui/tally"
	"github.com/life/life/internal/ui/words"
	"github.com/life/life/sparse"
)

func newCensus() *cobra.Command {
	var a analysis
	var positions bool
	cmd := &cobra.Command{
		Use:     "census FILE...",
		Short:   "Run a pattern until it settles, and count the objects left",
		Example: "  life census r-pentomino",
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.runAll(cmd, args, func(ctx context.Context, w io.Writer, b *sparse.Board, options []analyze.Option) error {
				if positions {
					return a.listObjects(ctx, w, b, options)
				}
				objects, err := analyze.Census(ctx, b, options...)
				switch {
				case err != nil:
					return err
				case a.json:
					return printJSON(w, map[string]map[string]int64{"objects": objects})
				}
				return tally.PrintCensus(w, objects, b.Rule())
			})
		},
	}
	a.register(cmd)
	cmd.Flags().BoolVar(&positions, "positions", false, "list each object, and where it is once the pattern has settled")
	return cmd
}

func (a *analysis) listObjects(ctx context.Context, w io.Writer, b *sparse.Board, options []analyze.Option) error {
	type position struct {
		Apgcode    string `json:"apgcode"`
		Name       string `json:"name,omitempty"`
		X          int64  `json:"x"`
		Y          int64  `json:"y"`
		Generation int64  `json:"generation"`
	}
	var r report
	positions, counts := []position{}, map[string]int64{}
	for o, err := range analyze.EachObject(ctx, b, options...) {
		if err != nil {
			return err
		}
		if len(positions) == 0 {
			r.add("generation", words.Grouped(o.Cells.Generation()))
		}
		corner := o.Cells.Bounds().Min
		counts[o.Apgcode]++
		positions = append(positions, position{o.Apgcode, o.Name, corner.X, corner.Y, o.Cells.Generation()})
		r.add(fmt.Sprint(corner, " "), strings.TrimSpace(o.Apgcode+"  "+o.Name))
	}
	if !a.json {
		return r.writeTo(w)
	}
	return printJSON(w, struct {
		Objects   map[string]int64 `json:"objects"`
		Positions []position       `json:"positions"`
	}{counts, positions})
}
