package solve_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/testkit"
	"github.com/life/life/pattern"
	"github.com/life/life/rule"
	"github.com/life/life/solve"
	"github.com/life/life/sparse"
)

func sketchOf(t *testing.T, text string) solve.Sketch {
	sketch, err := solve.ReadSketch(strings.NewReader(text))
	require.NoError(t, err, text)
	return sketch
}

func draw(s solve.Sketch) string {
	width := s.Box.Dx() + 1
	rows := bytes.Repeat(append(bytes.Repeat([]byte("."), int(width-1)), '\n'), int(s.Box.Dy()))
	for mark, cells := range map[byte][]sparse.Cell{'O': slices.Collect(s.Board.Cells()), '?': s.Free} {
		for _, cell := range cells {
			rows[(cell.Y-s.Box.Min.Y)*width+cell.X-s.Box.Min.X] = mark
		}
	}
	return string(rows)
}

func TestASketchIsReadHoweverItIsSaved(t *testing.T) {
	for want, forms := range map[string][]string{
		".....\n.OO?.\n.???.\n.....\n": {
			".....\n.OO?.\n.???.\n.....", "!Name: what?\r\n.....\r\n.**?\r\n.???\r\n.\r\n\r\n", "\ufeffIs there one?\n\n  .....\n  .oo?.\n  .???.\n  .....\n",
			"> .....\n> .OO?.\n> .???.\n> .....\n", "[code]\n.....\n.OO?.\n.???.\n.....\n[/code]", ".....\n.##?.\n.???.\n.....", "#C a remark\n.....\n.OO?.\n.???.\n.....\n",
			"x = 5, y = 4, rule = B3/S23\n$b2o?$b3?!", "#C x = 9, y = 9?\nx=5,y=4\n$b2o\n?$b3\n?!\n", "x = 5, y = 4, rule = b3/s23 5b$b2o?$b3?!",
			"5b$b2o?$b3?$b!", "x = 0, y = 0\n5.$.2A?$.3?$5.!", "#CXRLE Pos=-7,3\nx = 5, y = 4\n$B2O?$B3?!",
		},
		"??\n??\n":  {"??\n??", "2?$2?!", "#N free\n??\n??\n"},
		"OO??\n":    {"OO??", "oo??", "1.\nOO??", "##??", "2o2?!", "#C a row\nOO??"},
		"O\n.\nO\n": {"O\n\nO", "#Life 1.06\n5 5\n5 7"},
		"..\n..\n":  {"x = 2, y = 2\n!", "..\n.."},
	} {
		for _, form := range forms {
			require.Equal(t, want, draw(sketchOf(t, form)), form)
		}
	}
	placed := sketchOf(t, "#CXRLE Pos=-7,3\nx = 3, y = 2, rule = HighLife\n$b?!")
	require.Equal(t, []any{testkit.Box(-7, 3, 3, 2), rule.MustParse("B36/S23")}, []any{placed.Box, placed.Board.Rule()})
}

func TestAFaultInASketchHasItsLine(t *testing.T) {
	for text, line := range map[string]int{"--??\nOO??": 1, "????\n?00?": 2, "0??0": 1, "0110\n????": 1, "OO..\nO?-.\n....": 2, "x = 3, y = 3\n2o?$\n?;o!": 3, "OO?.\n  O??.": 2, "x = 3, y = 3, rule = B9\n?!": 1} {
		_, err := solve.ReadSketch(strings.NewReader(text))
		syntax, ok := errors.AsType[*pattern.SyntaxError](err)
		require.True(t, ok, "%q: %v", text, err)
		require.Equal(t, line, syntax.Line, text)
	}
	for text, kind := range map[string]error{
		"": sparse.ErrInput, "What is this?": sparse.ErrInput, "x = 2, y = 1, rule = WireWorld\nC?!": sparse.ErrInput,
		"2000?!": sparse.ErrTooLarge, "x = 99999999999, y = 1\n?!": sparse.ErrTooLarge, "o2000b!": sparse.ErrTooLarge,
	} {
		_, err := solve.ReadSketch(strings.NewReader(text))
		require.ErrorIs(t, err, kind, text)
	}
}

func FuzzReadSketch(f *testing.F) {
	for _, text := range []string{"OO..\nO.O.\n.???", "#CXRLE Pos=-7,3\nx = 5, y = 4, rule = B36/S23\n$b2o?$b3?!", "> 2?$o!", "0000.\rX00X", "#Life 1.05\n#P 1 1\n*?"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		sketch, err := solve.ReadSketch(strings.NewReader(text), sparse.WithMemoryLimit(8<<20))
		if err != nil {
			require.True(t, errors.Is(err, sparse.ErrInput) != errors.Is(err, sparse.ErrTooLarge), err)
		} else if drawn := draw(sketch); len(drawn) < 10_000 {
			require.Equal(t, drawn, draw(sketchOf(t, drawn)))
		}
	})
}

func FuzzParseSpeed(f *testing.F) {
	f.Add("(2,1)c/6")
	f.Add("2c/8 diagonal")
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := solve.ParseSpeed(text); err == nil {
			require.True(t, min(s.Forward, s.Sideways) >= 0 && max(s.Forward, s.Sideways) > 0 && max(s.Forward, s.Sideways) <= s.Period, s)
		}
	})
}
