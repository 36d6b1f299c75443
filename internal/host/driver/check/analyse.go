package check

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"

	"golang.org/x/tools/go/analysis"

	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/suite/rule"
)

// analyse checks an own package whole, runs the suite over it, and closes it.
func (w *wave) analyse(t *task) {
	t.analysed, t.facts = true, facts{}
	files, info, faults := w.checkWhole(t)
	if fatal := w.inCheckedFiles(t, faults); len(fatal) > 0 {
		w.fail(t, explain(fatal)...)
		return
	}
	t.unsound, t.record = len(faults) > 0, &record{}
	if len(files) > 0 {
		pass := w.newPass(t, files, info)
		if err := run(analyzers.Idlint, pass); err != nil {
			w.fail(t, problemOf(t, err))
			return
		}
		t.record.Sheet = pass.ResultOf[analyzers.Idlint].(*rule.Sheet)
	}
	t.types.SetImports(nil) // as for a package that is only declared
	if w.Store != nil {
		t.record.Uses, t.record.Basis = t.uses, t.basis(t.uses)
		t.record.API, t.record.Facts = w.describe(t)
	}
	w.close(t.unit, done)
}

func problemOf(t *task, err error) Problem {
	if fault, ok := errors.AsType[*policy.LoadError](err); ok {
		return Problem{token.Position{Filename: fault.File, Line: fault.Line, Column: fault.Column}, fault.Message}
	}
	return Problem{Message: fmt.Sprintf("cannot analyse the package %s: %v", t.Path, err)}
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
		Report:     func(analysis.Diagnostic) {}, // findings come in the sheet

		ExportObjectFact:  t.facts.add,
		ExportPackageFact: func(fact analysis.Fact) { t.facts.add(nil, fact) },
		ImportObjectFact:  func(obj types.Object, fact analysis.Fact) bool { return w.factsOf(obj.Pkg()).get(obj, fact) },
		ImportPackageFact: func(pkg *types.Package, fact analysis.Fact) bool { return w.factsOf(pkg).get(nil, fact) },
	}
	for _, name := range t.Ignored {
		pass.IgnoredFiles = append(pass.IgnoredFiles, filepath.Join(t.Dir, name))
	}
	pass.ResultOf = map[*analysis.Analyzer]any{scope.Analyzer: scope.Of(&pass, w.Policy)}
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
