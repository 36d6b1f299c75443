package orm

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model/schema"
)

// A field is a struct field that stands for a column.
type field struct {
	settings
	name    string
	goType  types.Type
	index   int    // of the field in its struct, or of the embedded one that brings it
	base    *field // the same field in the embedded struct
	mapping *mapping
	column  *schema.Column
}

func (f *field) newColumn() *schema.Column {
	c := &schema.Column{Name: f.columnName}
	switch {
	case f.sqlType != "":
		c.Type, c.Default = schema.ParseType(f.sqlType)
	case !f.serialized:
		c.Type = goColumnType(f.goType)
	}
	if c.Type.Kind == schema.Text && f.size > 0 && (f.sqlType == "" || f.sqlType == gormTypes["string"]) {
		c.Type, _ = schema.ParseType(fmt.Sprintf("varchar(%d)", f.size))
	}
	if f.counter != "" {
		c.Default = schema.Default{Text: f.counter, Counter: true}
	} else if f.fallback != "" {
		c.Default = schema.ParseDefault(f.fallback)
	}
	return c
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
	case basic == nil || hasMethod(t, "Value") || hasMethod(t, "GormDataType") || hasMethod(t, "GormDBDataType"):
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

func snake(name string) string { return strings.Join(names.Of(name), "_") }

// plural returns the regular plural, which the ORMs take for a table's name.
func plural(noun string) string {
	switch stem := strings.TrimRight(noun, "y"); {
	case len(stem) == len(noun)-1 && strings.TrimRight(stem, "aeiou") == stem:
		return stem + "ies"
	case slices.ContainsFunc([]string{"ss", "us", "x", "ch", "sh"}, func(end string) bool { return strings.HasSuffix(noun, end) }):
		return noun + "es"
	}
	return strings.TrimSuffix(noun, "s") + "s"
}
