package orm

import (
	"cmp"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/model/schema"
)

// A mapping is a struct as an ORM sees it.
type mapping struct {
	pkg    *types.Package
	table  *schema.Table
	fields []*field
	// isTable says that the struct shapes a table. One that only names columns receives the rows of a query.
	isTable bool
	gorm    bool
}

// read reads a named struct type, or a pointer to one. It returns nil for any other type, and for a struct inside itself.
func (r *reader) read(t types.Type) *mapping {
	name := syntax.NamedType(t)
	if name == nil {
		return nil
	}
	fields, ok := name.Type().Underlying().(*types.Struct)
	if known, seen := r.byName[name]; seen || !ok {
		return known
	}
	r.byName[name] = nil
	result := &mapping{pkg: name.Pkg(), table: &schema.Table{}}
	if name.Pkg() == r.Pass.Pkg {
		result.table.Name = r.tableNames[name.Name()]
	}
	r.readFields(result, fields)
	table := cmp.Or(result.table.Name, plural(snake(name.Name())))
	result.table.Name = table[strings.LastIndexByte(table, '.')+1:]
	result.build()
	r.byName[name] = result
	return result
}

// hasTags reports whether a struct, or one that it embeds, has an ORM's tag. It spares most structs a closer look.
func hasTags(t types.Type, seen map[*types.Struct]bool) bool {
	name := syntax.NamedType(t)
	if name == nil {
		return false
	}
	fields, ok := name.Type().Underlying().(*types.Struct)
	if !ok || seen[fields] {
		return false
	}
	seen[fields] = true
	for i := range fields.NumFields() {
		f, tag := fields.Field(i), fields.Tag(i)
		if strings.Contains(tag, `gorm:"`) || strings.Contains(tag, `bun:"`) || f.Embedded() && hasTags(f.Type(), seen) {
			return true
		}
	}
	return false
}

func (r *reader) readFields(into *mapping, fields *types.Struct) {
	var inherited []*field
	for i := range fields.NumFields() {
		v := fields.Field(i)
		tag := reflect.StructTag(fields.Tag(i))
		f := &field{name: v.Name(), goType: v.Type(), index: i, mapping: into}
		if text, ok := tag.Lookup("gorm"); ok {
			f.settings, into.gorm = gormSettings(text), true
		} else if text, ok := tag.Lookup("bun"); ok {
			f.settings = bunSettings(text)
		}
		into.isTable = into.isTable || f.shapes
		switch name := syntax.NamedType(v.Type()); {
		case f.skipped || !v.Exported() && !v.Embedded():
		case v.Embedded() && name != nil && name.Name() == "BaseModel" && isBun(name.Pkg()):
			into.isTable, into.table.Name = true, cmp.Or(f.table, f.columnName)
		case v.Embedded() || f.embedded:
			inherited = append(inherited, r.inherit(f)...)
		default:
			f.columnName = cmp.Or(f.columnName, snake(f.name))
			into.fields = append(into.fields, f)
		}
	}
	into.fields = append(into.fields, inherited...) // last, since a struct's own fields hide them
}

// inherit returns the fields that an embedded struct brings.
func (r *reader) inherit(embedded *field) []*field {
	base, into := r.read(embedded.goType), embedded.mapping
	if base == nil {
		return nil
	}
	into.isTable, into.gorm = into.isTable || base.isTable && embedded.embeddedPrefix == "", into.gorm || base.gorm
	var fields []*field
	for _, original := range base.fields {
		f := *original
		f.index, f.mapping, f.base = embedded.index, into, original
		f.columnName = embedded.embeddedPrefix + f.columnName
		fields = append(fields, &f)
	}
	return fields
}

// build makes the table of the fields, and drops those that another hides.
func (m *mapping) build() {
	var key []*schema.Column
	m.fields = slices.DeleteFunc(m.fields, func(f *field) bool {
		f.column = f.newColumn()
		return !m.table.AddColumn(f.column)
	})
	for _, f := range m.fields {
		if f.primary {
			key = append(key, f.column)
		}
		if f.unique {
			m.table.AddUnique(f.column)
		}
		m.addReference(f)
	}
	if id := m.field("id"); m.gorm && id != nil && (id.primary || len(key) == 0) {
		// gorm takes ID for the key unless another field is, and lets the database count if it is an integer.
		if !id.primary {
			key = append(key, id.column)
		}
		if goColumnType(id.goType).Kind == schema.Integer && !id.noCounter && id.fallback == "" && id.column.Default.Text == "" {
			id.column.Default = schema.Default{Text: "gorm's auto-increment", Counter: true}
		}
	}
	m.table.AddPrimaryKey(key...)
}

// field returns the field with a Go or column name, or nil.
func (m *mapping) field(name string) *field {
	for _, f := range m.fields {
		if f.name == name || f.columnName == name {
			return f
		}
	}
	return nil
}

// addReference makes OwnerID a foreign key if f is a field such as Owner *User.
func (m *mapping) addReference(f *field) {
	target := syntax.NamedType(f.goType)
	if target == nil || !m.gorm && !f.relation || hasMethod(f.goType, "Value") {
		return
	}
	if _, ok := target.Type().Underlying().(*types.Struct); !ok {
		return
	}
	if holder := m.field(cmp.Or(f.foreignKey, f.name+"ID")); holder != nil && !strings.EqualFold(holder.columnName, "id") {
		m.table.AddReference(holder.column, schema.Reference{TableName: snake(target.Name()), ColumnName: snake(f.references)})
	}
}
