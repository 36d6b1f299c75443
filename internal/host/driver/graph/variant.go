package graph

import (
	"path/filepath"
	"slices"

	"github.com/idlint/idlint/internal/base/gomod"
	"github.com/idlint/idlint/internal/base/source"
)

// The go command lists one build, the main one. An own package with files that it leaves out gets variants:
// as few as it takes for each file to be in one. A variant imports the variants of such packages that belong
// to its own target. Of all else it imports the main build, so a symbol of another platform is unknown to it.

// A variants adds them to a listing.
type variants struct {
	*Loader
	main    target
	listing *listing
	byPath  map[string]Source
	headers map[string][]header // of all the files of each package that has variants
	targets map[string]target   // by path, for each file that another build compiles, the nearest such
	added   map[string]bool     // by ID
}

// addVariants also lists what only the variants import.
func (l *Loader) addVariants(all *listing, list func(paths []string) (*listing, error)) {
	v := &variants{l, l.mainTarget(), all, map[string]Source{}, map[string][]header{}, map[string]target{}, map[string]bool{}}
	for from := 0; from < len(all.Packages); {
		unlisted := v.read(all.Packages[from:])
		from = len(all.Packages)
		if len(unlisted) > 0 {
			v.listMore(list, unlisted)
		}
	}
	for i, s := range slices.Clone(all.Packages) {
		ids, left := v.cover(s)
		if s.Release != "" {
			left = nil
		}
		all.Packages[i].VariantIDs, all.Packages[i].Ignored = ids, left
	}
}

// read takes in packages, and returns the import paths that their other builds need and the listing lacks.
func (v *variants) read(sources []Source) (unlisted []string) {
	for _, s := range sources {
		v.byPath[s.Path] = s
		if len(s.Ignored) == 0 || s.Problem != "" && !s.Constrained || s.IsDependency() {
			continue
		}
		for _, name := range slices.Sorted(slices.Values(slices.Concat(s.Files, s.Ignored))) {
			src, _ := source.ReadFile(v.Files, filepath.Join(s.Dir, name)) // checking it tells why not
			h := parseHeader(name, src)
			v.headers[s.Path] = append(v.headers[s.Path], h)
			if !slices.Contains(s.Ignored, name) {
				continue
			}
			if t, built := v.main.nearest(h); built {
				v.targets[filepath.Join(s.Dir, name)] = t
				unlisted = append(unlisted, h.imports...)
			}
		}
	}
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(unlisted))), func(path string) bool {
		_, listed := v.byPath[path]
		return listed || !gomod.NamesPackage(path)
	})
}

func (v *variants) listMore(list func([]string) (*listing, error), paths []string) {
	more, err := list(paths)
	if err != nil {
		more = &listing{}
		for _, path := range paths {
			more.Packages = append(more.Packages, Source{Path: path, Problem: err.Error()})
		}
	}
	v.listing.Releases = append(v.listing.Releases, more.Releases...)
	for _, s := range more.Packages {
		if _, listed := v.byPath[s.Path]; !listed {
			v.listing.Packages = append(v.listing.Packages, s)
		}
	}
}

// cover returns the IDs of a package's variants, and the files that are in none.
func (v *variants) cover(s Source) (ids, left []string) {
	covered := slices.Clone(s.Files)
	for _, h := range v.headers[s.Path] {
		if t, ok := v.targets[filepath.Join(s.Dir, h.name)]; ok && !slices.Contains(covered, h.name) {
			variant := v.add(s, t, h.pkg)
			ids, covered = append(ids, variant.ID()), append(covered, variant.Files...)
		}
	}
	return ids, slices.DeleteFunc(slices.Clone(s.Ignored), func(name string) bool { return slices.Contains(covered, name) })
}

// add returns a package as a target builds it from the files with a package name, and puts it into the listing.
func (v *variants) add(main Source, t target, name string) Source {
	s := Source{Path: main.Path, Name: name, Dir: main.Dir, Module: main.Module, Variant: true}
	var shared, imports []string
	for _, h := range v.headers[main.Path] {
		if h.pkg != name || !t.compiles(h) {
			continue
		}
		if slices.Contains(main.Files, h.name) {
			shared = append(shared, h.name)
		} else {
			s.Files = append(s.Files, h.name)
		}
		imports, s.Cgo = append(imports, h.imports...), s.Cgo || slices.Contains(h.imports, "C")
	}
	if len(s.Files) == 0 {
		return main
	}
	// If the target is one that nobody builds, two files may declare one name. It means that of the file which the main build lacks.
	s.Files = append(s.Files, shared...)
	s.Tags = slices.DeleteFunc(slices.Clone(t.tags), func(tag string) bool { return slices.Contains(v.main.tags, tag) })
	if _, seen := v.added[s.ID()]; seen {
		return s
	}
	v.added[s.ID()] = false
	for _, path := range slices.Compact(slices.Sorted(slices.Values(imports))) {
		if imported, listed := v.byPath[path]; listed {
			s.ImportPaths, s.ImportIDs = append(s.ImportPaths, path), append(s.ImportIDs, v.importID(imported, t))
		}
	}
	v.added[s.ID()], v.listing.Packages = true, append(v.listing.Packages, s)
	return s
}

// importID returns the ID of the package that a target imports under the path of a main one.
func (v *variants) importID(main Source, t target) string {
	for _, h := range v.headers[main.Path] {
		if h.pkg != "main" && (main.Constrained || h.pkg == main.Name) && t.compiles(h) {
			if s := v.add(main, t, h.pkg); v.added[s.ID()] { // or else it leads back here
				return s.ID()
			}
			break
		}
	}
	return main.ID()
}
