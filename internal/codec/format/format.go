// Package format reads and writes pattern files.
//
// Each format is a row of one table: how it is read and written. detect.go tells which a file is in. A
// reader fills a builder, which keeps the limits, and a writer prints through a writer.
//
// Readers keep one promise. A line that could be cells, a rule or a position is
// read as that, or is reported: see comments.go.
package format

import (
	"cmp"
	"context"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/life/life/internal/base/fault"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/base/option"
	"github.com/life/life/internal/engine/advance"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/rules/automaton"
	"github.com/life/life/rule"
)

// ErrFormat is wrapped by every error for input that is no pattern at all.
var ErrFormat = fault.New("not a known pattern format")

// Format is a kind of file.
type Format struct {
	Name       string
	Extensions []string // those that it is written under

	read  func(*builder) error
	write func(*writer) error // nil if it is only read
}

// The formats.
var RLE, Macrocell, MCell, Life106, Life105, Plaintext = new(Format), new(Format), new(Format), new(Format), new(Format), new(Format)

// All lists the formats.
var All = []*Format{RLE, Macrocell, MCell, Life106, Life105, Plaintext}

// The table is filled here because readers and writers refer to its rows.
func init() {
	*RLE = Format{"RLE", []string{".rle"}, readRLE, writeRLE}
	*Macrocell = Format{"macrocell", []string{".mc"}, readMacrocell, writeMacrocell}
	*MCell = Format{"MCell", nil, readMCell, nil}
	*Life106 = Format{"Life 1.06", []string{".life", ".l106"}, readLife106, writeLife106}
	*Life105 = Format{"Life 1.05", []string{".lif", ".l105"}, readLife105, writeLife105}
	*Plaintext = Format{"plaintext", []string{".cells", ".txt"}, readPlaintext, writePlaintext}
}

// ForPath returns the format that a file's name asks for, and whether it asks for gzip.
func ForPath(path string) (f *Format, zipped bool, err error) {
	name, zipped := strings.CutSuffix(strings.ToLower(path), ".gz")
	for _, f := range All {
		if slices.Contains(f.Extensions, filepath.Ext(name)) {
			return f, zipped, nil
		}
	}
	return nil, false, fault.Errorf("%w to write: end the name in .rle, .mc, .cells, .lif or .life, and if you like .gz", ErrFormat)
}

// Document is the contents of a file.
type Document struct {
	World        *world.World
	Name, Author string
	Comments     []string
	Warnings     []string
}

// Options are what the options of package pattern set.
type Options struct {
	Format      *Format // to read, or nil for the one that the content shows
	Context     context.Context
	Rule        *rule.Rule
	RuleName    string    // stands for Rule, and may be that of a rule within the file
	Assumed     rule.Rule // for a file that names no rule
	RuleFolders []string
	Files       fs.FS       // where files are opened, or nil for the system's
	RuleFiles   []rule.Rule // those that were read already, which come before the folders
	Member      string      // of a zip archive that has several patterns
	bundle      *bundle
	Big, Lossy  bool
	OnLoss      func(warning string)
}

// FindRule returns the rule that some text names.
func (o Options) FindRule(text string) (rule.Rule, error) {
	name, _, _ := strings.Cut(strings.TrimSpace(text), ":")
	for _, r := range slices.Backward(o.RuleFiles) {
		if strings.EqualFold(automaton.Of(r).Name, strings.TrimSpace(name)) {
			onGrid, err := rule.Parse(strings.Replace(strings.TrimSpace(text), name, "Life", 1))
			if err != nil {
				return r, err
			}
			return r.On(onGrid.Grid())
		}
	}
	if o.Files != nil {
		return rule.FindFS(o.Files, text, o.RuleFolders...)
	}
	return rule.Find(text, o.RuleFolders...)
}

// Settings are the options of a reader or a writer, with their defaults.
type Settings struct {
	Options
	Budget memory.Budget
}

// Configure applies options to the defaults.
func Configure[Option any](options []Option) Settings {
	o := option.Apply(Options{}, options)
	if o.OnLoss == nil {
		o.OnLoss = func(string) {}
	}
	return Settings{o, advance.Configure(options).Budget(o.Context)}
}

// Read reads a document in this format, or if f is nil, in the one that its content shows.
func (f *Format) Read(r io.Reader, s Settings) (*Document, error) {
	if err := s.Budget.Check("the file", 0); err != nil {
		return nil, err
	}
	r, zipped, err := isZip(r)
	switch {
	case err != nil:
		return nil, err
	case zipped:
		return f.readBundle(r, s)
	case s.Member != "":
		return nil, fault.New("it is not in a zip archive")
	}
	return f.readText(r, s)
}

func (f *Format) readText(r io.Reader, s Settings) (*Document, error) {
	source, err := open(r, s.Budget)
	if err != nil {
		return nil, err
	}
	if err := tidyPost(source); err != nil {
		return nil, err
	}
	if (f == nil || f == Plaintext) && (s.Rule == nil || s.Rule.States() > 2) && isDrawing(source.Head()) {
		f = drawing
	}
	if f = cmp.Or(f, survey(source.Head()).format()); f == nil {
		return nil, fault.Errorf("%w: want RLE, plaintext, Life 1.05, Life 1.06, macrocell or MCell", ErrFormat)
	}
	b := &builder{Source: source, Settings: s, searched: map[string]bool{}}
	if s.RuleName != "" && (s.Rule == nil || automaton.Of(*s.Rule).Origin != automaton.FromNotation) {
		b.Settings.Rule = nil
		r, err := b.find(s.RuleName)
		if err != nil {
			return nil, err
		}
		b.Settings.Rule = &r
	}
	if b.Settings.Rule != nil {
		b.rule = *b.Settings.Rule
	}
	b.ahead = survey(b.Head()) // anew, since a rule may have been cut from the text
	if err := f.read(b); err != nil {
		return nil, err
	}
	if err := b.checkViewerScript(); err != nil {
		return nil, err
	}
	document := b.Document // which lets the builder's buffers go
	return &document, nil
}

// Only returns the option that makes a reader take its input for this format.
func (f *Format) Only() option.Reads { return option.New(func(o *Options) { o.Format = f }) }
