// Package scope decides, for any host, whether a package is the repository's own,
// which policy governs it, and which of its files are checked.
package scope

import (
	"go/token"
	"path/filepath"
	"reflect"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
)

// Analyzer gives a [*Package], which is nil for a dependency.
// The standalone driver does not run it, but supplies the result of [Of].
var Analyzer = &analysis.Analyzer{
	Name:       "idscope",
	Doc:        "find the idlint policy that governs a package",
	Run:        run,
	ResultType: reflect.TypeFor[*Package](),
}

// Host holds what a host other than the standalone driver chooses. Set it before analysis starts.
var Host struct {
	Config        string // the policy file; empty to walk up from each package
	Warnings      bool   // report warnings too, although the host will fail on them
	AppliesNolint bool   // the host drops findings under //nolint itself
}

// A Package is one of the repository's own packages.
type Package struct {
	policy.Package
	Policy    *policy.Policy
	Service   *policy.Service
	Generator bool
	Files     []*File

	// Baselines is nil in the standalone driver, which judges findings once it has them all.
	Baselines *baseline.Set

	byToken map[*token.File]*File
	fset    *token.FileSet
}

// Standalone reports whether the host sees the whole repository and files that are not Go.
func (p *Package) Standalone() bool { return p.Baselines == nil }

// Of describes the package of pass under pol, or returns nil if it is not one of the repository's own.
// It uses the pass's Fset, Files, Pkg and TypesInfo.
func Of(pass *analysis.Pass, pol *policy.Policy) *Package {
	dir, own := pol.Rel(packageDir(pol.Files, pass))
	if !own || IsDependency(pol.Abs(dir), pass.Pkg.Path()) {
		return nil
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
	return p
}

func run(pass *analysis.Pass) (any, error) {
	var none *Package
	dir := packageDir(source.Disk{}, pass)
	if dir == "" || IsDependency(dir, pass.Pkg.Path()) {
		return none, nil
	}
	pol, baselines, err := Settings(dir)
	if err != nil {
		return nil, err
	}
	p := Of(pass, pol)
	if p != nil {
		p.Baselines = baselines
	}
	return p, nil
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

type loadedSettings struct {
	policy    *policy.Policy
	baselines *baseline.Set
}

// settingsByRoot holds a func() (loadedSettings, error) for each policy file, or for each directory that has none.
var settingsByRoot sync.Map

// Settings returns the policy and baselines that govern a directory under [Host]. A process reads each once.
func Settings(dir string) (*policy.Policy, *baseline.Set, error) {
	file := Host.Config
	if file == "" {
		var err error
		if file, err = policy.Find(dir); err != nil {
			return nil, nil, err
		}
	}
	key := file
	if key == "" {
		key = dir
	}
	load, _ := settingsByRoot.LoadOrStore(key, sync.OnceValues(func() (loadedSettings, error) {
		pol, err := policy.Load(source.Disk{}, dir, file)
		if err != nil {
			return loadedSettings{}, err
		}
		baselines, err := baseline.Load(pol)
		return loadedSettings{pol, baselines}, err
	}))
	settings, err := load.(func() (loadedSettings, error))()
	return settings.policy, settings.baselines, err
}

func hasElement(path, element string) bool {
	return strings.Contains("/"+path+"/", "/"+element+"/")
}
