package life_test

// Whatever a release stored must open whole. Each folder of testdata/released was written by the commit that names it,
// and the files beside the folders by one of the first two. Add to them, but never change a file.

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"errors"
	"math/big"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/life/life"
	"github.com/life/life/analyze"
	"github.com/life/life/bounded"
	"github.com/life/life/convert"
	"github.com/life/life/internal/testkit"
	"github.com/life/life/pattern"
	"github.com/life/life/rewind"
	"github.com/life/life/rule"
	"github.com/life/life/soup"
	"github.com/life/life/sparse"
)

// storedTypes has, for each name under which a release exported a type, what opens it today.
var storedTypes = map[string]reflect.Type{
	"analyze.Class": reflect.TypeFor[analyze.Class](), "analyze.Kind": reflect.TypeFor[analyze.Kind](),
	"analyze.Object": reflect.TypeFor[analyze.Object](), "analyze.Output": reflect.TypeFor[analyze.Output](),
	"analyze.Report": reflect.TypeFor[analyze.Report](), "analyze.Sample": reflect.TypeFor[analyze.Sample](),
	"bounded.BoardError": reflect.TypeFor[bounded.BoardError](), "bounded.Grid": reflect.TypeFor[bounded.Grid](),
	"convert.Difference": reflect.TypeFor[convert.Difference](), "life.Match": reflect.TypeFor[life.Match](),
	"hashlife.Rect": reflect.TypeFor[sparse.BigRect](), "hashlife.Universe": reflect.TypeFor[sparse.Board](),
	"pattern.Pattern": reflect.TypeFor[pattern.Pattern](), "pattern.Summary": reflect.TypeFor[sparse.Summary](),
	"rewind.Meeting": reflect.TypeFor[rewind.Meeting](), "rewind.Result": reflect.TypeFor[rewind.Result[*sparse.Board]](),
	"rule.Grid": reflect.TypeFor[rule.Grid](), "rule.Neighbors": reflect.TypeFor[rule.Neighbors](), "rule.Rule": reflect.TypeFor[rule.Rule](),
	"rule.SyntaxError": reflect.TypeFor[rule.SyntaxError](), "rule.Topology": reflect.TypeFor[rule.Topology](),
	"soup.ID": reflect.TypeFor[soup.ID](), "soup.Lifespan": reflect.TypeFor[soup.Lifespan](), "soup.Range": reflect.TypeFor[soup.Range](),
	"soup.Results": reflect.TypeFor[soup.Results](), "soup.Soup": reflect.TypeFor[soup.Soup](), "soup.Symmetry": reflect.TypeFor[soup.Symmetry](),
	"sparse.BigRect": reflect.TypeFor[sparse.BigRect](), "sparse.Board": reflect.TypeFor[sparse.Board](), "sparse.Cell": reflect.TypeFor[sparse.Cell](),
	"sparse.Engine": reflect.TypeFor[sparse.Engine](), "sparse.Key": reflect.TypeFor[sparse.Key](), "sparse.Operation": reflect.TypeFor[sparse.Operation](),
	"sparse.Orientation": reflect.TypeFor[sparse.Orientation](), "sparse.Rect": reflect.TypeFor[sparse.Rect](), "sparse.Summary": reflect.TypeFor[sparse.Summary](),
}

// withoutFixture says why each other exported type has none here. A new type waits here for its first release.
var withoutFixture = map[string]string{
	"analyze.Course":      "it is not yet released",
	"analyze.Engine":      "it is not yet released",
	"analyze.Stream":      "it is not yet released",
	"solve.Answer":        "it is not yet released",
	"solve.Result":        "it is not yet released",
	"solve.Sketch":        "it is not yet released",
	"solve.Space":         "it encodes nothing",
	"solve.Speed":         "it is not yet released",
	"soup.Own":            "it is not yet released",
	"cluster.Request":     "it is of another module, whose tests open it",
	"cluster.Progress":    "it is of another module, whose tests open it",
	"life.Matches":        "it encodes nothing",
	"pattern.SyntaxError": "its cause is an interface, which no release could decode",
}

// storedValue is a line of values.jsonl. Without a case, every field of the value was given something that is not zero.
type storedValue struct {
	Release, Type, Case string
	JSON                json.RawMessage
	Gob                 []byte // empty if that release's gob refused the type
}

func released(t *testing.T, glob string) []string {
	paths, err := filepath.Glob("testdata/released/" + glob)
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	return paths
}

func storedValues(t *testing.T) (all []storedValue) {
	for _, path := range released(t, "*/values.jsonl") {
		for line := range strings.Lines(readText(t, path)) {
			v := storedValue{Release: filepath.Base(filepath.Dir(path))}
			require.NoError(t, json.Unmarshal([]byte(line), &v))
			all = append(all, v)
		}
	}
	return all
}

func TestEveryExportedTypeHasAFixtureOrAReason(t *testing.T) {
	stored := map[string]bool{}
	for _, v := range storedValues(t) {
		stored[v.Type] = true
	}
	for _, m := range regexp.MustCompile(`(?m)^(\w+): type (\w+)`).FindAllStringSubmatch(readText(t, "api.txt"), -1) {
		if name := m[1] + "." + m[2]; !strings.HasSuffix(name, "Option") { // an option is an interface
			require.True(t, stored[name] != (withoutFixture[name] != ""), "%s needs either a line in a release's values.jsonl or a reason in withoutFixture", name)
		}
	}
}

func releasedGlider(t *testing.T) *pattern.Pattern {
	p := &pattern.Pattern{Board: sparse.New(rule.MustParse("B36/S23")), Name: "Glider", Author: "Richard Guy", Comments: []string{"A fixture."}}
	require.NoError(t, errors.Join(p.Board.Union(testkit.Builtin(t, "glider").Board), p.Board.Translate(sparse.Cell{X: -5, Y: 7}), p.Board.SetGeneration(9)))
	return p
}

func releasedTable(t *testing.T) rule.Rule {
	r, err := rule.Read(strings.NewReader("@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:permute\n" +
		"0,1,0,0,0,1\n1,0,0,0,0,2\n2,1,1,1,1,0\n@COLORS\n1 10 200 30\n"))
	require.NoError(t, err)
	return r
}

// storedCases returns the values whose encodings may change, by type and case.
func storedCases(t *testing.T) map[string]any {
	far, table := releasedGlider(t).Board, sparse.New(releasedTable(t))
	block, err := bounded.GridOf([][]int{{0, 1, 0}, {1, 1, 0}})
	require.NoError(t, errors.Join(err, far.AdvanceBig(t.Context(), new(big.Int).Lsh(big.NewInt(1), 70)), table.SetState(sparse.Cell{X: -3, Y: 4}, 2)))
	block.Step()
	return map[string]any{
		"rule.Rule generations": rule.MustParse("345/2/30:T20,10"), "rule.Rule table": releasedTable(t), "rule.Rule hrot": rule.MustParse("R2,C2,S6,7,8,B7,8"),
		"sparse.Board glider": releasedGlider(t).Board, "sparse.Board table": table, "sparse.Board empty": new(sparse.Board),
		"sparse.Board far": far, "hashlife.Universe far": far, "sparse.Key glider": releasedGlider(t).Board.Key(), "bounded.Grid block": block,
		"pattern.Pattern glider": releasedGlider(t), "pattern.Pattern no cells": &pattern.Pattern{Name: "Glider", Board: new(sparse.Board)},
		"soup.Soup D8_1": map[string]any{"Seed": "k", "Number": 5, "Symmetry": "D8_1"},
	}
}

// asTree returns a value's JSON as maps and lists, with every digit of its numbers.
func asTree(t *testing.T, value any) (tree any) {
	data, err := json.Marshal(value)
	require.NoError(t, err)
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	require.NoError(t, decoder.Decode(&tree))
	return tree
}

func TestEveryReleasedValueOpensWhole(t *testing.T) {
	cases := storedCases(t)
	for _, v := range storedValues(t) {
		t.Run(v.Release+" "+v.Type+" "+v.Case, func(t *testing.T) {
			require.Contains(t, storedTypes, v.Type)
			want := asTree(t, v.JSON)
			if v.Case != "" {
				want = asTree(t, cases[v.Type+" "+v.Case])
			}
			requireWhole := func(opened any, err error) {
				require.NoError(t, err)
				if fields, ok := want.(map[string]any); ok {
					require.Subset(t, asTree(t, opened), fields) // a later release may have more
				} else {
					require.Equal(t, want, asTree(t, opened))
				}
			}
			opened := reflect.New(storedTypes[v.Type]).Interface()
			requireWhole(opened, json.Unmarshal(v.JSON, opened))
			if v.Gob == nil {
				return
			}
			opened = reflect.New(storedTypes[v.Type]).Interface()
			err := gob.NewDecoder(bytes.NewReader(v.Gob)).Decode(opened)
			if p, ok := opened.(*pattern.Pattern); ok && v.Case == "no cells" {
				p.Board = p.Board.Clone() // gob leaves a nil pointer nil, and a nil Board reads as an empty one
			}
			requireWhole(opened, err)
		})
	}
}

func TestEveryReleasedPatternFileOpensWhole(t *testing.T) {
	for _, path := range append(released(t, "glider.*"), released(t, "*/glider.*")...) {
		if kept, isPattern := holds[filepath.Ext(strings.TrimSuffix(path, ".gz"))]; isPattern {
			got, err := life.Load(path)
			require.NoError(t, err)
			requireKept(t, releasedGlider(t), got, kept)
		}
	}
	for _, path := range append(released(t, "states.*"), released(t, "*/states.*")...) {
		got, err := life.Load(path)
		require.NoError(t, err)
		require.Equal(t, "345/2/30:T20,10 O2+", got.Board.Rule().String()+" "+got.Board.String(), path)
	}
}

func TestAReleasedFileKeepsTheRuleThatItCarries(t *testing.T) {
	for extension, state := range map[string]uint8{"rle": 2, "rle.gz": 2, "mc": 2, "lif": 1} {
		want := sparse.New(releasedTable(t))
		require.NoError(t, errors.Join(want.Set(sparse.Cell{X: -3, Y: 4}), want.SetState(sparse.Cell{X: -1, Y: 4}, state)))
		got, err := life.Load("testdata/released/4a2921f/table." + extension)
		require.NoError(t, err)
		require.Equal(t, []any{"Fading", 0, 0}, []any{got.Name, len(got.Comments), len(got.Warnings)}, extension)
		got, _ = saveAndLoad(t, "again.rle", got)
		require.Equal(t, "Fade", got.Board.Rule().String())
		require.NoError(t, errors.Join(want.Advance(t.Context(), 5), got.Board.Advance(t.Context(), 5)))
		require.True(t, want.Equal(got.Board), extension)
	}
}

func TestARunGoesOnFromAReleasedCheckpoint(t *testing.T) {
	for _, name := range []string{"glider", "table"} {
		p, err := life.Load("testdata/released/4a2921f/" + name + ".rle")
		require.NoError(t, err)
		path, want, notes := filepath.Join(t.TempDir(), "checkpoint"), p.Board.Clone(), ""
		require.NoError(t, os.WriteFile(path, []byte(readText(t, "testdata/released/4a2921f/"+name+".checkpoint")), 0o600))
		require.NoError(t, p.Board.Advance(t.Context(), 20, sparse.WithCheckpoints(path, time.Hour, func(note string) { notes += note })))
		require.Contains(t, notes, "going on from generation", name)
		require.NoError(t, want.Advance(t.Context(), 20))
		testkit.RequireSame(t, want, p.Board, name)
	}
}

func TestEveryReleasedSearchLeadsToItsSoupsAndGoesOn(t *testing.T) {
	for _, path := range append(released(t, "*/results-*.json"), "testdata/released/search-1.json") {
		t.Run(path, func(t *testing.T) {
			old, err := soup.Load(path)
			require.NoError(t, err)
			objects := map[string]int64{}
			for number := range old.Soups {
				s := soup.Soup{Symmetry: old.Symmetry}
				s.Seed, s.Number = old.Seed, number
				b, err := s.Board()
				require.NoError(t, errors.Join(err, b.SetRule(old.Rule)))
				found, err := analyze.Census(t.Context(), b)
				require.NoError(t, err)
				for code, count := range found {
					objects[code] += count
				}
			}
			require.Equal(t, old.Objects, objects)

			// The same command names the symmetry as the file does.
			var asked struct{ Symmetry soup.Symmetry }
			again := filepath.Join(t.TempDir(), "results.json")
			require.NoError(t, errors.Join(json.Unmarshal([]byte(readText(t, path)), &asked), os.WriteFile(again, []byte(readText(t, path)), 0o600)))
			got, err := soup.Search(t.Context(), old.Seed, old.Soups+2, soup.WithRule(old.Rule), soup.WithSymmetry(asked.Symmetry), soup.WithCheckpoints(again))
			require.NoError(t, err)
			want, err := soup.Search(t.Context(), old.Seed, old.Soups+2, soup.WithRule(old.Rule), soup.WithSymmetry(old.Symmetry))
			require.NoError(t, err)
			require.Equal(t, want, got)
		})
	}
}
