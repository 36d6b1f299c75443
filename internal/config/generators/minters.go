package generators

import (
	"go/ast"
	"go/build/constraint"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
)

// A Func is an exported function that takes nothing and returns a library's fresh ID as it is, for any entity.
type Func struct {
	Package *Package
	Name    string
	Mint    catalog.Mint // of the library function that it calls
	Result  string       // string, or importpath.Type
}

// plainMinters finds the functions that end in returning a minter's result, at most unwrapped or formatted.
func plainMinters(pkg *Package, files []header) []Func {
	var funcs []Func
	for _, h := range files {
		libraries := h.libraries()
		if len(libraries) == 0 || h.isConstrained() {
			continue
		}
		for _, decl := range h.declarations() {
			fn, ok := decl.(*ast.FuncDecl)
			if !ok || !isPlain(fn) {
				continue
			}
			result := types.ExprString(fn.Type.Results.List[0].Type)
			if qualifier, name, ok := strings.Cut(result, "."); ok {
				result = libraries[qualifier] + "." + name
			}
			returned, ok := fn.Body.List[len(fn.Body.List)-1].(*ast.ReturnStmt)
			if !ok || len(returned.Results) != 1 {
				continue
			}
			if mint := mintOf(returned.Results[0], libraries); mint.Scheme != "" {
				funcs = append(funcs, Func{pkg, fn.Name.Name, mint, result})
			}
		}
	}
	return funcs
}

// generic are the words of a name that fits any entity: New and NewUUIDString do, NewUserID does not.
var generic = regexp.MustCompile(`^(new|next|must|make|mint|gen|generate|create|random|unique|id|string|str|v\d|[ug]uid(v\d)?|ulid|ksuid|xid|nano|nanoid|cuid)$`)

func isPlain(fn *ast.FuncDecl) bool {
	shaped := fn.Recv == nil && fn.Type.TypeParams == nil && fn.Type.Params.NumFields() == 0 && fn.Type.Results.NumFields() == 1
	return shaped && fn.Name.IsExported() && fn.Body != nil && len(fn.Body.List) > 0 &&
		!slices.ContainsFunc(names.Of(fn.Name.Name), func(word string) bool { return !generic.MatchString(word) })
}

func mintOf(e ast.Expr, libraries map[string]string) catalog.Mint {
	call, _ := ast.Unparen(e).(*ast.CallExpr)
	if call == nil {
		return catalog.Mint{}
	}
	selector, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return catalog.Mint{}
	}
	qualifier, ok := selector.X.(*ast.Ident)
	if !ok && selector.Sel.Name == "String" {
		return mintOf(selector.X, libraries)
	} else if !ok {
		return catalog.Mint{}
	}
	roles := catalog.Roles(libraries[qualifier.Name])[selector.Sel.Name]
	if mint, ok := catalog.Find[catalog.Mint](roles); ok && !mint.Prefixed && !mint.Factory && mint.When != catalog.IfEmpty {
		return mint
	}
	if _, ok := catalog.Find[catalog.Pass](roles); ok && len(call.Args) == 1 {
		return mintOf(call.Args[0], libraries)
	}
	return catalog.Mint{}
}

// Unwraps reports whether a call is an ID library's Must.
func Unwraps(info *types.Info, call *ast.CallExpr) bool {
	fn, ok := typeutil.Callee(info, call).(*types.Func)
	if !ok || fn.Pkg() == nil || fn.Name() != "Must" {
		return false
	}
	_, passes := catalog.Find[catalog.Pass](catalog.Roles(fn.Pkg().Path())[fn.Name()])
	return passes
}

var packageName = regexp.MustCompile(`(?:^|/)(?:go[.-])?([a-z0-9]+)(?:[./]v\d+)?$`)

// libraries returns the ID libraries that a file imports, by the names that it may know them under.
func (h header) libraries() map[string]string {
	libraries := map[string]string{}
	for i, path := range h.imports() {
		if !catalog.Has[catalog.Mint](path) {
			continue
		}
		if alias := h.syntax.Imports[i].Name; alias != nil {
			libraries[alias.Name] = path
		} else if name := packageName.FindStringSubmatch(path); name != nil {
			libraries[name[1]], libraries["go"+name[1]] = path, path // go-nanoid is gonanoid
		}
	}
	return libraries
}

func (h header) isConstrained() bool {
	return slices.ContainsFunc(h.syntax.Comments, func(group *ast.CommentGroup) bool {
		return slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return constraint.IsGoBuild(c.Text) })
	})
}
