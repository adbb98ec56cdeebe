package cli

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAShareLinkStandsForFile(t *testing.T) {
	// It is longer than any file's name may be.
	link := "https://life.test/#rle=" + strings.Repeat("%23C%20a%0A", 600) + "bo$2bo$3o%21"
	code, out, messages := call(t.Context(), "", "run -g 4 --rule HighLife --json "+link)
	require.Equal(t, []any{0, ""}, []any{code, messages})
	require.JSONEq(t, `{"rule":"B36/S23","generation":4,"population":5,"bounds":{"x":1,"y":1,"width":3,"height":3}}`, out)

	code, _, messages = call(t.Context(), "", "run "+link[:5000])
	require.Equal(t, []any{1, "life: the link: it is cut short or damaged, so it is not opened\n"}, []any{code, messages})
}
