package hashlife_test

import (
	"context"
	"fmt"
	"log"
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/hashlife"
	"github.com/life/life/internal/testkit"
	"github.com/life/life/pattern/builtin"
	"github.com/life/life/sparse"
)

func Example() {
	gun, err := builtin.Load("gosper-glider-gun")
	if err != nil {
		log.Fatal(err)
	}
	u := hashlife.FromBoard(gun.Board)
	n, _ := new(big.Int).SetString("1_000_000_000_000_000_000_000_000_000_000", 0)
	if err := u.Advance(context.Background(), n); err != nil {
		log.Fatal(err)
	}
	fmt.Println(u.Population())
	// Output: 166666666666666666666666666713
}

func TestAGliderFarAway(t *testing.T) {
	glider := testkit.Builtin(t, "glider").Board
	for _, e := range []sparse.Engine{sparse.HashLife, sparse.Auto} {
		u, n := hashlife.FromBoard(glider), testkit.Big("400000000000000000000000000000000000000028")
		require.NoError(t, u.Advance(t.Context(), n, sparse.WithEngine(e)))
		require.Equal(t, n, u.Generation())
		at := testkit.Big("100000000000000000000000000000000000000007")
		require.Equal(t, hashlife.Rect{X: at, Y: at, Width: big.NewInt(3), Height: big.NewInt(3)}, u.Clone().Bounds())

		seen, err := u.Window(u.Bounds())
		require.NoError(t, err)
		require.True(t, glider.Equal(seen))
		_, err = u.Board()
		require.ErrorIs(t, err, sparse.ErrTooLarge)
	}
}

func TestTheLargestJump(t *testing.T) {
	u, n := hashlife.FromBoard(testkit.Builtin(t, "glider").Board), new(big.Int).Lsh(big.NewInt(1), 4095)
	require.NoError(t, u.Advance(t.Context(), n, sparse.WithEngine(sparse.Auto)))
	require.Equal(t, n.Rsh(n, 2), u.Bounds().X)
}

func TestWindowsMatchTheBoard(t *testing.T) {
	rng := testkit.Rand(3)
	b := testkit.Sow(rng, new(sparse.Board), testkit.Box(-90, -70, 150, 150))
	onTiles, asTree := hashlife.FromBoard(b), hashlife.FromBoard(b)
	require.NoError(t, onTiles.Advance(t.Context(), big.NewInt(5), sparse.WithEngine(sparse.Tiles)))
	require.NoError(t, asTree.Advance(t.Context(), big.NewInt(5)))
	require.NoError(t, b.Advance(t.Context(), 5))
	back, err := asTree.Board()
	require.NoError(t, err)
	testkit.RequireSame(t, b, back, "")

	for range 50 {
		box := testkit.Box(rng.Int64N(200)-120, rng.Int64N(200)-120, rng.Int64N(90), rng.Int64N(90))
		want := b.Clone()
		want.Crop(box)
		require.NoError(t, want.Translate(sparse.Cell{}.Sub(box.Min)))
		for _, u := range []*hashlife.Universe{onTiles, asTree} {
			got, err := u.Window(hashlife.Rect{X: big.NewInt(box.Min.X), Y: big.NewInt(box.Min.Y), Width: big.NewInt(box.Dx()), Height: big.NewInt(box.Dy())})
			require.NoError(t, err)
			testkit.RequireSame(t, want, got, box.String())
		}
	}
}

func TestLimits(t *testing.T) {
	u := hashlife.FromBoard(testkit.Builtin(t, "gosper-glider-gun").Board)
	require.ErrorContains(t, u.Advance(t.Context(), new(big.Int).Lsh(big.NewInt(1), 4096)), "2^4096")
	require.NoError(t, u.Advance(t.Context(), big.NewInt(1e15)))
	_, err := u.Window(u.Bounds(), sparse.WithMemoryLimit(1<<20))
	require.ErrorIs(t, err, sparse.ErrMemoryLimit)

	_, err = u.Window(hashlife.Rect{})
	require.Error(t, err)

	empty := new(hashlife.Universe)
	require.NoError(t, empty.Advance(t.Context(), big.NewInt(99)))
	require.Zero(t, empty.Population().Sign())
	require.Zero(t, empty.Bounds().Width.Sign())
}
