package view

import (
	"errors"
	"fmt"
	"math/big"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
)

func TestASwitchOfRuleLeavesThePasteInHand(t *testing.T) {
	s := open(t, "block")
	require.NoError(t, s.Paste([]byte("x = 3, y = 1, rule = B36/S23\n3o!"), new(cell(1, 1))))
	offer := s.Status().Remark.Number
	require.NoError(t, errors.Join(s.Move(big.NewInt(0), big.NewInt(-1), false), s.Accept(offer), s.Move(big.NewInt(0), big.NewInt(3), false)))
	require.Equal(t, "B36/S23 7", fmt.Sprint(s.Status().Rule, " ", s.Status().Population))
	require.ErrorIs(t, s.Accept(offer), errOfferGone)
}

func TestAPasteThatNeedsItsRuleOffersThat(t *testing.T) {
	s := open(t, "block")
	require.ErrorContains(t, s.Paste([]byte("x = 3, y = 1, rule = WireWorld\n3C!"), new(cell(9, 9))), "no such state")
	require.NoError(t, s.Accept(s.Status().Remark.Number))
	require.Equal(t, "WireWorld 7", fmt.Sprint(s.Status().Rule, " ", s.Status().Population))
}

func TestANewEmptyBoardOpensAnyPaste(t *testing.T) {
	s := New(t.Context(), Settings{})
	require.NoError(t, errors.Join(s.SetRule("WireWorld"), s.Paste([]byte("glider"), nil)))
	require.Equal(t, rule.Rule{}, s.Status().Rule)
	require.Equal(t, "glider", s.Status().About.Name)
}

func TestADoubledStepEndsWithItsRun(t *testing.T) {
	s := open(t, "block")
	for _, end := range []func() error{s.Reset, s.Clear} {
		s.SetSpeed(2)
		s.SetDoubling(true)
		s.Play(true)
		for range 5 {
			s.lastTick = time.Time{}
			s.Tick()
		}
		s.SetDoubling(false)
		require.Equal(t, 7, s.Status().Speed)
		s.SetSpeed(6)
		require.NoError(t, end())
		require.Equal(t, 2, s.Status().Speed)
	}
}

func TestGoingBackKeepsThePatternInSight(t *testing.T) {
	for _, name := range []string{"glider", "gosper-glider-gun"} {
		s := open(t, name)
		require.NoError(t, s.GoTo(big.NewInt(1e6)))
		s.Fit()
		require.NoError(t, s.Reset())
		require.True(t, s.camera.sees(s.now.bounds), name)
		require.Negative(t, s.Status().Zoom, name)
	}
	s := open(t, "glider")
	require.NoError(t, errors.Join(s.GoTo(big.NewInt(4000)), s.SetRule("Life:T20,20"), s.Back()))
	require.True(t, s.camera.sees(s.now.bounds))

	// A user who watches a part of the pattern goes on watching that.
	s = open(t, "gosper-glider-gun")
	s.Look(4, 0, 0)
	watching := s.camera
	require.NoError(t, errors.Join(s.Step(), s.Reset()))
	require.Equal(t, watching, s.camera)
}

func TestTheCursorDrawsInSight(t *testing.T) {
	s := open(t, "x = 0, y = 0\n!")
	s.Look(1, 5000, 0)
	require.NoError(t, s.DrawAtCursor(1))
	require.EqualValues(t, 1, s.Status().Population.Int64())
	require.True(t, s.camera.sees(s.now.bounds))
}

func TestASecondDeleteSparesTheRest(t *testing.T) {
	s := open(t, "block")
	s.Select(cell(0, 0), cell(1, 0))
	require.NoError(t, s.Delete())
	require.Nil(t, s.Status().Selection)
	require.ErrorIs(t, s.Delete(), errNoSelection)
	require.EqualValues(t, 2, s.Status().Population.Int64())
}

func TestARefusedEditDoesNotPause(t *testing.T) {
	s := open(t, "glider")
	s.Play(true)
	require.Error(t, s.SetRule("nonsense"))
	require.True(t, s.Status().Playing)
	require.NoError(t, s.SetRule("HighLife"))
	require.False(t, s.Status().Playing)
}

func TestAParentIsDescribedAsOne(t *testing.T) {
	s := open(t, "#N Line\n#C It blinks.\n3o!")
	require.NoError(t, s.FindParent())
	require.Equal(t, &About{Name: "A parent of Line"}, s.Status().About)
	require.Contains(t, s.Status().Remark.Text, "This is a parent")
	require.NoError(t, s.FindParent())
	require.Equal(t, "An ancestor of Line", s.Status().About.Name)

	require.NoError(t, errors.Join(s.Clear(), s.Back()))
	require.Equal(t, "This is the start.", s.Status().Remark.Text)
	require.Empty(t, s.Status().Remark.Offer)
	require.ErrorContains(t, s.FindParent(), "empty board")
}

func TestCellsFarAwayCanBeCopied(t *testing.T) {
	s := open(t, "glider")
	far, _ := new(big.Int).SetString("100000000000000000000", 10)
	require.NoError(t, s.GoTo(far))
	text, err := s.Copy()
	require.NoError(t, err)
	require.Empty(t, s.Status().Notice.Text)
	copied := open(t, string(text))
	require.Equal(t, far, copied.Status().Generation)
	require.Equal(t, testkit.Builtin(t, "glider").Board.Bounds(), cellsOf(copied).Bounds())

	require.NoError(t, s.Paste(text, new(cell(0, 0))))
	require.EqualValues(t, 10, s.Status().Population.Int64())
}

func TestAPasteThatNamesNoRuleTakesTheBoards(t *testing.T) {
	for _, text := range []string{"bo$2bo$3o!", "x = 3, y = 3\nbo$2bo$3o!", ".O.\n..O\nOOO", "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2", "xq4_153"} {
		for _, chosen := range []string{"HighLife", "HighLife:T20,20", "345/2/4", "LifeHistory"} {
			s := New(t.Context(), Settings{})
			require.NoError(t, errors.Join(s.SetRule(chosen), s.Paste([]byte(text), nil)), text)
			require.Equal(t, rule.MustParse(chosen), s.Status().Rule, text)
			require.NoError(t, s.Paste([]byte(text), new(cell(6, 6))), text)
			require.Empty(t, s.Status().Remark.Offer, text)
			require.EqualValues(t, 10, s.Status().Population.Int64(), text)
		}
	}
	for _, c := range [][2]string{
		{"WireWorld", "bo$2bo$3o!"}, {"HighLife", "x = 3, y = 1, rule = B3/S23\n3o!"}, {"HighLife", "#Life 1.05\n#N\n***"}, {"HighLife", "#rle=3o!"},
	} {
		s := New(t.Context(), Settings{})
		require.NoError(t, errors.Join(s.SetRule(c[0]), s.Paste([]byte(c[1]), nil)))
		require.Equal(t, rule.Rule{}, s.Status().Rule, c)
	}
}

func TestUndoBringsBackNoSelectionThatWasDropped(t *testing.T) {
	s := open(t, "block")
	s.SelectAll()
	require.NoError(t, errors.Join(s.Delete(), s.Undo()))
	require.NotNil(t, s.Status().Selection)
	require.NoError(t, s.Delete())
	s.SelectNothing()
	require.NoError(t, s.Undo())
	require.Nil(t, s.Status().Selection)
	require.EqualValues(t, 4, s.Status().Population.Int64())
}
