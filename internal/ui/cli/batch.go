package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/life/life/analyze"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/codec/format"
	"github.com/life/life/internal/ui/console"
	"github.com/life/life/pattern"
	"github.com/life/life/sparse"
)

// A batch examines patterns on every core, and prints their results in order. Only a few are in hand at a time.

// analysis is the flags that analyze and census share.
type analysis struct {
	input
	generations console.SmallCount
	threads     console.Threads
	json        bool
}

func (a *analysis) register(cmd *cobra.Command) {
	a.input.register(cmd)
	cmd.Flags().Var(&a.generations, "max-generations", "give up after so many (default a million, or fewer for a large pattern)")
	cmd.Flags().BoolVar(&a.json, "json", false, "print JSON, a line for each pattern")
	cmd.Flags().Var(&a.threads, "threads", "how many patterns to examine at a time (default one for each processor)")
	cmd.Args = func(cmd *cobra.Command, args []string) error { return arguments("FILE")(cmd, args[:min(len(args), 1)]) }
}

// examiner writes its result for one pattern.
type examiner func(ctx context.Context, w io.Writer, b *sparse.Board, options []analyze.Option) error

// item is one pattern of a batch.
type item struct {
	file string
	line int // where it begins, or 0 if it is not from a text
	load func(options ...pattern.Option) (*pattern.Pattern, error)

	done     chan struct{}
	output   bytes.Buffer
	warnings []string
	err      error
}

func (it *item) source() string {
	if it.line > 1 {
		return fmt.Sprint(it.file, ":", it.line)
	}
	return it.file
}

// itemsOf yields the patterns of a FILE, and reports whether more are wanted. A FILE that cannot be read gives an item that fails.
func (a *analysis) itemsOf(cmd *cobra.Command, name string, yield func(*item) bool) bool {
	r, failure := a.readerFor(cmd, name)
	var in io.Reader
	label := name
	if name == standardStream {
		in, label = console.Input(cmd), "standard input"
	} else if info, err := os.Stat(name); err == nil && !info.IsDir() {
		if file, err := os.Open(name); err == nil {
			defer func() { _ = file.Close() }() // it is only read
			in = file
		}
	}
	if in == nil || failure != nil {
		return yield(&item{file: name, load: func(more ...pattern.Option) (*pattern.Pattern, error) {
			if failure != nil {
				return nil, failure
			}
			p, err := open(cmd, name, slices.Concat(r.options, more))
			return p, r.explain(err)
		}})
	}
	for part, failure := range format.Split(in, a.budget(cmd.Context())) {
		load := func(more ...pattern.Option) (*pattern.Pattern, error) {
			if failure != nil {
				return nil, r.explain(fmt.Errorf("%s: %w", label, failure))
			}
			_, _ = part.Seek(0, io.SeekStart) // it may be tried twice
			p, err := readLabeled(label, part, slices.Concat(r.options, more))
			return p, r.explain(err)
		}
		if !yield(&item{file: name, line: part.FirstLine, load: load}) {
			return false
		}
	}
	return true
}

func (a *analysis) examine(ctx context.Context, it *item, examine examiner, limit memory.Limit) {
	it.output.Reset()
	share := sparse.WithMemoryLimit(int64(limit))
	p, err := it.load(share)
	if it.err = err; err == nil {
		it.warnings = p.Warnings
		it.err = examine(ctx, &it.output, p.Board, []analyze.Option{analyze.WithGenerations(int64(a.generations)), share})
	}
}

// runAll examines every pattern. If there is only one, its result has no heading, and its error is the command's.
func (a *analysis) runAll(cmd *cobra.Command, names []string, examine examiner) error {
	if i := slices.Index(names, standardStream); i >= 0 && slices.Contains(names[i+1:], standardStream) {
		return console.Usage(errors.New("standard input can be read only once"))
	}
	next, stop := iter.Pull(func(yield func(*item) bool) {
		for _, name := range names {
			if !a.itemsOf(cmd, name, yield) {
				return
			}
		}
	})
	defer stop()
	first, _ := next()
	second, several := next()
	if !several {
		a.examine(cmd.Context(), first, examine, memory.Limit(a.memory))
		first.warn(cmd)
		_, err := first.output.WriteTo(cmd.OutOrStdout())
		return errors.Join(first.err, err)
	}
	defer collectSeldom()()
	threads := cmp.Or(int(a.threads), runtime.GOMAXPROCS(0))
	const aheadPerThread = 16
	todo, inOrder, printed := make(chan *item), make(chan *item, aheadPerThread*threads), make(chan error, 1)
	var room sync.RWMutex // is held for writing by a pattern that needs all the memory
	for range threads {
		go func() {
			for it := range todo {
				room.RLock()
				a.examine(cmd.Context(), it, examine, memory.Limit(memory.Limit(a.memory).Bytes())/memory.Limit(threads))
				room.RUnlock()
				if errors.Is(it.err, memory.ErrLimit) && threads > 1 {
					room.Lock()
					a.examine(cmd.Context(), it, examine, memory.Limit(a.memory))
					room.Unlock()
				}
				close(it.done)
			}
		}()
	}
	defer close(todo)
	go func() { printed <- a.printAll(cmd, inOrder) }()
	for it := first; it != nil && cmd.Context().Err() == nil; {
		it.done = make(chan struct{})
		select {
		case inOrder <- it:
			todo <- it
		case err := <-printed:
			return err
		}
		if it, second = second, nil; it == nil {
			it, _ = next()
		}
	}
	close(inOrder)
	return cmp.Or(<-printed, cmd.Context().Err())
}

func (it *item) warn(cmd *cobra.Command) {
	for _, warning := range it.warnings {
		console.Warn(cmd, it.source()+": "+warning)
	}
}

// printAll gives each pattern a line of JSON, or a paragraph, that says where it came from.
func (a *analysis) printAll(cmd *cobra.Command, items <-chan *item) (failure error) {
	for it := range items {
		if <-it.done; errors.Is(it.err, context.Canceled) {
			return it.err
		}
		it.warn(cmd)
		heading := struct {
			Source string `json:"source"`
			Error  string `json:"error,omitempty"`
		}{Source: it.source()}
		if it.err != nil {
			heading.Error, failure = it.err.Error(), console.Exit(1, nil)
			cmd.PrintErrln("life:", console.Printable(heading.Source+": "+strings.TrimPrefix(heading.Error, it.file+": ")))
		}
		var r report
		var err error
		switch {
		case !a.json:
			r.add("pattern", heading.Source)
			r.add("error", heading.Error)
			r.Write(append(it.output.Bytes(), '\n'))
			err = r.writeTo(cmd.OutOrStdout())
		case it.output.Len() == 0:
			err = printJSON(cmd.OutOrStdout(), heading)
		default:
			err = printJoined(cmd.OutOrStdout(), heading, json.RawMessage(it.output.Bytes()))
		}
		if err != nil {
			return err
		}
	}
	return failure
}
