package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/life/life"
	"github.com/life/life/internal/base/atomicfile"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/base/option"
	"github.com/life/life/internal/codec/format"
	"github.com/life/life/internal/ui/console"
	"github.com/life/life/internal/ui/named"
	"github.com/life/life/pattern"
	"github.com/life/life/pattern/builtin"
	"github.com/life/life/rle"
	"github.com/life/life/rule"
	"github.com/life/life/sparse"
)

// standardStream names standard input or output in place of a file.
const standardStream = "-"

// input is the flags of every command that reads a pattern.
type input struct {
	rule   console.Rule
	memory console.Size
	lossy  bool

	// For one pattern of a batch:
	turn   *turn
	shared *bytes.Buffer // takes the place of an OUT that all the patterns share
}

func (in *input) register(cmd *cobra.Command) {
	in.rule.Register(cmd, "use this `RULE` in place of the file's, such as B36/S23 or Life:T80,60")
	in.memory.Register(cmd)
	cmd.ValidArgsFunction = func(_ *cobra.Command, args []string, typed string) (names []string, _ cobra.ShellCompDirective) {
		for _, name := range builtin.Names() {
			if len(args) == 0 && typed != "" && strings.HasPrefix(name, typed) {
				names = append(names, name)
			}
		}
		return names, cobra.ShellCompDirectiveDefault
	}
}

// registerLoss is for a command that saves a pattern.
func (in *input) registerLoss(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&in.lossy, "allow-loss", false, "save in a format that cannot hold the rule, the grid or B0's parity")
}

// isStandardOutput reports whether OUT is standard output, by any name.
func isStandardOutput(name string) bool {
	return name == standardStream || atomicfile.Descriptor(name) == 1
}

// collectSeldom is for work that keeps so little that Go would collect its garbage every few milliseconds.
func collectSeldom() (undo func()) {
	before := debug.SetGCPercent(400)
	return func() { debug.SetGCPercent(before) }
}

// load reads FILE, and prints its warnings.
func (in *input) load(cmd *cobra.Command, name string) (*pattern.Pattern, error) {
	r, err := in.readerFor(cmd, name)
	if err != nil {
		return nil, err
	}
	return r.whole(cmd, name).read(cmd)
}

// reader is how the flags have one FILE read.
type reader struct {
	options []pattern.Option
	unknown error // why --rule was not found outside the file
}

// whole returns all of FILE as one pattern.
func (r reader) whole(cmd *cobra.Command, name string) item {
	return item{file: name, load: func(more ...pattern.Option) (*pattern.Pattern, error) {
		p, err := open(cmd, name, slices.Concat(r.options, more))
		return p, r.explain(err)
	}}
}

func (r reader) explain(err error) error {
	if r.unknown != nil && errors.Is(err, rule.ErrUnsupported) {
		return r.unknown
	}
	return err
}

func (in *input) readerFor(cmd *cobra.Command, name string) (reader, error) {
	in.memory.LimitGarbage()
	beside := folderOf(name)
	options := []pattern.Option{pattern.WithContext(cmd.Context()), in.limit(), pattern.AllowBig(), pattern.WithRuleFolders(in.rule.Folders(beside...)...)}
	if !cmd.Flag("rule").Changed {
		return reader{options, nil}, nil
	}
	r, err := in.rule.Find(cmd, beside...)
	if err == nil {
		options = append(options, pattern.WithRule(r))
	} else if !errors.Is(err, rule.ErrUnsupported) || len(beside) == 0 && name != standardStream {
		return reader{}, err
	}
	// The file itself may have a rule of that name.
	return reader{append(options, option.New(func(o *format.Options) { o.RuleName = in.rule.Text() })), err}, nil
}

// folderOf returns the folder of FILE, if that is a file.
func folderOf(name string) []string {
	if file, _, ok := cutSource(name); ok {
		name = file
	}
	if name == standardStream || !exists(name) {
		return nil
	}
	folder := filepath.Dir(name)
	if written, _ := filepath.Split(name); strings.Contains(written, "..") {
		folder, _ = filepath.EvalSymlinks(written) // "link/.." is not ".", and the file exists
	}
	return []string{folder}
}

func open(cmd *cobra.Command, name string, options []pattern.Option) (*pattern.Pattern, error) {
	if name == standardStream {
		return readLabeled("standard input", console.Input(cmd), options)
	}
	info, missing := os.Stat(name)
	if missing == nil && !info.IsDir() {
		return life.Load(name, options...)
	}
	if p, err := named.Load(name, options...); err != nil && named.IsLink([]byte(name)) {
		return nil, fmt.Errorf("the link: %w", err)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return p, err
	}
	if file, line, ok := cutSource(name); ok {
		return loadAt(file, line, options)
	}
	if missing != nil && strings.Contains(name, "!") && (strings.HasSuffix(strings.TrimSpace(name), "!") || strings.Contains(name, "\n")) {
		return readLabeled(fmt.Sprintf("%.40q is no file, and as RLE", name), strings.NewReader(name), options)
	}
	if errors.Is(missing, fs.ErrNotExist) {
		return nil, fmt.Errorf(`%s: no such file, nor is it a built-in pattern (see "life patterns") or an apgcode`, name)
	}
	return life.Load(name, options...)
}

// readLabeled reads a pattern from a stream, and begins any error with a label.
func readLabeled(label string, r io.Reader, options []pattern.Option) (*pattern.Pattern, error) {
	p, err := life.Read(r, options...)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", label, err)
	}
	return p, nil
}

func (in *input) limit() sparse.LimitOption { return sparse.WithMemoryLimit(int64(in.memory)) }

func (in *input) budget(ctx context.Context) memory.Budget {
	return memory.Limit(in.memory).Budget(ctx)
}

// checkOutput finds a bad OUT before the work, not after it.
func checkOutput(name string) error {
	if name == "" || isStandardOutput(name) {
		return nil
	}
	err := life.CheckSave(name)
	if errors.Is(err, pattern.ErrFormat) {
		return console.Usage(err)
	}
	return err
}

func (in *input) save(ctx context.Context, cmd *cobra.Command, name string, p *pattern.Pattern) error {
	options := []pattern.WriteOption{
		pattern.WithContext(ctx), in.limit(),
		pattern.OnLoss(func(warning string) { console.Warn(cmd, name+": "+warning) }),
	}
	if in.lossy {
		options = append(options, pattern.AllowLoss())
	}
	if isStandardOutput(name) {
		p = forTerminal(cmd, *p)
	}
	switch {
	case in.shared != nil:
		err := rle.Write(in.shared, p, options...)
		if err != nil {
			in.shared.Reset()
		}
		return err
	case isStandardOutput(name):
		return rle.Write(cmd.OutOrStdout(), p, options...)
	}
	return life.Save(name, p, options...)
}

// forTerminal returns a pattern whose text cannot command a terminal, which a pipe may end in too.
func forTerminal(cmd *cobra.Command, p pattern.Pattern) *pattern.Pattern {
	changed := false
	clean := func(text string) string {
		parts := strings.Split(text, "\t")
		for i, part := range parts {
			parts[i] = console.Printable(part)
			changed = changed || parts[i] != part
		}
		return strings.Join(parts, "\t")
	}
	p.Name, p.Author, p.Comments = clean(p.Name), clean(p.Author), slices.Clone(p.Comments)
	for i := range p.Comments {
		p.Comments[i] = clean(p.Comments[i])
	}
	if changed {
		console.Warn(cmd, "control characters in the name or comments are replaced on standard output: a file keeps them")
	}
	return &p
}

// keep is save for a result that took work. If OUT cannot hold it, it goes beside OUT as macrocell, which holds anything.
func (in *input) keep(ctx context.Context, cmd *cobra.Command, name string, p *pattern.Pattern) error {
	err := in.save(ctx, cmd, name, p)
	if f, _, _ := format.ForPath(name); err == nil || ctx.Err() != nil || f == nil || f == format.Macrocell || in.turn.willRetry(err) {
		return err
	}
	naming.Lock()
	defer naming.Unlock()
	beside, alone := freeName(stemOf(name), ".mc"), *in
	alone.shared = nil
	if failure := alone.save(ctx, cmd, beside, p); failure != nil {
		return errors.Join(err, failure)
	}
	return fmt.Errorf("%w\n%w in %s", err, errKept, beside)
}

// naming keeps two patterns of a batch from taking the same free name.
var naming sync.Mutex

func stemOf(name string) string {
	name = strings.TrimSuffix(name, ".gz")
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// freeName returns the first of STEM.EXT, STEM-2.EXT and so on that is no file's.
func freeName(stem, extension string) string {
	name := stem + extension
	for n := 2; exists(name); n++ {
		name = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
	return name
}

// errKept is wrapped by an error of keep that still left the result in a file.
var errKept = errors.New("the result is kept")

func isSameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// byExtension picks what OUT's extension stands for, and checks that OUT can be written.
func byExtension[T any](out string, choices map[string]T) (T, error) {
	choice, ok := choices[strings.ToLower(filepath.Ext(out))]
	if !ok {
		return choice, console.Usage(fmt.Errorf("%s: OUT must end in %s", out, strings.Join(slices.Sorted(maps.Keys(choices)), " or ")))
	}
	return choice, atomicfile.Probe(out)
}
