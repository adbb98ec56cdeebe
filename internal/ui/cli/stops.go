package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/spf13/cobra"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/option"
	"github.com/life/life/internal/codec/checkpoint"
	"github.com/life/life/internal/codec/format"
	"github.com/life/life/internal/engine/advance"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/ui/console"
	"github.com/life/life/pattern"
	"github.com/life/life/sparse"
)

// journey is one run, from stop to stop.
type journey struct {
	*runCommand
	cmd         *cobra.Command
	pattern     *pattern.Pattern
	start, goal *big.Int
	keeper      *checkpoint.Keeper
	reported    *big.Int // the generation of the last line, or nil
}

// travel goes on from the pattern's present generation, which may be that of a checkpoint.
func (j *journey) travel(options ...sparse.Option) error {
	now := func() *big.Int { return world.Of(j.pattern.Board).Generation() }
	show, finish := func(float64) {}, func() {}
	if j.every.Sign() == 0 {
		show, finish = console.Progress(j.cmd.ErrOrStderr(), "running")
	}
	defer finish()
	var beyond float64
	options = append(options, option.New(func(s *advance.Settings) { s.Beyond = beyond }), sparse.WithProgress(j.keeper.Offering(show)))
	for {
		leg := new(big.Int).Sub(j.goal, now())
		if j.every.Sign() > 0 {
			past := new(big.Int).Sub(now(), j.start)
			if past.Mod(past, &j.every.Int).Sign() == 0 || leg.Sign() == 0 {
				if err := j.stop(now()); err != nil {
					return err
				}
			}
			beyond = 0
			if toStop := past.Sub(&j.every.Int, past); toStop.Cmp(leg) < 0 {
				beyond, _ = leg.Sub(leg, toStop).Float64()
				leg = toStop
			}
		}
		if leg.Sign() == 0 {
			return nil
		}
		if err := j.pattern.Board.AdvanceBig(j.cmd.Context(), leg, options...); err != nil {
			return err
		}
	}
}

// arrive saves the result of a run that has reached its goal. The checkpoint goes only once the result is in a file.
func (j *journey) arrive() (err error) {
	if j.out != "" && !j.numbered() {
		// An interrupt of the run asks for what there is, and an interrupt of the saving asks to stop.
		ctx := j.cmd.Context()
		if ctx.Err() != nil {
			ctx = context.WithoutCancel(ctx)
		}
		err = j.keep(ctx, j.cmd, j.out, j.pattern)
	}
	switch {
	case err != nil && !errors.Is(err, errKept):
		j.keeper.Stop(nil)
	case j.shared != nil:
		j.turn.result.checkpoint = j.keeper.File()
	default:
		j.keeper.Remove()
	}
	return err
}

// breakOff saves a run that has stopped short of its goal. The checkpoint comes first, in case the process is then killed.
func (j *journey) breakOff(input string) error {
	if j.out == "" {
		return nil
	}
	generation := world.Of(j.pattern.Board).Generation()
	out := j.outAt(generation)
	switch f, _, _ := format.ForPath(out); {
	case j.shared != nil || !isSameFile(input, out):
		j.keeper.Stop(nil)
	case f != format.RLE && f != format.Macrocell:
		// The same command could not tell from such a file how far the run had come.
		if j.keeper.Stop(nil); j.keeper.IsCurrent() {
			console.Warn(j.cmd, out+" is left as it was, since its format cannot hold the generation")
			return nil
		}
	case j.cmd.Flag("until").Changed:
		j.keeper.Stop(j.goal)
	default:
		j.keeper.Stop(new(big.Int).Add(generation, &j.generations.Int)) // which the same command will ask for, starting from here
	}
	return j.keep(context.WithoutCancel(j.cmd.Context()), j.cmd, out, j.pattern)
}

// stop saves before it reports, so that whoever reads a line finds its file.
func (j *journey) stop(generation *big.Int) error {
	if j.numbered() {
		if err := j.keep(j.cmd.Context(), j.cmd, j.outAt(generation), j.pattern); err != nil {
			return err
		}
	}
	return j.describe()
}

func (j *journey) describe() error {
	if j.every.Sign() == 0 {
		return j.building.describe(j.cmd, j.pattern)
	}
	s, first := j.pattern.Board.Summary(), j.reported == nil
	if !first && j.reported.Cmp(s.Generation) == 0 {
		return nil
	}
	if j.reported = s.Generation; j.json {
		return printJSON(j.cmd.OutOrStdout(), s)
	}
	const columns = "%14v %14v %10v %10v %10v %10v\n"
	var line []byte
	if first {
		line = fmt.Appendf(line, columns, "generation", "population", "x", "y", "width", "height")
	}
	bounds := cmp.Or(s.Bounds, new(sparse.BigRect(geom.Rect{}.Big())))
	_, err := j.cmd.OutOrStdout().Write(fmt.Appendf(line, columns, s.Generation, s.Population, bounds.X, bounds.Y, bounds.Width, bounds.Height))
	return err
}
