package adopt

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/gomod"
	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/result/record"
)

type service struct{ name, path string }

var (
	// serviceHolders are the names of directories whose every child is a service.
	serviceHolders = []string{"services", "microservices", "svc", "apps"}
	// sideWords mark a directory of things that nobody deploys.
	sideWords = []string{
		"example", "examples", "sample", "samples", "tool", "tools", "test", "tests", "testing", "e2e", "hack", "scripts", "docs",
		"mock", "mocks", "fake", "stub",
	}
)

func (s *drafter) reviseServices() error {
	s.layout = layoutOf(s.root, s.result.Packages)
	s.draft.services = s.layout.services()
	return nil
}

// A layout is where a repository's checked Go code lies.
type layout struct {
	root     string
	packages []string // relative directories
	commands []string // those with a function main
}

func layoutOf(root string, results []*record.Package) layout {
	l := layout{root: root}
	for _, pkg := range results {
		if pkg.Dir == "" || !slices.ContainsFunc(pkg.Files, func(f record.File) bool { return f.LeftOut == "" }) {
			continue
		}
		l.packages = append(l.packages, pkg.Dir)
		if slices.Contains(pkg.Declarations, "main") {
			l.commands = append(l.commands, pkg.Dir)
		}
	}
	return l
}

// services returns the parts of the repository that can move at a pace of their own, by name.
// A sign counts only if it shows several times: one module, or one command, is just the repository.
func (l layout) services() []service {
	var dirs []string
	for _, sign := range []func() []string{l.heldDirs, l.moduleDirs, l.commandDirs} {
		found := slices.DeleteFunc(sign(), func(dir string) bool {
			return slices.ContainsFunc(names.Of(dir), func(word string) bool { return slices.Contains(sideWords, word) })
		})
		slices.Sort(found)
		found = slices.Compact(found)
		if len(found) < 2 {
			continue
		}
		for _, dir := range found {
			if dir != "." && !slices.ContainsFunc(dirs, func(o string) bool { return source.Within(dir, o) || source.Within(o, dir) }) {
				dirs = append(dirs, dir)
			}
		}
	}
	if len(dirs) < 2 {
		return nil
	}
	return nameServices(dirs)
}

// heldDirs finds services/billing, though not internal/services/billing, which is a layer of one program.
// So is services/billing where there are commands, and none is one of those directories'.
func (l layout) heldDirs() []string {
	var dirs []string
	isLayer := len(l.commands) > 0 && !slices.ContainsFunc(l.commands, func(command string) bool {
		own := "services/" + path.Base(command)
		return source.Within(command, "services") || slices.ContainsFunc(l.packages, func(pkg string) bool { return source.Within(pkg, own) })
	})
	for _, dir := range l.packages {
		parts := strings.Split(dir, "/")
		i := slices.IndexFunc(parts, func(part string) bool { return slices.Contains(serviceHolders, part) })
		if i < 0 || i == len(parts)-1 {
			continue
		}
		child := path.Join(parts[:i+2]...)
		if i == 0 && (parts[0] != "services" || !isLayer) || slices.ContainsFunc(l.commands, func(command string) bool { return source.Within(command, child) }) {
			dirs = append(dirs, child)
		}
	}
	return dirs
}

// moduleOf returns the directory of the module that a directory belongs to, or the root if that lies above it.
func (l layout) moduleOf(dir string) string {
	if module := source.NearestIn(source.Disk{}, filepath.Join(l.root, dir), "go.mod"); source.Inside(module, l.root) {
		return source.Relative(l.root, module)
	}
	return "."
}

func (l layout) moduleDirs() []string { return lists.Map(l.packages, l.moduleOf) }

// commandDirs finds billing or internal/billing beside cmd/billing, and billing above billing/cmd.
func (l layout) commandDirs() []string {
	var dirs []string
	for _, command := range l.commands {
		above, rest, found := strings.Cut("/"+command+"/", "/cmd/")
		if !found {
			continue
		}
		above = path.Clean("." + above)
		name, _, _ := strings.Cut(rest, "/")
		choices := []string{path.Join(above, name), path.Join(above, "internal", name)}
		i := slices.IndexFunc(choices, func(dir string) bool {
			return name != "" && slices.ContainsFunc(l.packages, func(pkg string) bool { return source.Within(pkg, dir) })
		})
		if i >= 0 && above == l.moduleOf(command) {
			dirs = append(dirs, choices[i])
		} else if above != "." && path.Base(above) != "internal" && path.Base(above) != "pkg" {
			dirs = append(dirs, above)
		}
	}
	return dirs
}

// nameServices names each directory by its last element, or by its whole path where that says too little.
func nameServices(dirs []string) []service {
	uses := lists.Count(lists.Map(dirs, func(dir string) string { return strings.ToLower(gomod.BaseName(dir)) }))
	var list []service
	for _, dir := range dirs {
		name := gomod.BaseName(dir)
		if uses[strings.ToLower(name)] > 1 || name == "go" || name == "src" {
			name = dir
		}
		list = append(list, service{name, dir})
	}
	slices.SortFunc(list, func(a, b service) int { return strings.Compare(a.name, b.name) })
	return list
}
