package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/base/option"
	"github.com/life/life/internal/ui/console"
	"github.com/life/life/internal/ui/words"
	"github.com/life/life/pattern"
	"github.com/life/life/rewind"
	"github.com/life/life/sparse"
)

type rewindCommand struct {
	building
	generations console.SmallCount
	margin      uint16
	smallest    bool
	timeout     time.Duration
}

func newRewind() *cobra.Command {
	c := rewindCommand{generations: 1}
	cmd := &cobra.Command{
		Use:   "rewind FILE",
		Short: "Find what came before a pattern, or prove that nothing did",
		Long: `Find a pattern that leads to FILE. Ships and oscillators go back any distance, and anything else is searched for.
Under History only the live cells go back. FILE may be a JSON matrix, as for "life grid", and then so is the parent.

The exit status is 1 if none is found. Only a Garden of Eden is proved to have none.`,
		Example: `  life rewind gosper-glider-gun -g 3 -o earlier.rle
  life rewind synthesis.rle -g 1e6 -o far-apart.rle
  life rewind block --smallest`,
		Args: arguments("FILE"),
		RunE: c.run,
	}
	c.register(cmd)
	flags := cmd.Flags()
	flags.VarP(&c.generations, "generations", "g", "how far to go back")
	flags.Uint16Var(&c.margin, "margin", 0, "look within `M` cells of the pattern's (default 8, or all of a small grid)")
	flags.BoolVar(&c.smallest, "smallest", false, "find a parent with the fewest cells within the margin")
	flags.DurationVar(&c.timeout, "timeout", 0, "give up after this long, such as 30s")
	return cmd
}

// rewindAnswer begins each line of JSON.
type rewindAnswer struct {
	Found    bool     `json:"found"`
	Orphan   bool     `json:"orphan"`
	Smallest bool     `json:"smallest,omitempty"`
	Met      *meeting `json:"met,omitempty"`
}

// meeting is where and when a pattern's objects would have met on their way in.
type meeting struct {
	X   int64 `json:"x"`
	Y   int64 `json:"y"`
	Ago int64 `json:"ago"`
}

// rewindPattern reads the pattern that the user calls name from a source.
func (c *rewindCommand) rewindPattern(cmd *cobra.Command, name, source string) error {
	if err := c.check(source); err != nil {
		return err
	}
	p, err := c.load(cmd, source)
	if err != nil {
		return err
	}
	if c.smallest {
		defer console.Finishing()() // an interrupt asks for the best so far
	}
	var met *meeting
	result, err := seekParent(c, cmd, func(ctx context.Context, common []rewind.SearchOption) (rewind.Result[*sparse.Board], error) {
		options := append(option.As[rewind.Option](common), rewind.OnMeeting(func(m rewind.Meeting) {
			met = &meeting{m.At.X, m.At.Y, m.Ago}
			console.Warn(cmd, fmt.Sprintf("its objects would have met near %v, %s ago, so it needs a search", m.At, words.Counted(m.Ago, "generation")))
		}))
		if cmd.Flag("margin").Changed {
			options = append(options, rewind.WithMargin(int(c.margin)))
		}
		return rewind.Board(ctx, p.Board, int64(c.generations), options...)
	})
	answer := rewindAnswer{result.Found, result.Orphan, result.Smallest, met}
	if err != nil || !result.Found {
		return c.explainNone(cmd, name, answer, err, errors.New("no parent was found within the margin, which proves nothing: --margin widens it"))
	}
	parent := &pattern.Pattern{Board: result.Parent}
	if c.out != "" {
		err = c.keep(context.WithoutCancel(cmd.Context()), cmd, c.out, parent)
	}
	if err == nil && c.json {
		return printJoined(cmd.OutOrStdout(), answer, result.Parent.Summary())
	}
	return cmp.Or(err, c.describe(cmd, parent))
}

// explainNone says why there is no parent. A search that ran to its end, and proved no orphan, gets the error exhausted.
func (c *rewindCommand) explainNone(cmd *cobra.Command, name string, answer rewindAnswer, err, exhausted error) error {
	late := errors.Is(err, context.DeadlineExceeded)
	switch {
	case c.json && answer.Met != nil && errors.Is(err, memory.ErrLimit):
		return errors.Join(err, printJSON(cmd.OutOrStdout(), answer))
	case err != nil && !late:
		return err
	case c.json:
		return console.Exit(1, printJSON(cmd.OutOrStdout(), answer))
	case answer.Orphan:
		return fmt.Errorf("%s is a Garden of Eden: it has no parent of any size", name)
	case late:
		return fmt.Errorf("no parent was found within %v, which proves nothing", c.timeout)
	}
	return exhausted
}

// seekParent runs a search with the time limit, the progress line and the options that patterns and matrices share.
func seekParent[Cells *sparse.Board | [][]int](c *rewindCommand, cmd *cobra.Command, search func(context.Context, []rewind.SearchOption) (rewind.Result[Cells], error)) (rewind.Result[Cells], error) {
	ctx := cmd.Context()
	if c.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, c.timeout)
		defer cancel()
	}
	show, finish := console.Waiting(cmd.ErrOrStderr(), "searching")
	options := []rewind.SearchOption{c.limit(), sparse.WithProgress(show)}
	if c.smallest {
		options = append(options, rewind.Smallest())
	}
	result, err := search(ctx, options)
	finish()
	if c.smallest && result.Found && !result.Smallest {
		console.Warn(cmd, "this is the smallest parent so far, and is not proved to be the smallest")
	}
	return result, err
}
