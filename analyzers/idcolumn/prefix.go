package idcolumn

import (
	"fmt"
	"slices"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/suite/rule"
)

var prefixRule = columnRule{rule.Rule{Name: "idcolumn/prefix", Needs: rule.NeedsRegistry}, judgePrefix}

const prefixFunc = "generate_prefixed_id"

func judgePrefix(v *view, c column) *fault {
	if rule.NeedsRegistry(v.policy, v.service) != "" {
		return nil
	}
	filling, at := v.schema.Filling(c.table, c.Column)
	for _, call := range filling.Calls {
		if call.Func != prefixFunc || !call.Constant || call.Argument == "" {
			continue
		}
		if problem := v.prefixProblem(c, call.Argument); problem != "" {
			return &fault{at, fmt.Sprintf("is minted with the prefix %q, which %s; %s", call.Argument, problem, v.prefixAdvice(c, call.Argument))}
		}
	}
	return nil
}

func (v *view) prefixProblem(c column, prefix string) string {
	registry := &v.policy.Registry
	declared := registry.Declared(prefix)
	owner, _ := v.idOwner(c)
	belongs := func(d policy.Declaration) bool {
		return d.Entity.Table == "" || d.Entity == owner.entity || sameTable(d.Entity.Table, c.table.Name)
	}
	switch {
	case len(declared) == 0:
		return "is not registered"
	case registry.Retired(prefix):
		return "is retired"
	case !slices.ContainsFunc(declared, belongs):
		return fmt.Sprintf("belongs to %s of the table %s", declared[0].Entity.Name, declared[0].Entity.Table)
	}
	return ""
}

func (v *view) prefixAdvice(c column, prefix string) string {
	entity := v.tableEntity(c.table)
	var free []string // of entities that claim no table
	for _, d := range v.policy.Registry.Declarations {
		switch {
		case d.Retired:
		case d.Entity == entity:
			return fmt.Sprintf("use %s's prefix %q", entity.Name, d.Prefix)
		case d.Entity.Table == "":
			free = append(free, d.Prefix)
		}
	}
	if near := names.Nearest(prefix, free); near != "" {
		return fmt.Sprintf("register one for this table, or did you mean %q?", near)
	}
	return "register one for this table"
}
