package generators

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"github.com/idlint/idlint/internal/know/catalog"
)

// A reader works out what a generator package's functions return.
type reader struct {
	bodies []body
	types  map[string]body // each type's definition, in typ
}

// A body is a declaration, with the ID libraries that its file imports.
type body struct {
	*ast.FuncDecl
	typ       ast.Expr
	libraries map[string]string
}

// maxDepth bounds how many of a package's own functions and variables an ID is followed through.
const maxDepth = 6

// returned gives what a function returns last, or nil.
func (b body) returned() ast.Expr {
	if b.Body == nil || len(b.Body.List) == 0 {
		return nil
	}
	if last, ok := b.Body.List[len(b.Body.List)-1].(*ast.ReturnStmt); ok && len(last.Results) == 1 {
		return last.Results[0]
	}
	return nil
}

// minterOf returns the minter whose result an expression is, at most unwrapped or formatted, or the zero Minter.
// It also reports whether that comes through another of the package's functions.
func (r *reader) minterOf(in body, e ast.Expr, depth int) (minter Minter, forwards bool) {
	if id, ok := ast.Unparen(e).(*ast.Ident); ok && depth < maxDepth {
		return r.minterOf(in, in.soleValue(id.Name), depth+1)
	}
	call, _ := ast.Unparen(e).(*ast.CallExpr)
	if call == nil || depth >= maxDepth {
		return Minter{}, false
	}
	switch fun := call.Fun.(type) {
	case *ast.Ident:
		return r.ownMinter(fun.Name, false, call, depth), true
	case *ast.IndexExpr: // ids.New[ids.ULID[bare]](gen)
		if library, name := in.qualified(fun.X); library == catalog.Generator && name == "New" {
			return r.bareMinter(in, fun.Index), false
		}
	case *ast.SelectorExpr:
		library, name := in.qualified(fun)
		roles := catalog.Roles(library)[name]
		mint, _ := catalog.Find[catalog.Mint](roles)
		_, passes := catalog.Find[catalog.Pass](roles)
		switch minter := (Minter{library + "." + name, mint}); {
		case library == "" && fun.Sel.Name == "String":
			return r.minterOf(in, fun.X, depth)
		case library == "":
			return r.ownMinter(fun.Sel.Name, true, call, depth), true
		case minter.IsPlain(len(call.Args)):
			return minter, false
		case passes && len(call.Args) == 1:
			return r.minterOf(in, call.Args[0], depth)
		}
	}
	return Minter{}, false
}

// qualified returns the ID library and the name in an expression such as uuid.New.
func (b body) qualified(e ast.Expr) (library, name string) {
	if selector, ok := e.(*ast.SelectorExpr); ok {
		return b.libraries[types.ExprString(selector.X)], selector.Sel.Name
	}
	return "", ""
}

// soleValue returns what a function assigns to a variable, if it does so once.
func (b body) soleValue(name string) ast.Expr {
	var values []ast.Expr
	for node := range ast.Preorder(b.Body) {
		if stmt, ok := node.(*ast.AssignStmt); ok {
			if i := slices.IndexFunc(stmt.Lhs, func(e ast.Expr) bool { return types.ExprString(e) == name }); i >= 0 {
				values = append(values, stmt.Rhs[min(i, len(stmt.Rhs)-1)])
			}
		}
	}
	if len(values) != 1 {
		return nil
	}
	return values[0]
}

// ownMinter returns the minter of the package's function, or of all its methods, with a name.
func (r *reader) ownMinter(name string, method bool, call *ast.CallExpr, depth int) (agreed Minter) {
	for _, b := range r.bodies {
		if b.Name.Name != name || (b.Recv != nil) != method || method && IsDouble(types.ExprString(b.Recv.List[0].Type)) {
			continue
		}
		minter, _ := r.minterOf(b, b.returned(), depth+1)
		if minter.Scheme == "" || agreed.Scheme != "" && minter != agreed || call != nil && len(call.Args) > 0 {
			return Minter{}
		}
		agreed = minter
	}
	return agreed
}

// bareMinter matches ids.ULID[E], or an alias of it, where E's Prefix method returns "".
func (r *reader) bareMinter(in body, idType ast.Expr) Minter {
	if alias, ok := r.types[types.ExprString(idType)]; ok {
		in, idType = alias, alias.typ
	}
	instance, ok := idType.(*ast.IndexExpr)
	if !ok {
		return Minter{}
	}
	library, name := in.qualified(instance.X)
	isBare := func(b body) bool {
		prefix, isLiteral := stringOf(b.returned())
		return b.Name.Name == "Prefix" && b.Recv != nil && types.ExprString(b.Recv.List[0].Type) == types.ExprString(instance.Index) && isLiteral && prefix == ""
	}
	if library != catalog.Generator || !slices.ContainsFunc(r.bodies, isBare) {
		return Minter{}
	}
	return BareMinter(name)
}

func stringOf(e ast.Expr) (string, bool) {
	lit, ok := e.(*ast.BasicLit)
	if !ok || lit.Kind != token.STRING {
		return "", false
	}
	text, err := strconv.Unquote(lit.Value)
	return text, err == nil
}

// joined returns the separator and the ID in what a function returns, if that is its one parameter and then these:
//
//	string(prefix) + "_" + uuid.NewString()
//	fmt.Sprintf("%s_%s", prefix, New())
func (b body) joined() (separator string, id ast.Expr) {
	param := b.Type.Params.List[0]
	if len(param.Names) != 1 || b.soleValue(param.Names[0].Name) != nil {
		return "", nil
	}
	isPrefix := func(e ast.Expr) bool {
		return slices.Contains([]string{param.Names[0].Name, "string(" + param.Names[0].Name + ")"}, types.ExprString(e))
	}
	switch join := b.returned().(type) {
	case *ast.BinaryExpr:
		if head, ok := join.X.(*ast.BinaryExpr); ok && isPrefix(head.X) {
			if separator, ok := stringOf(head.Y); ok {
				return separator, join.Y
			}
		}
	case *ast.CallExpr:
		if types.ExprString(join.Fun) == "fmt.Sprintf" && len(join.Args) == 3 && isPrefix(join.Args[1]) {
			if format, _ := stringOf(join.Args[0]); len(format) == len("%s_%s") && format[:2] == "%s" && format[3:] == "%s" {
				return format[2:3], join.Args[2]
			}
		}
	}
	return "", nil
}
