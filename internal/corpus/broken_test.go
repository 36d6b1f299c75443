package corpus

import (
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
	"pgregory.net/rapid"
)

// withDeletions returns a Go file without some of its imports and declarations.
func withDeletions(t *rapid.T, file txtar.File) txtar.File {
	parsed, err := parser.ParseFile(token.NewFileSet(), file.Name, file.Data, parser.SkipObjectResolution)
	if err != nil {
		return file
	}
	var candidates []ast.Node
	for _, decl := range parsed.Decls {
		if group, ok := decl.(*ast.GenDecl); ok && group.Lparen.IsValid() {
			for _, spec := range group.Specs {
				candidates = append(candidates, spec)
			}
		} else {
			candidates = append(candidates, decl)
		}
	}
	file.Data = slices.Clone(file.Data)
	for _, node := range slices.Backward(candidates) {
		if rapid.IntRange(0, 4).Draw(t, "keep") == 4 {
			file.Data = slices.Delete(file.Data, int(node.Pos()-parsed.FileStart), int(node.End()-parsed.FileStart))
		}
	}
	return file
}

// Whatever is missing, idlint names the errors and does not fail itself.
func TestNoTypeErrorCrashes(t *testing.T) {
	for i, c := range cases(t) {
		if testing.Short() && i%4 != 0 {
			continue
		}
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			for seed := range *deletionRounds {
				files := rapid.Custom(func(t *rapid.T) []txtar.File {
					files := slices.Clone(c.Files)
					rapid.Bool().Draw(t, "a generator must draw something")
					for i, file := range files {
						if strings.HasSuffix(file.Name, ".go") {
							files[i] = withDeletions(t, file)
						}
					}
					return files
				}).Example(seed + i)
				if _, err := Findings(t, Lay(t, files), c.Dir); err != nil && strings.Contains(err.Error(), "bug in idlint") {
					t.Fatalf("%v\n%s", err, txtar.Format(&txtar.Archive{Files: files}))
				}
			}
		})
	}
}

var deletionRounds = flag.Int("deletions", 2, "how often TestNoTypeErrorCrashes breaks each case")
