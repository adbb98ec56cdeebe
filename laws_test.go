package life_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life"
	"github.com/life/life/analyze"
	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/rules/traits"
	"github.com/life/life/internal/testkit"
	"github.com/life/life/pattern"
	"github.com/life/life/rewind"
	"github.com/life/life/rule"
	"github.com/life/life/sparse"
)

// A law says that doing something and then stepping is stepping and then doing it. Each is tried under every
// family of rules, on every kind of grid. Where an operation refuses one, the table says so.

// subject is a pattern to try a law on.
type subject struct {
	*testing.T
	family string
	rng    *rand.Rand
	board  *sparse.Board
	traits.Traits
}

const lawSteps = 5

func (s subject) stepped(b *sparse.Board, generations int64) *sparse.Board {
	b = b.Clone()
	require.NoError(s, b.Advance(s.Context(), generations))
	return b
}

func (s subject) commutes(operation func(*sparse.Board) (*sparse.Board, error)) error {
	first, err := operation(s.board.Clone())
	if err != nil {
		return err
	}
	second, err := operation(s.stepped(s.board, lawSteps))
	require.NoError(s, err)
	require.True(s, s.stepped(first, lawSteps).Equal(second), "rule %v", s.board.Rule())
	return nil
}

func saved(extension string) func(subject) error {
	return func(s subject) error {
		return s.commutes(func(b *sparse.Board) (*sparse.Board, error) {
			var file bytes.Buffer
			if err := life.Write(&file, extension, &pattern.Pattern{Board: b}); err != nil {
				return nil, err
			}
			p, err := life.Read(&file)
			require.NoError(s, err)
			require.Equal(s, b.Rule(), p.Board.Rule())
			return p.Board, nil
		})
	}
}

// anywhere puts a board's cells on the subject's grid, across its seams if need be.
func (s subject) anywhere(b *sparse.Board, by geom.Point) *sparse.Board {
	moved := sparse.New(s.board.Rule())
	require.NoError(s, moved.SetGeneration(b.Generation()))
	for c, state := range b.States() {
		at, _ := s.Fold(geom.Point(c).Add(by))
		require.NoError(s, moved.SetState(sparse.Cell(at), state))
	}
	return moved
}

// needle returns the subject's cells on the plane, and a place for them: on a seam, if the grid has one that leaves the rule as it is.
func (s subject) needle() (*sparse.Board, geom.Point) {
	needle, err := s.board.Window(s.board.Bounds())
	require.NoError(s, err)
	if s.Joined() && s.SeamsKeepTheRule() {
		return needle, geom.Point{X: -4, Y: max(s.Area().Min.Y, -99) - 2}
	}
	return needle, geom.Point{X: -4, Y: -3}
}

func live(s subject, b *sparse.Board) *sparse.Board {
	b = b.Clone()
	require.NoError(s, b.SetRule(traits.Unmarked(b.Rule())))
	return b
}

var laws = []struct {
	name    string
	holds   func(subject) error
	refuses func(subject) bool
}{
	{"RLE", saved(".rle"), nil},
	{"macrocell", saved(".mc"), nil},
	{"Life 1.06", saved(".life"), func(s subject) bool { return s.board.Rule() != rule.Rule{} }},
	{"JSON", func(s subject) error {
		return s.commutes(func(b *sparse.Board) (*sparse.Board, error) {
			data, err := json.Marshal(b)
			again := new(sparse.Board)
			return again, errors.Join(err, json.Unmarshal(data, again))
		})
	}, nil},
	{"orient", func(s subject) (err error) {
		for _, o := range s.Symmetries() {
			// A finite grid has symmetries of its own, about its middle.
			if !s.Finite() {
				err = errors.Join(err, s.commutes(func(b *sparse.Board) (*sparse.Board, error) { return b, b.Orient(sparse.Orientation(o)) }))
			}
		}
		return errors.Join(err, s.board.Clone().Orient(sparse.FlipX))
	}, func(s subject) bool { return s.Hexagonal() && !slices.Contains(s.Symmetries(), geom.FlipX) }},
	{"translate", func(s subject) error {
		return s.commutes(func(b *sparse.Board) (*sparse.Board, error) { return b, b.Translate(sparse.Cell{X: 2, Y: -1}) })
	}, nil},
	{"combine", func(s subject) error {
		far := s.board.Clone()
		require.NoError(s, far.Translate(sparse.Cell{X: 90}))
		return s.commutes(func(b *sparse.Board) (*sparse.Board, error) {
			return b, b.Union(s.stepped(far, b.Generation()-far.Generation()))
		})
	}, nil},
	{"find and replace", func(s subject) error {
		needle, at := s.needle()
		p := &pattern.Pattern{Board: s.anywhere(needle, at)}
		want := s.stepped(live(s, p.Board), lawSteps)
		found, err := life.Replace(s.Context(), p, needle, needle)
		require.NoError(s, err)
		require.Positive(s, found.Count().Sign())
		require.True(s, want.Equal(s.stepped(live(s, p.Board), lawSteps)))
		_, err = life.Replace(s.Context(), p, needle, nil)
		require.NoError(s, err)
		require.Zero(s, live(s, p.Board).Population())
		return nil
	}, nil},
	{"apgcode", func(s subject) error {
		needle, at := s.needle()
		b := s.stepped(s.anywhere(needle, at), 40)
		r, err := analyze.Classify(s.Context(), b, analyze.WithGenerations(40))
		if err != nil || r.Apgcode == "" {
			return err
		}
		object, err := analyze.ParseApgcodeUnder(r.Apgcode, needle.Rule())
		require.NoError(s, err)
		again, err := analyze.Classify(s.Context(), object, analyze.WithGenerations(40))
		require.Equal(s, []any{r.Apgcode, r.Kind, r.Period}, []any{again.Apgcode, again.Kind, again.Period})
		return err
	}, nil},
	{"rewind", func(s subject) error {
		later := s.board.Clone()
		// Package rewind has a test for boundary cells, which it takes only where they make no difference.
		require.NoError(s, errors.Join(later.SetRule(traits.Unmarked(later.Rule())), later.SetRule(s.board.Rule())))
		later.Step()
		found, err := rewind.Board(s.Context(), later, 1)
		if err == nil && found.Found {
			found.Parent.Step()
			unmarked := traits.Unmarked(later.Rule())
			require.NoError(s, errors.Join(later.SetRule(unmarked), found.Parent.SetRule(unmarked)))
			testkit.RequireSame(s.T, later, found.Parent, "the parent's next generation")
		}
		require.False(s, found.Orphan)
		return err
	}, func(s subject) bool { return traits.Unmarked(s.board.Rule()).States() > 2 || s.Range() > 1 }},
}

func TestLaws(t *testing.T) {
	for _, family := range testkit.Families {
		t.Run(family, func(t *testing.T) {
			t.Parallel()
			for seed, grid := range []string{"", "", "", ":P300,120", ":T300,120", ":T300+5,120", ":T0,120", ":K300*,120", ":K300,120*", ":C300,120", ":S300"} {
				rng := testkit.Rand(seed)
				r, err := testkit.Rule(rng, family).On(rule.MustParse("Life" + grid).Grid())
				if errors.Is(err, rule.ErrUnsupported) && traits.Of(testkit.Rule(testkit.Rand(seed), family)).Range() > 1 {
					continue
				}
				require.NoError(t, err)
				if traits.Of(r).Fills() {
					continue // no pattern is alone on a grid that fills
				}
				if family == "table" {
					r = standingAlone(t, r, testkit.Table(testkit.Rand(seed)))
				}
				b := testkit.Sow(rng, sparse.New(r), testkit.Box(-3, -3, 6, 6))
				require.NoError(t, errors.Join(b.Set(sparse.Cell{}), b.SetGeneration(int64(seed))))
				for _, law := range laws {
					t.Run(law.name+grid, func(t *testing.T) {
						s := subject{t, family, rng, b, traits.Of(r)}
						if err := law.holds(s); law.refuses != nil && law.refuses(s) {
							require.ErrorIs(t, err, sparse.ErrInput)
						} else {
							require.NoError(t, err)
						}
					})
				}
			}
		})
	}
}

// standingAlone returns a rule as it is when its text follows a pattern.
func standingAlone(t *testing.T, r rule.Rule, text string) rule.Rule {
	p, err := life.Parse(fmt.Sprintf("x = 0, y = 0, rule = %v\n!\n%s", r, text))
	require.NoError(t, err)
	return p.Board.Rule()
}
