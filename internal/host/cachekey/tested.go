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
	"time"

	"github.com/idlint/idlint/internal/base/parallel"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/scope"
)

// AlwaysTested reports whether the package in dir has a test of its own that every build compiles.
// If so, the key of [TakeWithTests] changes when that stops being true.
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

// TakeWithTests is [Take] for a host whose key must also change with the set of directories that are [AlwaysTested].
func TakeWithTests(host *scope.Host, dir string, now time.Time) (Key, error) {
	r := reachFrom(dir, nil)
	key, err := r.key(host, dir, now)
	if err != nil {
		return Key{}, err
	}
	tested := make([]string, len(r.dirs))
	parallel.Each(r.dirs, func(i int, dir source.Dir) {
		if hasOwnTest(dir) {
			tested[i] = dir.Path
		}
	})
	tested = slices.DeleteFunc(tested, func(path string) bool { return path == "" })
	slices.Sort(tested)
	key.Facts = sum(append(tested, key.Facts))
	return key, nil
}
