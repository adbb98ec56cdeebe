package view

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/testkit"
)

// drawing returns a session with a shelf, in which a line of five cells has been drawn.
func drawing(t *testing.T, folder string) *Session {
	s := New(t.Context(), Settings{Shelf: &Shelf{folder: folder}})
	t.Cleanup(func() { _, _ = s.Close() }) // nothing may write while the folder is removed
	require.NoError(t, s.Draw(cell(0, 0), cell(4, 0), 1, false))
	return s
}

func namesOn(t *testing.T, s *Session) (names []string) {
	pieces, err := s.Pieces()
	require.NoError(t, err)
	for _, piece := range pieces {
		names = append(names, piece.Name)
	}
	slices.Sort(names)
	return names
}

func TestADeletedDrawingIsStillKept(t *testing.T) {
	s := drawing(t, t.TempDir())
	require.NoError(t, s.Delete())
	require.Equal(t, []string{"5 cells, 5×1"}, namesOn(t, s))
	require.NoError(t, s.Draw(cell(0, 0), cell(3, 0), 1, false))
	s.Select(cell(0, 0), cell(2, 0))
	require.NoError(t, s.Delete())
	require.NoError(t, s.Step()) // the last cell dies
	_, err := s.Close()
	require.NoError(t, err)
	require.Equal(t, []string{"1 cell", "4 cells, 4×1", "5 cells, 5×1"}, namesOn(t, s))
}

func TestARuleForAnEmptyBoardIsNoWork(t *testing.T) {
	s := New(t.Context(), Settings{Shelf: &Shelf{folder: t.TempDir()}})
	require.NoError(t, errors.Join(s.SetRule("B36/S23"), s.Clear()))
	require.Empty(t, namesOn(t, s))
	require.Empty(t, s.Status().Notice.Text)
}

func TestNewSaysWhereTheDrawingIs(t *testing.T) {
	s := drawing(t, t.TempDir())
	require.NoError(t, s.Clear())
	require.Contains(t, s.Status().Notice.Text, "is under Open")

	file := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(file, nil, 0o600))
	s = drawing(t, filepath.Join(file, "recent"))
	require.NoError(t, s.Clear())
	require.Contains(t, s.Status().Notice.Text, "cannot be kept")
}

func TestADeletedPieceStaysDeleted(t *testing.T) {
	for _, byAnother := range []bool{false, true} {
		s := drawing(t, t.TempDir())
		require.Len(t, namesOn(t, s), 1)
		deleter := s
		if byAnother {
			deleter = New(t.Context(), Settings{Shelf: s.Shelf()})
		}
		require.NoError(t, errors.Join(deleter.DeletePiece(s.id), s.Step()))
		file, err := s.Close()
		require.NoError(t, err)
		require.Empty(t, file)
		require.NoError(t, s.Clear())
		require.Contains(t, s.Status().Notice.Text, "is not in your recent work")
		require.Empty(t, namesOn(t, s))
	}
}

func TestAChosenNameOutlastsEdits(t *testing.T) {
	s := drawing(t, t.TempDir())
	require.Len(t, namesOn(t, s), 1)
	id := s.id
	require.ErrorContains(t, s.RenamePiece(id, " "), "empty")
	require.NoError(t, errors.Join(s.RenamePiece(id, "My line"), s.Draw(cell(9, 9), cell(9, 9), 1, false)))
	require.Equal(t, []string{"My line"}, namesOn(t, s))
	require.NoError(t, s.OpenPiece(id))
	require.Equal(t, "My line", s.Status().About.Name)
	require.EqualValues(t, 6, s.Status().Population.Int64())
}

func TestWorkIsNamedByWhatItIs(t *testing.T) {
	for text, name := range map[string]string{
		"bo$2bo$3o!":                          "glider",
		"3o!":                                 "blinker",
		"2o3b2o$2o3b2o!":                      "still life of 8 cells",
		"3o3b3o!":                             "oscillator of period 2",
		"x = 5, y = 1, rule = B36/S23\n2obo!": "3 cells, 4×1, B36/S23",
		"#N Mine\n3o!":                        "Mine",
	} {
		require.Equal(t, name, open(t, text).name())
	}
}

func TestASoupOverADrawingLeavesItsPiece(t *testing.T) {
	s := drawing(t, t.TempDir())
	for seed := range 3 {
		require.NoError(t, s.Fill(1, testkit.Rand(seed)))
		names := namesOn(t, s)
		require.Len(t, names, 2, "one soup after another is one piece")
		require.Contains(t, names, "5 cells, 5×1")
	}
	s.Select(cell(0, 0), cell(1, 1))
	require.NoError(t, s.Fill(1, testkit.Rand(0)))
	require.Len(t, namesOn(t, s), 2, "a small soup is an edit")
}

func TestAnErasedDrawingIsKeptWhole(t *testing.T) {
	s := drawing(t, t.TempDir())
	for x := range int64(4) {
		require.NoError(t, s.Draw(cell(x, 0), cell(x+1, 0), 0, x > 0))
	}
	require.Equal(t, []string{"5 cells, 5×1"}, namesOn(t, s))
}
