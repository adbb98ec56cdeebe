package engine

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/geom"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/rule"
)

func TestStake(t *testing.T) {
	busy := ledger{rate: 1e4, tileWork: 1e7, tileGenerations: 1e3}
	require.InDelta(t, 1e7, busy.stake(1e9, 100), 1, "a long run risks what tiles have done")
	require.InDelta(t, 1e6, busy.stake(6400, 100), 1, "a short one risks a share of what is left")
	require.Zero(t, busy.stake(100, 100), "too little is left")
	require.Zero(t, busy.stake(1e9, 1e6), "converting would cost more than the stake")
	growing := ledger{rate: 2e4, tileWork: 1e6, tileGenerations: 100, thriving: true}
	require.InDelta(t, headStart, growing.stake(1e9, 100), 1)
	busy.losses = 6e6
	require.Zero(t, busy.stake(1e9, 100), "a loss is followed by a wait")
}

func soup(r string) *World {
	w, rng := New(rule.MustParse(r), kernel.Portable), rand.New(rand.NewPCG(1, 2))
	for y := range int64(64) {
		w.Edit().Put(geom.Point{Y: y}, rng.Uint64(), 1)
	}
	return w
}

func TestASoupThatSettlesMovesToHashLife(t *testing.T) {
	w := soup("Life")
	require.NoError(t, w.Advance(t.Context(), big.NewInt(200), Settings{}))
	require.Nil(t, w.tree)
	require.NoError(t, w.Advance(t.Context(), big.NewInt(1e9), Settings{}))
	require.Nil(t, w.store.Load())
}

func TestATreeThatExplodesMovesToTiles(t *testing.T) {
	w := soup("B34/S34")
	require.NoError(t, w.Advance(t.Context(), big.NewInt(1), Settings{Method: HashLife}))
	require.Nil(t, w.store.Load())
	require.NoError(t, w.Advance(t.Context(), big.NewInt(600), Settings{}))
	require.Nil(t, w.tree)
}
