package ratchet

import (
	"path"
	"slices"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/host/driver"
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

// A coverage knows for which rows a run saw all the findings that there are.
type coverage struct {
	Run
	*sources
	packages map[string]bool // the directories of the packages that were asked for
	checked  map[string]bool // files
}

func newCoverage(run Run) *coverage {
	c := &coverage{run, newSources(run.Request.Policy.Root), map[string]bool{}, map[string]bool{}}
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
	files := d.decls[key.Declaration]
	// A program behind the tag ignore may declare the same name as the package beside it.
	unchecked := func(s declared) bool { return !c.checked[s.file] && s.pkg == d.name }
	return !d.unreadable && slices.ContainsFunc(files, func(s declared) bool { return c.checked[s.file] }) && !slices.ContainsFunc(files, unchecked)
}

// nested reports whether another policy governs a file.
func (c *coverage) nested(file string) bool {
	return slices.ContainsFunc(c.Result.Nested, func(other string) bool {
		rel, _ := c.Request.Policy.Rel(other)
		return source.Within(file, path.Dir(rel))
	})
}
