package orm

import (
	"cmp"
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model/schema"
)

// A field is a struct field that stands for a column or a relation.
type field struct {
	settings
	name    string
	goType  types.Type
	tagged  bool
	index   int    // of the field in its struct, or of the embedded one that brings it
	base    *field // the same field in the embedded struct
	mapping *mapping
	column  Column
}

func (f *field) newColumn(kind Kind) Column {
	c := Column{Name: f.columnName, Primary: f.primary, Unique: f.unique, Collation: f.collation}
	switch {
	case f.sqlType != "":
		given := schema.ParseColumn(f.sqlType)
		c.Type, c.Default, c.Collation = given.Type, given.Default, cmp.Or(c.Collation, given.Collation)
		c.Primary, c.Unique = c.Primary || given.Primary(), c.Unique || given.Unique()
	case !f.serialized:
		c.Type = goColumnType(f.goType)
		if kind == Xorm && c.Type.Kind == schema.Integer && !is64Bit(f.goType) {
			c.Type.Size = schema.ParseColumn("int").Type.Size // also for Go's int
		}
	}
	if c.Type.Kind == schema.Text && f.size > 0 && (f.sqlType == "" || f.sqlType == gormTypes["string"]) {
		c.Type = schema.ParseColumn(fmt.Sprintf("varchar(%d)", f.size)).Type
	}
	if f.counter != "" {
		c.Default = schema.Default{Text: f.counter, Counter: true}
	} else if f.fallback != "" {
		c.Default = schema.ParseDefault(f.fallback)
	}
	return c
}

// holdsRows reports whether a field is a relation, and no column: its tag says so, or it holds structs that are not one value.
func (f *field) holdsRows() bool {
	if f.relation {
		return true
	}
	t := syntax.ElementOf(f.goType)
	name := syntax.NamedType(t)
	return f.sqlType == "" && !f.serialized && name != nil && syntax.StructOf(t) != nil && name.Pkg().Path() != "time" &&
		!hasMethod(f.goType, "Value") && !hasMethod(t, "Scan") && !hasMethod(t, "ToDB")
}

func is64Bit(t types.Type) bool {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	basic, ok := t.Underlying().(*types.Basic)
	return !ok || basic.Kind() == types.Int64 || basic.Kind() == types.Uint64
}

// goColumnType returns the type of a column whose tag gives none. A Go type that converts itself may become anything.
func goColumnType(t types.Type) schema.Type {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	column := schema.Type{Name: types.TypeString(t, (*types.Package).Name)}
	basic, _ := t.Underlying().(*types.Basic)
	switch name := syntax.NamedType(t); {
	case name != nil && name.Pkg() != nil && name.Pkg().Path() == "database/sql" && strings.HasPrefix(name.Name(), "NullInt"):
		column.Kind = schema.Integer
	case basic == nil || hasMethod(t, "Value") || hasMethod(t, "GormDataType") || hasMethod(t, "GormDBDataType") || hasMethod(t, "ToDB"):
	case basic.Info()&types.IsString != 0:
		column.Kind = schema.Text
	case basic.Kind() == types.Int32 || basic.Kind() == types.Uint32:
		column.Kind, column.Size = schema.Integer, 10
	case basic.Info()&types.IsInteger != 0:
		column.Kind = schema.Integer
	}
	return column
}

func hasMethod(t types.Type, name string) bool {
	member, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	_, ok := member.(*types.Func)
	return ok
}

// Snake returns the name that the ORMs give to the column of a field.
func Snake(name string) string { return strings.Join(names.Of(name), "_") }

// Plural returns the regular plural, which the ORMs take for a table's name.
func Plural(noun string) string {
	switch stem := strings.TrimRight(noun, "y"); {
	case len(stem) == len(noun)-1 && strings.TrimRight(stem, "aeiou") == stem:
		return stem + "ies"
	case slices.ContainsFunc([]string{"ss", "us", "x", "ch", "sh"}, func(end string) bool { return strings.HasSuffix(noun, end) }):
		return noun + "es"
	}
	return strings.TrimSuffix(noun, "s") + "s"
}
