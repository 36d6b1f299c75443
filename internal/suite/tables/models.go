package tables

import (
	"cmp"
	"slices"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/model/orm"
	"github.com/idlint/idlint/internal/model/schema"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/suite/rule"
)

// models is the view of the tables that Go types define.
type models struct {
	*View
	fields []field
	bases  map[orm.Base]Column
}

// A field is a column with the declaration that it comes from.
type field struct {
	Column
	declared *orm.Column
	model    *orm.Table
}

func newModels(pol *policy.Policy, service *policy.Service, dialect schema.Dialect, tables []orm.Table, idTypes []IDType) *models {
	m := &models{View: newView(pol, service, &schema.Schema{Dialect: dialect}, idTypes), bases: map[orm.Base]Column{}}
	built := make([]*schema.Table, len(tables))
	for i := range tables {
		built[i] = tables[i].Build()
		if !m.add(built[i]) {
			continue
		}
		m.typeNames[built[i]] = tables[i].TypeName
		for j := range tables[i].Columns {
			c := &tables[i].Columns[j]
			m.fields = append(m.fields, field{Column{built[i].Column(c.Name), built[i], c.AsUUID}, c, &tables[i]})
		}
		for _, base := range tables[i].Bases {
			table := base.Build()
			m.typeNames[table] = base.TypeName
			for _, c := range base.Columns {
				m.bases[orm.Base{Symbol: base.Symbol, Column: c.Name}] = Column{table.Column(c.Name), table, c.AsUUID}
			}
		}
	}
	for _, t := range built {
		if name := m.typeNames[t]; name != "" {
			m.call(t, name) // UserID names the model User, whatever its table is called
		}
	}
	return m
}

// judge returns the finding of a field, if it is at fault. Where an embedded struct breaks the
// rule by itself, the fix goes there and not into each struct that embeds it, so the finding is inherited.
func (m *models) judge(r Rule, f field) (found *finding.Finding, inherited bool) {
	fault := r.Judge(m.View, f.Column)
	if fault == nil {
		return nil, false
	}
	inherited = slices.ContainsFunc(f.declared.Bases, func(base orm.Base) bool {
		c, isTable := m.bases[base]
		return isTable && r.Judge(m.View, c) != nil
	})
	return &finding.Finding{
		Site: f.declared.Site, Rule: r.Name, Subject: cmp.Or(f.declared.Subject, f.String()),
		Message: f.declared.Label + " " + fault.Text, Status: m.status(f.Column), TableColumn: f.String(),
	}, inherited
}

// packageModels returns the models of gorm and bun as their own package shows them.
func packageModels(pol *policy.Policy, service *policy.Service, tagged []orm.Table, h hints) *models {
	return newModels(pol, service, schema.Dialect(service.SQL.Dialect), tagged, completed(h))
}

// CheckTags reports the faults of a package's models of gorm and bun.
func CheckTags(pass *rule.Pass, r Rule) {
	if len(pass.Flow.Tables) == 0 || r.NotForTags {
		return
	}
	m := packageModels(pass.Policy, pass.Scope.Service, pass.Flow.Tables, hintsOf(pass.Flow.Package))
	for _, f := range m.fields {
		if found, inherited := m.judge(r, f); found != nil && !inherited {
			pass.Add(*found)
		}
	}
}
