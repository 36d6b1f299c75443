// Package check type-checks a graph of packages from source and runs the suite over the repository's own.
//
// Only a package that has to be analysed is checked whole. Of every other, whether a dependency or an own
// package whose result is cached, the type checker sees just the declarations that the analysed ones can
// reach. So no export data is ever written or read, and cached and fresh runs get their types the same way.
//
// Those declarations must be known before checking starts, but which packages need analysis is known only
// once their imports have had theirs. Hence two waves: first the packages that are certainly stale, and then,
// if they turn out to have changed something that is used, all that could be affected. A third is for the link step.
package check

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/host/driver/cache"
	"github.com/idlint/idlint/internal/host/driver/graph"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/result/record"
)

// A Config says how to check.
type Config struct {
	Policy *policy.Policy
	Arch   string
	// Owns reports whether a package is one of the repository's own, and gives its relative directory.
	Owns     func(*graph.Package) (dir string, ok bool)
	Progress func(done, total int) // may be nil

	Store    *cache.Store // nil for no cache
	Snapshot *cache.Snapshot
	Salt     cache.Sum // identifies this program and the policy
	Kept     *Kept     // may be nil
}

// An Outcome is what checking gave.
type Outcome struct {
	Packages []*record.Package // one for each root; nil if it was not analysed
	Problems []source.Problem
	Analysed []string // the directories whose results did not come from the cache
}

// A unit is a package of the graph, with what is known of it across waves.
type unit struct {
	*graph.Package
	imports []*unit
	own     bool
	dir     string // relative, if own
	missing string // why this dependency, or one of its own, cannot be loaded

	state    state
	deep     cache.Sum // of its source and that of all it imports, to any depth
	key      cache.Sum // of its entry
	entry    *entry    // while the unit is open, what the cache has, which may be stale
	analysed bool      // in this run
	unsound  bool      // it has a file that does not parse, so its declarations cannot be loaded apart

	// The rest is for a package where something arrives from others.
	linked    *model.Linked
	linkedKey cache.Sum
	guess     guess
	loaded    *loaded         // nil unless this run analysed it, and something may arrive
	again     bool            // it is analysed a second time in this run
	result    *record.Package // of the second analysis
}

// isDue reports whether the second analysis is still to come.
func (u *unit) isDue() bool { return u.again && u.result == nil }

type state int

const (
	open    state = iota
	done          // nothing is left to do for it or its imports
	failed        // idlint or the policy is at fault, and a problem says how
	blocked       // it imports a package that failed
)

type checker struct {
	Config
	units  []*unit // each after its imports
	byNode map[*graph.Package]*unit
	byID   map[string]*unit        // those that the link step has
	whole  func() *wholeRepository // nil unless the checkout is sparse

	mu               sync.Mutex
	problems         []source.Problem
	dependencyFaults bool
	finished, total  int
}

// Run checks the roots and the own packages that they import.
func Run(ctx context.Context, config Config, roots []*graph.Package) Outcome {
	c := &checker{Config: config, byNode: map[*graph.Package]*unit{}, byID: map[string]*unit{}}
	c.whole = sync.OnceValue(func() *wholeRepository { return fill(c.Policy) })
	for _, root := range roots {
		c.unitOf(root)
	}
	c.sum()
	if out, ok := c.recallOutcome(roots); ok {
		return out
	}
	c.recall()
	c.wave(ctx, c.settle())
	c.settle()
	c.wave(ctx, slices.DeleteFunc(slices.Clone(c.units), func(u *unit) bool { return !u.own || u.state != open }))
	wait := c.startRemembering()
	c.link(ctx)
	wait()
	out := c.outcome(roots)
	if ctx.Err() == nil {
		c.rememberOutcome(roots, out)
	}
	return out
}

func (c *checker) unitOf(p *graph.Package) *unit {
	if u := c.byNode[p]; u != nil {
		return u
	}
	u := &unit{Package: p, missing: p.Problem}
	if p.Release == "" && p.Problem == "" {
		u.dir, u.own = c.Owns(p)
	}
	for _, node := range p.Imports {
		imported := c.unitOf(node)
		u.imports = append(u.imports, imported)
		if !u.own && u.missing == "" && imported.missing != "" {
			u.missing = fmt.Sprintf("it imports %s: %s", imported.Path, imported.missing)
		}
	}
	if u.own {
		c.total++
	}
	c.byNode[p], c.units = u, append(c.units, u)
	return u
}

// settle closes every unit that needs no work, and returns those that certainly need some.
func (c *checker) settle() (stale []*unit) {
	for _, u := range c.units {
		waits := slices.ContainsFunc(u.imports, func(imported *unit) bool { return imported.state == open })
		if u.state == open && !waits {
			c.closeIfIdle(u)
		}
		if u.state == open && u.own && (!waits || u.entry == nil) {
			stale = append(stale, u)
		}
	}
	return stale
}

// closeIfIdle closes a unit, none of whose imports is open, unless it has to be analysed.
func (c *checker) closeIfIdle(u *unit) {
	switch {
	case slices.ContainsFunc(u.imports, func(imported *unit) bool { return imported.state != done }):
		c.close(u, blocked)
	case !u.own || u.entry != nil && u.entry.Basis == u.basis(u.entry.Uses):
		c.close(u, done)
	}
}

func (c *checker) close(u *unit, as state) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if u.own && u.state == open && c.Progress != nil {
		c.finished++
		c.Progress(c.finished, c.total)
	}
	u.state = as
}

func (c *checker) report(problems ...source.Problem) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.problems = append(c.problems, problems...)
}

func (c *checker) outcome(roots []*graph.Package) Outcome {
	out := Outcome{Packages: c.results(roots), Problems: c.problems}
	var unchecked []string
	for _, root := range roots {
		if u := c.byNode[root]; u.own && u.state == blocked {
			unchecked = append(unchecked, u.dir)
		}
	}
	if len(unchecked) > 0 {
		out.Problems = append(out.Problems, source.Problem{Message: "not checked, for importing a package that could not be analysed: " + display.Some(unchecked, 3)})
	}
	for _, u := range c.units {
		if u.analysed || u.again {
			out.Analysed = append(out.Analysed, u.dir)
		}
		if u.own && u.state == done {
			out.Problems = append(out.Problems, c.explain(u)...)
		}
	}
	return out
}
