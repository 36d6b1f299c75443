package check

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/types"
	"path/filepath"
	"slices"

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
	t.noteOpaque()
	return errs
}

func (w *wave) sizes() types.Sizes { return types.SizesFor("gc", w.Arch) }

// declare loads the declarations that importers want of a package, with their facts, and returns their syntax.
func (w *wave) declare(t *task) []*ast.File {
	var sources []sourceFile
	for _, file := range t.shaken {
		sources = append(sources, sourceFile{path: filepath.Join(t.Dir, t.Files[file.File]), text: file.Text})
	}
	files, faults := w.parse(sources, 0)
	t.shaken = nil
	for _, err := range t.withoutFollowOns(w.typeCheck(t, files, nil)) {
		// What C declares has no type here, nor has what is derived from it. An own package's entry has its errors.
		if !err.Soft && !t.Cgo && !t.own && !t.Variant && len(faults) == 0 {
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
	return files
}

// A checked is what a package has beside its types, once it is checked whole.
type checked struct {
	files   []*ast.File // those that parse
	info    *types.Info
	imports []*types.Package
}

// checkWhole also returns a package's errors: those of syntax, or if there is none, of types.
func (w *wave) checkWhole(t *task) (whole *checked, faults []source.Problem) {
	var sources []sourceFile
	size, bodiless := 0, map[string]bool{}
	for _, src := range t.sources {
		if src.err != nil {
			faults = append(faults, source.ProblemIn(src.path, "%v", errors.Unwrap(src.err)))
			continue
		}
		sources, bodiless[src.path] = append(sources, src), src.bodiless
		if !src.bodiless {
			size += len(src.text)
		}
	}
	files, syntaxFaults := w.parse(sources, parser.ParseComments)
	faults = append(faults, syntaxFaults...)
	t.sources, t.unsound = nil, len(faults) > 0
	if t.Variant {
		defer blankRedeclared(files)()
	}
	info := newInfo(size)
	errs := w.typeCheck(t, files, info)
	files = slices.DeleteFunc(files, func(file *ast.File) bool {
		return slices.ContainsFunc(faults, func(fault source.Problem) bool { return fault.File == w.fset.File(file.FileStart).Name() })
	})
	// Dropping bodies leaves imports unused.
	errs = slices.DeleteFunc(errs, func(err types.Error) bool { return err.Soft && bodiless[w.problemAt(err.Pos, "").File] })
	if len(errs) > 0 {
		markInvalid(files, info)
	}
	whole = &checked{files, info, t.types.Imports()}
	if t.Variant || len(w.counted(t, faults)) > 0 {
		return whole, faults
	}
	for _, err := range t.withoutFollowOns(errs) {
		faults = append(faults, w.problemAt(err.Pos, err.Msg))
	}
	return whole, faults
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
