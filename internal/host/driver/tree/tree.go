// Package tree finds the directories and files that patterns match, in however many modules.
package tree

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/host/driver/cache"
)

// A Query says what to look for.
type Query struct {
	Dir       string // the working directory
	Patterns  []string
	Policy    *policy.Policy
	OnePolicy bool                  // other policy files are passed over
	Service   *policy.Service       // nil for all
	Wants     func(rel string) bool // chooses among the files that are not Go
}

// A Tree is what a query matches. Its lists are sorted.
type Tree struct {
	Dirs    []*Dir
	Files   []string // relative
	Nested  []string // the policy files, absolute, at which the walk stopped
	Matches []*Match // one for each pattern that could be resolved
	Whole   bool     // some pattern matches all that the policy governs
	Errors  []error
}

// A Dir is a directory with Go files.
type Dir struct {
	Rel, Abs string
	Module   *Module  // nil outside any module
	GoFiles  []string // names, tests aside
	Excluded bool     // the policy excludes all of GoFiles
}

// A Match is what one pattern matches.
type Match struct {
	Pattern string
	Dirs    []*Dir
	// MayBeEmpty says that it reaches another policy, or all of a service that has no Go code.
	MayBeEmpty bool
}

type walker struct {
	Query
	pattern pattern
	match   *Match
	group   sync.WaitGroup
	helpers chan struct{} // holds a token for each goroutine of group

	mu     sync.Mutex
	tree   Tree
	byPath map[string]*Dir
}

// Walk answers a query. It follows no link to a directory, save in a pattern itself.
func Walk(q Query) *Tree {
	w := &walker{Query: q, byPath: map[string]*Dir{}, helpers: make(chan struct{}, runtime.GOMAXPROCS(0))}
	t := &w.tree
	for _, text := range q.Patterns {
		if err := w.walkPattern(text); err != nil {
			t.Errors = append(t.Errors, err)
		}
	}
	for _, rel := range slices.Sorted(maps.Keys(w.byPath)) {
		t.Dirs = append(t.Dirs, w.byPath[rel])
	}
	t.Files = slices.Compact(slices.Sorted(slices.Values(t.Files)))
	t.Nested = slices.Compact(slices.Sorted(slices.Values(t.Nested)))
	return t
}

func (w *walker) walkPattern(text string) error {
	p, err := parsePattern(text, w.Dir, w.Policy)
	if err != nil {
		return err
	}
	w.pattern, w.match = p, &Match{Pattern: text}
	w.tree.Whole = w.tree.Whole || p == pattern{base: ".", recursive: true} && w.Service == nil
	w.tree.Matches = append(w.tree.Matches, w.match)
	base := w.Policy.Abs(p.base)
	var module *Module
	if dir := Nearest(filepath.Dir(base), "go.mod"); dir != "" {
		module = readModule(dir)
	}
	if !w.stopsAt(p.base, module) {
		w.visit(p.base, module, false)
	}
	w.group.Wait()
	if w.Service != nil && len(w.match.Dirs) == 0 && p.recursive && p.shape == nil && policy.Within(w.Service.Path, p.base) {
		w.match.MayBeEmpty = true
	}
	return nil
}

// otherPolicy returns the policy file that governs a directory in place of the query's, or "".
func (q Query) otherPolicy(rel string) (string, error) {
	if q.OnePolicy || rel == "." || q.Policy.Excludes(rel) {
		return "", nil
	}
	file, err := policy.Find(q.Policy.Abs(rel))
	if file == q.Policy.File {
		return "", err
	}
	return file, err
}

// Governs reports whether the package with an import path in dir is under the query's policy, and gives its relative directory.
func (q Query) Governs(dir, importPath string) (rel string, ok bool) {
	dir, err := filepath.EvalSymlinks(dir)
	if rel, ok = q.Policy.Rel(dir); err != nil || !ok || scope.IsDependency(dir, importPath) {
		return "", false
	}
	other, err := q.otherPolicy(rel)
	return rel, other == "" && err == nil
}

// stopsAt reports whether another policy governs a directory, and notes that policy.
func (w *walker) stopsAt(rel string, module *Module) bool {
	file, err := w.otherPolicy(rel)
	if err == nil && file == "" {
		return false
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if err != nil {
		w.tree.Errors = append(w.tree.Errors, err)
	} else if w.pattern.matches(filepath.Dir(file), module) {
		w.tree.Nested, w.match.MayBeEmpty = append(w.tree.Nested, file), true
	}
	return true
}

// visit walks a directory. In a hidden one, and below it, the go command's wildcards see no package.
func (w *walker) visit(rel string, module *Module, hidden bool) {
	abs := w.Policy.Abs(rel)
	entries, err := os.ReadDir(abs)
	if err != nil {
		w.unreadable(rel, err)
		return
	}
	holds := func(name string) bool {
		return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == name && !e.IsDir() })
	}
	hidden = hidden || w.pattern.recursive && module != nil && module.ignores(abs)
	if holds("go.mod") {
		module = readModule(abs)
	}
	if slices.ContainsFunc(policy.FileNames, holds) && w.stopsAt(rel, module) {
		return
	}
	if w.pattern.matches(abs, module) && (w.Service == nil || w.Policy.ServiceAt(rel).Name == w.Service.Name) {
		w.takeFiles(rel, entries)
		if !hidden {
			w.takeDir(&Dir{Rel: rel, Abs: abs, Module: module}, entries)
		}
	}
	for _, entry := range entries {
		if name := entry.Name(); w.pattern.recursive && entry.IsDir() && !foreign(abs, name) {
			descend := func() { w.visit(path.Join(rel, name), module, hidden || name[0] == '_') }
			select {
			case w.helpers <- struct{}{}:
				w.group.Go(func() { descend(); <-w.helpers })
			default:
				descend()
			}
		}
	}
}

// foreign reports whether the directory name in parent holds none of the repository's own code.
// As for the go command, a package may be called vendor, and only what lies below such a directory is foreign.
func foreign(parent, name string) bool {
	return name[0] == '.' || name == "testdata" || name == "node_modules" || scope.IsDependency(filepath.Join(parent, name), name)
}

func (w *walker) unreadable(rel string, err error) {
	if !w.Policy.Excludes(rel) && !errors.Is(err, fs.ErrNotExist) {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.tree.Errors = append(w.tree.Errors, fmt.Errorf("cannot read the directory %s: %w; make it readable, or add it to the policy's exclude", rel, errors.Unwrap(err)))
	}
}

func (w *walker) takeDir(dir *Dir, entries []fs.DirEntry) {
	dir.GoFiles = cache.GoFiles(entries)
	isTest := func(e fs.DirEntry) bool { return strings.HasSuffix(e.Name(), "_test.go") }
	if len(dir.GoFiles) == 0 && !slices.ContainsFunc(entries, isTest) {
		return
	}
	dir.Excluded = !slices.ContainsFunc(dir.GoFiles, func(name string) bool { return !w.Policy.Excludes(path.Join(dir.Rel, name)) })
	w.mu.Lock()
	defer w.mu.Unlock()
	w.byPath[dir.Rel] = dir
	w.match.Dirs = append(w.match.Dirs, dir)
}

func (w *walker) takeFiles(dir string, entries []fs.DirEntry) {
	for _, entry := range entries {
		if entry.IsDir() || strings.HasSuffix(entry.Name(), ".go") {
			continue
		}
		rel := path.Join(dir, entry.Name())
		if w.Wants(rel) && !w.Policy.Excludes(rel) && (entry.Type().IsRegular() || w.linksInside(rel)) {
			w.mu.Lock()
			w.tree.Files = append(w.tree.Files, rel)
			w.mu.Unlock()
		}
	}
}

// linksInside reports whether rel leads to a regular file of the repository.
func (w *walker) linksInside(rel string) bool {
	target, err := filepath.EvalSymlinks(w.Policy.Abs(rel))
	if _, inside := w.Policy.Rel(target); err != nil || !inside {
		return false
	}
	info, err := os.Stat(target)
	return err == nil && info.Mode().IsRegular()
}
