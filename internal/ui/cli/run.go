package cli

import (
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/spf13/cobra"

	"github.com/life/life/internal/base/atomicfile"
	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/codec/checkpoint"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/ui/console"
	"github.com/life/life/internal/ui/words"
	"github.com/life/life/pattern"
	"github.com/life/life/sparse"
)

type runCommand struct {
	building
	generations, until, every console.Count
	checkpoint                time.Duration
	threads                   console.Threads
	engine                    string
}

func newRun() *cobra.Command {
	var c runCommand
	cmd := &cobra.Command{
		Use:   "run FILE",
		Short: "Advance a pattern, and describe or save the result",
		Long: `Advance a pattern, and describe or save the result.

Ctrl-C, SIGTERM, a hang-up or the memory limit stops the run at a whole generation,
and OUT is still written. A second Ctrl-C ends the process at once.

With OUT, a run keeps OUT.checkpoint until it has reached its target. After a stop
or a crash, the same command goes on from there. Another run leaves that file alone.

With --every, "%d" in OUT saves each stop under its generation, and "%04d" pads that.

Several RLEs in a row are each run. OUT gets them in a row too, once all are done, or
with "%n" in OUT each is saved under its number. One that fails does not stop the rest.`,
		Example: `  life run r-pentomino -g 1103
  life run breeder.rle -g 30000 -o later.rle
  life run gosper-glider-gun -g 1e30 --json
  life run acorn --until 5000 --every 1000 -o 'acorn-%d.rle'
  life run glider -g 100 --rule Life:T8,8`,
		Args: arguments("FILE"),
		RunE: c.run,
	}
	c.register(cmd)
	flags := cmd.Flags()
	flags.VarP(&c.generations, "generations", "g", "how far to advance, such as 1000, 1e30 or 2^100")
	flags.Var(&c.until, "until", "advance to this generation, in place of -g")
	flags.Var(&c.every, "every", "report the start, the end, and each time that so many generations have passed")
	flags.DurationVar(&c.checkpoint, "checkpoint", time.Minute, "with OUT, the time between checkpoints, or 0 for none")
	flags.StringVar(&c.engine, "engine", sparse.Auto.String(), "force a `METHOD`: auto, tiles, countmap or hashlife")
	flags.Var(&c.threads, "threads", "the most threads to use (default one for each processor)")
	flags.Lookup("json").Usage = "print the summary as JSON"
	_ = cmd.RegisterFlagCompletionFunc("engine", // the flag exists
		cobra.FixedCompletions([]string{"auto", "tiles", "countmap", "hashlife"}, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func (c *runCommand) check(cmd *cobra.Command, file string) error {
	given := cmd.Flags().Changed
	switch {
	case given("until") && given("generations"):
		return console.Usage(errors.New("give -g or --until, but not both"))
	case given("every") && c.every.Sign() == 0:
		return console.Usage(errors.New("--every must be at least 1"))
	case c.checkpoint < 0:
		return console.Usage(errors.New("--checkpoint must not be negative"))
	case given("every") && isStandardOutput(c.out):
		return console.Usage(errors.New("--every and -o - both ask for standard output"))
	}
	first := c.building
	first.out = fill(c.outAt(new(big.Int)), numberMark, "1")
	if given("every") && !given("generations") && !given("until") {
		console.Warn(cmd, "--every reports only the start, unless -g or --until says how far to go")
	}
	return first.check(file)
}

// numbered reports whether each stop has a file of its own.
func (c *runCommand) numbered() bool { return c.every.Sign() > 0 && generationMark.MatchString(c.out) }

func (c *runCommand) outAt(generation *big.Int) string {
	if c.numbered() {
		return fill(c.out, generationMark, generation.String())
	}
	return c.out
}

func (c *runCommand) run(cmd *cobra.Command, args []string) error {
	engine, err := sparse.ParseEngine(c.engine)
	if err != nil {
		return console.Usage(err)
	}
	if err := c.check(cmd, args[0]); err != nil {
		return err
	}
	b := c.batch(cmd, func(t *turn, p *pattern.Pattern) (err error) {
		own := *c
		if own.building, err = c.forTurn(t, args[0]); err != nil {
			return err
		}
		if t.onTrial {
			own.threads = 1 // the others have patterns of their own
		}
		return own.advance(t.cmd, args[0], p, engine)
	})
	b.threads, b.inTurn = int(c.threads), c.every.Sign() > 0
	b.quiet = c.out != "" && !c.json && !b.inTurn
	if c.numbered() && !numberMark.MatchString(c.out) {
		b.several = func(func() error) error {
			return console.Usage(errors.New(`there are several patterns, whose stops would replace each other: put "%n" in OUT too, for the pattern's number, or take the first alone as FILE:1`))
		}
	}
	return b.run(args)
}

// advance runs one pattern of FILE.
func (c *runCommand) advance(cmd *cobra.Command, file string, p *pattern.Pattern, engine sparse.Engine) (err error) {
	cells := world.Of(p.Board)
	j := journey{runCommand: c, cmd: cmd, pattern: p, start: new(big.Int).Set(cells.Generation())}
	if j.goal = new(big.Int).Add(j.start, &c.generations.Int); cmd.Flag("until").Changed {
		j.goal = &c.until.Int
	}
	if j.goal.Cmp(j.start) < 0 {
		return fmt.Errorf(`%s is at generation %v, which is past --until %v: "life rewind" goes back`, file, j.start, j.goal)
	}

	done := console.Finishing()
	defer done()
	streamed := c.out == "" || isStandardOutput(c.out) || atomicfile.IsStream(c.out)
	kept := checkpoint.Settings{Every: c.checkpoint, Note: func(message string) { console.Warn(cmd, message) }}
	if !streamed && c.checkpoint > 0 {
		kept.Path = c.outAt(j.goal) + ".checkpoint"
		if c.shared != nil {
			kept.Path = fmt.Sprintf("%s.%d.checkpoint", c.out, c.turn.number)
		}
	}
	if j.keeper, err = checkpoint.Begin(cells, j.goal, kept, c.budget(cmd.Context())); err != nil {
		return err
	}
	j.goal = j.keeper.Goal()
	if streamed && c.every.Sign() > 0 {
		done() // a pipe may never be read
	}
	stopped := j.travel(sparse.WithEngine(engine), sparse.WithThreads(int(c.threads)), c.limit())
	if c.turn.willRetry(stopped) {
		return stopped
	}
	if streamed {
		done()
	}
	if stopped == nil {
		err = j.arrive()
	} else {
		err = j.breakOff(file)
	}
	done()
	if err == nil && (stopped == nil && c.every.Sign() == 0 || cmd.Context().Err() != nil) {
		err = j.describe()
	}
	return errors.Join(stopped, err)
}

func summarize(cmd *cobra.Command, p *pattern.Pattern) error {
	s := p.Board.Summary()
	var r report
	r.add("name", p.Name)
	r.add("rule", s.Rule.String())
	r.add("generation", words.Grouped(s.Generation))
	r.add("population", words.Grouped(s.Population))
	if s.Bounds == nil {
		return r.writeTo(cmd.OutOrStdout())
	}
	r.add("bounds", fmt.Sprintf("%s × %s at (%v, %v)", words.Grouped(s.Bounds.Width), words.Grouped(s.Bounds.Height), s.Bounds.X, s.Bounds.Y))

	columns, rows, ok := console.TerminalSize(cmd.OutOrStdout())
	if !ok || columns == 0 {
		columns, rows = 80, 40
	}
	const summaryRows, largestDrawn = 7, 200
	if geom.Saturated(s.Bounds.Width) <= int64(min(columns, largestDrawn)) && geom.Saturated(s.Bounds.Height) <= int64(min(rows-summaryRows, largestDrawn)) {
		fmt.Fprintf(&r.Builder, "\n%v\n", p.Board)
	}
	return r.writeTo(cmd.OutOrStdout())
}
