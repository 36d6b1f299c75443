package check

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/types"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
)

// Import implements [types.Importer].
func (t *task) Import(path string) (*types.Package, error) {
	i := t.importIndex(path)
	switch {
	case i < 0:
		return nil, errors.New("the go command does not resolve it")
	case t.imports[i].missing != "":
		return nil, errors.New(t.imports[i].missing)
	case path == "unsafe":
		return types.Unsafe, nil
	}
	return t.imports[i].types, nil
}

// typeCheck checks function bodies only if it is given an info to fill.
func (w *wave) typeCheck(t *task, files []*ast.File, info *types.Info) (errs []types.Error) {
	config := types.Config{
		Importer:         t,
		IgnoreFuncBodies: info == nil,
		FakeImportC:      true,
		Sizes:            w.sizes(),
		Error:            func(err error) { errs = append(errs, err.(types.Error)) },
	}
	if info != nil && t.Module.GoVersion != "" {
		config.GoVersion = "go" + t.Module.GoVersion
	}
	t.types = types.NewPackage(t.Path, t.Name)
	w.byTypes.Store(t.types, t)
	_ = types.NewChecker(&config, w.fset, t.types, info).Files(files) // the first of errs
	return t.withoutFollowOns(errs)
}

func (w *wave) sizes() types.Sizes { return types.SizesFor("gc", w.Arch) }

// declare loads the declarations that importers want of a package, with their facts.
func (w *wave) declare(t *task) {
	files, faults := w.parse(t.shaken, 0)
	t.shaken = nil
	for _, err := range w.typeCheck(t, files, nil) {
		// What C declares has no type here, nor has what is derived from it.
		if !err.Soft && !t.Cgo && len(faults) == 0 {
			faults = append(faults, w.problemAt(err.Pos, err.Msg))
		}
	}
	for _, fault := range faults {
		w.dependencyFault(t, filepath.Base(fault.File), fault.Message)
	}
	// How an importer's errors are worded depends on the imports of its imports, which vary with what was wanted.
	t.types.SetImports(nil)
	if t.own {
		t.facts = t.entry.Facts.restore(t.types)
	}
}

// checkWhole returns the files of a package that compile, and why the others do not.
func (w *wave) checkWhole(t *task) (files []*ast.File, info *types.Info, faults []source.Problem) {
	var sources []sourceFile
	size, bodiless := 0, map[string]bool{}
	for _, name := range t.Files {
		src, err := w.readOwn(t, name)
		if err != nil {
			faults = append(faults, source.ProblemIn(src.path, "%v", errors.Unwrap(err)))
			continue
		}
		sources, bodiless[src.path] = append(sources, src), src.bodiless
		if !src.bodiless {
			size += len(src.text)
		}
	}
	files, syntaxFaults := w.parse(sources, parser.ParseComments)
	faults = append(faults, syntaxFaults...)
	if len(w.inCheckedFiles(t, faults)) > 0 {
		return nil, nil, faults
	}
	info = newInfo(size)
	for _, err := range w.typeCheck(t, files, info) {
		// Dropping bodies leaves imports unused.
		if fault := w.problemAt(err.Pos, err.Msg); !err.Soft || !bodiless[fault.File] {
			faults = append(faults, fault)
		}
	}
	hasFault := func(file *ast.File) bool {
		return slices.ContainsFunc(faults, func(fault source.Problem) bool { return fault.File == w.fset.File(file.FileStart).Name() })
	}
	return slices.DeleteFunc(files, hasFault), info, faults
}

// newInfo has room for what a package with so many bytes of hand-written source usually needs.
func newInfo(size int) *types.Info {
	return &types.Info{
		Types:      make(map[ast.Expr]types.TypeAndValue, size/16),
		Uses:       make(map[*ast.Ident]types.Object, size/24),
		Defs:       make(map[*ast.Ident]types.Object, size/128),
		Selections: make(map[*ast.SelectorExpr]*types.Selection, size/128),
		Implicits:  map[ast.Node]types.Object{},
		Instances:  map[*ast.Ident]types.Instance{},
	}
}

// inCheckedFiles returns the faults that lie outside excluded files.
func (w *wave) inCheckedFiles(t *task, faults []source.Problem) []source.Problem {
	return slices.DeleteFunc(slices.Clone(faults), func(fault source.Problem) bool {
		return w.Policy.Excludes(path.Join(t.dir, filepath.Base(fault.File)))
	})
}

// explain chooses what to say of a package's faults: each reason why an import failed, or else the first fault.
func explain(faults []source.Problem) (problems []source.Problem) {
	slices.SortStableFunc(faults, source.Problem.Compare)
	told := map[string]bool{}
	for _, fault := range faults {
		if _, reason, _ := strings.Cut(fault.Message, "("); strings.HasPrefix(fault.Message, "could not import ") && !told[reason] {
			told[reason] = true
			problems = append(problems, source.Problem{Position: fault.Position, Message: fault.Message + "; make it available, or add this directory to the policy's exclude"})
		}
	}
	if len(problems) > 0 {
		return problems
	}
	message := strings.Join(strings.Fields(faults[0].Message), " ")
	if len(faults) > 1 {
		message += fmt.Sprintf(" (and %d more in this package)", len(faults)-1)
	}
	return []source.Problem{{Position: faults[0].Position, Message: message + "; idlint checks only code that compiles, so fix it, or add it to the policy's exclude"}}
}
