package cli

// A FILE may hold several RLEs in a row. Each is known by its source, FILE:LINE, which can stand for FILE in turn.

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/base/text"
	"github.com/life/life/internal/codec/format"
	"github.com/life/life/internal/ui/console"
	"github.com/life/life/pattern"
)

// item is a pattern that has yet to be read.
type item struct {
	file    string
	line    int   // where it begins, or 0 if it is all of its FILE
	held    int64 // the bytes of its text that are in memory
	oneRead bool  // it comes straight from a pipe, so load works only once, and only before the next item is asked for
	load    func(options ...pattern.Option) (*pattern.Pattern, error)
}

func (it item) source() string {
	if it.line > 1 {
		return fmt.Sprint(it.file, ":", it.line)
	}
	return it.file
}

// read loads the pattern, and prints its warnings.
func (it item) read(cmd *cobra.Command, options ...pattern.Option) (*pattern.Pattern, error) {
	p, err := it.load(options...)
	if err != nil {
		return nil, err
	}
	for _, warning := range p.Warnings {
		console.Warn(cmd, it.source()+": "+warning)
	}
	return p, nil
}

// items yields every pattern of the FILEs. A FILE that cannot be read gives an item that fails.
func (in *input) items(cmd *cobra.Command, names []string) iter.Seq[item] {
	return func(yield func(item) bool) {
		for _, name := range names {
			if !in.itemsOf(cmd, name, len(names) == 1, yield) {
				return
			}
		}
	}
}

// itemsOf reports whether more are wanted. A FILE of one pattern is read as it comes, so its text need not fit in memory.
func (in *input) itemsOf(cmd *cobra.Command, name string, alone bool, yield func(item) bool) bool {
	r, err := in.readerFor(cmd, name)
	if err != nil {
		return yield(item{file: name, load: func(...pattern.Option) (*pattern.Pattern, error) { return nil, err }})
	}
	whole := r.whole(cmd, name)
	var stream io.Reader
	label, budget := name, in.budget(cmd.Context())
	if name == standardStream {
		stream, label = console.Input(cmd), "standard input"
	} else {
		info, err := os.Stat(name)
		if err != nil || info.IsDir() {
			return yield(whole)
		}
		file, err := os.Open(name)
		if err != nil {
			return yield(whole)
		}
		defer func() { _ = file.Close() }() // it is only read
		switch {
		case !info.Mode().IsRegular():
			stream = console.Interruptible(cmd, file)
		case format.HasSeveral(io.NewSectionReader(file, 0, info.Size()), budget):
			stream, alone = file, false
		default:
			return yield(whole)
		}
	}
	loadFrom := func(text io.Reader, more []pattern.Option) (*pattern.Pattern, error) {
		p, err := readLabeled(label, text, slices.Concat(r.options, more))
		return p, r.explain(err)
	}
	if alone {
		// What is read to find a second pattern must be kept. After a first too long for that, the reader warns of any others.
		var seen bytes.Buffer
		several := format.HasSeveral(io.TeeReader(io.LimitReader(stream, memory.Limit(in.memory).Bytes()/8), &seen), budget)
		if stream = io.MultiReader(&seen, stream); !several {
			return yield(item{file: name, oneRead: true, load: func(more ...pattern.Option) (*pattern.Pattern, error) { return loadFrom(stream, more) }})
		}
	}
	for part, failure := range format.Split(stream, budget) {
		it := item{file: name, line: part.FirstLine, load: func(more ...pattern.Option) (*pattern.Pattern, error) {
			if failure != nil {
				return nil, r.explain(fmt.Errorf("%s: %w", label, failure))
			}
			_, _ = part.Seek(0, io.SeekStart) // it may be tried twice
			return loadFrom(part, more)
		}}
		if failure == nil {
			it.held = part.Size()
		}
		if !yield(it) {
			return false
		}
	}
	return true
}

// readOnce refuses FILEs that name standard input twice.
func readOnce(names []string) error {
	if i := slices.Index(names, standardStream); i >= 0 && slices.Contains(names[i+1:], standardStream) {
		return console.Usage(errors.New("standard input can be read only once"))
	}
	return nil
}

// cutSource splits FILE:LINE, if there is such a file, and none with the whole name.
func cutSource(name string) (file string, line int, ok bool) {
	colon := strings.LastIndexByte(name, ':')
	line, err := strconv.Atoi(name[colon+1:])
	if colon < 0 || err != nil || exists(name) {
		return "", 0, false
	}
	info, err := os.Stat(name[:colon])
	return name[:colon], line, err == nil && info.Mode().IsRegular()
}

// loadAt reads the pattern of a file that a line belongs to.
func loadAt(name string, line int, options []pattern.Option) (*pattern.Pattern, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it is only read
	for part, err := range format.Split(file, format.Configure(options).Budget) {
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		lines, _ := io.ReadAll(part) // they are in memory
		if part.FirstLine <= line && line < part.FirstLine+max(1, bytes.Count(lines, []byte("\n"))) {
			return readLabeled(name, text.Part{Reader: bytes.NewReader(lines), FirstLine: part.FirstLine}, options)
		}
	}
	return nil, fmt.Errorf("%s has no line %d", name, line)
}
