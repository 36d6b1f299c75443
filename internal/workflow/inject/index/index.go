// Package index records every use that a program makes of its own functions and structs, in all builds and tests:
// where each is called or built, and what would keep it from gaining a parameter or a field.
package index

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/host/program"
)

// An Index holds every use that the program makes of its own functions and structs.
type Index struct {
	Fset       *token.FileSet
	Files      map[string]*File
	Packages   []*program.Package
	functions  map[key]*Function
	structures map[key]*Structure
	variables  map[token.Pos]*Variable // by declaration
	declared   map[key]bool            // the package-level names of all builds and tests

	interfaces map[string][]*types.Interface // by the name of each of their methods
	Unresolved map[string]Place              // names that an error kept from being resolved

	Containers   []Place     // the calls that make an fx application
	Injectors    []*Function // those that wire generates
	FxProvides   []Provision
	WireProvides []Provision

	// These serve only while the index is built.
	contents   map[types.Type][]content
	zeroed     map[types.Type]bool
	handovers  []handover
	instances  []instance
	rendering  map[ast.Decl]bool
	relayed    map[typeParameter]bool
	slots      map[slot]*Variable
	parameters map[*Variable]slot
	asFunction map[ast.Expr]bool // the values that flow into a function type
}

// A key names a package-level declaration or a method. Its variants in several builds share it.
type key struct{ dir, pkg, name string }

// New indexes some packages of the checkout at root.
func New(fset *token.FileSet, root string, packages []*program.Package) *Index {
	x := &Index{
		Fset: fset, Packages: packages, Files: map[string]*File{}, functions: map[key]*Function{},
		structures: map[key]*Structure{}, variables: map[token.Pos]*Variable{}, declared: map[key]bool{},
		interfaces: map[string][]*types.Interface{}, Unresolved: map[string]Place{}, contents: map[types.Type][]content{},
		zeroed: map[types.Type]bool{}, relayed: map[typeParameter]bool{}, slots: map[slot]*Variable{}, parameters: map[*Variable]slot{},
		asFunction: map[ast.Expr]bool{}, rendering: map[ast.Decl]bool{},
	}
	// A File is read in the build that has the fewest errors: a test may need a tag that it does not name.
	slices.SortStableFunc(packages, func(a, b *program.Package) int { return cmp.Compare(len(a.Problems), len(b.Problems)) })
	var files []*File
	for _, pkg := range packages {
		for _, f := range pkg.Files {
			if x.Files[f.Path] == nil {
				test := scope.IsTestFile(source.Relative(root, f.Path), f.Syntax(), pkg.Types.Path(), pkg.Info)
				x.Files[f.Path] = &File{
					File: f, Info: pkg.Info, Pkg: pkg.Types, Syntax: f.Syntax(), Dir: filepath.Dir(f.Path), Test: test, Generated: ast.IsGenerated(f.Syntax()),
				}
				files = append(files, x.Files[f.Path])
			}
		}
	}
	for _, f := range files {
		x.declare(f)
	}
	x.collectInterfaces()
	for _, f := range files {
		x.survey(f)
	}
	x.joinSlots()
	x.joinVariants(files)
	x.judgeInstances()
	x.judgeHandovers()
	return x
}

func (x *Index) declare(f *File) {
	root := syntax.Root(f.Syntax)
	for _, decl := range f.Syntax.Decls {
		at := Place{f, root.Child(decl)}
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			x.declareFunction(at, decl)
			f.declared = append(f.declared, f.Defs[decl.Name])
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					x.declareStructure(Place{f, at.Child(spec)}, spec)
					f.declared = append(f.declared, f.Defs[spec.Name])
				case *ast.ValueSpec:
					for _, name := range spec.Names {
						f.declared = append(f.declared, f.Defs[name])
					}
				}
			}
		}
	}
	for _, name := range f.Pkg.Scope().Names() {
		x.declared[key{f.Dir, f.Pkg.Name(), name}] = true
	}
}

// keyOf returns the key of a package-level object or a method, and the zero key for anything else.
func (x *Index) keyOf(obj types.Object) key {
	if obj == nil || obj.Pkg() == nil || !obj.Pos().IsValid() {
		return key{}
	}
	name := obj.Name()
	if fn, ok := obj.(*types.Func); ok && fn.Signature().Recv() != nil {
		name = syntax.ReceiverName(fn.Signature()) + "." + name
	} else if name == "init" || name == "_" || name == "main" {
		name = fmt.Sprint(name, " ", obj.Pos()) // a directory may have several
	} else if obj.Parent() != obj.Pkg().Scope() {
		return key{}
	}
	return key{filepath.Dir(x.Fset.File(obj.Pos()).Name()), obj.Pkg().Name(), name}
}

// A Reason says why something cannot be done, with the place that shows it, if there is one.
type Reason struct {
	source.Position
	Text   string
	Remedy string // what a person can do about it in that one place, if anything
}

// With gives the reason a remedy.
func (r *Reason) With(remedy string) *Reason {
	r.Remedy = remedy
	return r
}

// Because returns a reason that a node shows.
func (x *Index) Because(at ast.Node, format string, args ...any) *Reason {
	position := x.Fset.PositionFor(at.Pos(), false)
	return &Reason{Position: source.Position{File: position.Filename, Line: position.Line}, Text: fmt.Sprintf(format, args...)}
}

// survey records what one file does with functions and structs.
func (x *Index) survey(f *File) {
	x.surveyLinknames(f)
	syntax.Walk(syntax.Root(f.Syntax), func(node ast.Node, here func() *syntax.Cursor) bool {
		at := func() Place { return Place{f, here()} }
		switch node := node.(type) {
		case *ast.ValueSpec:
			if isAssertion(node) {
				return false
			}
			for i, name := range node.Names {
				if v := f.VariableOf(name); v != nil && v.Kind() == types.PackageVar && len(node.Values) == len(node.Names) {
					x.Variable(v).Initial = node.Values[i]
				}
			}
		case *ast.AssignStmt:
			for _, target := range node.Lhs {
				if v := f.VariableOf(target); v != nil && v.Kind() == types.PackageVar {
					assigner, _ := at().Declaration().Node().(*ast.FuncDecl)
					x.Variable(v).Assigners = append(x.Variable(v).Assigners, assigner)
				}
			}
		case *ast.Ident:
			x.surveyName(f, node, at)
		case *ast.InterfaceType:
			x.addInterface(f.TypeOf(node))
		case *ast.CallExpr:
			x.surveyInjector(f, node, at)
			f.reflects = f.reflects || f.calls(node, "reflect", "New", "Zero", "MakeSlice")
		case *ast.FuncDecl, *ast.FuncLit:
			x.surveyParameters(at().Signature())
		}
		x.surveyValues(f, node, at)
		x.surveyZeros(f, node, at)
		eachFlow(f, node, at, func(fl flow) { x.surveyFlow(f, fl) })
		return true
	})
}

// isAssertion matches var _ Port = &Adapter{}, whose value nothing can use.
func isAssertion(spec *ast.ValueSpec) bool {
	if len(spec.Names) != 1 || spec.Names[0].Name != "_" || len(spec.Values) != 1 || spec.Type == nil {
		return false
	}
	switch value := syntax.Pointee(spec.Values[0]).(type) {
	case *ast.CompositeLit:
		return len(value.Elts) == 0
	case *ast.CallExpr:
		return types.ExprString(value.Fun) == "new" || syntax.Is[*ast.StarExpr](ast.Unparen(value.Fun))
	}
	return false
}

// Declares reports whether a file's package has a package-level name, in any build or test.
func (x *Index) Declares(f *File, name string) bool {
	return x.declared[key{f.Dir, f.Pkg.Name(), name}]
}

// FunctionOf returns the repository's own function that an object is, or nil.
func (x *Index) FunctionOf(obj types.Object) *Function { return x.functions[x.keyOf(obj)] }

// FileOf returns the repository's own file that declares an object, or nil.
func (x *Index) FileOf(obj types.Object) *File { return x.fileAt(obj.Pos()) }

func (x *Index) fileAt(pos token.Pos) *File { return x.Files[x.Fset.PositionFor(pos, false).Filename] }
