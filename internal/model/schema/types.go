package schema

import (
	"strconv"

	"github.com/idlint/idlint/internal/model/schema/sqltoken"
)

// A Kind says what sort of value a type holds.
type Kind int

// The kinds of type.
const (
	Unknown Kind = iota // an extension's type, an array, or none at all
	Text
	Binary
	UUID
	Integer
	Other // known to hold no identifier: a date, a truth value, an enumeration
)

// A Type is a column's type. That of a domain has the Kind and Size of its base.
type Type struct {
	Name string // as written
	Kind Kind   `json:",omitzero"`
	Size int    `json:",omitzero"` // characters of Text, decimal digits of an Integer; 0 for no limit that matters

	serial bool
}

// A domain is a type that the schema defines. Columns share it, so a later ALTER DOMAIN reaches them.
type domain struct {
	base     Type
	fallback Default
}

var builtinTypes = func() map[string]Type {
	types := map[string]Type{}
	for names, t := range map[string]Type{
		"text tinytext mediumtext longtext clob citext varchar nvarchar bpchar string": {Kind: Text},
		"char character nchar": {Kind: Text, Size: 1},
		"bytea blob tinyblob mediumblob longblob binary varbinary bytes": {Kind: Binary},
		"uuid":                                  {Kind: UUID},
		"tinyint":                               {Kind: Integer, Size: 3},
		"smallint int2":                         {Kind: Integer, Size: 5},
		"mediumint":                             {Kind: Integer, Size: 7},
		"int integer int4 oid":                  {Kind: Integer, Size: 10},
		"bigint int8 int64 numeric decimal dec": {Kind: Integer},
		"smallserial serial2":                   {Kind: Integer, Size: 5, serial: true},
		"serial serial4":                        {Kind: Integer, Size: 10, serial: true},
		"bigserial serial8":                     {Kind: Integer, serial: true},
		"bool boolean real float float4 float8 double money date datetime time timetz timestamp timestamptz interval year enum": {Kind: Other},
	} {
		for name := range wordSet(names) {
			types[name] = t
		}
	}
	return types
}()

// typeWords may follow the first word of a type.
var typeWords = wordSet("varying precision unsigned signed zerofill with without time zone array year month day hour minute second to")

// ParseColumn reads a type that stands alone, and any clauses of a column's definition after it.
func ParseColumn(text string) *Column {
	column := &Column{}
	(&reader{schema: &Schema{}}).define(&Table{}, column, Mark{}, sqltoken.Fragment(text))
	return column
}

// setType reads a type into a column. SQLite allows a column to have none.
func (r *reader) setType(column *Column, c *sqltoken.Cursor) {
	column.Type, column.domain = (Type{}), nil
	if len(*c) == 0 || startsOption(*c) {
		return
	}
	start := *c
	c.Accept("national")
	name := fold(readQualified(c).name)
	t, builtin := builtinTypes[name]
	if d := r.schema.domains[name]; d != nil && !builtin {
		t, column.domain = d.base, d
	}
	for sized := t.Kind == Text || name == "numeric" || name == "decimal" || name == "dec"; ; {
		if arguments, ok := c.Group(); ok {
			if sized {
				t.Size, _ = strconv.Atoi(arguments.At(0).Text)
			}
			continue
		}
		if c.Sees("varying") {
			t.Size = 0
		} else if c.At(0).IsAny("[", "array") {
			t.Kind = Unknown
		} else if c.At(0).Kind != sqltoken.Word || !typeWords[fold(c.At(0).Text)] {
			break
		}
		c.Skip()
	}
	if t.Kind == Text && (c.Sees("character", "set", "binary") || c.Sees("charset", "binary")) {
		t.Kind = Binary
	}
	t.Name = start.UpTo(*c).String()
	column.Type = t
}

// Capacity returns a column's type as the database enforces it. SQLite
// keeps text of any length and integers of 64 bits, whatever was declared, and CockroachDB's INT has 64 bits.
func (s *Schema) Capacity(c *Column) Type {
	t := c.Type
	unsized := t.serial && fold(t.Name) == "serial" || fold(t.Name) == "int" || fold(t.Name) == "integer"
	if s.Dialect == SQLite || s.Dialect == MySQL && t.serial || s.Dialect == Cockroach && unsized {
		t.Size = 0
	}
	return t
}

func (r *reader) createDomain(c sqltoken.Cursor) {
	name := fold(readQualified(&c).name)
	c.Accept("as")
	column := &Column{}
	r.setType(column, &c)
	r.columnOptions(&Table{}, column, c)
	put(&r.schema.domains, name, &domain{column.Type, column.Default})
}

func (r *reader) createType(c sqltoken.Cursor) {
	if name := fold(readQualified(&c).name); c.Sees("as", "enum") {
		put(&r.schema.domains, name, &domain{base: Type{Kind: Other}})
	}
}

func (r *reader) alterDomain(c sqltoken.Cursor) {
	name := fold(readQualified(&c).name)
	switch d := r.schema.domains[name]; {
	case d == nil:
	case c.Accept("set", "default"):
		d.fallback = readDefault(&c)
	case c.Accept("drop", "default"):
		d.fallback = Default{}
	case c.Accept("rename", "to"):
		delete(r.schema.domains, name)
		r.schema.domains[fold(c.Name())] = d
	}
}
