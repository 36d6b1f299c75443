package ent

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model/orm"
	"github.com/idlint/idlint/internal/model/schema"
)

// An entity is a schema with all that it takes in.
type entity struct {
	Part
	owners map[string]string // the name of the part that declares each column
}

// A table is a generated one, or what stands in for it.
type table struct {
	Generated
	entity  *entity // nil for the table of an edge
	guessed bool
}

// A Schema is the tables that the packages of a service define together.
type Schema struct {
	entities []*entity
	tables   []table
	creates  bool
}

// Resolve joins what the packages of a service hold.
func Resolve(packages []Declared) *Schema {
	s, parts, used := &Schema{}, map[string]Part{}, map[string]bool{}
	var generated []Generated
	for _, d := range packages {
		s.creates, generated = s.creates || d.Creates, append(generated, d.Generated...)
		for _, p := range d.Parts {
			parts[p.Symbol] = p
			for _, symbol := range p.Uses {
				used[symbol] = used[symbol] || symbol != p.Symbol
			}
		}
	}
	for _, symbol := range slices.Sorted(maps.Keys(parts)) {
		if p := parts[symbol]; p.Schema {
			e := &entity{Part{Symbol: symbol, Name: p.Name, Site: p.Site}, map[string]string{}}
			e.takeIn(p, parts, map[string]bool{})
			s.entities = append(s.entities, e)
		}
	}
	matched := map[*entity]bool{}
	for _, g := range generated {
		e := s.entityOf(g)
		s.tables, matched[e] = append(s.tables, table{g, e, false}), true
	}
	for _, e := range s.entities {
		// A mixin may embed ent.Schema too.
		if !matched[e] && !used[e.Symbol] && !e.Skipped && !names.Of(e.Name).Has("mixin") {
			s.tables = append(s.tables, table{e.standIn(), e, e.Table == ""})
		}
	}
	return s
}

// takeIn adds what a part and those that it uses declare. A schema's own field wins over a mixin's.
func (e *entity) takeIn(p Part, parts map[string]Part, seen map[string]bool) {
	seen[p.Symbol] = true
	for _, f := range p.Fields {
		if e.owners[f.Column] == "" {
			e.Fields, e.owners[f.Column] = append(e.Fields, f), p.Name
		}
	}
	e.Edges, e.Key, e.Unique = append(e.Edges, p.Edges...), append(e.Key, p.Key...), append(e.Unique, p.Unique...)
	e.Table, e.Open, e.Skipped = cmp.Or(e.Table, p.Table), e.Open || p.Open, e.Skipped || p.Skipped
	for _, symbol := range p.Uses {
		if other, known := parts[symbol]; !known {
			e.Open = true
		} else if !seen[symbol] {
			e.takeIn(other, parts, seen)
		}
	}
}

func (e *entity) tableName() string { return cmp.Or(e.Table, orm.Plural(orm.Snake(e.Name))) }

// entityOf returns the schema that a table was generated from: by its name, or for an irregular plural by its columns.
// Of two that fit, it is the one that lies nearer.
func (s *Schema) entityOf(g Generated) (best *entity) {
	bestScore := 0
	for _, e := range s.entities {
		score := 0
		switch key := names.Key(g.Name); {
		case e.Table == g.Name, e.Table == "" && (names.Key(e.tableName()) == key || names.Key(e.Name) == key):
			score = 2 << 16
		case e.Table == "" && len(e.Fields) > 0 && e.Name[0]|0x20 == (key + " ")[0] && !slices.ContainsFunc(e.Fields, g.lacks):
			score = 1<<16 + len(e.Fields)<<8
		default:
			continue
		}
		score += commonLength(g.File, e.Site.File)
		if score > bestScore {
			best, bestScore = e, score
		}
	}
	return best
}

func (g Generated) lacks(f Field) bool {
	return !slices.ContainsFunc(g.Fields, func(column Field) bool { return column.Column == f.Column })
}

func commonLength(a, b string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

// standIn returns the table that the generator would make, without the columns that edges make for themselves.
func (e *entity) standIn() Generated {
	g := Generated{Name: e.tableName(), File: e.Site.File}
	if !e.Open && e.Key == nil && !slices.ContainsFunc(e.Fields, func(f Field) bool { return f.Primary }) {
		g.Fields = append(g.Fields, Field{Column: "id", Type: "Int", Primary: true, Increment: true})
	}
	for _, f := range e.Fields {
		f.Primary, f.Unique = f.Primary || slices.Contains(e.Key, f.Name), f.Unique || slices.Contains(e.Unique, f.Name)
		if i := slices.IndexFunc(e.Edges, func(edge Edge) bool { return edge.Field == f.Name }); i >= 0 {
			f.Refers.Table = e.Edges[i].To
		}
		g.Fields = append(g.Fields, f)
	}
	return g
}

// dialectNames are ent's.
var dialectNames = map[schema.Dialect]string{schema.Postgres: "postgres", schema.MySQL: "mysql", schema.SQLite: "sqlite3"}

// Dialects returns those for which some column has a type or a default of its own.
func (s *Schema) Dialects() (dialects []schema.Dialect) {
	for _, dialect := range slices.Sorted(maps.Keys(dialectNames)) {
		names := func(f Field) bool {
			return f.SchemaTypes[dialectNames[dialect]]+f.Defaults[dialectNames[dialect]] != ""
		}
		if slices.ContainsFunc(s.tables, func(t table) bool { return slices.ContainsFunc(t.Fields, names) }) {
			dialects = append(dialects, dialect)
		}
	}
	return dialects
}

// Tables returns the tables as a kind of database gets them.
func (s *Schema) Tables(dialect schema.Dialect) (tables []orm.Table) {
	for _, t := range s.tables {
		result := orm.Table{Name: t.Name, Symbol: t.File + ":" + t.Name, Kind: orm.Ent, Guessed: t.guessed, Created: s.creates}
		if t.entity != nil {
			result.TypeName = t.entity.Name
		}
		for _, f := range t.Fields {
			c := f.column(dialect)
			c.Label = t.Name + "." + c.Name
			s.place(t, &c)
			result.Columns = append(result.Columns, c)
		}
		tables = append(tables, result)
	}
	return tables
}

// place puts a column at its field, else at the edge that makes it, else at its schema's type.
// If the schemas are not in sight, that leaves the generated file, where nothing is reported.
func (s *Schema) place(t table, c *orm.Column) {
	c.Site = source.Site{File: t.File}
	if e := t.entity; e != nil {
		c.Site = e.Site
		if i := slices.IndexFunc(e.Fields, func(f Field) bool { return f.Column == c.Name }); i >= 0 {
			c.Site, c.AsUUID = e.Fields[i].Site, e.Fields[i].AsUUID
			if owner := e.owners[c.Name]; owner != e.Name {
				c.Label, c.Subject = owner+"."+c.Name, owner+"."+c.Name
			}
			return
		}
	}
	for _, from := range s.tables {
		for i := 0; from.entity != nil && i < len(from.entity.Edges); i++ {
			if edge := from.entity.Edges[i]; edge.makes(from, t, c) {
				c.Site = edge.Site
				return
			}
		}
	}
}

// makes reports whether an edge of the table from makes a column of t: as a table of its own, or under a name that it gives.
func (e Edge) makes(from, t table, c *orm.Column) bool {
	if t.entity == nil {
		return slices.Contains(e.Stored, t.Name) || names.Key(from.entity.Name+e.Name) == names.Key(t.Name)
	}
	return slices.Contains(e.Stored, c.Name) &&
		(e.To == t.entity.Name && from.Name == c.Refers.Table || from.Name == t.Name && c.Refers.Table != "")
}

// column gives a field the type that ent picks for a dialect. With none, a limit on its length counts, as in MySQL.
func (f Field) column(dialect schema.Dialect) orm.Column {
	name := dialectNames[dialect]
	if dialect == schema.Cockroach {
		name = dialectNames[schema.Postgres]
	}
	c := orm.Column{Name: f.Column, Primary: f.Primary, Unique: f.Unique, Refers: f.Refers}
	c.Collation = cmp.Or(strings.ToLower(f.Collation), "utf8mb4_bin") // ent's default for a table
	given := schema.ParseColumn(cmp.Or(f.SchemaTypes[name], f.sqlType(dialect)))
	c.Type = given.Type
	if f.Refers.Table == "" { // a reference gets its key's type, but is not serial
		c.Default = given.Default
	}
	if expression := cmp.Or(f.Defaults[name], f.Defaults[""]); f.Increment {
		c.Default = schema.Default{Text: "ent's auto-increment", Counter: true}
	} else if strings.HasSuffix(expression, ")") {
		c.Default = schema.ParseDefault(expression)
	}
	return c
}

// maxVarchar is the size above which ent makes a string a text in MySQL.
const maxVarchar = 1<<16 - 1

func (f Field) sqlType(dialect schema.Dialect) string {
	sized := dialect == schema.MySQL || dialect == ""
	switch {
	case f.Type == "String" && sized && 0 < f.Size && f.Size <= maxVarchar:
		return "varchar(" + strconv.Itoa(f.Size) + ")"
	case f.Type == "String" && dialect == schema.MySQL && f.Size == 0:
		return "varchar(255)"
	case f.Type == "UUID" && dialect == schema.MySQL:
		return "char(36)"
	}
	return sqlTypes[f.Type]
}

// sqlTypes are PostgreSQL's. The other databases' hold the same IDs.
var sqlTypes = map[string]string{
	"String": "varchar", "Enum": "varchar", "UUID": "uuid", "Bytes": "bytea", "Bool": "boolean", "Time": "timestamptz", "JSON": "jsonb",
	"Float": "float8", "Float64": "float8", "Float32": "real",
	"Int8": "smallint", "Uint8": "smallint", "Int16": "smallint", "Uint16": "integer", "Int32": "integer",
	"Uint32": "bigint", "Int": "bigint", "Uint": "bigint", "Int64": "bigint", "Uint64": "bigint",
}
