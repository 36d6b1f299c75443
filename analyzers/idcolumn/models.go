package idcolumn

import (
	"maps"
	"slices"

	"github.com/idlint/idlint/internal/model/orm"
	"github.com/idlint/idlint/internal/model/schema"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/suite/rule"
)

// modelView returns the view of the tables that a package's structs define, and where each column is declared.
func modelView(pass *rule.Pass) (*view, map[*schema.Column]orm.Field) {
	if len(pass.Flow.Tables) == 0 {
		return &view{}, nil
	}
	var tables []*schema.Table
	fields := map[*schema.Column]orm.Field{}
	for _, t := range pass.Flow.Tables {
		tables = append(tables, t.Table)
		maps.Copy(fields, t.Fields)
	}
	service := pass.Scope.Service
	v := newView(pass.Policy, service, &schema.Schema{Dialect: schema.Dialect(service.SQL.Dialect)}, tables)
	v.typeNames = map[*schema.Table]string{}
	for _, t := range pass.Flow.Tables {
		v.typeNames[t.Table] = t.TypeName
		v.tablesByName.add(t.TypeName, t.Table) // UserID names the model User, whatever its table is called
	}
	return v, fields
}

func checkModels(pass *rule.Pass, r columnRule) {
	v, fields := modelView(pass)
	// Where an embedded struct breaks the rule by itself, the fix goes there, and not into each struct that embeds it.
	atFault := func(base orm.Base) bool { return r.judge(v, column{base.Column, base.Table}) != nil }
	for _, c := range v.columns() {
		field := fields[c.Column]
		if fault := r.judge(v, c); fault != nil && !slices.ContainsFunc(field.Bases, atFault) {
			pass.Add(finding.Finding{Site: field.Site, Subject: c.String(), Message: field.Label + " " + fault.text, Status: v.status(c)})
		}
	}
}

func recordModels(pass *rule.Pass) {
	v, fields := modelView(pass)
	for _, t := range pass.Flow.Tables {
		if len(t.Columns) > 0 && pass.Scope.Checks(fields[t.Columns[0]].Site.File) {
			pass.Result.Tables = append(pass.Result.Tables, record.SeenTable{File: fields[t.Columns[0]].Site.File, Name: t.Name})
		}
	}
	for _, c := range v.columns() {
		if use, ok := v.use(c, fields[c.Column].Site); ok && pass.Scope.Checks(use.File) {
			pass.Result.Columns = append(pass.Result.Columns, use)
		}
	}
}
