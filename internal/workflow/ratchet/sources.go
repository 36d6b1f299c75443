package ratchet

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"syscall"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/baseline"
)

// maxSourceBytes is the size past which a source file is not read.
const maxSourceBytes = 256 << 20

// sources knows by syntax alone, and so for every platform, what the directories below a root declare.
type sources struct {
	root string
	dirs map[string]*sourceDir
}

// A sourceDir is a directory's files, without tests.
type sourceDir struct {
	name       string // of its package
	unreadable bool   // it may declare more than is known
	files      map[string]bool
	decls      map[string][]declared // by declaration
}

// A declared is a declaration in one file.
type declared struct {
	file, pkg string // the file's relative path and its package's name
}

func newSources(root string) *sources { return &sources{root, map[string]*sourceDir{}} }

func (s *sources) dir(rel string) *sourceDir {
	if d := s.dirs[rel]; d != nil {
		return d
	}
	abs := filepath.Join(s.root, filepath.FromSlash(rel))
	entries, err := source.Disk{}.ReadDir(abs)
	d := &sourceDir{files: map[string]bool{}, decls: map[string][]declared{}}
	d.unreadable = err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR)
	for _, entry := range entries {
		if name := entry.Name(); !entry.IsDir() {
			d.files[name] = true
			if source.IsGoSource(name) {
				d.add(filepath.Join(abs, name), path.Join(rel, name))
			}
		}
	}
	s.dirs[rel] = d
	return d
}

func (d *sourceDir) add(abs, rel string) {
	content, err := source.ReadText(source.Disk{}, abs, maxSourceBytes)
	if err != nil {
		d.unreadable = true
		return
	}
	// A file that no build takes may be a template, so what does parse has to do.
	file, _ := parser.ParseFile(token.NewFileSet(), rel, content, parser.SkipObjectResolution)
	if d.name == "" || d.name == "main" {
		d.name = file.Name.Name
	}
	// What stands after the last declaration has none.
	d.decls[""] = append(d.decls[""], declared{rel, file.Name.Name})
	for _, name := range syntax.Declarations(file) {
		d.decls[name] = append(d.decls[name], declared{rel, file.Name.Name})
	}
}

func namesOf(decl ast.Decl) []string { return syntax.Declarations(&ast.File{Decls: []ast.Decl{decl}}) }

// gone reports whether a row's declaration, or its file if it is not Go, no longer exists.
func (s *sources) gone(key baseline.Key) bool {
	d := s.dir(key.Package)
	return !d.unreadable && !d.files[key.Declaration] && len(d.decls[key.Declaration]) == 0
}

// A kind is what a finding keeps when its code is renamed or moved.
type kind struct{ rule, subject string }

func kindOf(key baseline.Key) kind { return kind{key.Rule, key.Subject} }

func totals(rows baseline.Rows) map[kind]int {
	sums := map[kind]int{}
	for key, count := range rows {
		sums[kindOf(key)] += count
	}
	return sums
}

// unexplained returns the rows of over that no rename or move accounts for: those of
// a kind that has more findings over its allowance than the vanished declarations had.
// Prune and the guard both decide by it, so the guard passes what prune writes.
func unexplained(over, vanished baseline.Rows) baseline.Rows {
	need, have := totals(over), totals(vanished)
	rest := baseline.Rows{}
	for key, count := range over {
		if need[kindOf(key)] > have[kindOf(key)] {
			rest[key] = count
		}
	}
	return rest
}
