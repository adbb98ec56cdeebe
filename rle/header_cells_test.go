package rle_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/rle"
)

func TestCellsOnTheHeadersLineMayBeginWithEmptyRows(t *testing.T) {
	for header, bodies := range map[string][]string{
		"x = 5, y = 4, rule = B3/S23":  {"$b2o$b3o!", "2$b2o$b3o!", "2$\nb2o$b3o!", "$ b2o$ b3o! a remark"},
		"x = 5, y = 4":                 {"$b2o$b3o!", "12$o!"},
		"x = 5, y = 4, rule = 345/2/4": {"$.AB$C!", "3.$.AB!"},
	} {
		for _, body := range bodies {
			want, err := rle.Read(strings.NewReader(header + "\n" + body))
			require.NoError(t, err)
			got, err := rle.Read(strings.NewReader(header + " " + body))
			require.NoError(t, err, body)
			require.Equal(t, want.Board.Summary(), got.Board.Summary(), body)
		}
	}
}
