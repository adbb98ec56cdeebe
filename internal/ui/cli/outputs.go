package cli

// Where run and find save several patterns. With "%n" in OUT, each has a file of its own. Otherwise they go in a row, as RLE.
// A shared file is written as a partial one first, and OUT is replaced only once every pattern is there.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/life/life/internal/base/atomicfile"
	"github.com/life/life/internal/base/text"
	"github.com/life/life/internal/codec/format"
	"github.com/life/life/internal/ui/console"
	"github.com/life/life/internal/ui/words"
	"github.com/life/life/pattern"
)

// The marks in OUT, each with an optional width that begins with 0. "50%noise.rle" and "glider%20duplicator.rle" have none.
var (
	generationMark = regexp.MustCompile(`%(0\d{1,2})?d()`)
	numberMark     = regexp.MustCompile(`%(0\d{1,2})?n([^\pL]|$)`)
)

// fill puts a number in place of each mark, padded with zeros.
func fill(name string, mark *regexp.Regexp, digits string) string {
	return mark.ReplaceAllStringFunc(name, func(found string) string {
		parts := mark.FindStringSubmatch(found)
		width, _ := strconv.Atoi(parts[1]) // none is 0
		return strings.Repeat("0", max(0, width-len(digits))) + digits + parts[2]
	})
}

// forTurn returns the flags as they apply to one pattern of FILE.
func (b *building) forTurn(t *turn, file string) (building, error) {
	own := *b
	own.out, own.memory, own.turn = fill(b.out, numberMark, strconv.Itoa(t.number)), t.memory, t
	if t.result == nil {
		return own, nil
	}
	if own.out == b.out {
		own.shared = &t.result.cells
	} else if isSameFile(file, own.out) {
		return own, errReplacesAll(file)
	}
	return own, nil
}

func errReplacesAll(file string) error {
	return fmt.Errorf("the result for one pattern would replace all of %s", file)
}

// keepsTheRest refuses an OUT that is the very file from which a FILE:LINE takes one pattern.
func keepsTheRest(out string, files ...string) error {
	for _, name := range files {
		if file, _, ok := cutSource(name); ok && isSameFile(file, out) {
			return console.Usage(errReplacesAll(file))
		}
	}
	return nil
}

// batch returns a batch that saves its results to OUT.
func (b *building) batch(cmd *cobra.Command, work func(t *turn, p *pattern.Pattern) error) *batch {
	each := &batch{input: &b.input, cmd: cmd, json: b.json, quiet: isStandardOutput(b.out), work: work}
	each.several = func(all func() error) error {
		if b.out == "" || numberMark.MatchString(b.out) {
			return all()
		}
		return b.saveInARow(each, all)
	}
	return each
}

func (b *building) saveInARow(each *batch, all func() error) error {
	var saved int64
	var checkpoints []string
	allTo := func(w io.Writer) error {
		each.printed = func(r *result) error {
			if r.checkpoint != "" {
				checkpoints = append(checkpoints, r.checkpoint)
			}
			saved += int64(min(1, r.cells.Len()))
			_, err := r.cells.WriteTo(w)
			return err
		}
		return all()
	}
	if isStandardOutput(b.out) {
		return allTo(each.cmd.OutOrStdout())
	}
	f, zipped, _ := format.ForPath(b.out) // it has been checked
	if f != format.RLE {
		return console.Usage(fmt.Errorf(`there are several patterns, and %s can hold only one: save them as .rle, put "%%n" in OUT to give each a file, or take the first alone as FILE:1`, b.out))
	}
	var short error // why some patterns are missing or unfinished
	write := func(w io.Writer) (err error) {
		if zipped {
			zip := text.Gzip(w)
			defer func() { err = errors.Join(err, zip.Close()) }()
			w = zip
		}
		if err = allTo(w); saved > 0 && (errors.Is(err, errSomeFailed) || errors.Is(err, context.Canceled)) {
			short, err = err, nil
		}
		return err
	}
	if atomicfile.IsStream(b.out) {
		err := atomicfile.Write(b.out, write)
		return errors.Join(short, err)
	}

	defer console.Finishing()()
	extension := ".rle"
	if zipped {
		extension += ".gz"
	}
	partial := freeName(stemOf(b.out)+"-partial", extension)
	if err := atomicfile.WriteIf(partial, write, func() bool { return false }); err != nil {
		return err
	}
	err := short
	if err == nil {
		err = copyFile(b.out, partial)
	}
	if errors.Is(err, errSomeFailed) {
		err = errors.New("some patterns failed")
	}
	if err != nil {
		return fmt.Errorf("%w\n%s is not written, and %s holds %s", err, b.out, partial, words.Counted(saved, "pattern"))
	}
	for _, name := range append(checkpoints, partial) {
		_ = os.Remove(name) // at worst it stays
	}
	return nil
}

func copyFile(to, from string) error {
	file, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it is only read
	return atomicfile.Write(to, func(w io.Writer) error {
		_, err := io.Copy(w, file)
		return err
	})
}
