package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/life/life/analyze"
	"github.com/life/life/internal/ui/console"
	"github.com/life/life/pattern"
	"github.com/life/life/rle"
	"github.com/life/life/sparse"
)

// analysis is the flags that analyze and census share.
type analysis struct {
	input
	generations console.SmallCount
	threads     console.Threads
	timeout     time.Duration
	json, cells bool
}

func (a *analysis) register(cmd *cobra.Command) {
	a.input.register(cmd)
	flags := cmd.Flags()
	flags.Var(&a.generations, "max-generations", "give up after so many (default a million, or fewer for a large pattern)")
	flags.DurationVar(&a.timeout, "timeout", 0, "give up on a pattern after so long, such as 2s (default no limit)")
	flags.BoolVar(&a.json, "json", false, "print JSON, a line for each pattern")
	flags.BoolVar(&a.cells, "cells", false, `print each pattern too, as RLE: in JSON, under "rle"`)
	flags.Var(&a.threads, "threads", "how many patterns to examine at a time (default one for each processor)")
	cmd.Args = func(cmd *cobra.Command, args []string) error { return arguments("FILE")(cmd, args[:min(len(args), 1)]) }
}

// examiner writes its result for one pattern.
type examiner func(ctx context.Context, w io.Writer, b *sparse.Board, options []analyze.Option) error

// runAll examines every pattern of the FILEs.
func (a *analysis) runAll(cmd *cobra.Command, names []string, examine examiner) error {
	if a.timeout < 0 {
		return console.Usage(errors.New("--timeout must not be negative"))
	}
	b := batch{input: &a.input, cmd: cmd, threads: int(a.threads), json: a.json, unfinished: "kind        " + string(analyze.Unknown) + "\n"}
	if a.json {
		b.unfinished = `{"kind":"` + string(analyze.Unknown) + `"}` + "\n"
	}
	b.work = func(t *turn, p *pattern.Pattern) error {
		var found bytes.Buffer
		err := a.examine(t, &found, p.Board, examine)
		if found.Len() == 0 && (errors.Is(err, errTimedOut) || errors.Is(err, context.Canceled)) {
			found.WriteString(b.unfinished)
		}
		if a.cells {
			err = errors.Join(err, a.addCells(t, &found, p))
		}
		_, failure := found.WriteTo(t.cmd.OutOrStdout())
		return errors.Join(err, failure)
	}
	return b.run(names)
}

var errTimedOut = errors.New("timed out")

// examine keeps to --timeout, of which an earlier try with less memory has used some.
func (a *analysis) examine(t *turn, w io.Writer, b *sparse.Board, examine examiner) error {
	ctx := t.cmd.Context()
	if a.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, a.timeout-t.spent)
		defer cancel()
	}
	err := examine(ctx, w, b, []analyze.Option{analyze.WithGenerations(int64(a.generations)), t.limit()})
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("%w after %v", errTimedOut, a.timeout)
	}
	return err
}

// addCells adds a pattern to its result, also after an interrupt, so that the unfinished can be tried again.
func (a *analysis) addCells(t *turn, found *bytes.Buffer, p *pattern.Pattern) error {
	if !a.json {
		p = forTerminal(t.cmd, *p)
	}
	var text strings.Builder
	if err := rle.Write(&text, p, pattern.WithContext(context.WithoutCancel(t.cmd.Context())), t.limit()); err != nil {
		return fmt.Errorf("--cells: %w", err)
	}
	if !a.json {
		found.WriteString(text.String())
		return nil
	}
	cells, fields := map[string]string{"rle": text.String()}, json.RawMessage(bytes.Clone(found.Bytes()))
	if found.Reset(); len(fields) == 0 {
		return printJSON(found, cells)
	}
	return printJoined(found, fields, cells)
}
