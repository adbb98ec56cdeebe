// Package tally is the flags and the tables that life and life-cluster share for a soup search.
package tally

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/life/life/analyze"
	"github.com/life/life/internal/base/atomicfile"
	"github.com/life/life/internal/ui/console"
	"github.com/life/life/internal/ui/words"
	"github.com/life/life/pattern"
	"github.com/life/life/rle"
	"github.com/life/life/rule"
	"github.com/life/life/soup"
	"github.com/life/life/sparse"
)

// Flags describe a search.
type Flags struct {
	Seed     string
	Soups    console.SmallCount
	Rule     console.Rule
	Symmetry string
	Out      string
	JSON     bool
}

// Register adds the flags to a command.
func (f *Flags) Register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.Seed, "seed", "", "the text `S` from which the soups are made")
	flags.Var(&f.Soups, "soups", "how many to search, such as 10000 or 1e6")
	f.Rule.Register(cmd, "a `RULE` of two states, or of Generations (default B3/S23)")
	flags.StringVar(&f.Symmetry, "symmetry", "C1", "the kind of soup, by Catagolue's `NAME`, such as C2_4, D4_+2, D8_1, 8x32 or the hexagonal D12")
	flags.StringVarP(&f.Out, "output", "o", "", "save the results as JSON to `RESULTS`")
	flags.BoolVar(&f.JSON, "json", false, "print the results as JSON")
	_, _ = cmd.MarkFlagRequired("seed"), cmd.MarkFlagRequired("soups") // both exist
}

// SettleOutput takes "-o -" for --json.
func (f *Flags) SettleOutput() {
	if f.Out == "-" {
		f.Out, f.JSON = "", true
	}
}

// Find returns the rule and the symmetry. It tries a few soups, and warns if most of them explode.
func (f *Flags) Find(cmd *cobra.Command, options ...soup.Option) (r rule.Rule, s soup.Symmetry, err error) {
	f.SettleOutput()
	if s, err = soup.ParseSymmetry(f.Symmetry); err != nil {
		return r, s, console.Usage(err)
	}
	if r, err = f.Rule.Find(cmd); err != nil || r == (rule.Rule{}) {
		return r, s, err
	}
	const tried = 4
	first, err := soup.Search(cmd.Context(), f.Seed, min(tried, int64(f.Soups)), append(options, soup.WithRule(r), soup.WithSymmetry(s))...)
	if err == nil && 2*first.Unsettled > first.Soups {
		console.Warn(cmd, fmt.Sprintf("rule %v looks explosive: %d of the first %s did not settle, and such soups are slow", r, first.Unsettled, words.Counted(first.Soups, "soup")))
	}
	if errors.Is(err, sparse.ErrInput) {
		err = nil // the search itself says so, unless the fault is a symmetry that an earlier release's results can go on with
	}
	return r, s, err
}

func soupOf(r *soup.Results, number int64) soup.Soup {
	return soup.Soup{ID: soup.ID{Seed: r.Seed, Number: number}, Symmetry: r.Symmetry}
}

// recall returns a soup, and what can stand for FILE to give it. For a user's small soup that is in no file, that is its cells.
func recall(r *soup.Results, number int64) (string, *sparse.Board, error) {
	const longestShown = 1000 // bytes of RLE
	own, ok := r.Own[number]
	id := console.Printable(cmp.Or(own.Source, soupOf(r, number).String()))
	if !ok {
		b, err := soupOf(r, number).Board()
		return id, b, err
	}
	cells := own.RLE
	if len(cells) <= longestShown && !isFile(own.Source) && !isFile(own.Source[:max(0, strings.LastIndexByte(own.Source, ':'))]) {
		_, cells, _ = strings.Cut("\n"+cells, "\nx = ")
		_, cells, _ = strings.Cut(cells, "\n")
		cells = strings.ReplaceAll(cells[:strings.IndexByte(cells, '!')+1], "\n", "")
		id = "'" + console.Printable(cells) + "'"
	}
	p, err := rle.Read(strings.NewReader(cells), pattern.WithRule(r.Rule))
	if err != nil {
		return id, nil, err
	}
	return id, p.Board, nil
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

// isRare reports whether there is at most one of an object in 100 soups.
func isRare(r *soup.Results, code string) bool { return r.Objects[code]*100 <= r.Soups }

// printRare says where to see the rarest objects.
func printRare(ctx context.Context, text *bytes.Buffer, r *soup.Results) {
	const mostShown = 5
	rarestFirst := func(a, b string) int {
		return cmp.Or(cmp.Compare(r.Objects[a], r.Objects[b]), len(b)-len(a), cmp.Compare(a, b))
	}
	codes := slices.SortedFunc(maps.Keys(r.Objects), rarestFirst)
	for _, code := range codes[:min(len(codes), mostShown)] {
		if !isRare(r, code) || len(r.Samples[code]) == 0 {
			break
		}
		number := r.Samples[code][0]
		id, b, err := recall(r, number)
		fmt.Fprintf(text, "rare: %s in %s", console.Printable(code), id)
		var objects []analyze.Object
		if err == nil && b.SetRule(r.Rule) == nil && !slices.Contains(r.UnsettledSoups, number) {
			objects, _ = analyze.Objects(ctx, b, analyze.WithGenerations(1<<17)) // without them, the soup's id must do
		}
		if i := slices.IndexFunc(objects, func(o analyze.Object) bool { return o.Apgcode == code }); i >= 0 {
			fmt.Fprintf(text, ", at %v in generation %d", objects[i].Cells.Bounds().Min, objects[i].Cells.Generation())
		}
		text.WriteByte('\n')
	}
}

// Print prints the results as the flags ask.
func (f *Flags) Print(cmd *cobra.Command, r *soup.Results) error {
	w := cmd.OutOrStdout()
	if atomicfile.Descriptor(f.Out) == 1 {
		return nil // they are there already
	}
	if f.JSON {
		return r.Write(w)
	}
	id := func(number int64) string {
		id, _, _ := recall(r, number) // the id is there even if the board is not
		return id
	}
	// A speed takes little work, so it is found even after an interrupt.
	ctx, done := context.WithoutCancel(cmd.Context()), console.Finishing()
	var text bytes.Buffer
	fmt.Fprintf(&text, "%s under %v\n", words.Counted(r.Soups, "soup"), r.Rule)
	table(&text, r.Objects, r.Rule, func(code string) string {
		if len(r.Samples[code]) == 0 {
			return ""
		}
		if own, ok := r.Own[r.Samples[code][0]]; ok && !isRare(r, code) {
			return console.Printable(own.Source) // the cells would crowd the table
		}
		return id(r.Samples[code][0])
	}, func(code string) string { return speedOf(ctx, code, r.Rule) })
	printRare(cmd.Context(), &text, r)
	done()
	if len(r.Longest) > 0 {
		fmt.Fprintf(&text, "longest-lived: %s, %s\n", id(r.Longest[0].Soup), words.Counted(r.Longest[0].Generations, "generation"))
	}
	if len(r.UnsettledSoups) > 0 {
		fmt.Fprintf(&text, "did not settle: %s, the first being %s\n", words.Grouped(r.Unsettled), id(r.UnsettledSoups[0]))
	}
	_, err := text.WriteTo(w)
	return err
}

// PrintCensus prints the objects of one pattern.
func PrintCensus(w io.Writer, objects map[string]int64, r rule.Rule) error {
	var text bytes.Buffer
	nothing := func(string) string { return "" }
	table(&text, objects, r, nothing, nothing)
	_, err := text.WriteTo(w)
	return err
}

func table(text *bytes.Buffer, objects map[string]int64, r rule.Rule, sample, speed func(code string) string) {
	var total int64
	for _, count := range objects {
		total += count
	}
	width := len(words.Grouped(total))
	commonestFirst := func(a, b string) int { return cmp.Or(cmp.Compare(objects[b], objects[a]), cmp.Compare(a, b)) }
	for _, code := range slices.SortedFunc(maps.Keys(objects), commonestFirst) {
		line := fmt.Appendf(nil, "%*s %7.3f%%  %-20s %-22s %s  %s", width, words.Grouped(objects[code]),
			100*float64(objects[code])/float64(total), console.Printable(code), analyze.Name(code, r), sample(code), speed(code))
		text.Write(append(bytes.TrimRight(line, " "), '\n'))
	}
	fmt.Fprintf(text, "%s\n", words.Counted(total, "object"))
}

// speedOf returns the speed of a ship, or "" for any other object.
func speedOf(ctx context.Context, code string, r rule.Rule) string {
	if !strings.HasPrefix(code, "xq") {
		return ""
	}
	b, err := analyze.ParseApgcodeUnder(code, r)
	if err != nil {
		return ""
	}
	found, _ := analyze.Classify(ctx, b) // without it, the code must do
	return found.Speed
}
