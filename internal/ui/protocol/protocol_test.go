package protocol

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/testkit"
	"github.com/life/life/internal/ui/view"
)

func TestAnyRequestGetsAReply(t *testing.T) {
	ops := append(slices.Sorted(maps.Keys(new(request).jobs(nil))), "frame", "frame", "frame", "cursor", "select-all", "select-nothing", "copy", "keep", "nonsense", "paste", "unkept", "describe", "recent")
	far := `"` + strings.Repeat("9", 1200) + `"`
	fields := []string{
		`"from":["0","0"],"to":["3","-2"]`, `"from":[` + far + `,"0"],"to":[` + far + `,"1"]`, `"from":["0","0"],"to":[` + far + `,"1"]`, `"to":["x"]`, `"from":null`,
		`"width":300,"height":200`, `"width":1,"height":1,"look":[1e-300,1e30,-1e30]`, `"width":90,"height":90,"look":[1e300,0,0]`, `"look":[0,0,0]`,
		`"number":-5`, `"number":1`, `"number":999`, `"on":true`, `"text":"7"`, `"dx":-9000000000000000000`,
	}
	for seed := range 8 {
		// The search for a soup's parent can take hours, so it is stopped, as a user would, after so many looks at its context.
		const patience = 20
		var s *view.Session
		var looksLeft atomic.Int64
		s = view.New(t.Context(), view.Settings{Limit: 64 << 20, Yield: func() {
			if looksLeft.Add(-1) == 0 {
				s.Stop()
			}
		}})
		rng := testkit.Rand(seed)
		for range 300 {
			body := []string{"", "glider", "B2/S34H", "Life:T9,9", "Life", "{}"}[rng.IntN(6)]
			op := ops[rng.IntN(len(ops))]
			if looksLeft.Store(0); op == "accept" {
				looksLeft.Store(patience)
			}
			message := fmt.Sprintf("{%q:%q,%s,%s}\n%s", "op", op, fields[rng.IntN(len(fields))], fields[rng.IntN(len(fields))], body)
			line, dots, _ := bytes.Cut(Answer(s, []byte(message)), []byte("\n"))
			var r reply
			require.NoError(t, json.Unmarshal(line, &r), message)
			if r.Picture != nil {
				require.Len(t, dots, r.Picture.Occupied[2]*r.Picture.Occupied[3], message)
			}
		}
	}
}
