// Package scope decides, for any host, whether a package is the repository's own,
// which policy governs it, and which of its files are checked.
package scope

import (
	"go/token"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
)

// A Package is one of the repository's own packages.
type Package struct {
	policy.Package
	Policy    *policy.Policy
	Service   *policy.Service
	Generator bool
	Files     []*File
	// Unloaded are the import paths that another build than the main one needs, and that are not there.
	Unloaded []string

	// Host and Baselines are nil under the standalone driver, which judges findings once it has them all.
	Host      *Host
	Baselines *baseline.Set
	// Repository tells apart the policies whose facts one host may hold.
	Repository string

	byToken map[*token.File]*File
	fset    *token.FileSet
}

// Of describes the package of pass under pol, or returns nil if it is not one of the repository's own.
// It uses the pass's Fset, Files, Pkg and TypesInfo.
func Of(pass *analysis.Pass, pol *policy.Policy) (*Package, error) {
	dir, own := pol.Rel(packageDir(pol.Files, pass))
	if !own || IsDependency(pol.Abs(dir), pass.Pkg.Path()) {
		return nil, nil
	}
	p := &Package{
		Package: policy.Package{Path: pass.Pkg.Path(), Name: pass.Pkg.Name(), Dir: dir},
		Policy:  pol,
		Service: pol.ServiceAt(dir),
		byToken: map[*token.File]*File{},
		fset:    pass.Fset,
	}
	p.Generator = pol.IsGenerator(p.Package)
	p.classifyFiles(pass)
	return p, verifyPolicy(pass.Pkg, pol)
}

// IsDependency reports, without reading any policy, whether the package with an import
// path in the directory dir lies in the module cache, a vendor tree or the standard library.
func IsDependency(dir, importPath string) bool {
	dir = filepath.ToSlash(dir)
	tree, inTree := strings.CutSuffix(dir, "/"+importPath)
	if inTree && strings.HasSuffix(tree, "/vendor") || source.InModuleCache(dir) {
		return true
	}
	return inTree && strings.HasSuffix(tree, "/src") && source.Holds(tree, "builtin/builtin.go")
}
