// Package gomod reads go.mod and go.work files. One that is missing or broken says
// nothing here: the go command fails on it too, and says why.
package gomod

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/base/source"
)

// maxBytes is far above the largest real go.mod.
const maxBytes = 4 << 20

// A Module is a directory with a go.mod, or with a go.work.
type Module struct {
	Dir     string
	Path    string // empty if the file cannot be parsed
	Go      string // the version on its go line, if any
	Require []module.Version
	Replace []*modfile.Replace
	Use     []string // of a workspace, its modules' directories; nil only if the file cannot be parsed
	ignore  []*modfile.Ignore
}

// Read returns the module in dir.
func Read(tree source.Tree, dir string) *Module {
	m := &Module{Dir: dir}
	text, _ := source.ReadText(tree, filepath.Join(dir, "go.mod"), maxBytes)
	file, err := modfile.Parse("go.mod", []byte(text), nil)
	if err != nil {
		file, err = modfile.ParseLax("go.mod", []byte(text), nil) // it may have a directive of a newer Go
	}
	if err != nil {
		return m
	}
	m.Replace, m.ignore = file.Replace, file.Ignore
	m.Require = lists.Map(file.Require, func(r *modfile.Require) module.Version { return r.Mod })
	if file.Go != nil {
		m.Go = file.Go.Version
	}
	if file.Module != nil {
		m.Path = file.Module.Mod.Path
	}
	return m
}

// ReadWork returns the workspace that a go.work file describes.
func ReadWork(tree source.Tree, name string) *Module {
	m := &Module{Dir: filepath.Dir(name)}
	text, readErr := source.ReadText(tree, name, maxBytes)
	if file, err := modfile.ParseWork(name, []byte(text), nil); readErr == nil && err == nil {
		m.Use, m.Replace = []string{}, file.Replace
		for _, use := range file.Use {
			dir := source.Under(m.Dir, use.Path)
			resolved, _, _ := tree.Resolve(dir)
			m.Use = append(m.Use, cmp.Or(resolved, dir))
		}
	}
	return m
}

// Holding returns the module that a directory belongs to, or nil.
func Holding(tree source.Tree, dir string) *Module {
	if root := source.NearestIn(tree, dir, "go.mod"); root != "" {
		return Read(tree, root)
	}
	return nil
}

// Below returns the modules at and below a directory, sorted.
func Below(tree source.Tree, root string) []*Module {
	var modules []*Module
	for _, dir := range source.Dirs(tree, root, nil) {
		if dir.Holds("go.mod") {
			modules = append(modules, Read(tree, dir.Path))
		}
	}
	return modules
}

// WorkFile returns the go.work that the go command would use in a directory, or "off".
func WorkFile(tree source.Tree, dir string) string {
	if file := os.Getenv("GOWORK"); file != "" && file != "auto" {
		if parent, err := source.Real(filepath.Dir(file)); err == nil && filepath.IsAbs(file) {
			return filepath.Join(parent, filepath.Base(file))
		}
		return file
	}
	if root := source.NearestIn(tree, dir, "go.work"); root != "" {
		return filepath.Join(root, "go.work")
	}
	return "off"
}

// LeavesOut reports whether a workspace does not use the module in dir. A broken go.work leaves out none, for the go command to explain.
func (m *Module) LeavesOut(dir string) bool { return m.Use != nil && !slices.Contains(m.Use, dir) }

// NamesPackage reports whether go list takes an import path for one package, and not for a pattern or a flag.
func NamesPackage(path string) bool {
	return module.CheckImportPath(path) == nil && !slices.Contains([]string{"C", "all", "cmd", "std", "tool", "work"}, path)
}

// BaseName is the last element of an import path that is no major version.
func BaseName(importPath string) string {
	unversioned, _, _ := module.SplitPathVersion(importPath)
	return path.Base(unversioned)
}

// Replacements returns the directories that other modules are replaced with.
func (m *Module) Replacements() (dirs []string) {
	for _, replace := range m.Replace {
		if replace.New.Version == "" {
			dirs = append(dirs, source.Under(m.Dir, replace.New.Path))
		}
	}
	return dirs
}

// ImportPath returns that of a directory of the module.
func (m *Module) ImportPath(dir string) string { return path.Join(m.Path, source.Relative(m.Dir, dir)) }

// Ignores reports whether an ignore directive keeps wildcards from a directory of the module.
func (m *Module) Ignores(dir string) bool {
	return slices.ContainsFunc(m.ignore, func(ignored *modfile.Ignore) bool {
		at := strings.Index("/"+source.Relative(m.Dir, dir)+"/", path.Join("/", ignored.Path)+"/")
		return at == 0 || at > 0 && !strings.HasPrefix(ignored.Path, "./")
	})
}

// MayImport applies the go command's rule for directories named internal.
func MayImport(importer, path string) bool {
	at := strings.LastIndex(path+"/", "/internal/")
	return at < 0 || source.Within(importer, path[:at])
}
