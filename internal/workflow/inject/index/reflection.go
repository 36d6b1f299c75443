package index

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/know/names"
)

// A handover gives a value, or a type, to code that takes any. Such code may make values by reflection, as a
// decoder does, or go through all their fields, as an encoder or a comparison does.
type handover struct {
	at     ast.Node
	typ    types.Type
	callee types.Object // nil if the value is only kept
}

var (
	// keepers hold or pass on what they are given, or show it to a person.
	keepers = lazy.Regexp(`^(context|errors|maps|slices|sync|sync/atomic|runtime|testing|fmt|go\.uber\.org/(fx|dig|mock/gomock)|` +
		`github\.com/(golang/mock/gomock|google/wire|samber/lo|stretchr/testify/\w+))$`)
	// inspectors are the functions of those packages whose results depend on every field.
	inspectors = lazy.Regexp(`^(Sprint|Fprint|Append|Equal|Exactly|Empty|Zero|ElementsMatch|Eq$)`)
	// reflectors call methods by their names.
	reflectors = []string{"text/template", "html/template", "net/rpc", "reflect"}
)

func (h handover) isHarmless() bool {
	if h.callee == nil {
		return false
	}
	if h.callee.Pkg() == nil { // a built-in
		return true
	}
	words := names.Of(h.callee.Pkg().Name())
	if fn, ok := h.callee.(*types.Func); ok {
		words = append(words, names.Of(syntax.ReceiverName(fn.Signature()))...)
	}
	if words.Has("log", "slog", "logger", "logging", "zap", "zerolog", "logrus") {
		return true
	}
	printsItself := h.callee.Pkg().Path() == "fmt" && (MethodOf(h.typ, "String") != nil || MethodOf(h.typ, "Error") != nil)
	return printsItself || keepers().MatchString(h.callee.Pkg().Path()) && !inspectors().MatchString(h.callee.Name())
}

// isStore reports whether a handover puts a value where the program takes it back from, as c.Set("deps", deps) does.
func (h handover) isStore(s *Structure) bool {
	return s != nil && s.asserted && (h.callee == nil || names.Of(h.callee.Name()).Has("set", "store", "put", "add", "with", "locals"))
}

// judgeHandovers marks the structs that reflection can reach from each handover.
func (x *Index) judgeHandovers() {
	seen := map[exposure]bool{}
	for _, h := range x.handovers {
		if h.isHarmless() || h.isStore(x.StructureOf(h.typ)) {
			continue
		}
		e := exposure{typ: h.typ}
		if h.callee != nil && slices.Contains(reflectors, h.callee.Pkg().Path()) {
			e.callable = anyMethod
		} else if x.mayReachTemplate(h) {
			e.callable = getters
		}
		iface, isInterface := h.typ.Underlying().(*types.Interface)
		if !isInterface {
			x.expose(h, e, seen)
		} else if !iface.Empty() && x.looksInside(h) {
			for _, s := range x.structures {
				e.typ = s.Obj.Type()
				if MayImplement(e.typ, iface) {
					x.expose(h, e, seen)
				}
			}
		}
	}
	x.handovers = nil
}

// mayReachTemplate matches c.HTML(200, "page", order), and gin.H{"Order": order} in a function that makes such a call.
func (x *Index) mayReachTemplate(h handover) bool {
	renders := func(name string) bool { return names.Of(name).Has("html", "render", "template", "execute") }
	if h.callee != nil {
		return renders(h.callee.Name())
	}
	for _, decl := range x.fileAt(h.at.Pos()).Syntax.Decls {
		if !syntax.Contains(decl, h.at.Pos()) {
			continue
		}
		if _, known := x.rendering[decl]; !known {
			x.rendering[decl] = slices.ContainsFunc(slices.Collect(ast.Preorder(decl)), func(node ast.Node) bool {
				id, ok := node.(*ast.Ident)
				return ok && renders(id.Name)
			})
		}
		return x.rendering[decl]
	}
	return false
}

// looksInside reports whether a handover is known to go to an encoder, or to code that makes values by reflection.
// It takes that much to hold an interface value against all its implementations.
//
//	reflect.New(reflect.TypeOf(plugin).Elem())
func (x *Index) looksInside(h handover) bool {
	if h.callee == nil {
		return false
	}
	f := x.fileAt(h.at.Pos())
	if h.callee.Pkg().Path() != "reflect" {
		f = x.FileOf(h.callee)
	}
	if f == nil {
		return names.Of(h.callee.Name()).Has("marshal", "encode", "copy", "clone")
	}
	return f.reflects
}

// callable says which of a struct's exported methods may be called by their names.
type callable int

const (
	noMethod callable = iota
	getters           // those with no parameter, by a template that the value may reach
	anyMethod
)

// An exposure is a type that reflection reaches.
type exposure struct {
	typ      types.Type
	callable callable
}

func (x *Index) expose(h handover, e exposure, seen map[exposure]bool) {
	if e.typ == nil || seen[e] {
		return
	}
	seen[e] = true
	switch under := e.typ.Underlying().(type) {
	case *types.Struct:
		if s := x.StructureOf(e.typ); s != nil {
			taker := "code that takes any type"
			if h.callee != nil {
				taker = h.callee.Name()
			}
			s.Unseen = cmp.Or(s.Unseen, x.Because(h.at, "%s reaches %s, which may make or read it by reflection", s.Name, taker))
			s.callable = max(s.callable, e.callable)
		}
		for field := range under.Fields() {
			if field.Exported() || field.Embedded() {
				x.expose(h, exposure{field.Type(), e.callable}, seen)
			}
		}
	case *types.Signature: // whoever calls it by reflection makes its arguments
		for param := range under.Params().Variables() {
			x.expose(h, exposure{typ: param.Type()}, seen)
		}
	default:
		x.expose(h, exposure{elementOf(e.typ), e.callable}, seen)
	}
}
