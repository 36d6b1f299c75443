package idscheme

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/ident"
	"github.com/idlint/idlint/internal/suite/rule"
)

var precisionRule = &rule.Rule{Name: "idscheme/precision", Check: checkPrecision}

func checkPrecision(pass *rule.Pass) {
	seen := map[types.Type]bool{}
	for _, sink := range pass.Flow.Sinks(model.ResponseSink) {
		if !pass.Checks(sink.Node.Pos()) {
			continue
		}
		for _, part := range sink.Value.Parts(model.Typed) {
			if e, ok := part.Node.(ast.Expr); ok && isBareNumber(pass, e, part.Type) {
				pass.ReportOnce(pass.Scope.Site(e), cmp.Or(pass.Flow.NameOf(e), "-"),
					"%s is a snowflake, and is sent as a JSON number, which JavaScript rounds; send it as a string", syntax.Quote(e))
			}
			numbersIn(part.Type, seen, func(field *types.Var, holder types.Type) {
				if pass.Flow.Flakes.HoldsSnowflake(field, holder) {
					reportNumber(pass, sink, field, holder)
				}
			})
		}
	}
}

// isBareNumber matches a snowflake that is sent in no field of its own: map[string]any{"id": order.ID}.
func isBareNumber(pass *rule.Pass, e ast.Expr, typ types.Type) bool {
	return ident.IsWideInteger(typ) && !isQuoted(typ, "") && pass.Flow.Flakes.IsSnowflake(e, pass.Flow.Eval(e))
}

// numbersIn visits the 64-bit fields that encoding/json writes as numbers, in the types that were not seen before.
func numbersIn(typ types.Type, seen map[types.Type]bool, visit func(field *types.Var, holder types.Type)) {
	if typ = types.Unalias(typ); typ == nil || seen[typ] {
		return
	}
	seen[typ] = true
	if syntax.MarshalsItself(typ) {
		return
	}
	switch shape := typ.Underlying().(type) {
	case *types.Struct:
		for i := range shape.NumFields() {
			field, tag := shape.Field(i), reflect.StructTag(shape.Tag(i)).Get("json")
			if tag == "-" || !field.Exported() && !field.Embedded() {
				continue
			}
			if !ident.IsWideInteger(field.Type()) {
				numbersIn(field.Type(), seen, visit)
			} else if !isQuoted(field.Type(), tag) {
				visit(field, typ)
			}
		}
	case interface{ Elem() types.Type }:
		numbersIn(shape.Elem(), seen, visit)
	}
}

// isQuoted reports whether integers of a type are written as text. The option string does nothing to a slice.
func isQuoted(typ types.Type, tag string) bool {
	if list, ok := typ.Underlying().(*types.Slice); ok {
		return syntax.MarshalsItself(typ) || syntax.MarshalsItself(list.Elem())
	}
	return syntax.MarshalsItself(typ) || slices.Contains(strings.Split(tag, ",")[1:], "string")
}

// reportNumber reports a field where it is declared, or where it is sent if another package declares it.
func reportNumber(pass *rule.Pass, sink *model.Sink, field *types.Var, holder types.Type) {
	name, advice := field.Name(), `add ",string" to its json tag`
	if obj := syntax.NamedType(holder); obj != nil {
		name = obj.Name() + "." + name
	}
	if _, isList := field.Type().Underlying().(*types.Slice); isList {
		advice = "send a list of strings"
	}
	if field.Pkg() == pass.Pkg && pass.Checks(field.Pos()) {
		at := syntax.Span{From: field.Pos(), To: field.Pos() + token.Pos(len(field.Name()))}
		pass.Report(at, name, "%s holds a snowflake, and is sent as a JSON number, which JavaScript rounds; %s", name, advice)
		return
	}
	pass.Report(sink.Node, name, "%s sends a snowflake (%s.%s) as a JSON number, which JavaScript rounds; %s",
		syntax.Quote(sink.Node), field.Pkg().Name(), name, advice)
}
