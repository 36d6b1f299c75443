package orm

import (
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/model/schema"
)

// A Kind is a way in which Go code declares a table.
type Kind string

const (
	Tags  Kind = "tags" // of gorm or bun, which show by themselves that the struct is a table
	Gorm  Kind = "gorm" // a struct that gorm is told to create, with or without tags
	Xorm  Kind = "xorm"
	GoPG  Kind = "go-pg"
	Ent   Kind = "ent"
	Plain Kind = "plain" // a struct without tags, of which another package may make a table
)

// A Table is the table that a Go type defines, as plain data.
type Table struct {
	Name     string
	TypeName string
	Symbol   string // importpath.Type
	Kind     Kind
	Columns  []Column
	// Bases are the repository's own embedded structs that are tables themselves. Their columns have no sites.
	Bases []Table `json:",omitzero"`

	// Guessed says that Name comes from the type's, by a convention that a service may change.
	Guessed bool `json:",omitzero"`
	// Created says that the program has the ORM create the table, so that the database has what the model says.
	Created bool `json:",omitzero"`
	// Borrowed says that the type is another package's, and that its columns are placed where this one names it.
	Borrowed bool `json:",omitzero"`
	// Historic says that the type lies among migrations, which keep copies of the models as they once were.
	Historic bool `json:",omitzero"`
}

// A Column is a column of a model.
type Column struct {
	Name  string
	Label string      // for messages: Type.Field
	Site  source.Site `json:",omitzero"` // of the field's name, or of the embedded type that brings it
	// Subject identifies a finding in place of table.column, if many tables share the column's declaration.
	Subject string `json:",omitzero"`

	Type            schema.Type    `json:",omitzero"`
	Default         schema.Default `json:",omitzero"`
	Collation       string         `json:",omitzero"`
	Primary, Unique bool           `json:",omitzero"`
	Refers          Target         `json:",omitzero"`
	// AsUUID says that the field's type reaches the database as a UUID, whatever its scheme.
	AsUUID bool `json:",omitzero"`
	// Bases are the same column in the structs that the type embeds.
	Bases []Base `json:",omitzero"`
}

// A Target is what a foreign key points to. An empty Column is the primary key.
type Target struct{ Table, Column string }

// A Base is a column of an embedded struct.
type Base struct{ Symbol, Column string }

// Build returns the table in the form that migrations give.
func (t *Table) Build() *schema.Table {
	built := &schema.Table{Name: t.Name}
	var key []*schema.Column
	for _, c := range t.Columns {
		column := &schema.Column{Name: c.Name, Type: c.Type, Default: c.Default, Collation: c.Collation}
		built.AddColumn(column)
		if c.Primary {
			key = append(key, column)
		}
		if c.Unique {
			built.AddUnique(column)
		}
		if c.Refers.Table != "" {
			built.AddReference(column, schema.Reference{TableName: c.Refers.Table, ColumnName: c.Refers.Column})
		}
	}
	built.AddPrimaryKey(key...)
	return built
}
