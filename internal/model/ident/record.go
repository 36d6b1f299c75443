package ident

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
)

// IsStored reports whether anything in sight says that the struct of an [model.OwnID] sink is a record that is kept:
// a database tag or table, an entity in the registry, an ID of its own elsewhere, a query or a store.
func (m *Model) IsStored(sink *model.Sink) bool {
	getsOwnID := func(other *model.Sink) bool {
		return other.Record == sink.Record && (model.HasFresh(other.Value) || other.Value.Has(model.Entropy))
	}
	return sink.Is(model.Mapped) || m.Policy.Registry.Entity(sink.Entity) != nil || slices.ContainsFunc(m.Sinks(model.IDSink), getsOwnID) ||
		slices.ContainsFunc(m.Calls, func(c *model.Call) bool { return m.stores(c, sink) }) || m.hasStore(sink.Record)
}

// ReadBack returns the IDs that a value may be, if it is read from a record's own ID.
// A field that refers to another record, such as OwnerID, is mostly filled with IDs that were minted out of sight.
func (m *Model) ReadBack(v value.Value) []Minted {
	isOwn := func(p value.Part) bool { return strings.HasSuffix(strings.ToLower(p.Text), ".id") }
	if !slices.ContainsFunc(v.Wholes(model.RecordID), isOwn) {
		return nil
	}
	return slices.DeleteFunc(m.ids(v), func(id Minted) bool { return !id.Has(model.Stored) })
}

func symbolOf(obj *types.TypeName) string {
	if obj == nil || obj.Pkg() == nil {
		return ""
	}
	return obj.Pkg().Path() + "." + obj.Name()
}

// isMapped reports whether a struct has a database tag or a method TableName.
func isMapped(record types.Type) bool {
	fields := syntax.StructOf(record)
	for i := 0; fields != nil && i < fields.NumFields(); i++ {
		tag := reflect.StructTag(fields.Tag(i))
		if tag != "" && slices.ContainsFunc(catalog.DatabaseTags, func(key string) bool { return tag.Get(key) != "" }) {
			return true
		}
	}
	named, ok := types.Unalias(record).(*types.Named)
	return ok && slices.ContainsFunc(slices.Collect(named.Methods()), func(fn *types.Func) bool { return fn.Name() == "TableName" })
}

// isRecord reports whether a type is a record, or a pointer to or a list of them.
func isRecord(typ types.Type, record string) bool {
	if list, ok := typ.(*types.Slice); ok {
		typ = list.Elem()
	}
	return typ != nil && symbolOf(syntax.NamedType(typ)) == record
}

var writtenTable = lazy.Regexp(`(?i)\b(?:insert\s+(?:\w+\s+){0,2}into|update)\s+(?:\S+\.)?\W?(\w+)`)

// stores reports whether a call keeps a record, or runs SQL that writes one of its fields or the table of its name:
//
//	repo.Create(ctx, &order)
//	db.Exec("INSERT INTO orders VALUES ($1)", id)
func (m *Model) stores(c *model.Call, sink *model.Sink) bool {
	if c.Callee == nil || c.Func == nil {
		return false
	}
	if m.isStore(c.Func) {
		if isRecord(m.Info.TypeOf(c.Recv), sink.Record) {
			return true
		}
		for _, arg := range c.Args {
			if isRecord(m.Info.TypeOf(arg), sink.Record) {
				return true
			}
			if read, ok := ast.Unparen(arg).(*ast.SelectorExpr); ok && m.Words(read.Sel.Name).IsID() && isRecord(m.Info.TypeOf(read.X), sink.Record) {
				return true
			}
		}
	}
	return c.Callee.Words.Has("exec", "query", "prepare") && slices.ContainsFunc(c.Args, func(arg ast.Expr) bool {
		return slices.ContainsFunc(m.Eval(arg).Parts(value.Text), func(p value.Part) bool {
			table := writtenTable().FindStringSubmatch(p.Text)
			return table != nil && names.IsPluralOf(names.Key(table[1]), strings.ToLower(sink.Entity))
		})
	})
}

// isStore reports whether a function is named for keeping things, or is a store's and named for writing.
func (m *Model) isStore(fn *types.Func) bool {
	words := m.Words(fn.Name())
	return words.Says(names.Persists) || fn.Pkg() != nil && words.Says(names.Stores) && !words.Says(names.Fetches) &&
		(m.Words(syntax.ReceiverName(fn.Signature())).Says(names.Storage) || m.Words(fn.Pkg().Name()).Says(names.Storage))
}

// hasStore reports whether the package, or one of the repository's that it imports, declares a store's function that takes a record.
func (m *Model) hasStore(record string) bool {
	takes := func(fn *types.Func) bool {
		return m.isStore(fn) &&
			slices.ContainsFunc(slices.Collect(fn.Signature().Params().Variables()), func(v *types.Var) bool { return isRecord(v.Type(), record) })
	}
	for _, pkg := range append([]*types.Package{m.Pass.Pkg}, m.Pass.Pkg.Imports()...) {
		if !m.Owns(pkg) {
			continue
		}
		for _, name := range pkg.Scope().Names() {
			switch obj := pkg.Scope().Lookup(name).(type) {
			case *types.Func:
				if (obj.Exported() || pkg == m.Pass.Pkg) && takes(obj) {
					return true
				}
			case *types.TypeName:
				if (obj.Exported() || pkg == m.Pass.Pkg) && slices.ContainsFunc(syntax.MethodsOf(obj.Type()), takes) {
					return true
				}
			}
		}
	}
	return false
}
