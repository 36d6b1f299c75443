package check

import (
	"cmp"
	"fmt"
	"go/types"

	"golang.org/x/tools/go/analysis"

	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/host/driver/cache"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/idflow"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/suite/trace"
)

// analyse checks an own package whole, runs the suite over all of it that has types, and closes it.
func (w *wave) analyse(t *task) {
	t.analysed = true
	t.entry = &entry{}
	checked, faults := w.checkWhole(t)
	flow, ok := w.runSuite(t, checked, &model.Linked{}, &t.entry.Result)
	if !ok {
		return
	}
	t.entry.Faults = w.counted(t, faults)
	if flow != nil {
		t.entry.Links, t.entry.Trails = cache.NewLazy(flow.Shared.Links()), cache.NewLazy(new(trace.Exported(flow)))
		w.keepLoaded(t, checked)
	}
	t.entry.API, t.entry.Facts = w.describe(t)
	if w.Store != nil {
		t.entry.Links.Encode()
		t.entry.Uses, t.entry.Basis, t.entry.LinksSum = t.uses, t.basis(t.uses), cache.HashBytes(t.entry.Links.Data)
	}
	w.close(t.unit, done)
}

// analyseAgain is analyse for a package that is done, with what the link step found for it. Importers get the facts of the first time.
func (w *wave) analyseAgain(t *task) {
	checked, _ := w.checkWhole(t)
	if _, ok := w.runSuite(t, checked, cmp.Or(t.linked, &model.Linked{}), &t.result); ok {
		t.facts = t.entry.Facts.restore(t.types)
	}
}

// runSuite sets result, and returns the flow analysis, unless no file has types. If it cannot, it fails the package.
func (w *wave) runSuite(t *task, checked *checked, linked *model.Linked, result **record.Package) (_ *idflow.Package, ok bool) {
	t.facts = facts{}
	defer t.types.SetImports(nil) // as for a package that is only declared
	if len(checked.files) == 0 {
		return nil, true
	}
	wait := w.startGuess(t, checked)
	defer wait()
	results, err := w.suite(t, w.newPass(t, t.facts, checked), linked)
	if err != nil {
		w.fail(t, source.Problems(fmt.Errorf("cannot analyse the package %s: %w", t.Path, err))...)
		return nil, false
	}
	*result = results[analyzers.Records].(*record.Package)
	return results[idflow.Analyzer].(*idflow.Package), true
}

// suite returns the results of all analyzers.
func (w *wave) suite(t *task, pass analysis.Pass, linked *model.Linked) (map[*analysis.Analyzer]any, error) {
	pkg, err := scope.Of(&pass, w.Policy)
	if pkg != nil && t.Variant {
		pkg.Unloaded = t.unloaded()
	}
	pass.ResultOf = map[*analysis.Analyzer]any{scope.Analyzer: pkg, model.LinkedAnalyzer: linked}
	if err == nil {
		err = run(analyzers.Records, pass)
	}
	return pass.ResultOf, err
}

// newPass returns what the passes of all analyzers over a package have in common. They export their facts to own.
func (w *wave) newPass(t *task, own facts, checked *checked) analysis.Pass {
	factsOf := func(pkg *types.Package) facts {
		if pkg == t.types {
			return own
		}
		return w.factsOf(pkg)
	}
	pass := analysis.Pass{
		Fset:       w.fset,
		Files:      checked.files,
		Pkg:        t.types,
		TypesInfo:  checked.info,
		TypesSizes: w.sizes(),
		Module:     &analysis.Module{Path: t.Module.Path, GoVersion: t.Module.GoVersion},
		Report:     func(analysis.Diagnostic) {}, // findings come in the result

		ExportObjectFact:  own.add,
		ExportPackageFact: func(fact analysis.Fact) { own.add(nil, fact) },
		ImportObjectFact:  func(obj types.Object, fact analysis.Fact) bool { return factsOf(obj.Pkg()).get(obj, fact) },
		ImportPackageFact: func(pkg *types.Package, fact analysis.Fact) bool { return factsOf(pkg).get(nil, fact) },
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
