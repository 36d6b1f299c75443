package ratchet

import (
	"go/ast"
	"path"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/host/driver"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/record"
)

// A Run is a check without errors, and what it was asked.
type Run struct {
	Request driver.Request
	Result  *record.Run
}

// everywhere reports whether the run was asked for every directory, at least of its service.
func (r Run) everywhere() bool {
	patterns := r.Request.Patterns
	return r.Request.Dir == r.Request.Policy.Root && (len(patterns) == 0 || slices.Contains(patterns, "./..."))
}

// Whole reports whether the run looked at all that the policy governs.
func (r Run) Whole() bool { return r.everywhere() && r.Request.Service == nil }

// Join makes r stand for another build of the same code too. A baseline has to hold
// in each build, so each row keeps the findings of the one that has the most.
func (r *Run) Join(other *record.Run) {
	all := func(finding.Finding) bool { return true }
	more := excess(tally(other.Findings, all), tally(r.Result.Findings, all))
	joined := *r.Result
	joined.Packages, joined.Errors = slices.Concat(joined.Packages, other.Packages), slices.Concat(joined.Errors, other.Errors)
	joined.Findings = slices.Concat(
		slices.DeleteFunc(slices.Clone(joined.Findings), func(f finding.Finding) bool { return more[f.Key()] > 0 }),
		slices.DeleteFunc(slices.Clone(other.Findings), func(f finding.Finding) bool { return more[f.Key()] == 0 }))
	r.Result = &joined
}

// A coverage knows for which rows a run saw all the findings that there are.
type coverage struct {
	Run
	*sources
	packages map[string]bool // the directories of the packages that were asked for
	checked  map[string]bool // files
	// otherBuilds holds, by directory, the names that are declared in files which this build left out.
	otherBuilds map[string]map[string]bool
}

func newCoverage(run Run) *coverage {
	c := &coverage{run, newSources(run.Request.Policy.Root), map[string]bool{}, map[string]bool{}, map[string]map[string]bool{}}
	for _, pkg := range run.Result.Packages {
		c.packages[pkg.Dir] = true
		for _, file := range pkg.Files {
			c.checked[file.Path] = file.LeftOut == ""
		}
	}
	return c
}

// spans reports whether the run was asked for all of a directory, be it there or not.
func (c *coverage) spans(dir string) bool {
	service := c.Request.Service
	return c.everywhere() && (service == nil || c.Request.Policy.ServiceAt(dir) == service)
}

// vanished reports whether a row lies in what the run was asked for, and its declaration is gone.
func (c *coverage) vanished(key baseline.Key) bool {
	return (c.spans(key.Package) || c.packages[key.Package]) && levelOf(c.Request.Policy, key) != policy.Off && c.gone(key)
}

// judges reports whether the run saw every finding that a row of an existing declaration could hold.
func (c *coverage) judges(key baseline.Key) bool {
	p := c.Request.Policy
	if levelOf(p, key) == policy.Off || !c.spans(key.Package) && !c.packages[key.Package] && !c.checked[path.Join(key.Package, key.Declaration)] {
		return false
	}
	if policy.SpansPackages(key.Rule) && !c.Whole() {
		return false
	}
	d := c.dir(key.Package)
	if file := path.Join(key.Package, key.Declaration); d.files[key.Declaration] {
		return c.checked[file] || c.spans(key.Package) && !p.Excludes(file) && !c.nested(file)
	}
	decls := slices.DeleteFunc(slices.Clone(d.decls[key.Declaration]), func(s declared) bool { return s.pkg != d.name })
	return !d.unreadable && len(decls) > 0 && !slices.ContainsFunc(decls, func(s declared) bool {
		return !c.checked[s.file] || !policy.SameInEveryBuild(key.Rule) && c.usesOtherBuilds(key.Package, s.syntax)
	})
}

// nested reports whether another policy governs a file.
func (c *coverage) nested(file string) bool {
	return slices.ContainsFunc(c.Result.Nested, func(other string) bool {
		rel, _ := c.Request.Policy.Rel(other)
		return source.Within(file, path.Dir(rel))
	})
}

// usesOtherBuilds reports whether a declaration mentions a name that another build of its package declares differently.
func (c *coverage) usesOtherBuilds(dir string, decl ast.Decl) bool {
	if c.otherBuilds[dir] == nil {
		d, names := c.dir(dir), map[string]bool{}
		for name, decls := range d.decls {
			if slices.ContainsFunc(decls, func(s declared) bool { _, built := c.checked[s.file]; return !built && s.pkg == d.name }) {
				names[name[strings.IndexByte(name, '.')+1:]] = true
			}
		}
		delete(names, "_")
		c.otherBuilds[dir] = names
	}
	if decl == nil {
		return false
	}
	for node := range ast.Preorder(decl) {
		if ident, ok := node.(*ast.Ident); ok && c.otherBuilds[dir][ident.Name] {
			return true
		}
	}
	return false
}
