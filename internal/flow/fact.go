package flow

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/know/catalog"
)

// A Summary is what importers need to know of a function, variable, field or type.
type Summary struct {
	Results []Value        // of a function; for a variable, its value alone
	Leads   []Lead         // sinks that the function's arguments, or the values stored in the field, reach
	ID      catalog.IDType // of a type that is defined on an ID type
	Claimed bool           // the Prefix method's constant counted as a use in its own package
	Root    string         // as in [Surroundings]: a nested policy may divide a module
}

func (*Summary) AFact() {}

func (s *Summary) String() string {
	return fmt.Sprintf("summary(%d results, %d leads)", len(s.Results), len(s.Leads))
}

// A Lead is a sink whose value depends on a function's inputs.
type Lead struct {
	Detail         Detail
	Value, Context Value
}

// Surroundings describe the repository's own packages that a package imports, to any depth.
// Each package passes on what it inherits, since go vet shows only the facts of direct imports.
type Surroundings struct {
	Root       string   // tells repositories apart; empty under the standalone driver, which sees only one
	Modules    []string // their paths; outside a module, a package's
	Generators []string // import paths
	Minting    []MintingMethod
	Claims     []Claim
}

func (*Surroundings) AFact() {}

func (s *Surroundings) String() string {
	return fmt.Sprintf("surroundings(%d generators, %d claims)", len(s.Generators), len(s.Claims))
}

// A MintingMethod is a generator's method that returns a fresh ID.
type MintingMethod struct {
	Key       string // its name and signature
	PrefixArg catalog.Operand
}

// A Claim says that a package mints a prefix, which the registry lacks, for an entity.
type Claim struct {
	Prefix, Entity, Record string
	Constructor            bool
	Package                string
}

// inherit merges the surroundings of the direct imports that belong to the same repository.
func inherit(pass *analysis.Pass, pkg *scope.Package) *Surroundings {
	s := &Surroundings{Modules: []string{pkg.Path}}
	if pass.Module != nil && pass.Module.Path != "" {
		s.Modules[0] = pass.Module.Path
	}
	if !pkg.Standalone() {
		sum := sha256.Sum256([]byte(pkg.Policy.Root))
		s.Root = hex.EncodeToString(sum[:8])
	}
	if pkg.Generator {
		s.Generators = []string{pkg.Path}
	}
	for _, imported := range pass.Pkg.Imports() {
		var theirs Surroundings
		if pass.ImportPackageFact(imported, &theirs) && theirs.Root == s.Root {
			s.Modules = append(s.Modules, theirs.Modules...)
			s.Generators = append(s.Generators, theirs.Generators...)
			s.Minting = append(s.Minting, theirs.Minting...)
			s.Claims = append(s.Claims, theirs.Claims...)
		}
	}
	s.normalize()
	return s
}

func (s *Surroundings) normalize() {
	for _, list := range []*[]string{&s.Modules, &s.Generators} {
		*list = slices.Compact(slices.Sorted(slices.Values(*list)))
	}
	s.Minting = slices.Compact(slices.SortedFunc(slices.Values(s.Minting), func(a, b MintingMethod) int {
		return cmp.Or(strings.Compare(a.Key, b.Key), cmp.Compare(a.PrefixArg, b.PrefixArg))
	}))
	s.Claims = slices.Compact(slices.SortedFunc(slices.Values(s.Claims), func(a, b Claim) int {
		return cmp.Or(strings.Compare(a.Prefix, b.Prefix), strings.Compare(a.Package, b.Package),
			strings.Compare(a.Entity, b.Entity), strings.Compare(a.Record, b.Record),
			strings.Compare(fmt.Sprint(a.Constructor), fmt.Sprint(b.Constructor)))
	}))
}

// Owns reports whether a package in sight is one of the repository's own.
func (p *Package) Owns(pkg *types.Package) bool {
	return pkg != nil && slices.ContainsFunc(p.Around.Modules, func(module string) bool { return source.Within(pkg.Path(), module) })
}

// Sees reports whether the package imports a generator package of the repository, to any depth, or any other directly.
func (p *Package) Sees(importPath string) bool {
	return slices.Contains(p.Around.Generators, importPath) || slices.Contains(p.imports, importPath)
}

// isGenerator reports whether a package in sight is a generator package.
func (t *tracer) isGenerator(pkg *types.Package) bool {
	if pkg == nil {
		return false
	}
	return slices.Contains(t.Around.Generators, pkg.Path()) || t.policy.IsGenerator(policy.Package{Path: pkg.Path(), Name: pkg.Name()})
}

// importSummary returns the summary of an object of another of the repository's packages, or nil.
func (t *tracer) importSummary(obj types.Object) *Summary {
	var s Summary
	if obj.Pkg() == t.pass.Pkg || !t.Owns(obj.Pkg()) || !t.pass.ImportObjectFact(obj, &s) || s.Root != t.Around.Root {
		return nil
	}
	return &s
}
