package idscheme

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/ident"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/suite/link"
	"github.com/idlint/idlint/internal/suite/rule"
)

var precisionRule = &rule.Rule{
	Name: precisionRuleName, Check: checkPrecision,
	Link: func(p *link.Program) []finding.Finding { return p.Wake(precisionRuleName) },
}

const precisionRuleName = "idscheme/precision"

func checkPrecision(pass *rule.Pass) {
	flakes, seen := pass.Flow.Flakes, map[types.Type]bool{}
	for _, sink := range pass.Flow.Sinks(model.ResponseSink) {
		if !pass.Checks(sink.Node.Pos()) {
			continue
		}
		for _, part := range sink.Value.Parts(model.Typed) {
			if e, ok := part.Node.(ast.Expr); ok && ident.IsWideInteger(part.Type) && !isQuoted(part.Type, "") {
				checkBareNumber(pass, e)
			}
			numbersIn(part.Type, seen, func(field *types.Var, holder types.Type) {
				if flakes.HoldsSnowflake(field, holder) {
					pass.Add(roundedField(pass, sink, field, holder))
				} else if symbol := ident.FieldSymbol(field, holder); flakes.Expected && symbol != "" {
					pass.AddDormant(roundedField(pass, sink, field, holder), symbol)
				}
			})
		}
	}
}

// checkBareNumber judges a number that is sent in no field of its own: map[string]any{"id": order.ID}.
func checkBareNumber(pass *rule.Pass, e ast.Expr) {
	f := finding.Finding{Site: pass.Scope.Site(e), Subject: cmp.Or(pass.Flow.NameOf(e), "-")}
	f.Message = syntax.Quote(e) + " is a snowflake, and is sent as a JSON number, which JavaScript rounds; send it as a string"
	if flakes := pass.Flow.Flakes; flakes.IsSnowflake(e, pass.Flow.Eval(e)) {
		pass.AddOnce(f)
	} else if fields := flakes.FieldsRead(e); flakes.Expected && len(fields) > 0 {
		pass.AddDormant(f, fields[0])
	}
}

// numbersIn visits the 64-bit fields that encoding/json writes as numbers, in the types that were not seen before.
func numbersIn(typ types.Type, seen map[types.Type]bool, visit func(field *types.Var, holder types.Type)) {
	typ = types.Unalias(typ)
	if typ == nil || seen[typ] {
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

// roundedField returns the finding for a field: where it is declared, or where it is sent if another package declares it.
func roundedField(pass *rule.Pass, sink *model.Sink, field *types.Var, holder types.Type) finding.Finding {
	name, advice := field.Name(), `add ",string" to its json tag`
	if obj := syntax.NamedType(holder); obj != nil {
		name = obj.Name() + "." + name
	}
	if _, isList := field.Type().Underlying().(*types.Slice); isList {
		advice = "send a list of strings"
	}
	at, what := sink.Node, fmt.Sprintf("%s sends a snowflake (%s.%s)", syntax.Quote(sink.Node), field.Pkg().Name(), name)
	if field.Pkg() == pass.Pkg && pass.Checks(field.Pos()) {
		at, what = syntax.Span{From: field.Pos(), To: field.Pos() + token.Pos(len(field.Name()))}, name+" holds a snowflake, and is sent"
	}
	return finding.Finding{Site: pass.Scope.Site(at), Subject: name, Message: what + " as a JSON number, which JavaScript rounds; " + advice}
}
