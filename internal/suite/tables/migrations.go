package tables

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/config/ignore"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/model/schema"
	"github.com/idlint/idlint/internal/model/schema/gosql"
	"github.com/idlint/idlint/internal/model/schema/layout"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/record"
)

// A series is the scripts that make one schema, from files, from Go or from both.
type series struct {
	home    string
	scripts []schema.Script
	dialect schema.Dialect
	rank    rank
	// goDir is the package that was last mixed in, and before are the scripts without it.
	goDir  string
	before []schema.Script
	// unnumbered says that no file is named for a version, so that the series may be a dump of another.
	unnumbered bool
}

func (c *checker) checkMigrations(files []string) error {
	plans := map[string]string{}
	var failures []error
	files = slices.DeleteFunc(files, func(file string) bool {
		if path.Base(file) != layout.PlanName {
			return false
		}
		text, err := c.read(file)
		plans[path.Dir(file)], failures = text, append(failures, err)
		return true
	})
	var all []series
	for _, s := range layout.Arrange(files, plans) {
		all = append(all, series{home: s.Home, scripts: s.Scripts(), dialect: s.Dialect, rank: inFiles, unnumbered: !s.Numbered()})
	}
	var packages [][]gosql.Series
	for _, d := range c.packages {
		if len(d.Migrations) > 0 {
			packages = append(packages, d.Migrations)
		}
	}
	for _, walks := range gosql.JoinListed(gosql.JoinNumbered(packages), c.lists) {
		all = c.addStrings(all, walks)
	}
	// What may be a dump comes last, and the fewer files it has, the more it is like one.
	likeDump := func(s series) int {
		if !s.unnumbered {
			return math.MinInt
		}
		return -len(s.scripts)
	}
	slices.SortStableFunc(all, func(a, b series) int { return cmp.Compare(likeDump(a), likeDump(b)) })
	for _, s := range all {
		failures = append(failures, c.replay(s))
	}
	return errors.Join(failures...)
}

func (c *checker) read(file string) (string, error) {
	text, err := c.Read(file, schema.MaxFileSize)
	if err != nil {
		return "", fmt.Errorf("%s: %w; if it is no migration, list it under exclude", file, err)
	}
	return text, nil
}

// replay judges nothing of a series with a file that cannot be read, since that file may settle any of it.
func (c *checker) replay(s series) error {
	built := &schema.Schema{Dialect: cmp.Or(s.dialect, schema.Dialect(c.service.SQL.Dialect))}
	if len(c.drivers) == 1 && slices.ContainsFunc(s.scripts, func(script schema.Script) bool { return script.Spans != nil }) {
		built.Dialect = cmp.Or(built.Dialect, c.drivers[0])
	}
	reports := make([]schema.Report, len(s.scripts))
	from := &history{dialect: s.dialect}
	var standing []schema.Script // without the stray scripts that replace tables
	for i, script := range s.scripts {
		if script.Spans == nil {
			var err error
			if script.Text, err = c.read(script.File); err != nil {
				return err
			}
		}
		var before []*schema.Table
		if script.Role == schema.Stray {
			before = built.Tables()
		}
		reports[i] = built.Apply(script)
		if !s.unnumbered {
			from.scripts = append(from.scripts, script)
		}
		if len(before) == 0 || allStand(before, built) {
			standing = append(standing, s.scripts[i])
		}
	}
	for i, script := range s.scripts {
		c.note(script, reports[i])
	}
	v := newView(c.Policy, c.service, built, c.idTypes)
	v.innerKeys = c.innerKeys
	from.view = v
	if s.unnumbered {
		for _, h := range c.histories {
			h.compare(v, s.dialect)
		}
	} else if s.rank == inFiles {
		c.histories = append(c.histories, from)
	}
	ranks := map[*schema.Table]rank{}
	for _, t := range built.Tables() {
		ranks[t] = s.rank
		if s.unnumbered && c.seen.copies(t, s.dialect) {
			ranks[t] = inDump
		}
		if s.rank == inFiles || !t.Partial && !isLedger(t) {
			c.count(t.Columns[0].DefinedAt.File, t.Name, false)
		}
	}
	for _, column := range v.columns() {
		c.judgeColumn(v, column, c.seen.add(column, &sighting{rank: ranks[column.Table], dialect: s.dialect, from: from}))
	}
	if len(standing) == len(s.scripts) {
		return nil
	}
	// A dump among the migrations may lag behind them, so they are judged for whatever it lacks.
	s.scripts, s.rank = standing, inDump
	return c.replay(s)
}

func allStand(tables []*schema.Table, in *schema.Schema) bool {
	standing := map[*schema.Table]bool{}
	for _, t := range in.Tables() {
		standing[t] = true
	}
	return !slices.ContainsFunc(tables, func(t *schema.Table) bool { return !standing[t] })
}

// needsSchema reports whether any rule that judges columns is on.
func (c *checker) needsSchema() bool {
	return slices.ContainsFunc(c.rules, func(r Rule) bool {
		return strings.HasPrefix(r.Name, "idcolumn/") && c.service.Levels[r.Name] != policy.Off
	})
}

// note takes over what a script holds beside its tables.
func (c *checker) note(script schema.Script, report schema.Report) {
	if report.Foreign > 0 && script.Spans == nil && first(c.told, any(script.File)) {
		c.Result.Files = append(c.Result.Files, record.File{Path: script.File, LeftOut: "ClickHouse"})
	}
	for _, at := range report.Skipped {
		if !at.Harmless && c.needsSchema() && first(c.told, any(at)) {
			c.Result.Findings = append(c.Result.Findings, finding.Unseen(at.Site(), at.Name,
				"this statement is not understood, so the columns that it defines are not checked; write it plainly, or exclude the file"))
		}
	}
	for _, note := range report.Notes {
		d, ok := ignore.Parse(note.Text)
		if !ok || !first(c.told, any(note.Mark)) {
			continue
		}
		at := note.Site()
		d.File, d.Declaration, d.Line, d.Column, d.EndColumn = at.File, at.Declaration, at.Line, at.Column, at.EndColumn
		if d.FileWide && script.Spans != nil {
			d.Problem = "a directive in a string cannot cover its Go file; write it as a Go comment"
		} else if !d.FileWide {
			d.From, d.To = note.Line, note.LastLine
		}
		c.Result.Directives = append(c.Result.Directives, d)
	}
}

func (c *checker) judgeColumn(v *View, column Column, s *sighting) {
	if use, ok := v.use(column, column.TypedAt.Site()); ok {
		c.candidates = append(c.candidates, candidate{column: column, sighting: s, use: use})
	}
	for _, r := range c.rules {
		if fault := r.Judge(v, column); fault != nil {
			// The subject is the column's name at the finding's own line, so a later rename leaves a baseline as it is.
			f := &finding.Finding{
				Site: fault.At.Site(), Rule: r.Name, Message: column.String() + " " + fault.Text, Subject: fault.At.Name, Status: v.status(column),
				TableColumn: column.String(),
			}
			s.faults, c.candidates = append(s.faults, r.Name), append(c.candidates, candidate{column, s, r, f, record.Column{}})
		}
	}
}
