package cli

import (
	"context"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/life/life/analyze"
	"github.com/life/life/internal/ui/words"
	"github.com/life/life/sparse"
)

func newAnalyze() *cobra.Command {
	var a analysis
	cmd := &cobra.Command{
		Use:   "analyze FILE...",
		Short: "Say what a pattern is: its period, speed, lifespan, or the engines that make it grow",
		Example: `  life analyze lwss
  life analyze r-pentomino --json
  life analyze collisions.rle 'bo$2bo$3o!' --json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.runAll(cmd, args, func(ctx context.Context, w io.Writer, b *sparse.Board, options []analyze.Option) error {
				found, err := analyze.Classify(ctx, b, options...)
				switch {
				case found.Kind == "":
					return err
				case a.json:
					return errors.Join(err, printJSON(w, found))
				}
				var r report
				for _, fact := range words.Describe(found, b.Rule()) {
					if fact.Label == "examined" && err == nil {
						fact.Value += "; --max-generations allows more"
					}
					r.add(fact.Label, fact.Value)
				}
				return errors.Join(err, r.writeTo(w))
			})
		},
	}
	a.register(cmd)
	return cmd
}
