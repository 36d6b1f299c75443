package tables

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model/schema"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/record"
)

// A View is a schema as one service's policy sees it: which columns hold IDs, and whose.
type View struct {
	Policy  *policy.Policy
	Service *policy.Service
	Schema  *schema.Schema

	tables        []*schema.Table
	tablesByName  nounIndex[*schema.Table]
	tablesInFull  nounIndex[*schema.Table]   // by their names as [spelledOut] gives them
	tablesByEnd   map[string][]*schema.Table // by the last of several words in their names
	entityByTable nounIndex[*policy.Entity]
	typeNames     map[*schema.Table]string // of the Go types that stand for tables
	idTypes       []IDType
	innerKeys     map[string]bool // as [ent.Schema.InnerKeys] gives them
	keysAreUUIDs  *bool           // nil until it is asked
}

func newView(pol *policy.Policy, service *policy.Service, built *schema.Schema, idTypes []IDType) *View {
	v := &View{
		Policy: pol, Service: service, Schema: built, idTypes: idTypes,
		tablesByName: nounIndex[*schema.Table]{}, tablesInFull: nounIndex[*schema.Table]{}, tablesByEnd: map[string][]*schema.Table{},
		entityByTable: nounIndex[*policy.Entity]{}, typeNames: map[*schema.Table]string{},
	}
	for _, t := range built.Tables() {
		v.add(t)
	}
	for _, e := range pol.Registry.Entities {
		if e.Table != "" {
			v.entityByTable.add(e.Table, e)
		}
	}
	return v
}

// add takes a table in, and reports whether it is one of the service's own.
func (v *View) add(t *schema.Table) bool {
	if isLedger(t) {
		return false
	}
	v.tables = append(v.tables, t)
	v.call(t, t.Name)
	if words := names.Of(t.Name); len(words) > 1 {
		for _, form := range singulars(words[len(words)-1]) {
			v.tablesByEnd[form] = append(v.tablesByEnd[form], t)
		}
	}
	return true
}

// call lets a name stand for a table.
func (v *View) call(t *schema.Table, name string) {
	v.tablesByName.add(name, t)
	v.tablesInFull.add(spelledOut(name), t)
}

// columns returns all that can be judged.
func (v *View) columns() []Column {
	var list []Column
	for _, t := range v.tables {
		for _, c := range t.Columns {
			if !c.Doubtful {
				list = append(list, Column{Column: c, Table: t})
			}
		}
	}
	return list
}

// status is Ignored for a column that sql.ignore lists.
func (v *View) status(c Column) finding.Status {
	for _, entry := range v.Service.SQL.Ignore {
		dot := strings.LastIndexByte(entry, '.')
		if names.Key(entry[dot+1:]) == names.Key(c.Name) && SameTable(entry[:dot], c.Table.Name) {
			return finding.Ignored
		}
	}
	return finding.Open
}

// use returns the inventory's entry for an ID column whose type is known.
func (v *View) use(c Column, at source.Site) (record.Column, bool) {
	_, isID := v.Owner(c)
	return record.Column{Site: at, Table: c.Table.Name, Column: c.Name, Type: strings.ToLower(c.Type.Name)}, isID && c.Type.Name != ""
}

// Table returns the table with a name, singular or plural, in full or shortened, or nil.
func (v *View) Table(name string) *schema.Table {
	return cmp.Or(v.tablesByName.find(name), v.tablesInFull.find(spelledOut(name)))
}

// Names reports whether a noun is the name of a table or of an entity.
func (v *View) Names(noun string) bool { return v.Table(noun) != nil || v.nounEntity(noun) != nil }

func (v *View) nounEntity(noun string) *policy.Entity {
	return cmp.Or(v.Policy.Registry.Entity(noun), v.entityByTable.find(noun))
}

// Entity returns the entity whose rows a table holds, or nil.
func (v *View) Entity(t *schema.Table) *policy.Entity {
	return cmp.Or(v.nameEntity(t.Name), v.Policy.Registry.Entity(v.typeNames[t]))
}

// nameEntity returns the entity that claims a table, or else one of the table's name that claims no other.
func (v *View) nameEntity(table string) *policy.Entity {
	if entity := v.entityByTable.find(table); entity != nil {
		return entity
	}
	for _, form := range singulars(table) {
		if entity := v.Policy.Registry.Entity(form); entity != nil && entity.Table == "" {
			return entity
		}
	}
	return nil
}

// KeysAreUUIDs reports whether most entities' tables, and three at least, have a key of type uuid. No row could be inserted
// there with a prefix, so such a service must add its prefixes outside the database. In one table alone, it may be a mistake.
func (v *View) KeysAreUUIDs() bool {
	if v.keysAreUUIDs == nil {
		all, uuids := 0, 0
		for _, t := range v.tables {
			if key := t.PrimaryKey(); len(key) == 1 && v.Entity(t) != nil {
				all++
				if key[0].Type.Kind == schema.UUID {
					uuids++
				}
			}
		}
		v.keysAreUUIDs = new(uuids >= 3 && 2*uuids > all)
	}
	return *v.keysAreUUIDs
}

// IsInnerKey reports whether a column only numbers its table's rows: no code sees it, no column refers to it, and the registry has no such entity.
// Something must show that the rows do without it: code that uses them, or a key of several other columns.
func (v *View) IsInnerKey(c Column) bool {
	table := c.Table.Name[strings.LastIndexByte(c.Table.Name, '.')+1:]
	used, unseen := v.innerKeys[table]
	otherKey := slices.DeleteFunc(slices.Clone(c.Table.Columns), func(other *schema.Column) bool { return other.Primary() || !other.Unique() })
	if !unseen || !used && len(otherKey) < 2 || !c.Primary() || c.Type.Kind != schema.Integer || v.Entity(c.Table) != nil {
		return false
	}
	own, _ := v.Owner(c)
	return !slices.ContainsFunc(v.columns(), func(other Column) bool {
		o, isID := v.Owner(other)
		return isID && !o.Own && o.Noun == own.Noun
	})
}

// IDType returns the type of package ids that the service declares for an owner's IDs, if any.
func (v *View) IDType(o Owner) (IDType, bool) {
	i := slices.IndexFunc(v.idTypes, func(t IDType) bool {
		if declared := v.Policy.Registry.Declared(t.Prefix); len(declared) == 1 && o.Entity != nil {
			return declared[0].Entity == o.Entity
		}
		return o.Entity != nil && v.Policy.Registry.Entity(t.Entity) == o.Entity || SameTable(t.Entity, o.Noun)
	})
	if i < 0 {
		return IDType{}, false
	}
	return v.idTypes[i], true
}
