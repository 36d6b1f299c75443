package check

import (
	"path/filepath"
	"slices"
	"strconv"
	"sync"

	"github.com/idlint/idlint/internal/base/parallel"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/host/driver/cache"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/record"
)

// An entry is the result of analysing an own package. Without a cache it has no key.
//
// Its key covers the package's files, its dependencies and the policy, but of the own packages that
// it imports only their names. What it takes from those is in Uses, and Basis vouches for that.
type entry struct {
	Result   *record.Package  // nil if no file could be analysed
	Faults   []source.Problem // the errors that count, with their files' base names
	Facts    storedFacts
	Links    cache.Lazy[model.Links]
	LinksSum cache.Sum
	Trails   cache.Lazy[map[string]*finding.Trail]
	// API has a sum for each name that an importer can reach, of its type and facts and all that these mention.
	API   map[string]cache.Sum
	Uses  [][]string // for each import, the names taken from it
	Basis cache.Sum
}

// sum gives every unit its sums, from the state of the files. Without a cache they need only differ.
func (c *checker) sum() {
	if c.Store == nil {
		for i, u := range c.units {
			u.deep = strconv.Itoa(i)
		}
		return
	}
	sources := make([]cache.Sum, len(c.units))
	parallel.Each(c.units, func(i int, u *unit) { sources[i] = c.sourceSum(u) })
	for i, u := range c.units {
		deep, key := []string{sources[i]}, []string{"package", c.Salt, c.Arch, sources[i]}
		for _, imported := range u.imports {
			deep = append(deep, imported.deep)
			if imported.own {
				key = append(key, imported.Path, imported.Name)
			} else if u.own {
				key = append(key, "", imported.deep)
			}
		}
		u.deep = cache.Hash(deep...)
		if u.own {
			u.key = cache.Hash(key...)
		}
	}
}

// recall looks up the entry of every own package.
func (c *checker) recall() {
	parallel.Each(c.units, func(_ int, u *unit) {
		if u.own && c.Store != nil {
			u.entry = cache.Shared[entry](c.Store, u.key)
		}
	})
}

// sourceSum holds no absolute path, so that it is the same in any checkout.
func (c *checker) sourceSum(u *unit) cache.Sum {
	parts := []string{u.ID(), u.dir, u.Release, u.Problem, u.Module.Path, u.Module.GoVersion, cache.Hash(u.Ignored...)}
	for _, name := range u.Files {
		parts = append(parts, name)
		if u.Release == "" {
			parts = append(parts, c.Snapshot.Of(filepath.Join(u.Dir, name)).Content)
		}
	}
	return cache.Hash(parts...)
}

// basis sums what a package takes from the own packages that it imports, all of which must be done.
func (u *unit) basis(uses [][]string) cache.Sum {
	var parts []string
	for i, imported := range u.imports {
		if imported.own {
			parts = append(parts, imported.entry.API[packageItself])
			for _, name := range uses[i] {
				parts = append(parts, imported.entry.API[name])
			}
		}
	}
	return cache.Hash(parts...)
}

// startRemembering stores the new entries, beside the link step, which seldom has work for every core.
// It stores none if a dependency had a fault, since only analysing the packages that reach the fault would show it again.
func (c *checker) startRemembering() (wait func()) {
	var group sync.WaitGroup
	if c.Store != nil && !c.dependencyFaults {
		fresh := slices.DeleteFunc(slices.Clone(c.units), func(u *unit) bool { return !u.analysed || u.state != done || u.unsound })
		group.Go(func() {
			parallel.Each(fresh, func(_ int, u *unit) {
				u.entry.Trails.Encode()
				c.Store.Put(u.key, u.entry)
			})
		})
	}
	return group.Wait
}
