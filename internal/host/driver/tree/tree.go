// Package tree finds the directories and files that patterns match, in however many modules.
package tree

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/idlint/idlint/internal/base/gomod"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/model/route/spec"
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
	Specs   []string // the files, relative, that could describe routes; excluded ones too
	Nested  []string // the policy files, absolute, at which the walk stopped
	Matches []*Match // one for each pattern that could be resolved
	Whole   bool     // some pattern matches all that the policy governs
	Errors  []error
}

// Hides reports whether a pattern would match a directory but that wildcards do not see it.
func (t *Tree) Hides(pol *policy.Policy, rel string) bool {
	if _, walked := slices.BinarySearchFunc(t.Dirs, rel, func(d *Dir, rel string) int { return strings.Compare(d.Rel, rel) }); walked {
		return false
	}
	dir := pol.Abs(rel)
	module := gomod.Holding(pol.Files, dir)
	hidden := source.Hidden(pol.Files, pol.Root, path.Join(rel, "a.go")) || module != nil && module.Ignores(dir)
	return hidden && slices.ContainsFunc(t.Matches, func(m *Match) bool {
		return m.pattern.recursive && source.Within(rel, m.pattern.base) && m.pattern.matches(dir, module)
	})
}

// A Dir is a directory with Go files.
type Dir struct {
	Rel, Abs string
	Module   *gomod.Module // nil outside any module
	GoFiles  []string      // names, tests aside
	Excluded bool          // the policy excludes all of GoFiles
}

// A Match is what one pattern matches.
type Match struct {
	Pattern string
	Dirs    []*Dir
	// MayBeEmpty says that it reaches another policy, or all of a service that has no Go code.
	MayBeEmpty bool

	pattern pattern
}

type walker struct {
	Query
	match *Match // of the pattern that is being walked

	mu     sync.Mutex
	tree   Tree
	byPath map[string]*Dir
}

// Walk answers a query. It follows no link to a directory, save in a pattern itself.
func Walk(q Query) *Tree {
	w := &walker{Query: q, byPath: map[string]*Dir{}}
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
	t.Specs = slices.Compact(slices.Sorted(slices.Values(t.Specs)))
	t.Nested = slices.Compact(slices.Sorted(slices.Values(t.Nested)))
	return t
}

func (w *walker) walkPattern(text string) error {
	p, err := parsePattern(text, w.Dir, w.Policy)
	if err != nil {
		return err
	}
	w.match = &Match{Pattern: text, pattern: p}
	w.tree.Whole = w.tree.Whole || p == pattern{base: ".", recursive: true} && w.Service == nil
	w.tree.Matches = append(w.tree.Matches, w.match)
	base := w.Policy.Abs(p.base)
	above := position{module: gomod.Holding(w.Policy.Files, filepath.Dir(base))}
	if !w.stopsAt(p.base, above.module) {
		source.Walk(w.Policy.Files, base, above, w.visit)
	}
	if w.Service != nil && len(w.match.Dirs) == 0 && p.recursive && p.expr == nil && source.Within(w.Service.Path, p.base) {
		w.match.MayBeEmpty = true
	}
	return nil
}

func (q Query) inService(rel string) bool {
	return q.Service == nil || q.Policy.ServiceAt(rel).Name == q.Service.Name
}

// otherPolicy returns the policy file that governs a directory in place of the query's, or "".
func (q Query) otherPolicy(rel string) (string, error) {
	if q.OnePolicy || rel == "." || q.Policy.Excludes(rel) {
		return "", nil
	}
	file, err := policy.Find(source.OnDisk(q.Policy.Abs(rel)))
	if file == q.Policy.File || !source.Inside(file, q.Policy.Root) { // one above it, if only an overlay has the root
		return "", err
	}
	return file, err
}

// Governs reports whether the package with an import path in dir is under the query's policy, and gives its relative directory.
func (q Query) Governs(dir, importPath string) (rel string, ok bool) {
	dir, _, err := q.Policy.Files.Resolve(dir)
	rel, ok = q.Policy.Rel(dir)
	if err != nil || !ok || scope.IsDependency(dir, importPath) {
		return "", false
	}
	other, err := q.otherPolicy(rel)
	return rel, other == "" && err == nil
}

// stopsAt reports whether another policy governs a directory, and notes that policy.
func (w *walker) stopsAt(rel string, module *gomod.Module) bool {
	file, err := w.otherPolicy(rel)
	if err == nil && file == "" {
		return false
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if err != nil {
		w.tree.Errors = append(w.tree.Errors, err)
	} else if w.match.pattern.matches(filepath.Dir(file), module) && w.inService(rel) {
		w.tree.Nested, w.match.MayBeEmpty = append(w.tree.Nested, file), true
	}
	return true
}

// A position is what a directory takes from those above it.
type position struct {
	module *gomod.Module
	hidden bool // the go command's wildcards see no package here
}

func (w *walker) visit(dir source.Dir, at position) (_ position, descend bool) {
	rel, _ := w.Policy.Rel(dir.Path)
	if dir.Err != nil {
		w.unreadable(rel, dir.Err)
		return at, false
	}
	at.hidden = at.hidden || rel != w.match.pattern.base && path.Base(rel)[0] == '_' ||
		w.match.pattern.recursive && at.module != nil && at.module.Ignores(dir.Path)
	if dir.Holds("go.mod") {
		at.module = gomod.Read(w.Policy.Files, dir.Path)
	}
	if dir.Holds(policy.FileNames...) && w.stopsAt(rel, at.module) {
		return at, false
	}
	if w.match.pattern.matches(dir.Path, at.module) && w.inService(rel) {
		w.takeFiles(rel, dir.Entries)
		if !at.hidden {
			w.takeDir(&Dir{Rel: rel, Abs: dir.Path, Module: at.module, GoFiles: dir.GoFiles()}, dir.Entries)
		}
	}
	return at, w.match.pattern.recursive
}

func (w *walker) unreadable(rel string, err error) {
	if !w.Policy.Excludes(rel) && !errors.Is(err, fs.ErrNotExist) {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.tree.Errors = append(w.tree.Errors, fmt.Errorf("cannot read the directory %s: %w; make it readable, or add it to the policy's exclude", rel, errors.Unwrap(err)))
	}
}

func (w *walker) takeDir(dir *Dir, entries []fs.DirEntry) {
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
		wanted, maySpecify := w.Wants(rel) && !w.Policy.Excludes(rel), spec.MayBe(rel)
		if !wanted && !maySpecify || !entry.Type().IsRegular() && !w.linksInside(rel) {
			continue
		}
		w.mu.Lock()
		if wanted {
			w.tree.Files = append(w.tree.Files, rel)
		}
		if maySpecify {
			w.tree.Specs = append(w.tree.Specs, rel)
		}
		w.mu.Unlock()
	}
}

// linksInside reports whether rel leads to a regular file of the repository.
func (w *walker) linksInside(rel string) bool {
	target, mode, err := w.Policy.Files.Resolve(w.Policy.Abs(rel))
	return err == nil && mode.IsRegular() && source.Inside(target, w.Policy.Root)
}
