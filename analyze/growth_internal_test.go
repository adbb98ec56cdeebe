package analyze

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/study/census"
)

// A slow ship near the edge of the board has a timing that does not fit in 64 bits.
func TestAGunIsAGunThoughItsShipsHaveNoCourse(t *testing.T) {
	found := census.Engine{Period: 784, Output: []census.Product{{Code: "ov_q96", Ship: true}}}
	got := engines(&census.Growth{Survey: census.Survey{Engines: []census.Engine{found}, Rest: new(census.Ash)}})
	require.Equal(t, []Engine{{Class: Gun, Period: 784, Output: Output{"ov_q96": 1}}}, got)
}
