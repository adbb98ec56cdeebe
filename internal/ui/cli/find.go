package cli

import (
	"bufio"
	"errors"
	"fmt"
	"math/big"
	"sync"

	"github.com/spf13/cobra"

	"github.com/life/life"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/base/text"
	"github.com/life/life/internal/rules/traits"
	"github.com/life/life/internal/ui/console"
	"github.com/life/life/internal/ui/words"
	"github.com/life/life/pattern"
	"github.com/life/life/rule"
	"github.com/life/life/sparse"
)

type findCommand struct {
	building
	remove  bool
	replace string
}

func newFind() *cobra.Command {
	var c findCommand
	cmd := &cobra.Command{
		Use:   "find NEEDLE FILE",
		Short: "Find, remove or replace a pattern within another",
		Long: `Find NEEDLE in any phase, and any orientation that the rule allows, with dead cells all round it.

Each match is printed in the form that "life combine" takes. OUT gets FILE with
the matches removed or replaced.

Several RLEs in a row are each searched. OUT gets them in a row too, or with "%n"
in OUT each is saved under its number.`,
		Example: `  life run acorn -g 5206 -o - | life find glider -
  life find glider ash.rle --remove -o still.rle`,
		Args: arguments("NEEDLE", "FILE"),
		RunE: c.run,
	}
	c.register(cmd)
	cmd.Flags().BoolVar(&c.remove, "remove", false, "clear the matches")
	cmd.Flags().StringVar(&c.replace, "replace", "", "put `FILE` in place of each match, advanced and oriented as that is")
	cmd.MarkFlagsMutuallyExclusive("remove", "replace")
	return cmd
}

// small is the needle or the replacement.
type small struct {
	name    string
	board   *sparse.Board // is nil if there is no name
	copying sync.Mutex
}

// under returns a copy for a pattern of FILE, whose rule it must have, though not that rule's grid.
func (s *small) under(r rule.Rule, file string) (*sparse.Board, error) {
	if s.board == nil {
		return nil, nil
	}
	s.copying.Lock()
	defer s.copying.Unlock()
	if onGrid, err := traits.Unmarked(s.board.Rule()).On(r.Grid()); err == nil && sameRule(s.name, onGrid, file, traits.Unmarked(r)) == nil {
		return s.board.Clone(), nil
	}
	return nil, sameRule(s.name, s.board.Rule(), file, r)
}

func (c *findCommand) edits() bool { return c.remove || c.replace != "" }

func (c *findCommand) run(cmd *cobra.Command, args []string) error {
	if c.out != "" && !c.edits() {
		return console.Usage(errors.New("-o needs --remove or --replace"))
	}
	first := c.building
	first.out = fill(c.out, numberMark, "1")
	if err := first.check(args[0], args[1], c.replace); err != nil {
		return err
	}
	needle, replacement := &small{name: args[0]}, &small{name: c.replace}
	for _, s := range []*small{needle, replacement} {
		if s == needle || s.name != "" {
			p, err := c.load(cmd, s.name)
			if err != nil {
				return err
			}
			s.board = p.Board
		}
	}
	return c.batch(cmd, func(t *turn, p *pattern.Pattern) (err error) {
		own := *c
		if own.building, err = c.forTurn(t, args[1]); err != nil {
			return err
		}
		return own.find(t.cmd, args[1], p, needle, replacement)
	}).run(args[1:])
}

// find searches one pattern of FILE.
func (c *findCommand) find(cmd *cobra.Command, file string, p *pattern.Pattern, needle, replacement *small) error {
	sought, err := needle.under(p.Board.Rule(), file)
	var with *sparse.Board
	if err == nil {
		with, err = replacement.under(p.Board.Rule(), file)
	}
	var found *life.Matches
	switch {
	case err != nil:
	case c.edits():
		found, err = life.Replace(cmd.Context(), p, sought, with, c.limit(), pattern.AllowBig())
	default:
		found, err = life.Find(cmd.Context(), p, sought, c.limit())
	}
	if err == nil && c.out != "" {
		err = c.keep(cmd.Context(), cmd, c.out, p)
	}
	if err != nil || isStandardOutput(c.out) {
		return err
	}
	if c.edits() && c.out == "" && c.turn.number == 1 {
		console.Warn(cmd, "without -o the result is not saved")
	}
	return c.print(cmd, needle.name, found)
}

func (c *findCommand) print(cmd *cobra.Command, needle string, found *life.Matches) error {
	count, most := found.Count(), 100_000
	for m := range found.All() {
		// The list gets a quarter of the limit, and coordinates can be long.
		most = int(min(int64(most), memory.Limit(c.memory).Bytes()/4/int64(200+(m.X.BitLen()+m.Y.BitLen())/2)))
		break
	}
	if c.out != "" && !c.json {
		most = 0
	} else if count.Cmp(big.NewInt(int64(most))) > 0 {
		console.Warn(cmd, "only "+words.Grouped(most)+" of the matches are listed")
	}
	out := bufio.NewWriter(text.Interruptible(cmd.Context(), cmd.OutOrStdout())) // it keeps its first error for the end
	if c.json {
		_, _ = fmt.Fprintf(out, `{"count":%v,"matches":[`, count)
	}
	for i, m := range found.List(most) {
		var err error
		if c.json {
			_, err = fmt.Fprintf(out, `%s{"x":%v,"y":%v,"orientation":"%v","phase":%d}`, ","[:min(i, 1)], m.X, m.Y, m.Orientation, m.Phase)
		} else {
			_, err = fmt.Fprintf(out, "%s@%v,%v,%v,g%d\n", console.Printable(needle), m.X, m.Y, m.Orientation, m.Phase)
		}
		if err != nil {
			return err
		}
	}
	end := "]}\n"
	if !c.json {
		var r report
		r.add("matches", words.Grouped(count))
		end = r.String()
	}
	_, _ = out.WriteString(end)
	return out.Flush()
}
