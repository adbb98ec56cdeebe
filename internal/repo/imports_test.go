package repo

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const module = "github.com/life/life"

// sources parses every file that is not a test, by folder.
func sources(t *testing.T) map[string][]*ast.File {
	root, files := os.DirFS("../.."), map[string][]*ast.File{}
	require.NoError(t, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if entry.IsDir() && (strings.ContainsAny(entry.Name()[:1], "._") || entry.Name() == "node_modules") {
			return fs.SkipDir
		}
		if strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			file, err := parser.ParseFile(token.NewFileSet(), path.Join("../..", name), nil, parser.SkipObjectResolution)
			files[path.Dir(name)] = append(files[path.Dir(name)], file)
			return err
		}
		return nil
	}))
	return files
}

// layers matches the folders of each, from the top down.
var layers = []string{
	`^(cmd|cluster|internal/(ui|compare|repo|testkit))\b`,
	`^(\.|analyze|bounded|convert|pattern|render|rewind|rle|solve|soup|sparse)(/|$)`,
	`^internal/(study|codec)/`,
	`^internal/engine/`,
	`^(rule$|internal/rules/)`,
	`^internal/base/`,
}

func layerOf(t *testing.T, folder string) int {
	layer := slices.IndexFunc(layers, func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(folder) })
	require.GreaterOrEqual(t, layer, 0, "%s is in no layer", folder)
	return layer
}

func TestImportsPointDown(t *testing.T) {
	for folder, files := range sources(t) {
		for _, file := range files {
			for _, spec := range file.Imports {
				imported := strings.Trim(spec.Path.Value, `"`)
				within, ours := strings.CutPrefix(imported, module)
				switch within = path.Join(".", within); {
				case ours:
					require.GreaterOrEqual(t, layerOf(t, within), layerOf(t, folder), "%s imports %s", folder, within)
					if !strings.HasPrefix(folder, "internal/engine/") && folder != "bounded" {
						require.NotRegexp(t, `/(tiles|sweep|ships|signals|larger|quad|kernel)\b`, within, "%s must not know how cells are held", folder)
					}
				case layerOf(t, folder) > 0 && folder != "internal/study/rewind":
					require.Regexp(t, `^([^.C][^.]*(/|$)|golang\.org/x/|github\.com/google/btree$)`, imported, "in the library package %s", folder)
				}
			}
		}
	}
}

// An importer's go.sum lists what the tests of the packages that it imports need, too.
func TestNoLibraryPackageNorItsTestsNeedTheCommandsLibraries(t *testing.T) {
	for folder := range sources(t) {
		tests, _ := filepath.Glob(filepath.Join("../..", folder, "*_test.go"))
		for i := 0; i < len(tests) && layerOf(t, folder) > 0; i++ {
			text, err := os.ReadFile(tests[i])
			require.NoError(t, err)
			require.NotContains(t, string(text), module+"/internal/ui", tests[i])
		}
	}
}

// The static page is a download, and most programs never search.
func TestOnlyTheCommandLinksPackageSolve(t *testing.T) {
	importers := map[string][]string{}
	for folder, files := range sources(t) {
		for _, file := range files {
			for _, spec := range file.Imports {
				imported := strings.TrimPrefix(strings.Trim(spec.Path.Value, `"`), module+"/")
				importers[imported] = append(importers[imported], folder)
			}
		}
	}
	linking := []string{"internal/study/problem"}
	for i := 0; i < len(linking); i++ {
		for _, folder := range importers[linking[i]] {
			if !slices.Contains(linking, folder) {
				linking = append(linking, folder)
			}
		}
	}
	require.ElementsMatch(t, []string{"internal/study/problem", "internal/study/rows", "internal/study/box", "solve", "internal/ui/cli", "cmd/life"}, linking)
}
