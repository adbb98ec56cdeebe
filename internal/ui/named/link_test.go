package named

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/base/memory"
	"github.com/life/life/sparse"
)

// shared is as the page writes it.
const shared = "#rle=%23CXRLE%20Pos%3D0%2C0%20Gen%3D7%0A%23N%20A%2BB%20%26%20100%25%0Ax%20%3D%203%2C%20y%20%3D%203%2C%20rule%20%3D%20B36%2FS23%0Abo$2bo$3o%21%0A"

func TestALinkOpensWhateverItsAddress(t *testing.T) {
	for _, link := range []string{
		shared, "http://127.0.0.1:1/" + shared, "https://life.test/lab/?a=b" + shared + "&from=mail", " localhost:1/" + shared[:42] + "\r\n" + shared[42:] + "\n",
	} {
		p, err := Load(link)
		require.NoError(t, err, link)
		require.Equal(t, "A+B & 100%", p.Name)
		require.Equal(t, "B36/S23", p.Board.Rule().String())
		require.EqualValues(t, 7, p.Board.Summary().Generation.Int64())
		require.EqualValues(t, 5, p.Board.Summary().Population.Int64())
	}
}

func TestABadLinkIsRefused(t *testing.T) {
	for end := len(linkMark); end < len(shared)-len("%0A"); end++ {
		_, err := Load(shared[:end])
		require.ErrorContains(t, err, "cut short", shared[:end])
	}
	_, err := Load(shared + "\n" + shared)
	require.ErrorContains(t, err, "several links")

	_, err = Load(strings.Replace(shared, "B36%2FS23", "Absent", 1))
	require.ErrorContains(t, err, "Absent")
	require.NotErrorIs(t, err, fs.ErrNotExist, "that would mean that it is no link")

	_, err = Load(linkMark+strings.Repeat("%20", 1<<20)+"o!", sparse.WithMemoryLimit(4<<20))
	require.ErrorIs(t, err, memory.ErrLimit)
}

func TestAPatternThatQuotesALinkIsNoLink(t *testing.T) {
	for _, comment := range []string{"#C ", "#C", "!", "3o!", "3o!\n"} {
		require.False(t, IsLink([]byte(comment+"http://life.test/"+shared)), comment)
	}
}
