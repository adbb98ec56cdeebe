package view

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
	"github.com/life/life/sparse"
)

// user clicks at random. Its model is plain boards: what it has seen, and what it expects of each offer.
type user struct {
	*testing.T
	s   *Session
	rng *rand.Rand

	stored  map[string][]byte // the recent work, as a browser has it
	edited  *sparse.Board     // the result of the last click, if that was an edit that left cells
	offered int               // the number of the offer that should stand, or 0
	accept  func(before, after *sparse.Board)
}

var clickRules = []string{"B3/S23", "B36/S23", "345/2/4"}

func (u *user) cell() Cell { return cell(u.rng.Int64N(6), u.rng.Int64N(6)) }

// expectOffer notes that the last click should have made an offer, and what to take it should do.
func (u *user) expectOffer(label string, accept func(before, after *sparse.Board)) {
	r := u.s.Status().Remark
	require.Equal(u, label, r.Offer)
	u.offered, u.accept = r.Number, accept
}

func (u *user) paste() error {
	theirs, before := rule.MustParse(clickRules[u.rng.IntN(2)]), u.s.Status()
	err := u.s.Paste(fmt.Appendf(nil, "x = 3, y = 1, rule = %v\n3o!", theirs), new(u.cell()))
	require.NoError(u, err)
	if u.offered = 0; u.s.Status().Opened == before.Opened && theirs != before.Rule {
		u.expectOffer("Switch to "+theirs.String(), func(before, after *sparse.Board) {
			require.Equal(u, theirs, after.Rule())
			require.Equal(u, before.Generation(), after.Generation())
			require.ElementsMatch(u, slices.Collect(before.Cells()), slices.Collect(after.Cells()))
		})
	}
	return nil
}

func (u *user) back() error {
	before := u.s.Status()
	require.NoError(u, u.s.Back())
	if u.offered = 0; !before.CanGoBack && before.Population.Sign() > 0 {
		u.expectOffer("Find a parent", func(before, after *sparse.Board) {
			require.NoError(u, after.Advance(u.Context(), 1, sparse.WithEngine(sparse.CountMap)))
			require.ElementsMatch(u, slices.Collect(before.Cells()), slices.Collect(after.Cells()))
		})
	}
	return nil
}

// acceptAny presses the button of the offer that stands, or of any earlier remark.
func (u *user) acceptAny() error {
	number, before := u.rng.IntN(u.s.remarks+2), cellsOf(u.s)
	// The search for the parent of a large pattern is slow.
	if u.offered != 0 && (number == u.offered || u.rng.IntN(4) > 0) {
		if size := before.Bounds(); u.s.Status().Remark.Offer == "Find a parent" && size.Dx()*size.Dy() > 16 {
			return nil
		}
		number = u.offered
	}
	err := u.s.Accept(number)
	if number != u.offered || number == 0 {
		require.ErrorIs(u, err, errOfferGone)
	} else if err == nil {
		u.accept(before, cellsOf(u.s))
		u.offered = 0
	}
	return err
}

// requireUnderOpen checks that some piece of recent work has a board.
func (u *user) requireUnderOpen(want *sparse.Board) {
	for _, data := range u.stored {
		later := New(u.Context(), Settings{})
		require.NoError(u, later.Restore(data, false))
		if cellsOf(later).Equal(want) {
			return
		}
	}
	require.Fail(u, "the drawing is not under Open")
}

func (u *user) store() {
	for {
		piece, data, err := u.s.Unkept()
		require.NoError(u, err)
		if data == nil {
			return
		}
		u.stored[piece.ID] = data
	}
}

func TestAnyClicks(t *testing.T) {
	testkit.Seeds(t, 20, func(t *testing.T, seed int) {
		s := New(t.Context(), Settings{})
		s.SetScreen(Screen{Width: 400, Height: 300})
		u := &user{T: t, s: s, rng: testkit.Rand(seed), stored: map[string][]byte{}}
		quiet := func(f func()) func() error { return func() error { f(); return nil } }
		clicks := []struct {
			name string
			do   func() error
		}{
			{"draw", func() error { return s.Draw(u.cell(), u.cell(), 1, false) }},
			{"draw", func() error { return s.DrawAtCursor(1) }},
			{"paste", u.paste}, {"paste", u.paste},
			{"move", func() error { return s.Move(big.NewInt(1), big.NewInt(-1), false) }},
			{"move", func() error { return s.Turn(geom.Orientation(sparse.Rotate90)) }},
			{"rule", func() error { return s.SetRule(append(clickRules, "nonsense")[u.rng.IntN(4)]) }},
			{"delete", s.Delete}, {"new", s.Clear},
			{"new", func() error { return s.Open("a test", []byte("glider")) }},
			{"accept", u.acceptAny}, {"accept", u.acceptAny}, {"accept", u.acceptAny},
			{"step", s.Step}, {"back", u.back}, {"back", u.back}, {"reset", s.Reset}, {"undo", s.Undo}, {"undo", s.Redo},
			{"look", quiet(func() { s.Select(u.cell(), u.cell()) })}, {"look", quiet(s.SelectAll)}, {"look", quiet(s.SelectNothing)},
			{"look", quiet(func() { s.MoveCursor(1, 0, false) })}, {"look", quiet(s.Fit)},
		}
		var done []string
		defer func() {
			if t.Failed() {
				t.Log(done)
			}
		}()
		for range 200 {
			click := clicks[u.rng.IntN(len(clicks))]
			done = append(done, click.name)
			was, before, status := s.now, cellsOf(s), s.Status()
			err := click.do()
			after, changed := cellsOf(s), s.now != was
			require.False(t, err != nil && changed, "a click that fails changes nothing")
			u.store()

			// An offer stands until the cells change, and one of another rule even while they are moved.
			if changed && u.offered == status.Remark.Number && (click.name != "move" || status.Remark.Offer == "Find a parent") {
				u.offered = 0
			}
			if r := s.Status().Remark; r.Offer != "" || u.offered != 0 {
				require.Equal(t, u.offered, r.Number)
			}
			if !changed {
				continue
			}

			// A drawing is under Open as soon as it is made, and still there once it is off the board.
			isEdit := slices.Contains([]string{"draw", "paste", "move", "rule", "delete", "accept"}, click.name)
			gone := s.Status().Opened != status.Opened || after.Population() == 0 || click.name == "reset"
			if u.edited != nil && gone && click.name != "undo" {
				u.requireUnderOpen(u.edited)
			}
			if u.edited = nil; isEdit && after.Population() > 0 && (s.Status().Opened == status.Opened || click.name == "accept") {
				u.edited = after
			}

			// Undo brings back what any edit replaced. It would end an offer, so it is not always tried.
			if (isEdit || click.name == "new" || click.name == "reset") && u.offered == 0 {
				require.NoError(t, s.Undo())
				testkit.RequireSame(t, before, cellsOf(s), "undone")
				require.NoError(t, s.Redo())
				testkit.RequireSame(t, after, cellsOf(s), "redone")
				u.store()
			}
		}
	})
}
