package tables

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model/schema"
)

// An Owner says whose IDs a column holds.
type Owner struct {
	Entity *policy.Entity // nil if the registry has none
	Noun   string         // the name of their table or model
	Own    bool           // the column is its table's key, and refers to no other
}

// maxReferences bounds a chain of foreign keys, which may be a cycle.
const maxReferences = 16

// Owner reports whether a column holds IDs, and whose.
func (v *View) Owner(c Column) (Owner, bool) { return v.follow(c, maxReferences) }

func (v *View) rowsOf(t *schema.Table, own bool) Owner {
	return Owner{v.Entity(t), cmp.Or(v.typeNames[t], t.Name), own}
}

func (v *View) follow(c Column, steps int) (Owner, bool) {
	stem, endsInID := IDStem(c.Name)
	if isUserNumber(c) {
		return v.suggested(c, "owner")
	}
	if !endsInID {
		return v.throughKey(c, steps)
	}
	isKey := stem == "" && c.isKey()
	if to, ok := v.Schema.Reference(c.Column); ok && steps > 0 && (isKey || stem != "") {
		if o, ok := v.referent(to, steps-1); ok || !isKey {
			o.Own = false
			return o, ok
		}
	}
	if stem == "" {
		return v.rowsOf(c.Table, true), isKey
	}
	if isPeer(c, stem) && (v.Table(stem) == nil || v.Table(stem) == c.Table) {
		if o, ok := v.suggested(c, "owner"); ok {
			return o, true
		}
	}
	if SameTable(stem, c.Table.Name) || SameTable(spelledOut(stem), spelledOut(c.Table.Name)) && v.tablesByName.find(stem) == nil {
		// Beside a key named id, messages.message_id is what some other system calls the row.
		id := c.Table.Column("id")
		return v.rowsOf(c.Table, true), id == nil || !Column{Column: id, Table: c.Table}.isKey()
	}
	if t := v.Table(stem); t != nil {
		return v.rowsOf(t, false), !hasNaturalKey(t)
	}
	if entity := cmp.Or(v.nounEntity(stem), v.nounEntity(spelledOut(stem))); entity != nil {
		return Owner{Entity: entity, Noun: stem}, true
	}
	if c.Primary() && len(c.Table.PrimaryKey()) == 1 && !IsForeign(c.Name) {
		return v.rowsOf(c.Table, true), true
	}
	return v.suggested(c, stem)
}

// throughKey follows a column whose name says nothing, such as created_by, if it is a foreign key to a table that is in sight.
func (v *View) throughKey(c Column, steps int) (Owner, bool) {
	to, refers := v.Schema.Reference(c.Column)
	if !refers || steps == 0 {
		return Owner{}, false
	}
	if t := cmp.Or(to.Table, v.Table(to.TableName)); t == nil || hasNaturalKey(t) {
		return Owner{}, false
	}
	o, isID := v.referent(to, steps-1)
	o.Own = false
	return o, isID
}

// referent reports whether a foreign key points to IDs, and not to a code or a name, and whose they are.
func (v *View) referent(to schema.Reference, steps int) (Owner, bool) {
	if to.Column != nil {
		if o, ok := v.follow(Column{Column: to.Column, Table: to.Table}, steps); ok {
			return o, true
		}
		stem, endsInID := IDStem(to.Column.Name)
		return v.rowsOf(to.Table, false), endsInID && (stem == "" || to.Column.Primary() && len(to.Table.PrimaryKey()) == 1)
	}
	stem, endsInID := IDStem(cmp.Or(to.ColumnName, "id"))
	o := Owner{Entity: v.nameEntity(to.TableName), Noun: to.TableName}
	if t := cmp.Or(to.Table, v.Table(to.TableName)); t != nil {
		o = v.rowsOf(t, false)
		if key := t.PrimaryKey(); len(key) == 1 && strings.EqualFold(key[0].Name, to.ColumnName) {
			return o, endsInID
		}
	}
	return o, endsInID && (stem == "" || SameTable(stem, to.TableName))
}

// IDStem returns what stands before the last word of a name, and whether that word is id.
func IDStem(name string) (string, bool) {
	if len(name) < 2 || !strings.EqualFold(name[len(name)-2:], "id") {
		return "", false
	}
	words := names.Of(name)
	return strings.Join(words[:len(words)-1], "_"), words[len(words)-1] == "id"
}

// IsForeign reports whether a column's name says that its values are another system's.
func IsForeign(name string) bool {
	return names.Of(name).Has("external", "provider", "remote", "client")
}

// isKey reports whether a column named id is in its table's primary key, or is unique beside one that is no ID, such as pk.
// Where the key is out of sight, it is taken to be.
func (c Column) isKey() bool {
	return c.Primary() || c.Table.Partial && c.Unseen || c.Unique() && !slices.ContainsFunc(c.Table.PrimaryKey(), isNamedID)
}

func isNamedID(c *schema.Column) bool {
	_, endsInID := IDStem(c.Name)
	return endsInID
}

// hasNaturalKey reports whether the table's rows are known by a code or name alone.
func hasNaturalKey(t *schema.Table) bool {
	key := t.PrimaryKey()
	return len(key) > 0 && t.Column("id") == nil && !slices.ContainsFunc(key, isNamedID)
}
