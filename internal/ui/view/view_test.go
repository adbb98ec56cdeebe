package view

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math/big"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
	"github.com/life/life/sparse"
)

func cell(x, y int64) Cell { return Cell{big.NewInt(x), big.NewInt(y)} }

func open(tb testing.TB, text string) *Session {
	s := New(tb.Context(), Settings{})
	s.SetScreen(Screen{Width: 400, Height: 300})
	require.NoError(tb, s.Open("a test", []byte(text)))
	return s
}

func cellsOf(s *Session) *sparse.Board { return world.Put(new(sparse.Board), s.now.cells.Clone()) }

// model is a session as plain boards, which the count map advances.
type model struct {
	edits []*sparse.Board // by generation
	now   *sparse.Board
}

func (m model) edited(change func(*sparse.Board)) model {
	m.now = m.now.Clone()
	change(m.now)
	m.edits = append(slices.DeleteFunc(slices.Clone(m.edits), func(b *sparse.Board) bool { return b.Generation() >= m.now.Generation() }), m.now)
	return m
}

func (m model) at(t *testing.T, generation int64) model {
	m.edits = slices.DeleteFunc(slices.Clone(m.edits), func(b *sparse.Board) bool { return b.Generation() > generation })
	m.now = m.edits[len(m.edits)-1].Clone()
	require.NoError(t, m.now.Advance(t.Context(), generation-m.now.Generation(), sparse.WithEngine(sparse.CountMap)))
	return m
}

func TestASessionAgreesWithPlainBoards(t *testing.T) {
	for seed, name := range []string{"Life", "Life:T40,30", "345/2/4", "B0123478/S01234678", "R2,C0,M1,S5..9,B7..8,NM", "B2o/S2m34H", "WireWorld:P30,30"} {
		rng, r := testkit.Rand(seed), rule.MustParse(name)
		s := open(t, "x = 0, y = 0, rule = "+name+"\n!")
		m := model{now: sparse.New(r)}.edited(func(*sparse.Board) {})
		for i := range 150 {
			x, y, before := rng.Int64N(16)-8, rng.Int64N(16)-8, m
			part := m.now.Clone()
			part.Crop(testkit.Box(x, y, 5, 4))
			s.Select(cell(x+4, y), cell(x, y+3))
			switch rng.IntN(6) {
			case 0:
				state := uint8(1 + rng.IntN(r.States()-1))
				require.NoError(t, s.Draw(cell(x, y), cell(x+3, y+3), state, false))
				m = m.edited(func(b *sparse.Board) {

					for d := range int64(4) {
						require.NoError(t, b.SetState(sparse.Cell{X: x + d, Y: y + d}, state))
					}
				})
			case 1:
				require.NoError(t, s.Move(big.NewInt(3), big.NewInt(0), false))
				require.NoError(t, s.Move(big.NewInt(-5), big.NewInt(1), true))
				m = m.edited(func(b *sparse.Board) {
					b.Difference(part)
					require.NoError(t, errors.Join(part.Translate(sparse.Cell{X: -2, Y: 1}), b.Union(part)))
				})
			case 2:
				if m.now.Population() == 0 {
					continue
				}
				require.NoError(t, s.Delete())
				m = m.edited(func(b *sparse.Board) { b.Difference(part) })
			case 3:
				if part.Population() == 0 {
					continue
				}
				text, err := s.Copy()
				require.NoError(t, err)
				require.NoError(t, s.Paste(text, new(cell(y, x))))
				from := part.Bounds()
				m = m.edited(func(b *sparse.Board) {
					require.NoError(t, errors.Join(part.Translate(sparse.Cell{X: y - from.Min.X - from.Dx()/2, Y: x - from.Min.Y - from.Dy()/2}), b.Union(part)))
				})
			default:
				s.unsaved = time.Hour * time.Duration(rng.IntN(2))
				m = m.at(t, max(m.now.Generation()+rng.Int64N(7)-3, 0))
				require.NoError(t, s.GoTo(big.NewInt(m.now.Generation())))
				before = model{}
			}
			if before.now != nil {
				require.NoError(t, s.Undo())
				testkit.RequireSame(t, before.now, cellsOf(s), fmt.Sprint(name, " undone at ", i))
				require.NoError(t, s.Redo())
			}
			testkit.RequireSame(t, m.now, cellsOf(s), fmt.Sprint(name, " at ", i))
		}
	}
}

func TestEachDotIsItsCell(t *testing.T) {
	for _, away := range []string{"0", "1000000000000000000000000000000"} {
		s := open(t, "glider")
		far, _ := new(big.Int).SetString(away, 10)
		require.NoError(t, s.Move(far, far, false))
		require.NoError(t, s.Draw(Cell{far, far}, Cell{far, far}, 1, false))
		s.Fit()
		s.Look(0.7, 33, -21)
		p, status, err := s.Picture()
		require.NoError(t, err)
		var alive []string
		for i := range p.Width * p.Height {
			if dot := image.Pt(i%p.Width, i/p.Width); p.At(dot) != 0 {
				c := p.Cell(dot)
				alive = append(alive, fmt.Sprint(c.X.Sub(c.X, far), c.Y.Sub(c.Y, far)))
			}
		}
		require.Equal(t, []string{"0 0", "1 0", "2 1", "0 2", "1 2", "2 2"}, alive)
		require.EqualValues(t, 6, status.Population.Int64())
	}
}

func TestFourRotationsEndWhereTheyBegan(t *testing.T) {
	s := open(t, "lwss")
	start := cellsOf(s)
	for i := range 4 {
		require.NoError(t, s.Turn(geom.Orientation(sparse.Rotate90)))
		require.Equal(t, i == 3, start.Equal(cellsOf(s)))
	}
}

func TestAFailureLeavesTheBoard(t *testing.T) {
	s := open(t, "#CXRLE Gen=10\nx = 3, y = 1, rule = WireWorld:T8,8\n3C!")
	s.settings.Limit = 32 << 20
	start, undone := s.now, len(s.undo)
	for want, fail := range map[string]func() error{
		"x.rle: line 2":           func() error { return s.Open("x.rle", []byte("x = 1, y = 1\n?!")) },
		"no such state as 3":      func() error { return s.SetRule("Life") },
		"no such state as 9":      func() error { return s.Draw(cell(0, 0), cell(0, 0), 9, false) },
		"(9,0) is outside":        func() error { return s.Draw(cell(9, 0), cell(9, 0), 1, false) },
		"cells would be outside":  func() error { return s.Move(big.NewInt(9), big.NewInt(0), false) },
		"starts at generation 10": func() error { return s.GoTo(big.NewInt(9)) },

		"of version 2": func() error { return s.Restore([]byte(`{"version":2}`), false) },
	} {
		require.ErrorContains(t, fail(), want)
		require.Same(t, start, s.now)
		require.Len(t, s.undo, undone)
	}
	require.NoError(t, s.SetRule("WireWorld"))
	s.Select(cell(0, 0), cell(1e6, 1e6))
	require.ErrorIs(t, s.Fill(1, testkit.Rand(1)), memory.ErrLimit)
}

func TestHistoryKeepsToItsShareOfTheLimit(t *testing.T) {
	s := open(t, "block")
	s.settings.Limit = 16 << 20
	s.Select(cell(0, 0), cell(999, 999))
	for i := range 40 {
		require.NoError(t, s.Fill(1, testkit.Rand(i)))
	}
	require.Less(t, s.bytes(), float64(5<<20))
	require.Greater(t, len(s.undo), 3)
	for range 40 {
		s.unsaved = time.Hour
		require.NoError(t, s.Step())
	}
	require.Less(t, s.bytes(), float64(5<<20))
	require.NoError(t, s.Reset())
	require.Zero(t, s.Status().Generation.Sign())
	for i := range 60 {
		require.NoError(t, errors.Join(s.Step(), s.Fill(1, testkit.Rand(i))))
	}
	require.Contains(t, s.Status().Notice.Text, "now starts at generation")
}

func TestARunCanBeWatchedAndStopped(t *testing.T) {
	s := open(t, "x = 0, y = 0, rule = B34/S34\n!")
	require.NoError(t, s.Fill(1, testkit.Rand(1)))
	want, done := cellsOf(s), make(chan error)
	go func() { done <- s.GoTo(big.NewInt(1 << 40)) }()
	for s.Status().Generation.Sign() == 0 {
		_, _, err := s.Picture()
		require.NoError(t, err)
	}
	s.Stop()
	require.ErrorIs(t, <-done, context.Canceled)
	require.NoError(t, want.Advance(t.Context(), s.Status().Generation.Int64()))
	require.True(t, want.Equal(cellsOf(s)))
}

func TestReleasedWorkIsRestored(t *testing.T) {
	data, err := os.ReadFile("../../../testdata/released/session-1.json")
	require.NoError(t, err)
	s := New(t.Context(), Settings{})
	require.NoError(t, s.Restore(data, false))
	status := s.Status()
	require.Equal(t, "glider 8 9 2 -4.5", fmt.Sprint(status.About.Name, " ", status.Generation, status.Population, status.Speed, status.Zoom))
	again, err := s.Keep()
	require.NoError(t, err)
	require.JSONEq(t, string(data), string(again))
	require.NoError(t, s.Reset())
	require.True(t, testkit.Builtin(t, "glider").Board.Equal(cellsOf(s)))
	require.NoError(t, s.SetRule("Fading"))
}

// BenchmarkFrame is the engine's part of a frame: a generation of a 1024×1024 soup, and its picture.
func BenchmarkFrame(b *testing.B) {
	s := open(b, "block")
	s.SetScreen(Screen{Width: 1280, Height: 660})
	s.Select(cell(0, 0), cell(1023, 1023))
	require.NoError(b, s.Fill(1, testkit.Rand(1)))
	s.Fit()
	for b.Loop() {
		_, _, err := s.Picture()
		require.NoError(b, errors.Join(err, s.Step()))
	}
}

func TestEditsAreKeptForTheUserAlone(t *testing.T) {
	shelf := &Shelf{folder: filepath.Join(t.TempDir(), "recent")}
	s := New(t.Context(), Settings{Shelf: shelf})
	require.NoError(t, errors.Join(s.Open("a", []byte("glider")), s.Open("b", []byte("block")), s.Draw(cell(5, 5), cell(7, 5), 1, false)))
	require.NoError(t, errors.Join(s.Clear(), s.Draw(cell(0, 0), cell(0, 0), 1, false)))
	file, err := s.Close()
	require.NoError(t, err)
	info, err := os.Stat(file)
	require.NoError(t, err)
	require.True(t, runtime.GOOS == "windows" || info.Mode().Perm() == 0o600)

	pieces, err := shelf.List()
	require.NoError(t, err)
	populations := map[string]int64{}
	for _, piece := range pieces {
		later := New(t.Context(), Settings{Shelf: shelf})
		require.NoError(t, later.OpenPiece(piece.ID))
		populations[piece.Name] = later.Status().Population.Int64()
		require.Contains(t, piece.Image, "<svg")
	}
	require.Equal(t, map[string]int64{"block": 7, "1 cell": 1}, populations)
}

func TestAStoppedStepBackStaysWhereItWas(t *testing.T) {
	s := open(t, "x = 0, y = 0, rule = B34/S34\n!")
	require.NoError(t, s.Fill(1, testkit.Rand(1)))
	far := s.now.cells.Clone()
	far.Generation().SetInt64(1e12)
	s.now = snapshotOf(far)
	done := make(chan error)
	go func() { done <- s.Back() }()
	for s.Status().Progress == 0 {
		time.Sleep(time.Millisecond)
	}
	s.Stop()
	require.ErrorIs(t, <-done, context.Canceled)
	require.EqualValues(t, 1e12, s.Status().Generation.Int64())
}
