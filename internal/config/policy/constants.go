package policy

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
)

// A goConstant is a package-level constant, as far as syntax shows it.
type goConstant struct {
	name      *ast.Ident
	typ, expr ast.Expr
	folded    *folding
}

// A folding is what a constant expression comes to.
type folding struct {
	value    string
	isString bool
	foreign  bool     // it depends on a name from outside the file
	typ      ast.Expr // nil if untyped
	alias    bool     // it is another constant, perhaps converted
}

type constantsByName map[string]*goConstant

// readConstants declares the string constants of a Go file that keys choose.
func (l *loader) readConstants(file string, content []byte, keys sourceKeys) {
	if keys.Match.given() && strings.Count(keys.Match.value, "*") != 1 {
		l.addf(keys.Match.pos, "match needs exactly one *, which stands for the entity; write it like Prefix* or *Prefix")
		return
	}
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, file, content, parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		l.addf(source.Position{File: file, Line: list[0].Pos.Line, Column: list[0].Pos.Column}, "the registry is not valid Go: %s; fix it", list[0].Msg)
		return
	}
	constants, byName := constantsOf(syntax)
	declared, faults := len(l.p.Registry.Declarations), len(l.list)
	for _, c := range constants {
		f := byName.foldConstant(c, 0)
		entity, chosen := keys.entityOf(c.name.Name, typeName(f.typ))
		at := fset.PositionFor(c.name.Pos(), false)
		pos := source.Position{File: file, Line: at.Line, Column: at.Column}
		switch {
		case chosen && f.isString && f.foreign:
			l.addf(pos, "the value of %s depends on another file, and a registry is read alone; write the value out here", c.name.Name)
		case chosen && f.isString:
			l.declare(entity, Declaration{Prefix: f.value, Const: c.name.Name, Alias: f.alias, Pos: pos})
			l.addConstantType(file, f.typ)
			l.digest.Write(fmt.Appendf(nil, "%d:%d %s %q %t %q\n", at.Line, at.Column, c.name.Name, f.value, f.alias, entity))
		}
	}
	l.digest.Write(fmt.Appendf(nil, "%q\n", l.p.Registry.ConstantTypes))
	if len(l.p.Registry.Declarations) == declared && len(l.list) == faults {
		l.addf(keys.File.pos, "%s declares no prefix: %s", keys.File.value, keys.whyNone(constants))
	}
}

func constantsOf(file *ast.File) ([]*goConstant, constantsByName) {
	var list []*goConstant
	byName := constantsByName{}
	for _, decl := range file.Decls {
		group, ok := decl.(*ast.GenDecl)
		if !ok || group.Tok != token.CONST {
			continue
		}
		var last *ast.ValueSpec // a constant without a value repeats the one before it
		for _, spec := range group.Specs {
			spec := spec.(*ast.ValueSpec)
			if len(spec.Values) > 0 {
				last = spec
			}
			for i, name := range spec.Names {
				if last != nil && i < len(last.Values) && name.Name != "_" {
					byName[name.Name] = &goConstant{name: name, typ: last.Type, expr: last.Values[i]}
					list = append(list, byName[name.Name])
				}
			}
		}
	}
	return list, byName
}

func (all constantsByName) foldConstant(c *goConstant, depth int) folding {
	if c.folded == nil {
		c.folded = &folding{} // what a cycle sees
		f := all.fold(c.expr, depth)
		f.typ = cmp.Or(c.typ, f.typ)
		*c.folded = f
	}
	return *c.folded
}

func (all constantsByName) fold(expr ast.Expr, depth int) folding {
	depth++
	if depth > maxConstantDepth {
		return folding{}
	}
	switch e := ast.Unparen(expr).(type) {
	case *ast.BasicLit:
		value, err := strconv.Unquote(e.Value)
		return folding{value: value, isString: e.Kind == token.STRING && err == nil}
	case *ast.Ident:
		if c := all[e.Name]; c != nil {
			f := all.foldConstant(c, depth)
			f.alias = true
			return f
		}
	case *ast.CallExpr:
		if len(e.Args) == 1 && typeName(e.Fun) != "len" {
			f := all.fold(e.Args[0], depth)
			f.typ = e.Fun
			return f
		}
		return folding{}
	case *ast.BinaryExpr:
		x, y := all.fold(e.X, depth), all.fold(e.Y, depth)
		if e.Op != token.ADD || len(x.value)+len(y.value) > maxConstantBytes {
			return folding{}
		}
		return folding{value: x.value + y.value, isString: x.isString || y.isString, foreign: x.foreign || y.foreign, typ: cmp.Or(x.typ, y.typ)}
	}
	return folding{foreign: true}
}

// typeName returns the name of a type without its package, or "" for none and for string.
func typeName(typ ast.Expr) string {
	switch e := ast.Unparen(typ).(type) {
	case *ast.Ident:
		if e.Name != "string" {
			return e.Name
		}
	case *ast.SelectorExpr:
		return e.Sel.Name
	}
	return ""
}

func (l *loader) addConstantType(file string, typ ast.Expr) {
	t := ConstantType{Name: typeName(typ)}
	_, imported := ast.Unparen(typ).(*ast.SelectorExpr)
	if rel, own := l.p.Rel(file); own && !imported && !slices.Contains(strings.Split(rel, "/"), "vendor") {
		t.Dir = path.Dir(rel)
	}
	if r := &l.p.Registry; t.Name != "" && !l.types[t] {
		r.ConstantTypes, l.types[t] = append(r.ConstantTypes, t), true
	}
}
