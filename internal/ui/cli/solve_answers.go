package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/life/life/internal/base/atomicfile"
	"github.com/life/life/internal/base/text"
	"github.com/life/life/internal/codec/format"
	"github.com/life/life/internal/ui/console"
	"github.com/life/life/internal/ui/words"
	"github.com/life/life/pattern"
	"github.com/life/life/rle"
	"github.com/life/life/solve"
	"github.com/life/life/sparse"
)

// answerList prints and saves the answers of solve as they come, and then says how the search ended.
type answerList struct {
	building
	asked *solveCommand
	cmd   *cobra.Command
	count int // of the answers that are wanted
	found int
	// The line of JSON for the latest answer waits for the next, since the last line says whether the search was exhausted.
	latest *solve.Answer
	show   func(done float64)
	wipe   func()
}

// solveAnswer begins each line of JSON.
type solveAnswer struct {
	Found     bool   `json:"found"`
	Apgcode   string `json:"apgcode,omitempty"`
	Exhausted *bool  `json:"exhausted,omitempty"`
	Partial   string `json:"partial,omitempty"`
}

func newAnswerList(c *solveCommand, cmd *cobra.Command, count int) *answerList {
	l := &answerList{building: c.building, asked: c, cmd: cmd, count: count}
	if count > 1 && c.out != "" && !isStandardOutput(c.out) && !numberMark.MatchString(c.out) {
		l.shared = new(bytes.Buffer)
	}
	l.show, l.wipe = console.Waiting(cmd.ErrOrStderr(), "searching")
	return l
}

func (l *answerList) progress(done float64) { l.show(done) }

func (l *answerList) add(answer solve.Answer) error {
	console.Alive()
	l.wipe()
	defer func() { l.show, l.wipe = console.Waiting(l.cmd.ErrOrStderr(), "searching") }()
	l.found++
	p := &pattern.Pattern{Board: answer.Board, Name: answer.Apgcode}
	if out := fill(l.out, numberMark, strconv.Itoa(l.found)); out != "" {
		if err := l.asked.spareSketch(out); err != nil {
			return err
		}
		if err := l.keep(context.WithoutCancel(l.cmd.Context()), l.cmd, out, p); err != nil {
			return err
		}
	}
	switch {
	case l.json:
		defer func() { l.latest = &answer }()
		return l.printLatest(nil)
	case l.out != "":
		return nil
	case l.found > 1:
		_, _ = fmt.Fprintln(l.cmd.OutOrStdout()) // the summary meets any error too
	}
	return summarize(l.cmd, p)
}

func (l *answerList) printLatest(exhausted *bool) error {
	if l.latest == nil {
		return nil
	}
	return printJoined(l.cmd.OutOrStdout(), solveAnswer{Found: true, Apgcode: l.latest.Apgcode, Exhausted: exhausted}, l.latest.Board.Summary())
}

// end saves the answers that share OUT, and gives the verdict.
func (l *answerList) end(result solve.Result, stopped error) error {
	l.wipe()
	if errors.Is(stopped, sparse.ErrInput) && l.found == 0 {
		return console.Usage(stopped)
	}
	unsaved := l.saveShared()
	if result.Checkpoint != "" && stopped == nil && unsaved == nil {
		_ = os.Remove(result.Checkpoint) // at worst it stays
	} else if result.Checkpoint != "" {
		console.Warn(l.cmd, "the same command will go on from "+result.Checkpoint)
	}
	failure := stopped
	if errors.Is(stopped, context.DeadlineExceeded) {
		failure = nil
	}
	if l.found == 0 {
		return l.explainNone(result, failure)
	}
	var err error
	switch answers := words.Counted(l.found, "answer"); {
	case l.asked.smallest && !result.Exhausted:
		console.Warn(l.cmd, "this is the smallest answer so far, and is not proved to be the smallest")
	case failure == nil && !result.Exhausted && l.found < l.count:
		console.Warn(l.cmd, fmt.Sprintf("the search stopped after %s, and there may be others", answers))
	case l.json || l.out != "" || !result.Exhausted:
	case l.asked.smallest:
		_, err = fmt.Fprintln(l.cmd.OutOrStdout(), "\nproved: no answer has fewer cells")
	case l.asked.width > 0:
		_, err = fmt.Fprintf(l.cmd.OutOrStdout(), "\nproved: %s, and no other but ships that follow each other\n", answers)
	default:
		_, err = fmt.Fprintf(l.cmd.OutOrStdout(), "\nproved: %s, and no other\n", answers)
	}
	return errors.Join(failure, unsaved, err, l.printLatest(&result.Exhausted))
}

func (l *answerList) saveShared() error {
	if l.shared == nil || l.shared.Len() == 0 {
		return nil
	}
	return atomicfile.Write(l.out, func(w io.Writer) (err error) {
		if _, zipped, _ := format.ForPath(l.out); zipped {
			zip := text.Gzip(w)
			defer func() { err = errors.Join(err, zip.Close()) }()
			w = zip
		}
		_, err = l.shared.WriteTo(w)
		return err
	})
}

// explainNone says why there is no answer. Failure is what stopped the search, unless that was --timeout.
func (l *answerList) explainNone(result solve.Result, failure error) error {
	var partial strings.Builder
	if result.Partial != nil && !result.Exhausted {
		p := &pattern.Pattern{Board: result.Partial, Name: "partial result"}
		if failure = errors.Join(failure, rle.Write(&partial, p)); !l.json && !isStandardOutput(l.out) {
			_, err := io.WriteString(l.cmd.OutOrStdout(), partial.String())
			failure = errors.Join(failure, err)
		}
	}
	switch {
	case l.json:
		return console.Exit(1, errors.Join(failure, printJSON(l.cmd.OutOrStdout(), solveAnswer{Exhausted: &result.Exhausted, Partial: partial.String()})))
	case failure != nil:
		return fmt.Errorf("none was found, which proves nothing: %w", failure)
	case result.TooFast:
		return fmt.Errorf("there is none of any size: the rule's births let nothing travel at %s", l.asked.speed)
	case result.Exhausted:
		return fmt.Errorf("there is none %s: every pattern that fits the description was ruled out", l.asked.scope)
	case l.asked.timeout == 0:
		return errors.New("none was found, which proves nothing")
	}
	return fmt.Errorf("none was found within %v, which proves nothing", l.asked.timeout)
}
