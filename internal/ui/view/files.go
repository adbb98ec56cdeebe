package view

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/big"
	"path"
	"strings"

	"github.com/life/life"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/base/option"
	"github.com/life/life/internal/codec/format"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/rules/automaton"
	"github.com/life/life/internal/rules/traits"
	"github.com/life/life/internal/ui/named"
	"github.com/life/life/pattern"
	"github.com/life/life/render"
	"github.com/life/life/rule"
	"github.com/life/life/sparse"
)

// These take patterns in and give them out. None opens a file, except to find a rule that is named.

func (s *Session) readerOptions(budget memory.Budget) []pattern.Option {
	return []pattern.Option{
		pattern.WithContext(budget.Context), sparse.WithMemoryLimit(int64(budget.Left())), pattern.AllowBig(),
		pattern.WithRuleFolders(s.settings.RuleFolders...), option.New(func(o *format.Options) { o.RuleFiles = s.ruleFiles }),
	}
}

// read takes a pattern in any format, a built-in name, an apgcode, a soup's id or a share link. Its errors and warnings begin with the name.
func (s *Session) read(name string, data []byte, assumed rule.Rule, budget memory.Budget) (*pattern.Pattern, error) {
	const longestName = 2000
	budget = budget.Holding(float64(len(data)))
	options := append(s.readerOptions(budget), option.New(func(o *format.Options) { o.Assumed = assumed }))
	p, err := (*pattern.Pattern)(nil), fs.ErrNotExist
	if len(data) < longestName || named.IsLink(data) {
		p, err = named.Load(string(bytes.TrimSpace(data)), options...)
	}
	if errors.Is(err, fs.ErrNotExist) {
		p, err = life.Read(bytes.NewReader(data), options...)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	for i, warning := range p.Warnings {
		p.Warnings[i] = name + ": " + warning
	}
	return p, nil
}

func opened(p *pattern.Pattern) (version, error) {
	return version{about: &About{p.Name, p.Author, p.Comments}}.edited(snapshotOf(world.Of(p.Board))), nil
}

// Start shows a pattern in place of the empty board, with nothing to undo.
func (s *Session) Start(p *pattern.Pattern) error {
	err := s.edit("opening", other, false, func(version, memory.Budget) (version, error) { return opened(p) })
	s.locked(func() { s.undo = nil })
	return err
}

// Clear shows an empty board under the same rule.
func (s *Session) Clear() error {
	return s.edit("clearing", other, false, func(v version, _ memory.Budget) (version, error) {
		return version{about: new(About)}.edited(snapshotOf(world.New(v.now.cells.Rule(), nil))), nil
	})
}

// Open shows the contents of a file. If it is a .rule file, its rule is known from then on, and an empty board takes it.
func (s *Session) Open(name string, data []byte) error {
	return s.edit("opening", other, false, func(v version, budget memory.Budget) (version, error) {
		if strings.EqualFold(path.Ext(name), ".rule") {
			return s.openRule(v, name, data, budget)
		}
		p, err := s.read(name, data, rule.Rule{}, budget)
		if err != nil {
			return v, err
		}
		if p.Name == "" && path.Ext(name) != "" {
			p.Name = name
		}
		s.tell(p.Warnings...)
		return opened(p)
	})
}

func (s *Session) openRule(v version, name string, data []byte, budget memory.Budget) (version, error) {
	// Read in this way, it travels with what is copied, saved and shared.
	r, err := format.ReadRule(budget.Context, data)
	if err == nil {
		r, err = r.On(rule.Grid{})
	}
	if err != nil {
		return v, fmt.Errorf("%s: %w", name, err)
	}
	s.locked(func() { s.ruleFiles = append(s.ruleFiles, r) })
	if v.now.population.Sign() == 0 {
		return v.under(r, budget)
	}
	s.tell(fmt.Sprintf("rule %v is now known by its name", r))
	return v, nil
}

// Paste adds a pattern with its middle at a cell, or at that of the screen, and selects it. On a new, empty board, or for a share link, it is Open.
// If the pattern's rule is not the board's, it offers to switch to that.
func (s *Session) Paste(data []byte, at *Cell) error {
	s.locked(func() { at = cmp.Or(at, new(s.camera.middle())) })
	return s.edit(pasting, other, false, func(v version, budget memory.Budget) (version, error) {
		r, isLink := v.now.cells.Rule(), named.IsLink(data)
		// Cells that name no rule take the board's, unless its states have meanings of their own, as WireWorld's and a rule file's do.
		var assumed rule.Rule
		if d := automaton.Of(traits.Unmarked(r)); !isLink && (d.States == 2 || d.Origin == automaton.FromNotation && d.Names == "") {
			assumed = r
		}
		p, err := s.read("the clipboard", data, assumed, budget)
		if err != nil {
			return v, err
		}
		s.tell(p.Warnings...)
		if isLink || v.now.population.Sign() == 0 && !v.drawn {
			return opened(p)
		}
		cells := world.Of(p.Board)
		if cells.BigPopulation().Sign() == 0 {
			return v, errors.New("the clipboard has no live cell")
		}
		theirs := cells.Rule()
		switching := func(v version, budget memory.Budget) (version, error) { return v.under(theirs, budget) }
		switchingFirst := func(v version, budget memory.Budget) (version, error) {
			v, err := switching(v, budget)
			if err != nil {
				return v, err
			}
			return v.pasted(cells, *at, budget)
		}
		switch {
		case theirs == r || theirs == traits.Unmarked(r):
			return v.pasted(cells, *at, budget)
		case traits.Unmarked(theirs) == r: // a plain board takes marks
			return switchingFirst(v, budget)
		}
		next, err := v.pasted(cells, *at, budget)
		offer := Remark{Text: fmt.Sprintf("These cells are from rule %v.", theirs), Offer: fmt.Sprint("Switch to ", theirs)}
		if err == nil {
			s.offer(remark{Remark: offer, of: next.now, outlastsMoves: true, job: changingRule, act: switching})
		} else if budget.Context.Err() == nil {
			offer.Text = err.Error()
			s.offer(remark{Remark: offer, of: v.now, job: pasting, act: switchingFirst})
		}
		return next, err
	})
}

const pasting = "pasting"

// pasted returns the version with a copy of some cells lifted, and their middle at a cell.
func (v version) pasted(cells *world.World, at Cell, budget memory.Budget) (version, error) {
	// Between the shift and the change of rule, the cells are on neither rule's grid.
	cells = cells.Clone()
	x, y := cells.BigBounds().Middle()
	if err := cells.Shift(x.Sub(at.X, x), y.Sub(at.Y, y), budget); err != nil {
		return v, err
	}
	cells, err := cells.Under(v.now.cells.Rule(), budget)
	if err != nil {
		return v, err
	}
	return v.put(&lifted{cells, v.now.cells}, cells.BigBounds(), budget)
}

// Copy returns the selection, or the whole pattern, as RLE. Cells that are too far out for RLE to give their place are moved to the origin.
func (s *Session) Copy() (text []byte, err error) {
	err = s.do("copying", func(v version, budget memory.Budget) error {
		cells, err := v.selected(budget)
		if err != nil {
			return err
		}
		bounds := cells.BigBounds()
		if _, near := bounds.Small(); !near {
			if err := cells.Shift(new(big.Int).Neg(bounds.X), new(big.Int).Neg(bounds.Y), budget); err != nil {
				return err
			}
		}
		about := v.about
		if v.selection != nil {
			about = new(About)
		}
		text, err = s.encode("clipboard.rle", about.pattern(cells), budget)
		return err
	})
	return text, err
}

func (a *About) pattern(cells *world.World) *pattern.Pattern {
	return &pattern.Pattern{Board: world.Put(new(sparse.Board), cells), Name: a.Name, Author: a.Author, Comments: a.Comments}
}

// Export returns the pattern as a file of the kind that a name's extension asks for: any format, or .png, .svg or .gif.
func (s *Session) Export(name string) (data []byte, err error) {
	err = s.do("saving", func(v version, budget memory.Budget) error {
		data, err = s.encode(name, v.about.pattern(v.now.cells.Snapshot()), budget)
		return err
	})
	return data, err
}

// Save writes the pattern to a file.
func (s *Session) Save(path string) error {
	return s.do("saving", func(v version, budget memory.Budget) error {
		// To quit must not lose a file that was asked for.
		options, report := s.writerOptions(context.WithoutCancel(budget.Context), path, budget)
		defer report()
		return life.Save(path, v.about.pattern(v.now.cells.Snapshot()), options...)
	})
}

func (s *Session) writerOptions(ctx context.Context, name string, budget memory.Budget) (options []pattern.WriteOption, report func()) {
	var losses []string
	note := func(warning string) { losses = append(losses, name+": "+warning) }
	return []pattern.WriteOption{pattern.WithContext(ctx), sparse.WithMemoryLimit(int64(budget.Left())), pattern.OnLoss(note)}, func() { s.tell(losses...) }
}

// animationSteps is how many steps an exported GIF shows.
const animationSteps = 60

func (s *Session) encode(name string, p *pattern.Pattern, budget memory.Budget) (_ []byte, err error) {
	out := &buffer{budget: budget}
	drawing := []render.Option{render.WithContext(budget.Context), sparse.WithMemoryLimit(int64(budget.Left()))}
	var step *big.Int
	s.locked(func() {
		step = stepAt(s.speed)
		if s.selection != nil {
			drawing = append(drawing, render.WithWindow(sparse.BigRect(*s.selection)))
		}
		if s.camera.screen.Light {
			drawing = append(drawing, render.WithLightTheme())
		}
	})
	switch strings.ToLower(path.Ext(name)) {
	case ".png":
		err = render.PNG(out, p, drawing...)
	case ".svg":
		err = render.SVG(out, p, drawing...)
	case ".gif":
		err = render.GIF(budget.Context, out, p, new(big.Int).Mul(step, big.NewInt(animationSteps)), append(option.As[render.GIFOption](drawing), render.WithStep(step))...)
	default:
		options, report := s.writerOptions(budget.Context, name, budget)
		defer report()
		err = life.Write(out, name, p, options...)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return out.data, nil
}

// buffer holds a file within a budget.
type buffer struct {
	data   []byte
	budget memory.Budget
}

func (b *buffer) Write(p []byte) (int, error) {
	const copies = 3 // as it grows, and on its way out
	if err := b.budget.Check("the file", float64(copies*(len(b.data)+len(p)))); err != nil {
		return 0, err
	}
	b.data = append(b.data, p...)
	return len(p), nil
}
