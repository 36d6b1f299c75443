package orm

import (
	"slices"
	"strings"
)

// Resolve returns the tables that the packages of a service define together: those of gorm and bun, and then the others.
// The packages come in the order of their versions, and the lists are those of [gosql.Lists].
func Resolve(tagged []Table, packages []Declared, lists [][]string) (tables []Table) {
	all, created, syncs, open := slices.Clone(tagged), map[string]bool{}, false, false
	for _, d := range packages {
		all, syncs, open = append(all, d.Tables...), syncs || d.Syncs, open || d.Open
		for _, symbol := range d.Created {
			created[symbol] = true
		}
	}
	homes, current := map[string]Table{}, map[Kind]bool{}
	for _, t := range all {
		current[t.Kind] = current[t.Kind] || !t.Historic
		if !t.Borrowed {
			homes[t.Symbol] = t
		}
	}
	copies := map[string]Table{}
	for _, t := range all {
		t.Created = created[t.Symbol] || t.Kind == Xorm && open
		isResult := t.Kind == Xorm && syncs && !t.Created // the tables of xorm are those that reach Sync
		switch {
		case t.Kind == Gorm && t.Historic:
			copies[t.Symbol] = t.placed(homes)
		case t.Kind != Plain && !isResult && !(t.Historic && current[t.Kind]):
			tables = append(tables, t.placed(homes))
		}
	}
	// Today's model of a table speaks for it.
	models := slices.DeleteFunc(all, func(t Table) bool { return t.Historic || t.Kind == Plain })
	return append(tables, slices.DeleteFunc(replay(inOrder(packages, lists), copies), func(old Table) bool {
		return slices.ContainsFunc(models, func(t Table) bool {
			return strings.EqualFold(t.Name, old.Name) || strings.EqualFold(t.TypeName, old.TypeName)
		})
	})...)
}

// placed moves columns to the fields that declare them: from where another package names the type, and from
// where it embeds a struct, which need be no table. With gorm and bun, such a struct is reported by itself.
func (t Table) placed(homes map[string]Table) Table {
	if t.Kind == Tags {
		return t
	}
	home := homes[t.Symbol]
	t.Columns, t.Bases = slices.Clone(t.Columns), nil
	if t.Borrowed && home.Name != "" && t.Kind != GoPG {
		t.Name, t.Guessed = home.Name, home.Guessed
	}
	for i := range t.Columns {
		c := &t.Columns[i]
		if at := slices.IndexFunc(home.Columns, func(own Column) bool { return own.Label == c.Label }); at >= 0 && t.Borrowed {
			c.Site = home.Columns[at].Site
		}
		for _, base := range c.Bases {
			declarer := homes[base.Symbol]
			if at := slices.IndexFunc(declarer.Columns, func(own Column) bool { return own.Name == base.Column }); at >= 0 {
				c.Site, c.Label, c.Subject = declarer.Columns[at].Site, declarer.Columns[at].Label, declarer.Name+"."+base.Column
			}
		}
	}
	return t
}
