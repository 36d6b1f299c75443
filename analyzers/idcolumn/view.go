package idcolumn

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model/schema"
	"github.com/idlint/idlint/internal/result/finding"
)

// A view is a schema as one service's policy sees it: which columns hold IDs, and whose.
type view struct {
	policy  *policy.Policy
	service *policy.Service
	schema  *schema.Schema

	tables        []*schema.Table
	tablesByName  nounIndex[*schema.Table]
	entityByTable nounIndex[*policy.Entity]
	typeNames     map[*schema.Table]string // of the Go types that stand for tables
}

// A column is a column of a table.
type column struct {
	*schema.Column
	table *schema.Table
}

func (c column) String() string { return c.table.Name + "." + c.Name }

// ledgers are the tables in which migration tools keep their own state. Dumps include them.
var ledgers = []string{
	"goose_db_version", "schema_migrations", "schema_migration", "schema_version", "gorp_migrations", "gopg_migrations",
	"bun_migrations", "bun_migration_locks", "atlas_schema_revisions", "flyway_schema_history", "_prisma_migrations",
	"__drizzle_migrations", "databasechangelog", "databasechangeloglock",
}

func newView(pol *policy.Policy, service *policy.Service, built *schema.Schema, tables []*schema.Table) *view {
	v := &view{
		policy: pol, service: service, schema: built,
		tablesByName: nounIndex[*schema.Table]{}, entityByTable: nounIndex[*policy.Entity]{},
	}
	for _, t := range tables {
		if !slices.Contains(ledgers, strings.ToLower(t.Name)) {
			v.tables = append(v.tables, t)
			v.tablesByName.add(t.Name, t)
		}
	}
	for _, e := range pol.Registry.Entities {
		if e.Table != "" {
			v.entityByTable.add(e.Table, e)
		}
	}
	return v
}

// columns returns all that can be judged.
func (v *view) columns() []column {
	var list []column
	for _, t := range v.tables {
		for _, c := range t.Columns {
			if !c.Doubtful {
				list = append(list, column{c, t})
			}
		}
	}
	return list
}

// status is Ignored for a column that sql.ignore lists.
func (v *view) status(c column) finding.Status {
	for _, entry := range v.service.SQL.Ignore {
		dot := strings.LastIndexByte(entry.Column, '.')
		if names.Key(entry.Column[dot+1:]) == names.Key(c.Name) && sameTable(entry.Column[:dot], c.table.Name) {
			return finding.Ignored
		}
	}
	return finding.Open
}

// An owner says whose IDs a column holds.
type owner struct {
	entity *policy.Entity // nil if the registry has none
	own    bool           // the column is its table's key, and refers to no other
}

// maxReferences bounds a chain of foreign keys, which may be a cycle.
const maxReferences = 16

// idOwner reports whether a column holds IDs, and whose.
func (v *view) idOwner(c column) (owner, bool) { return v.follow(c, maxReferences) }

func (v *view) follow(c column, steps int) (owner, bool) {
	stem, endsInID := idStem(c.Name)
	if !endsInID {
		return owner{}, false
	}
	isKey := stem == "" && c.isKey()
	if to, ok := v.schema.Reference(c.Column); ok && steps > 0 && (isKey || stem != "") {
		if entity, ok := v.referent(to, steps-1); ok || !isKey {
			return owner{entity: entity}, ok
		}
	}
	if stem == "" {
		return owner{v.tableEntity(c.table), true}, isKey
	}
	if sameTable(stem, c.table.Name) {
		// Beside a key named id, messages.message_id is what some other system calls the row.
		id := c.table.Column("id")
		return owner{v.tableEntity(c.table), true}, id == nil || !column{id, c.table}.isKey()
	}
	if t := v.tablesByName.find(stem); t != nil {
		return owner{entity: v.tableEntity(t)}, !hasNaturalKey(t)
	}
	entity := cmp.Or(v.policy.Registry.Entity(stem), v.entityByTable.find(stem))
	return owner{entity: entity}, entity != nil
}

// referent reports whether a foreign key points to IDs, and not to a code or a name, and whose they are.
func (v *view) referent(to schema.Reference, steps int) (*policy.Entity, bool) {
	if to.Column != nil {
		if o, ok := v.follow(column{to.Column, to.Table}, steps); ok {
			return o.entity, true
		}
		stem, endsInID := idStem(to.Column.Name)
		return v.tableEntity(to.Table), endsInID && (stem == "" || to.Column.Primary() && len(to.Table.PrimaryKey()) == 1)
	}
	stem, endsInID := idStem(cmp.Or(to.ColumnName, "id"))
	entity := v.nameEntity(to.TableName)
	if t := cmp.Or(to.Table, v.tablesByName.find(to.TableName)); t != nil {
		entity = v.tableEntity(t)
	}
	return entity, endsInID && (stem == "" || sameTable(stem, to.TableName))
}

// idStem returns what stands before the last word of a name, and whether that word is id.
func idStem(name string) (string, bool) {
	if len(name) < 2 || !strings.EqualFold(name[len(name)-2:], "id") {
		return "", false
	}
	words := names.Of(name)
	return strings.Join(words[:len(words)-1], "_"), words[len(words)-1] == "id"
}

// isKey reports whether a column named id is in its table's primary key. Where that is out of sight, it is taken to be.
func (c column) isKey() bool { return c.Primary() || c.table.Partial && c.Unseen }

// hasNaturalKey reports whether the table's rows are known by a code or name alone.
func hasNaturalKey(t *schema.Table) bool {
	key := t.PrimaryKey()
	return len(key) > 0 && t.Column("id") == nil && !slices.ContainsFunc(key, func(c *schema.Column) bool {
		_, endsInID := idStem(c.Name)
		return endsInID
	})
}

func (v *view) tableEntity(t *schema.Table) *policy.Entity {
	return cmp.Or(v.nameEntity(t.Name), v.policy.Registry.Entity(v.typeNames[t]))
}

// nameEntity returns the entity that claims a table, or else one of the table's name that claims no other.
func (v *view) nameEntity(table string) *policy.Entity {
	if entity := v.entityByTable.find(table); entity != nil {
		return entity
	}
	for _, form := range singulars(table) {
		if entity := v.policy.Registry.Entity(form); entity != nil && entity.Table == "" {
			return entity
		}
	}
	return nil
}
