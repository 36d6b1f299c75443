package orm

import (
	"cmp"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/model/ident"
	"github.com/idlint/idlint/internal/model/schema"
)

// A mapping is a struct as an ORM sees it.
type mapping struct {
	name    *types.TypeName
	table   string
	guessed bool
	fields  []*field
	columns []*field // the fields that are no relations, and that no other hides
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
	m := &mapping{name: name, gorm: r.kind == Gorm}
	if name.Pkg() == r.Pass.Pkg && r.kind != GoPG {
		m.table = r.tableNames[name.Name()]
	}
	r.readFields(m, fields)
	m.guessed = m.table == ""
	if r.kind == Xorm {
		m.table = cmp.Or(m.table, Snake(name.Name()))
	}
	m.table = cmp.Or(m.table, Plural(Snake(name.Name())))
	m.table = strings.Trim(m.table[strings.LastIndexByte(m.table, '.')+1:], "\"'`")
	r.build(m)
	r.byName[name] = m
	return m
}

// tagKeys are the keys of each kind's tags.
var tagKeys = map[Kind][]string{Tags: {`gorm:"`, `bun:"`}, Xorm: {`xorm:"`}, GoPG: {`pg:"`}}

// hasTags reports whether a struct, or one that it embeds, has the ORM's tag. It spares most structs a closer look.
func (r *reader) hasTags(t types.Type, seen map[*types.Struct]bool) bool {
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
		tagged := slices.ContainsFunc(tagKeys[r.kind], func(key string) bool { return strings.Contains(tag, key) })
		if r.kind == GoPG {
			tagged = tagged || isTableName(f) || strings.Contains(tag, `sql:"`) && slices.ContainsFunc(r.Pass.Pkg.Imports(), isGoPG)
		}
		if tagged || f.Embedded() && r.hasTags(f.Type(), seen) {
			return true
		}
	}
	return false
}

// isTableName matches go-pg's field tableName struct{}, whose tag names the table.
func isTableName(f *types.Var) bool {
	if f.Name() != "tableName" {
		return false
	}
	empty, ok := f.Type().(*types.Struct)
	return ok && empty.NumFields() == 0
}

func (r *reader) readTag(f *field, tag reflect.StructTag) {
	switch r.kind {
	case Xorm:
		text := strings.TrimSpace(tag.Get("xorm"))
		f.settings, f.tagged = xormSettings(text), text != ""
	case GoPG:
		text := cmp.Or(tag.Get("pg"), tag.Get("sql")) // before version 9
		f.settings, f.tagged = goPGSettings(text), text != ""
	default:
		if gorm, ok := tag.Lookup("gorm"); ok {
			f.settings, f.tagged, f.mapping.gorm = gormSettings(gorm), true, true
		} else if bun, ok := tag.Lookup("bun"); ok {
			f.settings, f.tagged = bunSettings(bun), true
		}
	}
}

func (r *reader) readFields(into *mapping, fields *types.Struct) {
	var inherited []*field
	for i := range fields.NumFields() {
		v := fields.Field(i)
		f := &field{name: v.Name(), goType: v.Type(), index: i, mapping: into}
		r.readTag(f, reflect.StructTag(fields.Tag(i)))
		into.isTable = into.isTable || f.shapes
		switch name := syntax.NamedType(v.Type()); {
		case r.kind == GoPG && isTableName(v):
			into.isTable, into.table = f.columnName != "_", f.columnName
		case f.skipped || !v.Exported() && !v.Embedded():
		case v.Embedded() && name != nil && name.Name() == "BaseModel" && isBun(name.Pkg()):
			into.isTable, into.table = true, cmp.Or(f.table, f.columnName)
		case v.Embedded() && r.kind != Xorm || f.embedded:
			inherited = append(inherited, r.inherit(f)...)
		default:
			f.columnName = cmp.Or(f.columnName, Snake(f.name))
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
	// With xorm and go-pg, a model that is embedded is most often a part of a join's result.
	shapes := base.isTable && embedded.embeddedPrefix == "" && (r.kind == Tags || r.kind == Gorm || isBaseName(base.name.Name()))
	into.isTable, into.gorm = into.isTable || shapes, into.gorm || base.gorm
	var fields []*field
	for _, original := range base.fields {
		f := *original
		f.index, f.mapping, f.base = embedded.index, into, original
		f.columnName = embedded.embeddedPrefix + f.columnName
		fields = append(fields, &f)
	}
	return fields
}

// build makes the columns of the fields.
func (r *reader) build(m *mapping) {
	taken := map[string]bool{}
	for _, f := range m.fields {
		if name := strings.ToLower(f.columnName); !taken[name] && !f.holdsRows() {
			f.column, taken[name] = f.newColumn(r.kind), true
			f.column.AsUUID, m.columns = ident.StoredAsUUID(r.Package, f.goType), append(m.columns, f)
		}
	}
	for _, f := range m.fields {
		m.addReference(f)
	}
	switch {
	case r.kind == Xorm:
		m.xormKey()
	case r.kind == GoPG:
		m.goPGKey()
	case m.gorm:
		m.gormKey()
	}
}

// column returns the column with a Go or column name, or nil.
func (m *mapping) column(name string) *field {
	for _, f := range m.columns {
		if f.name == name || f.columnName == name {
			return f
		}
	}
	return nil
}

// addReference makes OwnerID a foreign key if f is a field such as Owner *User.
func (m *mapping) addReference(f *field) {
	target := syntax.NamedType(f.goType)
	if target == nil || !m.gorm && !f.belongsTo || !f.holdsRows() {
		return
	}
	holder := cmp.Or(m.column(cmp.Or(f.foreignKey, f.name+"ID")), m.column(cmp.Or(f.foreignKey, Snake(f.name)+"_id")))
	if holder != nil && !strings.EqualFold(holder.columnName, "id") {
		holder.column.Refers = Target{Snake(target.Name()), Snake(f.references)}
	}
}

func (m *mapping) key() []*field {
	return slices.DeleteFunc(slices.Clone(m.columns), func(f *field) bool { return !f.column.Primary })
}

// number lets the database count a key that is an integer and has no default.
func (f *field) number(text string) {
	if goColumnType(f.goType).Kind == schema.Integer && !f.noCounter && f.column.Default.Text == "" {
		f.column.Default = schema.Default{Text: text, Counter: true}
	}
}

// gormKey takes ID for the key unless another field is. gorm numbers that, or a key of one field.
func (m *mapping) gormKey() {
	key := m.key()
	if id := m.column("id"); id != nil && (id.column.Primary || len(key) == 0) {
		id.column.Primary, key = true, []*field{id}
	}
	if len(key) == 1 {
		key[0].number("gorm's auto-increment")
	}
}

// xormKey takes an int64 named ID for a numbered key, if it has no tag. Any other must say autoincr.
func (m *mapping) xormKey() {
	for _, f := range m.columns {
		if basic, ok := f.goType.Underlying().(*types.Basic); ok && basic.Kind() == types.Int64 && !f.tagged && strings.EqualFold(f.name, "id") {
			f.column.Primary = true
			f.number("xorm's auto-increment")
		}
	}
	m.isTable = m.isTable && len(m.key()) > 0
}

// goPGKey takes id or uuid for the key unless another field is. go-pg makes each part of a key serial unless its tag gives a type.
func (m *mapping) goPGKey() {
	key := m.key()
	if id := cmp.Or(m.column("id"), m.column("uuid")); id != nil && len(key) == 0 && !id.noKey {
		id.column.Primary, key = true, []*field{id}
	}
	for _, f := range key {
		if f.sqlType == "" {
			f.number("go-pg's serial")
		}
	}
}
