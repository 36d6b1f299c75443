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

// surveyInstance records the type arguments of generic code, which can declare a zero of each.
func (x *Index) surveyInstance(id *ast.Ident, generic types.Object, instance types.Instance) {
	for typ := range instance.TypeArgs.Types() {
		x.zero(id, typ)
		x.handovers = append(x.handovers, handover{id, typ, generic})
	}
}

// judgeHandovers marks the structs that reflection can reach from each handover.
func (x *Index) judgeHandovers() {
	seen := map[types.Type]bool{}
	for _, h := range x.handovers {
		direct := x.StructureOf(h.typ)
		if h.isHarmless() || h.isStore(direct) {
			continue
		}
		if direct != nil && h.callee != nil && slices.Contains(reflectors, h.callee.Pkg().Path()) {
			direct.reflected = true
		}
		x.expose(h, h.typ, seen)
	}
	x.handovers = nil
}

func (x *Index) expose(h handover, typ types.Type, seen map[types.Type]bool) {
	if typ == nil || seen[typ] {
		return
	}
	seen[typ] = true
	switch under := typ.Underlying().(type) {
	case *types.Struct:
		if s := x.StructureOf(typ); s != nil {
			taker := "code that takes any type"
			if h.callee != nil {
				taker = h.callee.Name()
			}
			s.Unseen = cmp.Or(s.Unseen, x.Because(h.at, "%s reaches %s, which may make or read it by reflection", s.Name, taker))
		}
		for field := range under.Fields() {
			if field.Exported() || field.Embedded() {
				x.expose(h, field.Type(), seen)
			}
		}
	case *types.Signature: // whoever calls it by reflection makes its arguments
		for param := range under.Params().Variables() {
			x.expose(h, param.Type(), seen)
		}
	default:
		x.expose(h, elementOf(typ), seen)
	}
}
