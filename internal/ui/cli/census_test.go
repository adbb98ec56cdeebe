package cli

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestWhatAnalyzeAndCensusSay(t *testing.T) {
	const gunAndBeehive = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o30$b2o$o2bo$b2o!"
	for line, want := range map[string]string{
		"analyze 2ob2o$2ob2o!":                            `\nmade of +separate objects: 2 blocks\n`,
		"analyze snark":                                   `: 1 × xs34_\w+, 1 block, 2 × eater 1\n`,
		"analyze 2ob2o$2ob2o! --json":                     `"parts":\{"xs4_33":2\}`,
		"analyze block --rule Life:T9,9":                  `\nrules +no range, since the grid is finite\n`,
		"analyze gosper-glider-gun":                       `\nengine +gun, period 30, emits 1 glider\nat +\(0,0\), 36×9, .*\nstream +glider  SE, lane .*\ngrowth .*\ncertainty +measured, not proved\n$`,
		"census " + gunAndBeehive:                         `^engine +gun, .*\nat .*\nstream .*\ncertainty +measured, not proved\n1 100.000% +xs6_696 +beehive\n1 object\n$`,
		"census --json " + gunAndBeehive:                  `^\{"objects":\{"xs6_696":1\},"engines":\[\{"class":"gun","engine_period":30,"output":\{"xq4_153":1\},"streams":\[\{"apgcode":"xq4_153","direction":"SE",`,
		"census --positions " + gunAndBeehive:             `\n\(0,38\) +xs6_696  beehive\n$`,
		"census gosper-glider-gun --json --positions":     `^\{"objects":\{\},"engines":.*,"positions":\[\]\}\n$`,
		"census diehard --json":                           `^\{"objects":\{\}\}\n$`,
		"census diehard --positions":                      `^0 objects\n$`,
		"census glider --positions":                       `\n\(0,0\) +xq4_153  glider  SE, lane -?\d+, timing -?\d+\n$`,
		"census glider --positions --json":                `"generation":0,"direction":"SE","lane":-?\d+,"timing":-?\d+\}`,
		"census block --positions --json":                 `"generation":0\}`,
		"census obo$b2o$bo2$3bobo$3b2o$4bo! --now --json": `^\{"objects":\{"xq4_153":2\}\}\n$`,
		"census r-pentomino --now":                        `zz_NO_OBJECT\n(.|\n)*do not repeat on their own, in 1 cluster\n$`,
	} {
		code, out, messages := call(t.Context(), "", line)
		require.Zero(t, code, "%s: %s", line, messages)
		require.Regexp(t, want, out, line)
	}
}
