package render_test

import (
	"bytes"
	"encoding/xml"
	"image/gif"
	"io"
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life"
	"github.com/life/life/hashlife"
	"github.com/life/life/internal/testkit"
	"github.com/life/life/pattern"
	"github.com/life/life/render"
	"github.com/life/life/rule"
	"github.com/life/life/sparse"
)

func window(x, y, width, height int64) render.Option {
	return render.WithWindow(hashlife.Rect{X: big.NewInt(x), Y: big.NewInt(y), Width: big.NewInt(width), Height: big.NewInt(height)})
}

func TestEachPixelIsItsCell(t *testing.T) {
	b := testkit.Sow(testkit.Rand(1), sparse.New(rule.MustParse("345/2/256")), testkit.Box(-40, -40, 90, 90))
	picture, err := render.Image(&pattern.Pattern{Board: b}, window(-50, -7, 70, 30), render.WithCellSize(2))
	require.NoError(t, err)
	for i, index := range picture.Pix {
		require.Equal(t, b.State(sparse.Cell{X: int64(i%140/2 - 50), Y: int64(i/140/2 - 7)}), index)
	}
}

func TestTreesAndTilesShadeAlike(t *testing.T) {
	for _, size := range []int{128, 16, 4} {
		var pixels [2][]uint8
		for i, e := range []sparse.Engine{sparse.Tiles, sparse.HashLife} {
			b := testkit.Sow(testkit.Rand(1), new(sparse.Board), testkit.Box(-100, -100, 250, 150))
			require.NoError(t, b.Advance(t.Context(), 9, sparse.WithEngine(e)))
			picture, err := render.Image(&pattern.Pattern{Board: b}, window(-256, -255, 512, 512), render.WithSize(size))
			require.NoError(t, err)
			pixels[i] = picture.Pix
		}
		require.Equal(t, pixels[0], pixels[1])
		require.NotEqual(t, make([]uint8, size*size), pixels[0])
	}
}

func TestAUniverseIsDrawnUnexpanded(t *testing.T) {
	p := testkit.Builtin(t, "gosper-glider-gun")
	require.NoError(t, life.Advance(t.Context(), p, new(big.Int).Lsh(big.NewInt(1), 300)))
	picture, err := render.Image(p, render.WithSize(200))
	require.NoError(t, err)
	side := picture.Rect.Dx()
	require.NotZero(t, picture.ColorIndexAt(side/2, side/2), "the stream runs down the diagonal")
	require.Zero(t, picture.ColorIndexAt(side/2, side/4))
	require.ErrorIs(t, render.PNG(io.Discard, p, render.WithCellSize(1)), render.ErrTooLarge)
	require.ErrorIs(t, render.PNG(io.Discard, p, render.WithSize(render.MaxSide+1)), render.ErrTooLarge)
}

func TestANameStaysTextInSVG(t *testing.T) {
	var text bytes.Buffer
	require.NoError(t, render.SVG(&text, &pattern.Pattern{Board: testkit.Draw("OO.O"), Name: "</title><script>&\x1b"}, render.WithoutGrid()))
	var svg struct {
		Title string `xml:"title"`
		Path  struct {
			D string `xml:"d,attr"`
		} `xml:"path"`
	}
	require.NoError(t, xml.Unmarshal(text.Bytes(), &svg))
	require.Equal(t, "</title><script>&\ufffd", svg.Title)
	require.Equal(t, "M1 1h2v1h-2zM4 1h1v1h-1z", svg.Path.D)
}

func TestGIFs(t *testing.T) {
	film := func(options ...render.Option) *gif.GIF {
		var data bytes.Buffer
		require.NoError(t, render.GIF(t.Context(), &data, testkit.Builtin(t, "glider"), big.NewInt(40), append(options, render.WithCellSize(1))...))
		decoded, err := gif.DecodeAll(&data)
		require.NoError(t, err)
		return decoded
	}
	fixed, following := film(), film(render.Following())
	require.Len(t, fixed.Image, 40)
	require.NotEqual(t, fixed.Image[0].Pix, fixed.Image[36].Pix)
	require.Equal(t, following.Image[0].Pix, following.Image[36].Pix)
	require.Less(t, following.Config.Width, 8)
	require.Len(t, film(render.WithStep(big.NewInt(7))).Image, 6)
	require.ErrorIs(t, render.GIF(t.Context(), io.Discard, testkit.Builtin(t, "glider"), big.NewInt(1e6), render.WithStep(big.NewInt(1))), render.ErrTooLarge)
}
