package ratchet

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"github.com/idlint/idlint/internal/base/gomod"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
)

// A snapshot is the policies and baselines of the merge base, or of the working tree.
type snapshot struct {
	tree      source.Tree
	sites     []*site // outermost first; one is at the root
	byDir     map[string]*site
	baselines []string          // the directories that have one
	rows      baseline.Rows     // of them all, with packages relative to the repository's root
	names     map[string]string // those of the packages that were asked about, by directory
}

// A site is a policy and where it lies. One that does not load has the default policy's values.
type site struct {
	*policy.Policy
	dir string
	err error
}

// file returns the path of the policy, or the one that it would have.
func (s *site) file() string { return cmp.Or(s.File, filepath.Join(s.Root, policy.FileNames[0])) }

// rel turns a path that is relative to the repository's root into one relative to the policy.
func (s *site) rel(name string) string { return source.Relative(s.dir, name) }

// A governance is what governs a directory.
type governance struct {
	site    *site
	service *policy.Service
}

func (p governance) dir() string { return path.Join(p.site.dir, p.service.Path) }

func (s *snapshot) at(name string) governance {
	dir := name
	for s.byDir[dir] == nil {
		dir = path.Dir(dir)
	}
	at := s.byDir[dir]
	return governance{at, at.ServiceAt(at.rel(name))}
}

// places returns the services of every policy, by their directories.
func (s *snapshot) places() map[string]governance {
	all := map[string]governance{}
	for _, at := range s.sites {
		for _, service := range at.Services {
			dir := path.Join(at.dir, service.Path)
			all[dir] = s.at(dir)
		}
	}
	return all
}

func isPolicy(name string) bool { return slices.Contains(policy.FileNames, path.Base(name)) }

func isRecord(name string) bool { return isPolicy(name) || path.Base(name) == baseline.FileName }

// snapshot loads the policies among files. Those in hidden directories count only above the directory here.
func (g *guard) snapshot(tree source.Tree, files []string, here, config string) (*snapshot, error) {
	names, dirs := map[string]string{".": ""}, map[string]bool{}
	for _, file := range files {
		dir := path.Dir(file)
		switch {
		case !isRecord(file) && file != config || source.Hidden(tree, g.Repository.Root, file) && !source.Within(here, dir) && file != config:
		case path.Base(file) == baseline.FileName:
			dirs[dir] = true
		case file == config:
			names[dir] = path.Base(file)
		case config != "" && slices.Contains(files, config) && source.Within(path.Dir(config), dir):
		case names[dir] != "" && tree != source.Tree(g.Commit):
			return nil, source.ProblemIn(g.Abs(file), "there is a %s beside it; keep one of the two", names[dir])
		default:
			names[dir] = path.Base(file)
		}
	}
	s := &snapshot{tree: tree, byDir: map[string]*site{}, names: map[string]string{}}
	for _, dir := range slices.Sorted(maps.Keys(names)) {
		at := &site{dir: dir}
		at.Policy, at.err = policy.LoadFrom(tree, g.Abs(dir), names[dir])
		if at.err != nil {
			var err error
			at.Policy, err = policy.LoadFrom(tree, g.Abs(dir), "")
			if err != nil {
				return nil, err
			}
		}
		s.sites, s.byDir[dir] = append(s.sites, at), at
	}
	for dir := range s.places() {
		dirs[dir] = true
	}
	s.baselines = slices.Sorted(maps.Keys(dirs))
	return s, nil
}

func (g *guard) readModules(files []string) map[string]string {
	modules := map[string]string{}
	for _, file := range files {
		if path.Base(file) != "go.mod" || source.Hidden(g.now.tree, g.Repository.Root, file) {
			continue
		}
		modules[gomod.Read(g.now.tree, g.Abs(path.Dir(file))).Path] = path.Dir(file)
	}
	return modules
}

// packageDir returns the directory of an import path, and whether it lies in a module of the repository.
func (g *guard) packageDir(importPath string) (string, bool) {
	for module := importPath; module != "." && module != "/"; module = path.Dir(module) {
		if dir, ok := g.modules[module]; ok {
			return path.Join(dir, importPath[len(module):]), true
		}
	}
	return "", false
}

// findMoves pairs each service whose directory is new with one whose directory is gone:
// the one of the same name, or else the only one.
func (g *guard) findMoves() {
	gone, added := g.old.places(), g.now.places()
	maps.DeleteFunc(gone, func(dir string, _ governance) bool { return g.exists(dir) })
	maps.DeleteFunc(added, func(dir string, _ governance) bool { return g.Commit.Has(dir) })
	g.moves = map[string]string{}
	byName := map[string][]string{}
	for _, from := range slices.Sorted(maps.Keys(gone)) {
		byName[gone[from].service.Name] = append(byName[gone[from].service.Name], from)
	}
	for _, to := range slices.Sorted(maps.Keys(added)) {
		if name := added[to].service.Name; len(byName[name]) > 0 {
			g.moves[to], byName[name] = byName[name][0], byName[name][1:]
			delete(gone, g.moves[to])
			delete(added, to)
		}
	}
	if len(gone) == 1 && len(added) == 1 {
		g.moves[slices.Collect(maps.Keys(added))[0]] = slices.Collect(maps.Keys(gone))[0]
	}
}

// was returns the path that a file or directory of the working tree had, if its service has moved.
func (g *guard) was(name string) string {
	for dir := name; dir != "." && dir != "/"; dir = path.Dir(dir) {
		if from, ok := g.moves[dir]; ok {
			return path.Join(from, name[len(dir):])
		}
	}
	return name
}

// before returns what governed, at the merge base, the code that is now in a directory.
func (g *guard) before(dir string) governance { return g.old.at(g.was(dir)) }
