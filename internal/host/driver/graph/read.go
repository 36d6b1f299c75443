package graph

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/gomod"
	"github.com/idlint/idlint/internal/base/parallel"
	"github.com/idlint/idlint/internal/base/source"
)

// go list takes a third of a first run, and more than all the rest if it has no index yet. Most of that is spent on
// what idlint has no use for: tests, the graph of modules, each file's syntax. So where go.mod says where every
// package lies, and they are all there, a reader makes the listing from the directories themselves.
// It has no errors of its own. Whatever takes a download, an explanation or a workspace's versions is left to go list.

// A reader lists the packages of one module.
type reader struct {
	*Loader
	context   string // the go command's, as it prints it
	target    target
	main, std *provider
	providers map[string]*provider
}

// contextFormat has the go command print its GOROOT, which go.mod may choose, and all the tags that it holds files against.
const contextFormat = `{{with context}}{{.GOROOT}}
{{.Compiler}} {{if .CgoEnabled}}cgo{{end}} {{join .BuildTags " "}} {{join .ToolTags " "}} {{join .ReleaseTags " "}}{{end}}`

// newReader returns nil for a build that only the go command can list.
func (l *Loader) newReader(ctx context.Context, b *build) *reader {
	overlay, _ := l.Files.(source.Overlay)
	if b.workFile != "off" || overlay.Touches(b.manifest()) || !l.Env.followsGoMod() {
		return nil
	}
	main := gomod.Read(l.Files, b.root)
	r := &reader{Loader: l, providers: l.providers(main)}
	if r.providers == nil || !gomod.NamesPackage(main.Path) {
		return nil
	}
	// This also has the go command vouch for go.mod, the vendor tree and its own settings.
	args := slices.Concat([]string{"list", "-f", contextFormat}, l.tagsFlag(), []string{"unsafe"})
	out, err := goCommand(ctx, b.root, append(l.Env.listing(), "GOWORK=off"), args)
	root, tags, _ := strings.Cut(string(out), "\n")
	r.context, r.target = string(out), target{l.Env["GOOS"], l.Env["GOARCH"], strings.Fields(tags)}
	r.main, r.std = r.providers[main.Path], &provider{dir: filepath.Join(root, "src"), release: toolchainAt(root)}
	if err != nil || r.std.release == "" || understood("", r.std.release) != nil {
		return nil
	}
	return r
}

// list is [Loader.goList], but returns nil unless all is in order.
func (r *reader) list(packages []string) *listing {
	roots := make([]string, len(packages))
	for i, name := range packages {
		roots[i] = name
		if dir, ok := strings.CutPrefix(name, "./"); ok {
			roots[i] = strings.TrimSuffix(r.main.Path+"/"+dir, "/.")
		}
		if !gomod.NamesPackage(roots[i]) || strings.HasPrefix(name, "./vendor/") {
			return nil
		}
	}
	all, byPath := &listing{}, map[string]*Source{}
	for next := roots; len(next) > 0; {
		paths := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(next))), func(path string) bool { return byPath[path] != nil })
		sources, providers := make([]*Source, len(paths)), make([]*provider, len(paths))
		parallel.Each(paths, func(i int, path string) { sources[i], providers[i] = r.source(path) })
		next = nil
		for i, s := range sources {
			if s == nil {
				return nil
			} else if s.Release != "" {
				all.Releases = append(all.Releases, providers[i].dir)
			}
			byPath[s.Path], next = s, append(next, s.ImportPaths...)
		}
	}
	all.Releases = slices.Compact(slices.Sorted(slices.Values(all.Releases)))
	var add func(paths []string)
	add = func(paths []string) {
		for _, path := range paths {
			if s := byPath[path]; s != nil {
				delete(byPath, path)
				add(s.ImportPaths)
				all.Packages = append(all.Packages, *s)
			}
		}
	}
	add(roots)
	return all
}

// source returns the package with an import path, or nil.
func (r *reader) source(path string) (*Source, *provider) {
	p := r.locate(path)
	if p == nil {
		return nil, nil
	}
	s, ok := r.folder(p.dirOf(path)).pkg()
	if !ok {
		return nil, nil
	}
	s.Path, s.Module, s.Release = path, p.Module, p.release
	if p == r.std {
		s.vendorImports()
	}
	return &s, p
}

// vendorImports leads the imports of a standard package to the copies that Go has of other modules.
func (s *Source) vendorImports() {
	s.ImportPaths = slices.Clone(s.ImportPaths)
	for i, path := range s.ImportPaths {
		if !mayBeStandard(path) {
			if s.ImportMap == nil {
				s.ImportMap = map[string]string{}
			}
			s.ImportPaths[i], s.ImportMap[path] = "vendor/"+path, "vendor/"+path
		}
	}
}

func mayBeStandard(path string) bool {
	first, _, _ := strings.Cut(path, "/")
	return !strings.Contains(first, ".")
}
