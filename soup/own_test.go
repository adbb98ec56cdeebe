package soup_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/soup"
)

func TestStoredResultsKeepTheirOwnSoups(t *testing.T) {
	const stored = `{"version":4,"seed":"sha256:8bd3f8f75fbf0fe3d532c2f04141b35bf2c69430d1d8b113c94d1b1b35148350","rule":"B3/S23","symmetry":"own",
		"soups":1,"ranges":[{"first":0,"end":1}],"objects":{"xp2_7":1},"samples":{"xp2_7":[0]},"longest":[{"soup":0,"generations":0}],
		"unsettled":0,"unsettled_soups":[],"own_soups":{"0":{"source":"-","rle":"x = 3, y = 1, rule = B3/S23\n3o!\n"}}}`
	results, err := soup.Read(strings.NewReader(stored))
	require.NoError(t, err)
	var again strings.Builder
	require.NoError(t, results.Write(&again))
	require.JSONEq(t, stored, again.String())
}
