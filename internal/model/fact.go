package model

import (
	"cmp"
	"fmt"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/generators"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/result/record"
)

// A Summary is what importers need to know of a function, variable, field or type.
type Summary struct {
	Results    []value.Value  // of a function; for a variable, its value alone
	ParamSinks []ParamSink    // that the function's arguments, or the values stored in the field, reach
	Members    []MemberValue  // of a variable, or of a function's first result
	Kept       []int          // the parameters whose arguments the link step may have to follow
	PublicKeys []string       // of a handler, as [Package.PublicKeysIn] gives them
	ID         catalog.IDType // of a type that is defined on an ID type, or that a generator returns
	Claimed    bool           // the Prefix method's constant counted as a use in its own package
	Exits      bool           // the function never returns
	Repository string         // as in [scope.Package]: a nested policy may divide a module
}

func (*Summary) AFact() {}

func (s *Summary) String() string {
	return fmt.Sprintf("summary(%d results, %d sinks)", len(s.Results), len(s.ParamSinks))
}

// A PackageFact describes a package and the repository's own that it imports, to any depth.
// Each package passes on what it inherits, since go vet shows only the facts of direct imports.
type PackageFact struct {
	Repository  string   // as in [scope.Package]
	Modules     []string // their paths; outside a module, a package's
	Generators  []string // import paths
	Minting     []MintingMethod
	Claims      []record.Claim // of the prefixes that the registry lacks
	ReadsRoutes bool           // one of them reads a route's parameter
}

func (*PackageFact) AFact() {}

func (f *PackageFact) String() string {
	return fmt.Sprintf("imports(%d generators, %d claims)", len(f.Generators), len(f.Claims))
}

// A MintingMethod is a generator's method that returns a fresh ID.
type MintingMethod = generators.Method

// inherit merges the facts of the direct imports that belong to the same repository.
func inherit(pass *analysis.Pass, pkg *scope.Package) *PackageFact {
	s := &PackageFact{Repository: pkg.Repository, Modules: []string{pkg.Path}}
	if pass.Module != nil && pass.Module.Path != "" {
		s.Modules[0] = pass.Module.Path
	}

	if pkg.Generator {
		s.Generators = []string{pkg.Path}
	}
	for _, imported := range pass.Pkg.Imports() {
		var theirs PackageFact
		if pass.ImportPackageFact(imported, &theirs) && theirs.Repository == s.Repository {
			s.Modules = append(s.Modules, theirs.Modules...)
			s.Generators = append(s.Generators, theirs.Generators...)
			s.Minting = append(s.Minting, theirs.Minting...)
			s.Claims = append(s.Claims, theirs.Claims...)
			s.ReadsRoutes = s.ReadsRoutes || theirs.ReadsRoutes
		}
	}
	s.normalize()
	return s
}

func (f *PackageFact) normalize() {
	f.Modules = slices.Compact(slices.Sorted(slices.Values(f.Modules)))
	f.Generators = slices.Compact(slices.Sorted(slices.Values(f.Generators)))
	f.Minting = slices.Compact(slices.SortedFunc(slices.Values(f.Minting), func(a, b MintingMethod) int {
		return cmp.Or(strings.Compare(a.Signature, b.Signature), cmp.Compare(a.PrefixArg, b.PrefixArg))
	}))
	f.Claims = slices.Compact(slices.SortedFunc(slices.Values(f.Claims), record.Claim.Compare))
}

// Owns reports whether a package in sight is one of the repository's own.
func (m *Package) Owns(pkg *types.Package) bool {
	return pkg != nil && slices.ContainsFunc(m.Inherited.Modules, func(module string) bool { return source.Within(pkg.Path(), module) })
}

// Sees reports whether the package imports a generator package of the repository, to any depth, or any other directly.
func (m *Package) Sees(importPath string) bool {
	return slices.Contains(m.Inherited.Generators, importPath) ||
		slices.ContainsFunc(m.Pass.Pkg.Imports(), func(pkg *types.Package) bool { return pkg.Path() == importPath })
}

// IsGenerator reports whether a package in sight is a generator package.
func (m *Package) IsGenerator(pkg *types.Package) bool {
	if pkg == nil {
		return false
	}
	return slices.Contains(m.Inherited.Generators, pkg.Path()) || m.Policy.IsGenerator(policy.Package{Path: pkg.Path(), Name: pkg.Name()})
}

// ImportSummary returns the summary of an object of another of the repository's packages, or nil.
func (m *Package) ImportSummary(obj types.Object) *Summary {
	if obj.Pkg() == m.Pass.Pkg || !m.Owns(obj.Pkg()) {
		return nil
	}
	var s Summary
	if !m.Pass.ImportObjectFact(obj, &s) || s.Repository != m.Scope.Repository {
		return nil
	}
	return &s
}
