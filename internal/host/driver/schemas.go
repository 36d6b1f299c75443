package driver

import (
	"slices"

	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/config/ignore"
	"github.com/idlint/idlint/internal/host/driver/tree"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/suite/tables"
)

// checkSchemas adds to others what the SQL files and the packages' declarations give together.
func (r *run) checkSchemas(found *tree.Tree, others *record.Package) error {
	leftOut := map[string]bool{}
	for _, file := range others.Files {
		leftOut[file.Path] = file.LeftOut != ""
	}
	files := slices.DeleteFunc(slices.Clone(found.Files), func(rel string) bool { return leftOut[rel] || !analyzers.IsMigration(r.Policy, rel) })
	var schemas []string
	for _, pkg := range r.result.Packages {
		schemas = append(schemas, pkg.Schemas...)
	}
	if len(files) == 0 && !slices.ContainsFunc(schemas, tables.HasTables) {
		return nil
	}
	unasked := r.unaskedMigrations(found, files)
	files = slices.Sorted(slices.Values(slices.Concat(files, unasked)))
	checked, err := cached(r, "a schema", files, schemas, func() (*record.Package, error) { return analyzers.CheckSchemas(r.Policy, files, schemas) })
	isUnasked := func(rel string) bool {
		_, found := slices.BinarySearch(unasked, rel)
		return found
	}
	others.Findings = append(others.Findings, slices.DeleteFunc(checked.Findings, func(f finding.Finding) bool { return isUnasked(f.File) })...)
	others.Directives = append(others.Directives, slices.DeleteFunc(checked.Directives, func(d ignore.Directive) bool { return isUnasked(d.File) })...)
	others.Files = append(others.Files, slices.DeleteFunc(checked.Files, func(f record.File) bool { return isUnasked(f.Path) })...)
	others.Columns = append(others.Columns, slices.DeleteFunc(checked.Columns, func(c record.Column) bool { return isUnasked(c.File) })...)
	others.Tables = append(others.Tables, slices.DeleteFunc(checked.Tables, func(t record.SeenTable) bool { return isUnasked(t.File) })...)
	return err
}

// unaskedMigrations returns, sorted, the migrations that the patterns leave out, of the services in which they match others, or
// a package with tables. Without them, such a run would report in Go or in a dump the columns that a whole run reports in a migration.
func (r *run) unaskedMigrations(found *tree.Tree, asked []string) []string {
	if found.Whole {
		return nil
	}
	var unasked []string
	walked, places := map[string]bool{}, slices.Clone(asked)
	for _, pkg := range r.result.Packages {
		if slices.ContainsFunc(pkg.Schemas, tables.HasTables) {
			places = append(places, pkg.Dir)
		}
	}
	for _, place := range places {
		service := r.Policy.ServiceAt(place)
		if walked[service.Name] {
			continue
		}
		walked[service.Name] = true
		query := r.query
		query.Dir, query.Patterns, query.Service = r.Policy.Abs(service.Path), []string{"./..."}, service
		query.Wants = func(rel string) bool {
			_, matched := slices.BinarySearch(found.Files, rel)
			return !matched && analyzers.IsMigration(r.Policy, rel)
		}
		if r.Service == nil || !slices.Equal(r.Patterns, query.Patterns) || r.Dir != r.Policy.Root {
			unasked = append(unasked, tree.Walk(query).Files...)
		}
	}
	slices.Sort(unasked)
	ignored := r.buildOutput(unasked)
	return slices.DeleteFunc(unasked, func(rel string) bool { return slices.Contains(ignored, rel) })
}
