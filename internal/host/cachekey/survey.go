package cachekey

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/gomod"
	"github.com/idlint/idlint/internal/config/policy"
)

// A reach is the code that a host could analyse as somebody's own.
type reach struct {
	base string // the root of the workspace or module, wherever in it the run starts
	// policyDirs holds, for each policy in reach, at least one directory that it governs.
	policyDirs []string
	goFiles    []string
	seen       map[string]bool
}

// survey looks through every directory whose packages the go command can name from dir: its
// module, the modules of its workspace, and those that they replace with a directory.
// What cannot be read is passed over, since the host cannot analyse it either.
func survey(dir string, named []string) *reach {
	if real, err := filepath.EvalSymlinks(dir); err == nil {
		dir = real
	}
	r := &reach{seen: map[string]bool{}}
	var modules []string
	if module := policy.Nearest(dir, "go.mod"); module != "" {
		r.base, modules = module, []string{module}
	}
	var replaced []string
	if work := workspaceFile(dir); work != "" {
		var used []string
		used, replaced = gomod.Workspace(work)
		r.base, modules = filepath.Dir(work), append(used, modules...)
	}
	r.base = cmp.Or(r.base, dir)
	for _, module := range modules {
		_, dirs := gomod.Module(module)
		replaced = append(replaced, dirs...)
	}
	for _, start := range slices.Concat(modules, replaced, []string{dir}, named) {
		if start, err := filepath.EvalSymlinks(start); err == nil && !r.seen[start] {
			r.policyDirs = append(r.policyDirs, start)
			r.walk(start, true)
		}
	}
	return r
}

// walk stops at other modules, and at trees that are large and by custom hold none of a repository's packages.
func (r *reach) walk(dir string, start bool) {
	entries, _ := os.ReadDir(dir)
	isModule := slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == "go.mod" })
	if r.seen[dir] || isModule && !start {
		return
	}
	r.seen[dir] = true
	for _, entry := range entries {
		switch name := entry.Name(); {
		case slices.Contains(policy.FileNames, name) && !start:
			r.policyDirs = append(r.policyDirs, dir)
		case strings.HasPrefix(name, "."), name == "node_modules", name == "testdata", name == "vendor" && isModule:
		case entry.IsDir():
			r.walk(filepath.Join(dir, name), false)
		case strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go"):
			r.goFiles = append(r.goFiles, filepath.Join(dir, name))
		}
	}
}

func workspaceFile(dir string) string {
	switch file := os.Getenv("GOWORK"); file {
	case "off":
		return ""
	case "", "auto":
		if root := policy.Nearest(dir, "go.work"); root != "" {
			return filepath.Join(root, "go.work")
		}
		return ""
	default:
		return file
	}
}
