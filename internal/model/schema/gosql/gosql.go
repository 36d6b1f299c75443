// Package gosql finds the DDL that a package's Go code runs, in the order in which an empty database would get it.
//
// Every project has a runner of its own, so none is modelled. The code that leads to DDL is instead walked as if it
// ran: strings, lists, structs and functions have values, and the package's own functions are entered. Whatever is
// handed to code out of sight counts as executed there and then, a list from its first element to its last.
// A condition that names a database is decided, in a walk for each database. Of any other, both branches are taken.
package gosql

import (
	"go/token"
	"slices"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/schema"
	"github.com/idlint/idlint/internal/model/schema/layout"
)

// A Series is what a package runs on one kind of database.
type Series struct {
	Dir     string
	Dialect schema.Dialect `json:",omitzero"` // empty if the code names none
	Steps   []layout.Step
	// CutOff is the declaration in which a bound ended the walk, if any did.
	CutOff *source.Site `json:",omitzero"`
}

// Read returns the series of a package. Most have none.
func Read(pkg *model.Package) []Series {
	code := index(&code{Package: pkg})
	if code == nil {
		return nil
	}
	seen := &databases{}
	seen.add(schema.Dialect(pkg.Scope.Service.SQL.Dialect))
	seen.add(layout.FolderDialect(pkg.Scope.Dir))
	given := len(seen.named) > 0
	unnamed := code.series("", seen)
	var all []Series
	for i := 0; i < len(seen.named); i++ { // a walk may meet further ones
		if series := code.series(seen.named[i], seen); series.Dialect != foreign {
			all = append(all, series)
		}
	}
	// if mysql { … } implies some other database, and so does an else that none of those named takes.
	if len(all) == 0 || len(all) == 1 && seen.tested && !given || hasOwnStep(unnamed, all) {
		all = append(all, unnamed)
	}
	return slices.DeleteFunc(all, func(s Series) bool {
		return s.CutOff == nil && !slices.ContainsFunc(s.Steps, func(step layout.Step) bool { return step.Include == "" })
	})
}

func hasOwnStep(series Series, others []Series) bool {
	shared := map[string]bool{}
	for _, other := range others {
		for _, step := range other.Steps {
			shared[step.Text] = true
		}
	}
	return slices.ContainsFunc(series.Steps, func(step layout.Step) bool { return !shared[step.Text] })
}

func (c *code) series(dialect schema.Dialect, seen *databases) Series {
	all, cutOff := c.walk(dialect, seen)
	series := Series{Dir: c.Scope.Dir, Dialect: dialect, CutOff: cutOff}
	for _, e := range all {
		series.Steps = append(series.Steps, e.Step)
	}
	return series
}

// walk runs the code for one database, or for the empty dialect one that it does not name.
func (c *code) walk(dialect schema.Dialect, seen *databases) (all []emitted, cutOff *source.Site) {
	w := &walker{code: c, dialect: dialect, seen: seen}
	w.globals, w.entered, w.visits, w.literals = map[*declaration]value{}, map[*declaration]bool{}, map[visit]int{}, map[token.Pos]bool{}
	var groups [][]emitted
	for _, root := range c.roots {
		if root.receiver == nil || !w.entered[root] {
			groups = append(groups, w.runRoot(root))
		}
	}
	all = slices.Concat(createdFirst(groups)...)
	all = append(all, w.runUnused()...)
	if w.initialises {
		all = slices.DeleteFunc(all, func(e emitted) bool { return e.step.path != "" && !e.initial })
	}
	return oncePerStep(inVersionOrder(inListOrder(all))), w.cutOff
}

// runRoot runs a declaration that nothing else in the package leads to.
func (w *walker) runRoot(root *declaration) []emitted {
	w.out, w.root, w.step, w.owner = nil, root, step{}, root
	if root.version != nil || root.name == "init" {
		w.step = step{}.within(root.node.Pos()).numbered(root.version)
	}
	w.run(w.global(root))
	return w.out
}

// runUnused runs the variables whose DDL the walk did not see executed: another package may do that.
func (w *walker) runUnused() []emitted {
	w.out, w.step, w.onlyNew = nil, step{}, true
	for _, d := range w.declarations {
		if list, ok := w.globals[d].(*list); ok && d.leadsToDDL {
			w.root, w.owner = d, d
			w.run(list)
		}
	}
	return w.out
}
