package tables

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/model/orm"
	"github.com/idlint/idlint/internal/model/orm/ent"
	"github.com/idlint/idlint/internal/model/schema"
	"github.com/idlint/idlint/internal/model/schema/layout"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/suite/rule"
)

// Check judges the columns that the files of a pass and the packages' entries of [Declare] define together.
// Its result depends on nothing but the policy, those files and those entries.
func Check(pass *rule.FilePass, entries []string, rules []Rule) error {
	files, packages := map[*policy.Service][]string{}, map[*policy.Service][]declared{}
	for _, file := range pass.Paths {
		files[pass.Policy.ServiceAt(file)] = append(files[pass.Policy.ServiceAt(file)], file)
	}
	for _, entry := range entries {
		var d declared
		if err := json.Unmarshal([]byte(entry), &d); err != nil {
			return err
		}
		packages[pass.Policy.ServiceAt(d.Dir)] = append(packages[pass.Policy.ServiceAt(d.Dir)], d)
	}
	var failures []error
	for _, service := range pass.Policy.Services {
		if len(files[service])+len(packages[service]) > 0 {
			failures = append(failures, newChecker(pass, service, packages[service], rules).check(files[service]))
		}
	}
	return errors.Join(failures...)
}

// A checker checks one service. It remembers what is in the result, since a file may belong to the series of several databases.
type checker struct {
	*rule.FilePass
	service   *policy.Service
	packages  []declared
	rules     []Rule
	drivers   []schema.Dialect
	idTypes   []IDType
	lists     [][]string // of migrations
	entities  *ent.Schema
	innerKeys map[string]bool

	seen       sightings
	histories  []*history
	candidates []candidate
	counted    nounIndex[string]
	generated  map[string]bool
	told       map[any]bool
}

// A candidate is a finding, or an entry of the inventory, that another source may have too.
type candidate struct {
	column   Column
	sighting *sighting
	rule     Rule
	finding  *finding.Finding
	use      record.Column
}

// A findingKey leaves the table out, so that a column which many inherit is reported once.
type findingKey struct {
	site         source.Site
	rule, column string
	status       finding.Status
}

func newChecker(pass *rule.FilePass, service *policy.Service, packages []declared, rules []Rule) *checker {
	c := &checker{FilePass: pass, service: service, packages: packages, rules: rules}
	c.seen, c.counted, c.generated, c.told = sightings{}, nounIndex[string]{}, map[string]bool{}, map[any]bool{}
	var all []hints
	var ents []ent.Declared
	var keys ent.Keys
	for _, d := range packages {
		all, ents = append(all, d.Hints), append(ents, d.Ent)
		keys.Used, keys.Seen = append(keys.Used, d.Hints.Keys.Used...), append(keys.Seen, d.Hints.Keys.Seen...)
		c.drivers, c.lists = append(c.drivers, d.Hints.Drivers...), append(c.lists, d.Hints.Lists...)
		for _, file := range d.Generated {
			c.generated[file] = true
		}
	}
	c.drivers, c.idTypes = slices.Compact(slices.Sorted(slices.Values(c.drivers))), completed(all...)
	c.entities = ent.Resolve(ents)
	c.innerKeys = c.entities.InnerKeys(keys)
	return c
}

func (c *checker) check(files []string) error {
	c.noteTags()
	err := c.checkMigrations(files)
	c.checkModels()
	for _, one := range c.candidates {
		switch {
		case one.finding == nil:
			listed := c.seen.any(one.column, one.sighting, func(other *sighting) bool {
				return other.typed && inFiles <= other.rank && other.rank < one.sighting.rank
			})
			if !listed && !one.sighting.isOutdated() && first(c.told, any(one.use)) {
				c.Result.Columns = append(c.Result.Columns, one.use)
			}
		case (one.sighting.isOutdated() || c.seen.settles(one.rule, one.column, one.sighting)) && !c.isExcused(one.finding):
		case first(c.told, keyOf(one.finding, one.column)):
			c.Result.Findings = append(c.Result.Findings, *one.finding)
		}
	}
	return err
}

func keyOf(f *finding.Finding, c Column) any { return findingKey{f.Site, f.Rule, c.Name, f.Status} }

// isExcused reports whether a comment in SQL is there for a finding, which must then stay or the comment would count as unused.
func (c *checker) isExcused(f *finding.Finding) bool {
	for _, d := range c.Result.Directives {
		if d.File == f.File && d.From <= f.Line && f.Line <= d.To && d.Selects(f.Rule) {
			return true
		}
	}
	return false
}

// reports reports whether findings at a place in Go count.
func (c *checker) reports(at source.Site) bool {
	return at.Line > 0 && !c.generated[at.File] && !c.Policy.Excludes(at.File)
}

// noteTags notes what each package has reported by [CheckTags].
func (c *checker) noteTags() {
	for _, d := range c.packages {
		if len(d.Tagged) == 0 {
			continue
		}
		m := packageModels(c.Policy, c.service, d.Tagged, d.Hints)
		for _, f := range m.fields {
			s := c.seen.add(f.Column, &sighting{rank: inTags, guessed: f.model.Guessed})
			for _, r := range c.rules {
				if found, _ := m.judge(r, f); found != nil && !r.NotForTags && c.reports(found.Site) {
					s.faults, c.told[keyOf(found, f.Column)] = append(s.faults, r.Name), true
				}
			}
		}
	}
}

// checkModels judges all the models of the service together, for each database that it may run on.
func (c *checker) checkModels() {
	var tagged []orm.Table
	var others []orm.Declared
	for _, d := range slices.SortedStableFunc(slices.Values(c.packages), func(a, b declared) int { return layout.CompareNames(a.Dir, b.Dir) }) {
		tagged, others = append(tagged, d.Tagged...), append(others, d.Models)
	}
	c.tellUnread(others)
	structs := orm.Resolve(tagged, others, c.lists)
	dialects := []schema.Dialect{schema.Dialect(c.service.SQL.Dialect)}
	for _, known := range [][]schema.Dialect{c.entities.Dialects(), c.drivers} {
		if len(known) > 0 && c.service.SQL.Dialect == "" {
			dialects = known
		}
	}
	for _, dialect := range dialects {
		m := newModels(c.Policy, c.service, dialect, slices.Concat(structs, c.entities.Tables(dialect)), c.idTypes)
		m.innerKeys = c.innerKeys
		for _, f := range m.fields {
			c.judgeField(m, f)
		}
	}
}

// tellUnread reports the builders that packages call, unless sql.files says that the schema is elsewhere.
func (c *checker) tellUnread(packages []orm.Declared) {
	for _, d := range packages {
		if at := d.Unread; at != nil && c.needsSchema() && c.isListed(at.File) && first(c.told, any(*at)) {
			c.Result.Findings = append(c.Result.Findings, finding.Unseen(at.Site, at.Library,
				"this package defines tables by calls of %s, which idlint does not read, so their columns are not checked; "+
					"name a dump of the schema in sql.files, or excuse it", at.Library))
		}
	}
}

func (c *checker) judgeField(m *models, f field) {
	s := &sighting{rank: inModels, guessed: f.model.Guessed}
	if f.model.Created {
		s.rank = inCreated
	}
	c.seen.add(f.Column, s)
	site := f.declared.Site
	if (c.reports(site) || f.model.Kind == orm.Ent) && first(c.told, any(f.model.Symbol)) {
		c.count(site.File, f.model.Name, s.guessed)
	}
	if !c.reports(site) {
		return
	}
	if use, ok := m.use(f.Column, site); ok {
		c.candidates = append(c.candidates, candidate{column: f.Column, sighting: s, use: use})
	}
	for _, r := range c.rules {
		if found, inherited := m.judge(r, f); found != nil && (!r.NotForTags || f.model.Created || f.model.Kind == orm.Ent) {
			s.faults = append(s.faults, r.Name)
			if !inherited {
				c.candidates = append(c.candidates, candidate{f.Column, s, r, found, record.Column{}})
			}
		}
	}
}

// count records a table. One whose name is guessed goes by that of a table which it may be.
func (c *checker) count(file, table string, guessed bool) {
	if guessed {
		table = cmp.Or(c.counted.find(table), table)
	}
	c.counted.add(table, table)
	c.Result.Tables = append(c.Result.Tables, record.SeenTable{File: file, Name: table})
}
