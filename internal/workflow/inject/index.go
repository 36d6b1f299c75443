package inject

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

// An index holds every use that the program makes of its own functions and structs.
type index struct {
	fset       *token.FileSet
	files      map[string]*file
	packages   []*program.Package
	functions  map[key]*function
	structures map[key]*structure
	variables  map[token.Pos]*variable // by declaration
	declared   map[key]bool            // the package-level names of all builds and tests

	interfaces map[string][]*types.Interface // by the name of each of their methods
	unresolved map[string]place              // names that an error kept from being resolved
	containers []place                       // the calls that make an fx application
	providers  []place                       // the functions that fx is given to call

	contents  map[types.Type][]content
	zeroed    map[types.Type]bool
	handovers []handover
}

// A key names a package-level declaration or a method. Its variants in several builds share it.
type key struct{ dir, pkg, name string }

// A file is one of the repository's, as the first build that has it sees it.
type file struct {
	*program.File
	*types.Info
	pkg       *types.Package
	syntax    *ast.File
	dir       string
	test      bool // test code, as the rules define that
	generated bool
}

// A place is a node in a file.
type place struct {
	*file
	*syntax.Cursor
}

func (p place) parent() place { return place{p.file, p.Parent()} }

// declaration returns the top-level declaration that holds the place.
func (p place) declaration() place {
	for p.Parent().Parent() != nil {
		p = p.parent()
	}
	return p
}

// outside returns the place of the outermost parentheses around an expression, or else its own.
func (p place) outside() place {
	for is[*ast.ParenExpr](p.Parent().Node()) {
		p = p.parent()
	}
	return p
}

func is[T any](value any) bool {
	_, ok := value.(T)
	return ok
}

// A variable is a parameter, a variable or a field that may hold a generator.
type variable struct {
	sources []holder // the variables and fields whose values it is given
	isNil   *Reason  // why it may be nil, whatever they hold
}

// A holder is a variable, or a field with the struct that declares it. That is nil if it is not the repository's.
type holder struct {
	*types.Var
	owner *structure
}

func newIndex(fset *token.FileSet, root string, packages []*program.Package) *index {
	x := &index{
		fset: fset, packages: packages, files: map[string]*file{}, functions: map[key]*function{},
		structures: map[key]*structure{}, variables: map[token.Pos]*variable{}, declared: map[key]bool{},
		interfaces: map[string][]*types.Interface{}, unresolved: map[string]place{}, contents: map[types.Type][]content{},
		zeroed: map[types.Type]bool{},
	}
	// A file is read in the build that has the fewest errors: a test may need a tag that it does not name.
	slices.SortStableFunc(packages, func(a, b *program.Package) int { return cmp.Compare(len(a.Problems), len(b.Problems)) })
	var files []*file
	for _, pkg := range packages {
		for _, f := range pkg.Files {
			if x.files[f.Path] == nil {
				test := scope.IsTestFile(source.Relative(root, f.Path), f.Syntax(), pkg.Types.Path(), pkg.Info)
				x.files[f.Path] = &file{f, pkg.Info, pkg.Types, f.Syntax(), filepath.Dir(f.Path), test, ast.IsGenerated(f.Syntax())}
				files = append(files, x.files[f.Path])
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
	x.judgeHandovers()
	return x
}

func (x *index) declare(f *file) {
	root := syntax.Root(f.syntax)
	for _, decl := range f.syntax.Decls {
		at := place{f, root.Child(decl)}
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			x.declareFunction(at, decl)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				if spec, ok := spec.(*ast.TypeSpec); ok {
					x.declareStructure(place{f, at.Child(spec)}, spec)
				}
			}
		}
	}
	for _, name := range f.pkg.Scope().Names() {
		x.declared[key{f.dir, f.pkg.Name(), name}] = true
	}
}

// keyOf returns the key of a package-level object or a method, and the zero key for anything else.
func (x *index) keyOf(obj types.Object) key {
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
	return key{filepath.Dir(x.fset.File(obj.Pos()).Name()), obj.Pkg().Name(), name}
}

func (x *index) variable(v *types.Var) *variable {
	if x.variables[v.Pos()] == nil {
		x.variables[v.Pos()] = &variable{}
	}
	return x.variables[v.Pos()]
}

// A Reason says why something cannot be done, with the place that shows it, if there is one.
type Reason struct {
	source.Position
	Text string
}

func (x *index) because(at ast.Node, format string, args ...any) *Reason {
	position := x.fset.PositionFor(at.Pos(), false)
	return &Reason{source.Position{File: position.Filename, Line: position.Line}, fmt.Sprintf(format, args...)}
}

// survey records what one file does with functions and structs.
func (x *index) survey(f *file) {
	syntax.Walk(syntax.Root(f.syntax), func(node ast.Node, here func() *syntax.Cursor) bool {
		at := func() place { return place{f, here()} }
		switch node := node.(type) {
		case *ast.ValueSpec:
			if isAssertion(node) {
				return false
			}
		case *ast.Ident:
			x.surveyName(f, node, at)
		case *ast.InterfaceType:
			x.addInterface(f.TypeOf(node))
		case *ast.CallExpr:
			x.surveyContainer(f, node, at)
		}
		x.surveyValues(f, node, at)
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
		return types.ExprString(value.Fun) == "new" || is[*ast.StarExpr](ast.Unparen(value.Fun))
	}
	return false
}
