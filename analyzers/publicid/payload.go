package publicid

import (
	"go/token"
	"go/types"
	"reflect"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/request"
	"github.com/idlint/idlint/internal/suite/rule"
)

var payloadRule = &rule.Rule{Name: "publicid/payload", Check: checkPayload}

func checkPayload(pass *rule.Pass) {
	if isInternalPackage(pass) {
		return
	}
	walker := payloadWalker{pass: pass, types: map[types.Type]bool{}, fields: map[*types.Var]bool{}}
	for _, walker.sink = range pass.Flow.Sinks(model.ResponseSink) {
		if !pass.Checks(walker.sink.Node.Pos()) {
			continue
		}
		for _, part := range walker.sink.Value.Parts(model.Typed) {
			walker.visit(part.Type, nil)
		}
		for _, id := range walker.sink.Value.Parts(model.RecordID) {
			if id.Node != nil && !id.Has(value.Inherited) && !pass.Flow.Words(id.Text).Says(names.Bearer) {
				advice := "; send a slug or another public key"
				if id.Variant == request.InError {
					advice = " in an error's text; log the error, and send a text without the ID"
				}
				pass.ReportOnce(pass.Scope.Site(id.Node), id.Text, "%s sends a record ID (%s) to the client%s", syntax.Quote(id.Node), id.Text, advice)
			}
		}
	}
	for _, sink := range pass.Flow.Sinks(model.RowSink) {
		id := sink.Value.Parts(model.RecordID)[0]
		pass.About(sink, id).Report(sink.Node, id.Text, "this row exports a record ID (%s); export a slug or another public key", id.Text)
	}
}

// A payloadWalker follows types as encoding/json does, and reports each field once.
type payloadWalker struct {
	pass   *rule.Pass
	sink   *model.Sink
	types  map[types.Type]bool
	fields map[*types.Var]bool
}

// visit looks at a type, which lies in the declaration of holder if that is not nil.
func (w *payloadWalker) visit(typ types.Type, holder types.Type) {
	if w.types[typ] {
		return
	}
	w.types[typ] = true
	switch typ := types.Unalias(typ).(type) {
	case *types.Named:
		if !syntax.MarshalsItself(typ) && !w.pass.Flow.Words(typ.Obj().Name()).IsAdminResponse() {
			w.visit(typ.Underlying(), typ)
		}
	case *types.Struct:
		for i := range typ.NumFields() {
			if field := typ.Field(i); (field.Exported() || field.Embedded()) && reflect.StructTag(typ.Tag(i)).Get("json") != "-" {
				w.check(field.Origin(), holder)
				w.visit(field.Type(), holder)
			}
		}
	case interface{ Elem() types.Type }:
		w.visit(typ.Elem(), holder)
	}
}

func (w *payloadWalker) check(field *types.Var, holder types.Type) {
	if w.fields[field] || field.Embedded() || !w.pass.Flow.Owns(field.Pkg()) || !w.pass.Flow.HoldsRecordID(field, holder) {
		return
	}
	w.fields[field] = true
	name := field.Name()
	if obj := syntax.NamedType(holder); obj != nil {
		name = obj.Name() + "." + name
	}
	// The tag json:"-" would also drop the field from requests and stored JSON that use the same type.
	const advice = "respond with a type that has a slug or another public key in its place"
	if field.Pkg() == w.pass.Pkg && w.pass.Checks(field.Pos()) {
		at := syntax.Span{From: field.Pos(), To: field.Pos() + token.Pos(len(field.Name()))}
		w.pass.Report(at, name, "%s is a record ID, and is sent in a JSON response; %s", name, advice)
		return
	}
	w.pass.Report(w.sink.Node, name, "%s sends a record ID (%s.%s) as JSON; %s", syntax.Quote(w.sink.Node), field.Pkg().Name(), name, advice)
}
