package cachekey

import (
	"bytes"
	"go/build"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/parallel"
	"github.com/idlint/idlint/internal/base/source"
)

// AlwaysTested reports whether the package in dir has a test of its own that every build compiles.
// If so, [Tested] changes when that stops being true.
func AlwaysTested(dir string) bool {
	real, err := source.Real(dir)
	module := source.Nearest(real, "go.mod")
	if err != nil || module == "" {
		return false
	}
	rel, err := filepath.Rel(module, filepath.Join(real, "a.go"))
	return err == nil && !source.Foreign(source.Disk{}, module, filepath.ToSlash(rel)) && hasOwnTest(source.List(source.Disk{}, real))
}

// hasOwnTest looks for a test file that is not of the package x_test, and has no constraint in its name or text.
func hasOwnTest(dir source.Dir) bool {
	return slices.ContainsFunc(dir.Entries, func(entry fs.DirEntry) bool {
		if !strings.HasSuffix(entry.Name(), "_test.go") {
			return false
		}
		text, _ := source.ReadFile(source.Disk{}, filepath.Join(dir.Path, entry.Name())) // then it does not parse
		file, err := parser.ParseFile(token.NewFileSet(), "", text, parser.PackageClauseOnly)
		if err != nil || strings.HasSuffix(file.Name.Name, "_test") {
			return false
		}
		header := text[:file.Package-file.FileStart]
		if bytes.Contains(header, []byte("go:build")) || bytes.Contains(header, []byte("+build")) {
			return false
		}
		anywhere, _ := new(build.Context).MatchFile(dir.Path, entry.Name())
		return anywhere
	})
}

// Tested returns a digest of the directories that are [AlwaysTested], among those that a run can name from a directory.
func Tested(from string) string {
	dirs := reachFrom(from, nil).dirs
	tested := make([]string, len(dirs))
	parallel.Each(dirs, func(i int, dir source.Dir) {
		if hasOwnTest(dir) {
			tested[i] = dir.Path
		}
	})
	return sum(slices.Compact(slices.Sorted(slices.Values(append(tested, "")))))
}
