package protocol

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/ui/view"
)

func TestAStudyNamesAGunAndPlacesItOnlyWhereItIs(t *testing.T) {
	const gun = "x = 0, y = 0\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
	for position, placed := range map[string]bool{"100,200": true, "100000000000,0": false} {
		s := view.New(t.Context(), view.Settings{Limit: 256 << 20})
		ask := func(message string) (r reply) {
			line, _, _ := bytes.Cut(Answer(s, []byte(message)), []byte("\n"))
			require.NoError(t, json.Unmarshal(line, &r))
			require.Empty(t, r.Error, message)
			return r
		}
		ask(`{"op":"open"}` + "\n#CXRLE Pos=" + position + "\n" + gun)
		for _, op := range []string{"identify", "census"} {
			facts := map[string]string{}
			for _, fact := range ask(`{"op":"` + op + `"}` + "\n").Facts {
				facts[fact.Label] = fact.Value
			}
			require.Equal(t, "gun, period 30, emits 1 glider", facts["engine"], op)
			require.Equal(t, []bool{placed, placed}, []bool{facts["at"] != "", facts["stream"] != ""}, op)
			if placed {
				require.Contains(t, facts["at"], "(100,200)", op)
			}
		}
	}
}
