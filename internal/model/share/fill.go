package share

import (
	"go/ast"
	"go/types"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
)

// Effect notes the fields that a call fills with what no code shows:
//
//	flag.StringVar(&c.Path, "path", "/status", "")
//	json.Unmarshal(data, &c)
func (m *Model) Effect(c *model.Call) {
	if c.Callee.Logs {
		return
	}
	for i, arg := range c.Args {
		typ := m.Info.TypeOf(arg)
		if _, isPointer := typ.(*types.Pointer); !isPointer || c.Callee.Sig.Params().Len() == 0 {
			continue
		}
		if selector, ok := syntax.Pointee(arg).(*ast.SelectorExpr); ok && selector != ast.Unparen(arg) && m.IsString(typ) {
			if selection := m.Info.Selections[selector]; selection != nil && (c.Callee.Words.Says(fills) || c.Body != nil) {
				m.fill(selection.Obj().(*types.Var), selection.Recv())
			}
			continue
		}
		param := c.Callee.Sig.Params().At(min(i, c.Callee.Sig.Params().Len()-1)).Type()
		if target, ok := syntax.ElementOf(param).Underlying().(*types.Interface); ok && target.NumMethods() == 0 && c.Callee.Words.Says(fills) {
			m.fillAll(typ, map[types.Type]bool{})
		}
	}
}

// fills are the words of a function that writes through the pointer which it is given.
var fills = names.Vocabulary{"unmarshal*", "decode*", "parse", "load", "bind", "scan", "process", "read", "var", "populate", "fill", "init", "map"}

// fillAll fills the exported fields of a type, and of those that it holds. One that has a tag is open to anything already.
func (m *Model) fillAll(typ types.Type, seen map[types.Type]bool) {
	if obj := syntax.NamedType(typ); seen[typ] || obj != nil && !m.Owns(obj.Pkg()) {
		return
	}
	seen[typ] = true
	switch under := typ.Underlying().(type) {
	case interface{ Elem() types.Type }:
		m.fillAll(under.Elem(), seen)
	case *types.Struct:
		for i := range under.NumFields() {
			switch field := under.Field(i); {
			case !field.Exported() && !field.Embedded():
			case !m.Shares(field.Type()):
				m.fillAll(field.Type(), seen)
			case under.Tag(i) == "":
				m.fill(field, typ)
			}
		}
	}
}

func (m *Model) fill(field *types.Var, holder types.Type) {
	if !m.Place(field).Fill() {
		return
	}
	if place := m.SharedPlace(field, holder); place != "" {
		m.filled = append(m.filled, Store{Store: model.Store{Place: place, Shape: value.Opaque[0]}})
	}
}
