package adopt

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/workflow/inventory"
)

// Found returns what the plan rests on, one row for each thing that was looked for.
func (p *Plan) Found() display.Table {
	services := lists.Without(lists.Map(p.Policy.Services, func(s *policy.Service) string { return s.Name }), []string{"."})
	mints := lists.Gather(p.result.Packages, func(pkg *record.Package) []record.Mint { return pkg.Mints })
	columns := lists.Gather(p.result.Packages, func(pkg *record.Package) []record.Column { return pkg.Columns })
	generators := slices.Clone(p.draft.generators)
	if slices.ContainsFunc(mints, func(m record.Mint) bool { return source.Within(packageOf(m.Func), catalog.Generator) }) {
		generators = append(generators, catalog.Generator)
	}
	table := display.Table{
		{"Services", some(services, "one: the whole repository")},
		{"Generator", some(generators, "none yet; a package named ids will count as one")},
		{"Schemes", tallied(inventory.Tally(mints, func(m record.Mint) string { return string(m.Scheme) }))},
		{"Prefixes", p.registrySummary()},
		{"ID columns", tallied(inventory.Tally(columns, inventory.ColumnType))},
	}
	if len(p.draft.aside) > 0 {
		table = append(table, []string{"Left out", some(p.draft.aside, "") + "; these look like examples or helpers for tests"})
	}
	return slices.Concat(table, p.findings("Baselined", finding.Baselined), p.findings("Warnings", finding.Open))
}

// Baselined reports whether there are findings to work off.
func (p *Plan) Baselined() bool { return len(p.draft.ratchets) > 0 }

// findings returns a row for each rule that has findings with a status.
func (p *Plan) findings(title string, status finding.Status) display.Table {
	found := lists.Filter(p.result.Findings, func(f finding.Finding) bool { return f.Status == status })
	var rows display.Table
	for _, share := range inventory.Tally(found, func(f finding.Finding) string { return f.Rule }) {
		rows, title = append(rows, []string{title, share.String()}), ""
	}
	return rows
}

func (p *Plan) registrySummary() string {
	declarations := p.Policy.Registry.Declarations
	if len(declarations) == 0 {
		if used := inventory.Tally(prefixUses(p.result), func(use record.PrefixUse) string { return use.Prefix }); len(used) > 0 {
			return tallied(used) + "; to check them, name their entities under `entities`"
		}
		return "none"
	}
	files := slices.Compact(lists.Map(declarations, func(d policy.Declaration) string { return source.Relative(p.Policy.Root, d.Pos.File) }))
	return fmt.Sprintf("%d, declared in %s", len(declarations), some(files, ""))
}

func tallied(shares inventory.Shares) string {
	return some(lists.Map(shares, inventory.Share.String), "none")
}

// maxNamed keeps a row of the summary to a line or two.
const maxNamed = 6

func some(items []string, none string) string {
	return cmp.Or(display.Some(items, maxNamed), none)
}
