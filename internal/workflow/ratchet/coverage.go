package ratchet

import (
	"path"
	"slices"

	"github.com/idlint/idlint/internal/base/gittree"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/workflow/lineage"
)

// A Run is a check without errors, and what it was asked.
type Run = lineage.Run

// A coverage knows for which rows a run saw all the findings that there are.
type coverage struct {
	Run
	*sources
	packages map[string]bool // the directories of the packages that were asked for
	checked  map[string]bool // files
	gaps     *gaps           // nil until they are needed
}

// gaps are what a checkout leaves out of the code that a policy governs.
type gaps struct {
	paths    map[string]bool // files, and submodules
	packages map[string]bool // the directories of the Go files among them
	services map[*policy.Service]bool
}

func findGaps(p *policy.Policy) *gaps {
	g := &gaps{map[string]bool{}, map[string]bool{}, map[*policy.Service]bool{}}
	for _, name := range gittree.Absent(p.Root) {
		g.paths[name] = true
		if isChecked(p, name) {
			g.services[p.ServiceAt(name)] = true
			g.packages[path.Dir(name)] = g.packages[path.Dir(name)] || path.Ext(name) == ".go"
		}
	}
	return g
}

// hide reports whether a row's code may be in what is left out.
func (g *gaps) hide(key baseline.Key) bool {
	for name := path.Join(key.Package, key.Declaration); name != "." && name != "/"; name = path.Dir(name) {
		if g.paths[name] {
			return true
		}
	}
	return g.packages[key.Package]
}

func newCoverage(run Run) *coverage {
	c := &coverage{Run: run, sources: &sources{run.Request.Policy.Root, map[string]*sourceDir{}}, packages: map[string]bool{}, checked: map[string]bool{}}
	for _, pkg := range run.Result.Packages {
		c.packages[pkg.Dir] = true
		for _, file := range pkg.Files {
			c.checked[file.Path] = file.LeftOut == ""
		}
	}
	return c
}

// asked reports whether the run was asked for a row's code, be it there or not.
func (c *coverage) asked(key baseline.Key) bool {
	service := c.Request.Service
	return c.Everywhere() && (service == nil || c.Request.Policy.ServiceAt(key.Package) == service) ||
		c.packages[key.Package] || c.checked[path.Join(key.Package, key.Declaration)]
}

// settles reports whether the run saw every finding that a row could hold.
func (c *coverage) settles(key baseline.Key) bool {
	p := c.Request.Policy
	if c.gaps == nil {
		c.gaps = findGaps(p)
	}
	whole, wholeService := c.Whole() && len(c.gaps.services) == 0, c.Everywhere() && !c.gaps.services[p.ServiceAt(key.Package)]
	switch file, d := path.Join(key.Package, key.Declaration), c.dir(key.Package); {
	case p.ServiceAt(key.Package).Levels[key.Rule] == policy.Off || !c.asked(key) || c.gaps.hide(key):
		return false
	case c.gone(key):
		return true
	case policy.SpansPackages(key.Rule) && !whole, policy.FollowsValues(key.Rule) && !wholeService:
		return false
	case d.files[key.Declaration]:
		// A file that is not checked for itself, such as a registry or a spec, may be reached from any package.
		return c.checked[file] || whole && !p.Excludes(file) && !c.nested(file)
	default:
		files := d.decls[key.Declaration]
		checked := func(s declared) bool { return c.checked[s.file] }
		// A program behind the tag ignore may declare the same name as the package beside it.
		unchecked := func(s declared) bool { return !checked(s) && s.pkg == d.name }
		return !d.unreadable && slices.ContainsFunc(files, checked) && !slices.ContainsFunc(files, unchecked)
	}
}

// nested reports whether another policy governs a file.
func (c *coverage) nested(file string) bool {
	return slices.ContainsFunc(c.Result.Nested, func(other string) bool {
		rel, _ := c.Request.Policy.Rel(other)
		return source.Within(file, path.Dir(rel))
	})
}
