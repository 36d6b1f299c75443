package ratchet

import (
	"errors"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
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
	for _, name := range append(syntax.Declarations(file), "") { // what stands after the last declaration has none
		d.decls[name] = append(d.decls[name], declared{rel, file.Name.Name})
	}
}

// gone reports whether a row's declaration, or its file if it is not Go, no longer exists.
func (s *sources) gone(key baseline.Key) bool {
	d := s.dir(key.Package)
	return !d.unreadable && !d.files[key.Declaration] && len(d.decls[key.Declaration]) == 0
}

// isChecked reports whether the rules would be given a file, by its path relative to a policy.
func isChecked(p *policy.Policy, rel string) bool {
	return !p.Excludes(rel) && !source.InModuleCache(rel) && !slices.Contains(strings.Split(rel, "/"), "testdata") &&
		(source.IsGoSource(path.Base(rel)) || analyzers.WantsFile(p, rel) || analyzers.MayBeSpec(rel) && !isPolicy(rel))
}
