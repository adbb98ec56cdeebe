package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/life/life/internal/ui/console"
	"github.com/life/life/internal/ui/tally"
	"github.com/life/life/soup"
	"github.com/life/life/sparse"
)

type searchCommand struct {
	tally.Flags
	threads console.Threads
	memory  console.Size
}

func newSearch() *cobra.Command {
	var c searchCommand
	cmd := &cobra.Command{
		Use:   "search (--seed S --soups N | FILE...)",
		Short: "Take a census of many soups: random ones, or your own",
		Long: `Take a census of many soups: random ones, or your own.

With -o the results are saved every second, and the same command goes on from
there after any interruption. A random soup's id, soup:SEED:NUMBER or
soup-SYMMETRY:SEED:NUMBER, can stand for FILE.

Your own soups are RLEs in a row, from files or a pipe, and --soups N takes the first N.
The results keep the cells of each that they name. A search goes on from its
results if the input begins with the same soups.`,
		Example: `  life search --seed demo --soups 10000
  life search --seed demo --soups 1e6 -o results.json
  life view soup:demo:42
  ./make-soups | life search - -o results.json`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				for _, name := range []string{"seed", "soups"} {
					delete(cmd.Flag(name).Annotations, cobra.BashCompOneRequiredFlag)
				}
			}
			return nil
		},
		RunE: c.run,
	}
	c.Register(cmd)
	c.memory.Register(cmd)
	cmd.Flags().Var(&c.threads, "threads", "how many threads to use (default one for each processor)")
	return cmd
}

func (c *searchCommand) limit() sparse.LimitOption { return sparse.WithMemoryLimit(int64(c.memory)) }

func (c *searchCommand) run(cmd *cobra.Command, args []string) (err error) {
	c.memory.LimitGarbage()
	defer collectSeldom()()
	var results *soup.Results
	if len(args) == 0 {
		results, err = c.searchRandom(cmd)
	} else {
		c.SettleOutput()
		results, err = c.searchOwn(cmd, args)
	}
	if results == nil || err != nil && results.Soups == 0 {
		return err
	}
	return errors.Join(err, c.Print(cmd, results))
}

func (c *searchCommand) searchRandom(cmd *cobra.Command) (*soup.Results, error) {
	r, symmetry, err := c.Find(cmd, c.limit())
	if err != nil {
		return nil, err
	}
	show, finish := console.Progress(cmd.ErrOrStderr(), "searching")
	defer finish()
	return soup.Search(cmd.Context(), c.Seed, int64(c.Soups),
		soup.WithRule(r), soup.WithSymmetry(symmetry), soup.WithThreads(int(c.threads)), soup.WithCheckpoints(c.Out), c.limit(),
		soup.WithProgress(func(r *soup.Results) { show(float64(r.Soups) / float64(max(c.Soups, 1))) }))
}
