package check

import (
	"fmt"
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/analysis"

	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/result/record"
)

// analyse checks an own package whole, runs the suite over all of it that has types, and closes it.
func (w *wave) analyse(t *task) {
	t.analysed, t.facts = true, facts{}
	files, info, faults := w.checkWhole(t)
	t.entry = &entry{Faults: w.counted(t, faults)}
	if len(files) > 0 {
		pass := w.newPass(t, files, info)
		pkg, err := scope.Of(&pass, w.Policy)
		if pkg != nil && t.Variant {
			pkg.Unloaded = t.unloaded()
		}
		pass.ResultOf = map[*analysis.Analyzer]any{scope.Analyzer: pkg}
		if err == nil {
			err = run(analyzers.Records, pass)
		}
		if err != nil {
			w.fail(t, source.Problems(fmt.Errorf("cannot analyse the package %s: %w", t.Path, err))...)
			return
		}
		t.entry.Result = pass.ResultOf[analyzers.Records].(*record.Package)
	}
	t.types.SetImports(nil) // as for a package that is only declared
	if w.Store != nil {
		t.entry.Uses, t.entry.Basis = t.uses, t.basis(t.uses)
		t.entry.API, t.entry.Facts = w.describe(t)
	}
	w.close(t.unit, done)
}

// newPass returns what the passes of all analyzers over a package have in common.
func (w *wave) newPass(t *task, files []*ast.File, info *types.Info) analysis.Pass {
	pass := analysis.Pass{
		Fset:       w.fset,
		Files:      files,
		Pkg:        t.types,
		TypesInfo:  info,
		TypesSizes: w.sizes(),
		Module:     &analysis.Module{Path: t.Module.Path, GoVersion: t.Module.GoVersion},
		Report:     func(analysis.Diagnostic) {}, // findings come in the result

		ExportObjectFact:  t.facts.add,
		ExportPackageFact: func(fact analysis.Fact) { t.facts.add(nil, fact) },
		ImportObjectFact:  func(obj types.Object, fact analysis.Fact) bool { return w.factsOf(obj.Pkg()).get(obj, fact) },
		ImportPackageFact: func(pkg *types.Package, fact analysis.Fact) bool { return w.factsOf(pkg).get(nil, fact) },
	}
	return pass
}

// run runs an analyzer after its prerequisites, unless the pass already has its result.
func run(a *analysis.Analyzer, pass analysis.Pass) (err error) {
	if _, ok := pass.ResultOf[a]; ok {
		return nil
	}
	for _, required := range a.Requires {
		if err := run(required, pass); err != nil {
			return err
		}
	}
	pass.Analyzer = a
	pass.ResultOf[a], err = a.Run(&pass)
	return err
}

func (t *task) unloaded() (paths []string) {
	for _, imported := range t.imports {
		if imported.missing != "" {
			paths = append(paths, imported.Path)
		}
	}
	return paths
}
