package generators

import (
	"go/ast"
	"go/build"
	"go/build/constraint"
	"go/token"
	"go/types"
	"io"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
)

// A Func is an exported function or method that returns a library's fresh ID as it is, or after a prefix, for any entity.
type Func struct {
	Package  *Package
	Name     string
	Minter   Minter
	Result   string // string, or importpath.Type
	Forwards bool   // it only calls another of the package's functions

	// Of one that takes a prefix:
	PrefixType string // empty for string
	Separator  string
}

// A Constant is an exported string constant.
type Constant struct{ Name, Type, Value string }

// readMinters finds the package's Funcs, Prefixers, PlainMethods and Constants, in the files that every build has.
func (pkg *Package) readMinters(files []header) {
	r := &reader{types: map[string]body{}}
	for _, h := range files {
		libraries := h.libraries()
		if len(libraries) == 0 && !names.Of(pkg.Name).SpeaksOfIDs() || h.isConstrained() {
			continue
		}
		for _, decl := range h.declarations() {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				if decl.Recv == nil || decl.Recv.NumFields() == 1 {
					r.bodies = append(r.bodies, body{FuncDecl: decl, libraries: libraries})
				}
			case *ast.GenDecl:
				pkg.Constants = append(pkg.Constants, constantsIn(decl)...)
				for _, spec := range decl.Specs {
					if spec, ok := spec.(*ast.TypeSpec); ok {
						r.types[spec.Name.Name] = body{typ: spec.Type, libraries: libraries}
					}
				}
			}
		}
	}
	for _, b := range r.bodies {
		if isGeneral(b) {
			pkg.addMinter(r, b)
		}
	}
}

func (pkg *Package) addMinter(r *reader, b body) {
	fn := Func{Package: pkg, Name: b.Name.Name, Result: types.ExprString(b.Type.Results.List[0].Type)}
	if library, name := b.qualified(b.Type.Results.List[0].Type); library != "" {
		fn.Result = library + "." + name
	}
	list := &pkg.Funcs
	switch params := b.Type.Params.NumFields(); {
	case params == 0 && b.Recv == nil:
		fn.Minter, fn.Forwards = r.minterOf(b, b.returned(), 0)
	case params == 0 && !slices.ContainsFunc(pkg.PlainMethods, func(other Func) bool { return other.Name == fn.Name }):
		fn.Minter, list = r.ownMinter(fn.Name, true, nil, 0), &pkg.PlainMethods
	case params == 1 && b.Recv == nil && fn.Result == "string" && r.isString(b.Type.Params.List[0].Type):
		separator, id := b.joined()
		fn.Minter, _ = r.minterOf(b, id, 0)
		fn.Separator, fn.PrefixType, list = separator, typeName(b.Type.Params.List[0].Type), &pkg.Prefixers
	}
	if fn.Minter.Scheme != "" {
		*list = append(*list, fn)
	}
}

// isString reports whether a type is string, or one that the package defines as that. Only such a parameter takes a string literal.
func (r *reader) isString(typ ast.Expr) bool {
	defined, ok := r.types[types.ExprString(typ)]
	return typeName(typ) == "" || ok && typeName(defined.typ) == ""
}

// typeName is empty for string.
func typeName(typ ast.Expr) string {
	if name := types.ExprString(typ); name != "string" {
		return name
	}
	return ""
}

func constantsIn(decl *ast.GenDecl) (list []Constant) {
	for _, spec := range decl.Specs {
		spec, ok := spec.(*ast.ValueSpec)
		if !ok || decl.Tok != token.CONST || len(spec.Values) != 1 || !spec.Names[0].IsExported() {
			continue
		}
		if value, ok := stringOf(spec.Values[0]); ok && spec.Type == nil {
			list = append(list, Constant{spec.Names[0].Name, "", value})
		} else if ok {
			list = append(list, Constant{spec.Names[0].Name, typeName(spec.Type), value})
		}
	}
	return list
}

// general are the words of a name that fits any entity: New and NewUUIDString do, NewUserID does not.
var general = lazy.Regexp(`^(new|next|must|make|mint|gen|generate|create|random|unique|id|string|str|v\d|[ug]uid(v\d)?|ulid|ksuid|xid|nano|nanoid|cuid|with|prefix|prefixed)$`)

func isGeneral(b body) bool {
	return b.Name.IsExported() && b.Type.TypeParams == nil && b.Type.Results.NumFields() == 1 && b.returned() != nil &&
		!slices.ContainsFunc(names.Of(b.Name.Name), func(word string) bool { return !general().MatchString(word) })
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

var packageName = lazy.Regexp(`(?:^|/)(?:go[.-])?([a-z0-9]+)(?:[./]v\d+)?$`)

// libraries returns the ID libraries that a file imports, by the names that it may know them under.
func (h header) libraries() map[string]string {
	libraries := map[string]string{}
	for i, path := range h.imports() {
		if !catalog.Has[catalog.Mint](path) {
			continue
		}
		if alias := h.syntax.Imports[i].Name; alias != nil {
			libraries[alias.Name] = path
		} else if name := packageName().FindStringSubmatch(path); name != nil {
			libraries[name[1]], libraries["go"+name[1]] = path, path // go-nanoid is gonanoid
		}
	}
	return libraries
}

// isConstrained reports whether some build lacks the file, by its name or by a go:build line.
func (h header) isConstrained() bool {
	nowhere := build.Context{OpenFile: func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("package p")), nil }}
	everywhere, _ := nowhere.MatchFile("", h.name) // the text is valid
	return !everywhere || slices.ContainsFunc(h.syntax.Comments, func(group *ast.CommentGroup) bool {
		return slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return constraint.IsGoBuild(c.Text) })
	})
}
