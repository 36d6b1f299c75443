package idcolumn

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/ignore"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/model/schema"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/suite/rule"
)

// isSchema reports whether a file may define tables, in SQL or in a language that is not read.
func isSchema(pol *policy.Policy, file string) bool {
	if globs := pol.ServiceAt(file).SQL.Files; globs != nil {
		matches := func(glob string) bool { return doublestar.MatchUnvalidated(glob, file) }
		// A glob such as db/** also takes in checksums and notes, so others than .sql files must be named by their ending.
		return !pol.Excludes(file) && slices.ContainsFunc(globs, func(glob string) bool {
			return matches(glob) && (isSQL(file) || !strings.HasSuffix(glob, "*"))
		})
	}
	_, unread := languageOf(file)
	return (isSQL(file) || unread) && !pol.Excludes(file) && !slices.ContainsFunc(strings.Split(file, "/"), func(name string) bool {
		return slices.Contains(notMigrations, name)
	})
}

// notMigrations are the folders whose SQL, by default, is a test's.
var notMigrations = []string{"testdata", "test-data", "test_data", "testfiles", "test-files", "fixtures"}

func isSQL(file string) bool { return strings.EqualFold(path.Ext(file), ".sql") }

func checkMigrations(pass *rule.FilePass) error {
	byService := map[*policy.Service][]string{}
	var unread []string
	for _, file := range pass.Paths {
		if _, ok := languageOf(file); ok {
			unread = append(unread, file)
			continue
		}
		service := pass.Policy.ServiceAt(file)
		byService[service] = append(byService[service], file)
	}
	m := migrations{FilePass: pass, recorded: map[string]bool{}, reported: map[findingKey]bool{}, listed: map[record.Column]bool{}}
	failures := []error{tellUnread(pass, unread)}
	for _, service := range pass.Policy.Services {
		for _, series := range schema.Arrange(byService[service]) {
			failures = append(failures, m.check(service, series))
		}
	}
	return errors.Join(failures...)
}

// migrations remembers what is in the result, since a file may belong to the series of several databases.
type migrations struct {
	*rule.FilePass
	recorded map[string]bool
	reported map[findingKey]bool
	listed   map[record.Column]bool
}

// A findingKey leaves the table out, so that an inherited column is reported once.
type findingKey struct {
	site         source.Site
	rule, column string
}

// check judges nothing of a series with a file that cannot be read, since that file may settle any of it.
func (m *migrations) check(service *policy.Service, series schema.Series) error {
	built := &schema.Schema{Dialect: cmp.Or(series.Dialect, schema.Dialect(service.SQL.Dialect))}
	reports := make([]schema.Report, len(series.Files))
	for i, file := range series.Files {
		text, err := m.Read(file, schema.MaxFileSize)
		if err != nil {
			return fmt.Errorf("%s: %w; if it is no migration, list it under exclude", file, err)
		}
		reports[i] = built.Apply(file, text)
	}
	for i, file := range series.Files {
		if first(m.recorded, file) {
			m.note(file, reports[i])
		}
	}
	for _, table := range built.Tables() {
		if seen := (record.SeenTable{File: series.Files[0], Name: table.Name}); len(table.Columns) > 0 {
			m.Result.Tables = append(m.Result.Tables, seen)
		}
	}
	v := newView(m.Policy, service, built, built.Tables())
	for _, c := range v.columns() {
		m.judge(v, c)
	}
	return nil
}

// first adds a member to a set and reports whether it is new.
func first[K comparable](set map[K]bool, member K) bool {
	seen := set[member]
	set[member] = true
	return !seen
}

func (m *migrations) note(file string, report schema.Report) {
	if report.Foreign > 0 {
		m.Result.Files = append(m.Result.Files, record.File{Path: file, LeftOut: "ClickHouse"})
	}
	for _, at := range report.Skipped {
		if !at.Harmless && needsSchema(m.Policy, file) {
			m.Result.Findings = append(m.Result.Findings, finding.Unseen(site(at.Mark), at.Name,
				"this statement is not understood, so the columns that it defines are not checked; write it plainly, or exclude the file"))
		}
	}
	for _, note := range report.Notes {
		d, ok := ignore.Parse(note.Text)
		if !ok {
			continue
		}
		d.File, d.Declaration, d.Line, d.Column, d.EndColumn = file, path.Base(file), note.Line, note.Column, note.EndColumn
		if !d.FileWide {
			d.From, d.To = note.Line, note.LastLine
		}
		m.Result.Directives = append(m.Result.Directives, d)
	}
}

func (m *migrations) judge(v *view, c column) {
	if use, ok := v.use(c, site(c.TypedAt)); ok && first(m.listed, use) {
		m.Result.Columns = append(m.Result.Columns, use)
	}
	for _, r := range columnRules {
		fault := r.judge(v, c)
		if fault == nil {
			continue
		}
		// The subject is the column's name at the finding's own line, so a later rename leaves a baseline as it is.
		f := finding.Finding{
			Site: site(fault.at), Rule: r.Name, Message: c.String() + " " + fault.text,
			Subject: fault.at.Name, Status: v.status(c),
		}
		if first(m.reported, findingKey{f.Site, f.Rule, c.Name}) {
			m.Result.Findings = append(m.Result.Findings, f)
		}
	}
}

func site(at schema.Mark) source.Site {
	return source.SiteIn(at.File, at.Line, at.Column, at.EndColumn)
}

// use returns the inventory's entry for an ID column whose type is known.
func (v *view) use(c column, at source.Site) (record.Column, bool) {
	_, isID := v.idOwner(c)
	return record.Column{Site: at, Table: c.table.Name, Column: c.Name, Type: strings.ToLower(c.Type.Name)}, isID && c.Type.Name != ""
}
