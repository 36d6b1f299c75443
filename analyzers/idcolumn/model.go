package idcolumn

import (
	"cmp"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/model/schema"
)

// A model is a struct as an ORM sees it.
type model struct {
	pkg    *types.Package
	table  *schema.Table
	fields []*field
	// isTable says that the struct shapes a table. One that only names columns receives the rows of a query.
	isTable bool
	gorm    bool
}

// model reads a named struct type, or a pointer to one. It returns nil for any other type, and for a struct inside itself.
func (m *models) model(t types.Type) *model {
	name := typeName(t)
	if name == nil {
		return nil
	}
	fields, ok := name.Type().Underlying().(*types.Struct)
	if known, seen := m.byName[name]; seen || !ok {
		return known
	}
	m.byName[name] = nil
	result := &model{pkg: name.Pkg(), table: &schema.Table{}}
	if name.Pkg() == m.pass.Pkg {
		result.table.Name = m.tableNames[name.Name()]
	}
	m.readFields(result, fields)
	table := cmp.Or(result.table.Name, plural(snake(name.Name())))
	result.table.Name = table[strings.LastIndexByte(table, '.')+1:]
	result.build()
	m.byName[name] = result
	return result
}

// hasTags reports whether a struct, or one that it embeds, has an ORM's tag. It spares most structs a closer look.
func hasTags(t types.Type, seen map[*types.Struct]bool) bool {
	name := typeName(t)
	if name == nil {
		return false
	}
	fields, ok := name.Type().Underlying().(*types.Struct)
	if !ok || !first(seen, fields) {
		return false
	}
	for i := range fields.NumFields() {
		f, tag := fields.Field(i), fields.Tag(i)
		if strings.Contains(tag, `gorm:"`) || strings.Contains(tag, `bun:"`) || f.Embedded() && hasTags(f.Type(), seen) {
			return true
		}
	}
	return false
}

func (m *models) readFields(into *model, fields *types.Struct) {
	var inherited []*field
	for i := range fields.NumFields() {
		v := fields.Field(i)
		tag := reflect.StructTag(fields.Tag(i))
		f := &field{name: v.Name(), goType: v.Type(), index: i, model: into}
		if text, ok := tag.Lookup("gorm"); ok {
			f.settings, into.gorm = gormSettings(text), true
		} else if text, ok := tag.Lookup("bun"); ok {
			f.settings = bunSettings(text)
		}
		into.isTable = into.isTable || f.shapes
		switch name := typeName(v.Type()); {
		case f.skipped || !v.Exported() && !v.Embedded():
		case v.Embedded() && name != nil && name.Name() == "BaseModel" && isBun(name.Pkg()):
			into.isTable, into.table.Name = true, cmp.Or(f.table, f.columnName)
		case v.Embedded() || f.embedded:
			inherited = append(inherited, m.inherit(f)...)
		default:
			f.columnName = cmp.Or(f.columnName, snake(f.name))
			into.fields = append(into.fields, f)
		}
	}
	into.fields = append(into.fields, inherited...) // last, since a struct's own fields hide them
}

// inherit returns the fields that an embedded struct brings.
func (m *models) inherit(embedded *field) []*field {
	base, into := m.model(embedded.goType), embedded.model
	if base == nil {
		return nil
	}
	into.isTable, into.gorm = into.isTable || base.isTable && embedded.embeddedPrefix == "", into.gorm || base.gorm
	var fields []*field
	for _, original := range base.fields {
		f := *original
		f.index, f.model, f.base = embedded.index, into, original
		f.columnName = embedded.embeddedPrefix + f.columnName
		fields = append(fields, &f)
	}
	return fields
}

// build makes the table of the fields, and drops those that another hides.
func (model *model) build() {
	var key []*schema.Column
	model.fields = slices.DeleteFunc(model.fields, func(f *field) bool {
		f.column = f.newColumn()
		return !model.table.AddColumn(f.column)
	})
	for _, f := range model.fields {
		if f.primary {
			key = append(key, f.column)
		}
		if f.unique {
			model.table.AddUnique(f.column)
		}
		model.addReference(f)
	}
	if id := model.field("id"); model.gorm && id != nil && (id.primary || len(key) == 0) {
		// gorm takes ID for the key unless another field is, and lets the database count if it is an integer.
		if !id.primary {
			key = append(key, id.column)
		}
		if goColumnType(id.goType).Kind == schema.Integer && !id.noCounter && id.fallback == "" && id.column.Default.Text == "" {
			id.column.Default = schema.Default{Text: "gorm's auto-increment", Counter: true}
		}
	}
	model.table.AddPrimaryKey(key...)
}

// field returns the field with a Go or column name, or nil.
func (model *model) field(name string) *field {
	for _, f := range model.fields {
		if f.name == name || f.columnName == name {
			return f
		}
	}
	return nil
}

// addReference makes OwnerID a foreign key if f is a field such as Owner *User.
func (model *model) addReference(f *field) {
	target := typeName(f.goType)
	if target == nil || !model.gorm && !f.relation || hasMethod(f.goType, "Value") {
		return
	}
	if _, ok := target.Type().Underlying().(*types.Struct); !ok {
		return
	}
	if holder := model.field(cmp.Or(f.foreignKey, f.name+"ID")); holder != nil && !strings.EqualFold(holder.columnName, "id") {
		model.table.AddReference(holder.column, schema.Reference{TableName: snake(target.Name()), ColumnName: snake(f.references)})
	}
}
