package orm

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/model"
)

// A creation is a struct that an ORM is told to make a table of.
type creation struct {
	name *types.TypeName
	kind Kind
	at   ast.Expr
	by   *model.Call
}

// A finder follows the arguments of the calls that create tables or columns back to the structs.
type finder struct {
	*model.Package
	sources map[*types.Var][]ast.Expr // all that the package puts in each variable, field and parameter
	seen    map[ast.Expr]bool
	call    *model.Call
	kind    Kind
	found   []creation
	open    bool
}

// findCreated returns the structs that reach such a call, often through a list:
//
//	tables = append(tables, new(User), new(Team))
//	engine.Sync(tables...)
func findCreated(pkg *model.Package) (created []creation, d Declared) {
	f := &finder{Package: pkg}
	for _, c := range pkg.Calls {
		var args []ast.Expr
		f.kind, args = f.creates(c)
		if f.kind == "" {
			continue
		}
		f.call, f.seen, f.open = c, map[ast.Expr]bool{}, false
		for _, arg := range args {
			f.follow(arg)
		}
		if f.kind == Xorm {
			d.Syncs, d.Open = true, d.Open || f.open
		}
	}
	return f.found, d
}

// creates returns the models of a call that creates tables, and whose they are.
func (f *finder) creates(c *model.Call) (Kind, []ast.Expr) {
	if c.Callee == nil || c.Callee.Func == nil {
		return "", nil
	}
	switch from, args := c.Callee.Func.Pkg(), c.Expr.Args; c.Callee.Func.Name() {
	case "Sync", "Sync2", "CreateTables", "SyncWithOptions":
		// A service may have an interface of its own for the engine and a session.
		if isXorm(from) || c.Callee.IsAbstract() && c.Callee.Sig.Variadic() && slices.ContainsFunc(f.Pass.Pkg.Imports(), isXorm) {
			return Xorm, args[min(c.Callee.Sig.Params().Len()-1, len(args)):]
		}
	case "AddColumn", "AlterColumn":
		if isGorm(from) && len(args) == 2 {
			return Gorm, args[:1]
		}
	case "AutoMigrate", "CreateTable":
		switch {
		case isGorm(from):
			return Gorm, args
		case isXorm(from):
			return Xorm, args
		case isGoPG(from) && len(args) == 2:
			return GoPG, args[:1]
		case isGoPG(from): // db.Model(m).CreateTable(nil)
			if inner, ok := c.Recv.(*ast.CallExpr); ok {
				return GoPG, inner.Args
			}
		}
	}
	return "", nil
}

func (f *finder) follow(e ast.Expr) {
	e = ast.Unparen(e)
	t := f.Info.TypeOf(e)
	if f.seen[e] || t == nil || f.Info.Types[e].IsNil() {
		return
	}
	f.seen[e] = true
	if name := syntax.NamedType(t); name != nil && syntax.StructOf(t) != nil {
		f.found = append(f.found, creation{name, f.kind, e, f.call})
		return
	}
	switch e := e.(type) {
	case *ast.CompositeLit:
		f.followAll(e.Elts)
	case *ast.KeyValueExpr:
		f.follow(e.Value)
	case *ast.IndexExpr:
		f.follow(e.X)
	case *ast.SliceExpr:
		f.follow(e.X)
	case *ast.CallExpr:
		f.followCall(e)
	default:
		v := f.VariableOf(e)
		f.open = f.open || v == nil || v.Exported() || len(f.sourcesOf(v)) == 0
		f.followAll(f.sourcesOf(v))
	}
}

func (f *finder) followAll(list []ast.Expr) {
	for _, e := range list {
		f.follow(e)
	}
}

func (f *finder) followCall(e *ast.CallExpr) {
	callee := f.CalleeAt(e)
	switch {
	case f.Builtin(e) == "append":
		f.followAll(e.Args)
	case f.Builtin(e) == "make":
	case callee != nil && callee.Body != nil:
		for node := range ast.Preorder(callee.Body.Syntax) {
			if result, ok := node.(*ast.ReturnStmt); ok && len(result.Results) > 0 {
				f.follow(result.Results[0])
			}
		}
	default:
		f.open = true
	}
}

// sourcesOf indexes the package when it is first asked.
func (f *finder) sourcesOf(v *types.Var) []ast.Expr {
	if f.sources == nil {
		f.sources = map[*types.Var][]ast.Expr{}
		for _, file := range f.Followed {
			for node := range ast.Preorder(file) {
				f.noteSources(node)
			}
		}
		delete(f.sources, nil)
	}
	return f.sources[v]
}

func (f *finder) noteSources(node ast.Node) {
	note := func(target, source ast.Expr) {
		v := f.VariableOf(target)
		if id, ok := target.(*ast.Ident); ok {
			v, _ = f.Info.ObjectOf(id).(*types.Var)
		}
		f.sources[v] = append(f.sources[v], source)
	}
	switch node := node.(type) {
	case *ast.AssignStmt:
		for i, source := range node.Rhs[:min(len(node.Rhs), len(node.Lhs))] {
			note(node.Lhs[i], source)
		}
	case *ast.ValueSpec:
		for i, source := range node.Values[:min(len(node.Values), len(node.Names))] {
			note(node.Names[i], source)
		}
	case *ast.RangeStmt:
		note(node.Value, node.X)
	case *ast.CallExpr:
		// Other packages may call an exported function too, so its parameters stay unknown.
		if fn, ok := f.Referent(node.Fun).(*types.Func); ok && !fn.Exported() && fn.Signature().Params().Len() > 0 {
			for i, arg := range node.Args {
				param := fn.Signature().Params().At(min(i, fn.Signature().Params().Len()-1))
				f.sources[param] = append(f.sources[param], arg)
			}
		}
	}
}
