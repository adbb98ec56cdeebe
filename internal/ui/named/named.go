// Package named makes the patterns that need no file.
package named

import (
	"cmp"
	"errors"
	"strings"

	"github.com/life/life/analyze"
	"github.com/life/life/internal/codec/format"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/rules/traits"
	"github.com/life/life/internal/study/apgcode"
	"github.com/life/life/pattern"
	"github.com/life/life/pattern/builtin"
	"github.com/life/life/soup"
	"github.com/life/life/sparse"
)

// Load returns the pattern of a built-in name, an apgcode, a soup's id or a share link. For any other text its error wraps fs.ErrNotExist.
func Load(name string, options ...pattern.Option) (*pattern.Pattern, error) {
	if IsLink([]byte(name)) {
		return readLink(name, options)
	}
	if apgcode.Resembles(name) || strings.HasPrefix(name, "soup:") || strings.HasPrefix(name, "soup-") && strings.Contains(name, ":") {
		return generate(name, options)
	}
	return builtin.Load(name, options...)
}

// generate makes the pattern of an apgcode or a soup's id.
func generate(name string, options []pattern.Option) (p *pattern.Pattern, err error) {
	p = &pattern.Pattern{Name: name}
	settings := format.Configure(options)
	if apgcode.Resembles(name) {
		settings.Rule = cmp.Or(settings.Rule, &settings.Assumed)
		p.Board, err = analyze.ParseApgcodeUnder(name, *settings.Rule)
	} else {
		var s soup.Soup
		s, err = soup.Parse(name)
		if err == nil && settings.Rule != nil {
			s.Symmetry, err = s.Symmetry.For(s.Seed, *settings.Rule)
		}
		if err == nil {
			p.Board, err = s.Board()
		}
	}
	if err != nil {
		return nil, err
	}
	if r := settings.Rule; r != nil && *r != p.Board.Rule() {
		err = errors.Join(p.Board.Translate(sparse.Cell(traits.Of(*r).Centering(world.Of(p.Board).Bounds()))), p.Board.SetRule(*r))
	}
	return p, err
}
