package graph

import (
	"bytes"
	"go/version"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/mod/module"

	"github.com/idlint/idlint/internal/base/gomod"
	"github.com/idlint/idlint/internal/base/source"
)

// A provider is a module that go.mod names, or the main one, with the place of its files.
type provider struct {
	Module
	dir     string
	release string // empty if its files can be edited
	// usable reports whether the go command would take dir as it is, with nothing to download or to change in go.mod or go.sum.
	usable func() bool
}

// providers returns, by path, the modules in which the imports of a main module can lie. Since Go 1.17, go.mod
// lists them all, at the versions that are selected. It returns nil for an older go.mod.
func (l *Loader) providers(main *gomod.Module) map[string]*provider {
	if version.Compare("go"+main.Go, "go1.17") < 0 {
		return nil
	}
	sums := sync.OnceValue(func() []byte {
		text, _ := source.ReadFile(l.Files, filepath.Join(main.Dir, "go.sum")) // without it, no download is usable
		return append([]byte("\n"), text...)
	})
	always := func() bool { return true }
	vendor := filepath.Join(main.Dir, "vendor")
	vendored := present(vendor)
	all := map[string]*provider{main.Path: {Module{main.Path, main.Go}, main.Dir, "", always}}
	for _, required := range main.Require {
		p, m := &provider{Module: Module{Path: required.Path}, usable: always}, replaced(main, required)
		switch {
		case vendored:
			p.dir = filepath.Join(vendor, required.Path)
		case m.Version == "":
			local := gomod.Read(l.Files, source.Under(main.Dir, m.Path))
			p.dir, p.GoVersion = local.Dir, local.Go
			p.usable = func() bool { return local.Path != "" && version.Compare("go"+local.Go, "go"+main.Go) <= 0 }
		default:
			p.dir, p.release = l.downloadDir(m), m.String()
			p.usable = sync.OnceValue(func() bool {
				return bytes.Contains(sums(), []byte("\n"+m.Path+" "+m.Version+" ")) && present(p.dir) && !present(l.partialMark(p.dir))
			})
		}
		all[required.Path] = p
	}
	return all
}

// replaced returns the module that stands for a required one. A replacement of its version goes before one of all versions.
func replaced(main *gomod.Module, required module.Version) module.Version {
	m := required
	for _, replace := range main.Replace {
		if replace.Old == required {
			return replace.New
		} else if replace.Old == (module.Version{Path: required.Path}) {
			m = replace.New
		}
	}
	return m
}

// downloadDir returns where the module cache has a module, or "" if that is no valid name.
func (l *Loader) downloadDir(m module.Version) string {
	name, pathErr := module.EscapePath(m.Path)
	version, versionErr := module.EscapeVersion(m.Version)
	if pathErr != nil || versionErr != nil {
		return ""
	}
	return filepath.Join(l.Env["GOMODCACHE"], name+"@"+version)
}

// partialMark returns the file that exists while the go command unpacks a module into a directory, or if it was killed then.
func (l *Loader) partialMark(dir string) string {
	name, version, _ := strings.Cut(source.Relative(l.Env["GOMODCACHE"], dir), "@")
	return filepath.Join(l.Env["GOMODCACHE"], "cache", "download", name, "@v", version+".partial")
}

// locate returns the one provider that has Go files for an import path. It returns nil
// if there is none or more than one, or if a module that could have them is not usable.
func (r *reader) locate(importPath string) (found *provider) {
	if mayBeStandard(importPath) && r.folder(r.std.dirOf(importPath)).hasGo {
		found = r.std
	}
	for prefix := importPath; prefix != "."; prefix = path.Dir(prefix) {
		switch p := r.providers[prefix]; {
		case p == nil:
		case !p.usable():
			return nil
		case !r.folder(p.dirOf(importPath)).hasGo || p.release == "" && r.inNestedModule(p.dir, p.dirOf(importPath)):
		case found == nil:
			found = p
		case found.dirOf(importPath) != p.dirOf(importPath): // in a vendor tree, nested modules have one directory
			return nil
		}
	}
	return found
}

func (p *provider) dirOf(importPath string) string {
	return filepath.Join(p.dir, importPath[len(p.Path):])
}

// inNestedModule reports whether a go.mod below a module's root takes a directory from it.
func (r *reader) inNestedModule(root, dir string) bool {
	for ; len(dir) > len(root); dir = filepath.Dir(dir) {
		if r.folder(dir).hasGoMod {
			return true
		}
	}
	return false
}
