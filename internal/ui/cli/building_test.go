package cli

import (
	"image/png"
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestBuilding(t *testing.T) {
	t.Chdir(t.TempDir())
	const highLife = "x = 2, y = 2, rule = B36/S23\n2o$2o!"
	for _, c := range []struct {
		input, line string
		code        int
		want        string
	}{
		{"", "edit gosper-glider-gun --crop 0,0,5,9 --shift 100,-10 --json", 0, `"population":4,"bounds":{"x":100,"y":-6,"width":2,"height":2}`},
		{"", "edit glider --shift 1e30,-2^70 --json", 0, `"x":1000000000000000000000000000000,"y":-1180591620717411303424`},
		{highLife, "edit - --orient rotate180 -o -", 0, "Pos=-1,-1 Gen=0\nx = 2, y = 2, rule = B36/S23\n"},
		{"#CXRLE Pos=-2,-2\nx = 1, y = 1, rule = Life:T4,4\no!", "edit - --orient flip-x --shift -1,0 --json", 0, `"x":1,"y":-2`},
		{"", "edit block --rule Life:T4,4 --shift 9,0", 1, "outside the rule's finite grid"},
		{"", "edit block --orient sideways", 2, "want one of identity"},
		{"", "combine block@0,0 block@1,1 --op xor --json", 0, `"population":6`},
		{"", "combine glider@10,20,flip-x,g2 -o turned.rle", 0, ""},
		{"", "combine block@1", 2, "FILE@X,Y"},
		{highLife, "combine glider -", 1, "glider is under rule B3/S23, but - is under B36/S23"},
		{"", "find glider turned.rle --json", 0, `{"count":1,"matches":[{"x":10,"y":20,"orientation":"rotate90","phase":0}]}`},
		{"", "find block gosper-glider-gun --replace tub -o -", 0, "x = 37, y = 9"},
		{"", "diff glider glider", 0, "the same"},
		{"2$2b2o$2b2o!", "diff block - --any-position --json", 0, `{"same":true,"only_a":0,"only_b":0`},
		{"x = 1, y = 1, rule = /2/3\nB!", "diff block - --rule /2/3 --json", 1, `{"same":false,"only_a":4,"only_b":1}`},
		{"", "diff block boat -o d.png", 1, "cells only in block: 1\ncells only in boat: 2\n"},
		{"", "diff block missing.rle", 2, "no such file"},
		{"", "census acorn --positions --max-generations 100", 1, "has not settled"},
		{"", "census traffic-light --positions", 0, "(0,2)       xp2_7  blinker\n"},
	} {
		code, out, messages := call(t.Context(), c.input, c.line)
		require.Contains(t, out+messages, c.want, c.line)
		require.Equal(t, c.code, code, c.line)
	}
	file, err := os.Open("d.png")
	require.NoError(t, err)
	defer func() { require.NoError(t, file.Close()) }()
	picture, err := png.Decode(file)
	require.NoError(t, err)
	cell := func(x, y int) [3]uint32 {
		r, g, b, _ := picture.At(24*x+36, 24*y+36).RGBA()
		return [3]uint32{r >> 8, g >> 8, b >> 8}
	}
	require.Equal(t, [][3]uint32{{110, 118, 132}, {255, 150, 40}, {70, 170, 255}}, [][3]uint32{cell(0, 0), cell(1, 1), cell(2, 1)})
}
