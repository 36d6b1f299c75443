package inventory

import (
	"bytes"
	"cmp"
	_ "embed"
	"html/template"
	"slices"
	"strings"
	"time"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/base/version"
	"github.com/idlint/idlint/internal/config/policy"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.css
	pageStyle string
)

// A page is what page.html shows.
type page struct {
	*Inventory
	Title, Date, Version string
	Style                template.CSS
	Absent               []string // the services of shards that were not given

	Fleet    *Service // all services' mints together
	Total    progress
	Rows     []row
	Clean    int      // how many rows have no finding left
	Rules    []string // those that tell services apart
	Prefixes []Prefix
	Statuses map[string]int
	Charts   []chart // of the services that have had debt
	Debt     chart   // their sum
}

// A row is a service on the page.
type row struct {
	member
	progress
	Cells []RuleState // for page.Rules
}

// A progress counts findings by what they do to a run.
type progress struct{ Errors, Baselined, Warnings, Ignored int }

func (p *progress) add(r RuleState) {
	if r.Level == policy.Warn.String() {
		p.Warnings += r.Open
	} else {
		p.Errors += r.Open
	}
	p.Baselined += r.Baselined
	p.Ignored += r.Ignored
}

// Left is how many findings are still to be fixed.
func (p progress) Left() int { return p.Errors + p.Baselined + p.Warnings }

// Stage sums up a service in a word.
func (r row) Stage() string {
	switch {
	case r.Errors > 0:
		return "failing"
	case r.Baselined > 0:
		return "ratchet"
	case r.Warnings > 0:
		return "warnings"
	case r.Files == 0 || !slices.ContainsFunc(r.Rules, func(s RuleState) bool { return s.Level != policy.Off.String() }):
		return "unchecked"
	case r.Excluded > 0:
		return "partly checked"
	}
	return "clean"
}

// Page returns the fleet as one HTML page, which has no script and loads nothing.
func (inv *Inventory) Page(now time.Time) ([]byte, error) {
	tmpl, err := template.New("page").Funcs(template.FuncMap{
		"count":    display.Count,
		"join":     strings.Join,
		"split":    strings.Split,
		"percent":  func(part, whole int) int { return 100 * part / max(whole, 1) },
		"day":      func(t time.Time) string { return t.Format("2 Jan 2006") },
		"collided": Collisions,
	}).Parse(pageTemplate)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	if err := tmpl.Execute(&out, inv.page(now)); err != nil {
		return nil, err
	}
	// Escaping leaves in the marks that reorder text; this spells them out, and drops the template's indentation.
	var lines []string
	for line := range strings.Lines(out.String()) {
		line = strings.TrimSpace(line)
		if line != "" {
			lines = append(lines, display.Line(line))
		}
	}
	return []byte(strings.Join(lines, "\n") + "\n"), nil
}

func (inv *Inventory) page(now time.Time) page {
	p := page{
		Inventory: inv, Title: display.Count(len(inv.Repositories), "repository"),
		Date: now.Format("2 January 2006"), Version: version.String(), Style: template.CSS(pageStyle),
		Absent: inv.Absent(), Fleet: &Service{}, Prefixes: inv.Prefixes(), Statuses: map[string]int{},
	}
	if len(inv.Repositories) == 1 {
		p.Title = inv.Repositories[0].Name
	}
	members := inv.members()
	p.Rules = tellingRules(members)
	p.Charts, p.Debt = charts(members, now)
	for _, m := range members {
		r := row{member: m, Cells: lists.Map(p.Rules, m.state)}
		for _, state := range m.Rules {
			r.add(state)
			p.Total.add(state)
		}
		if r.Stage() == "clean" {
			p.Clean++
		}
		p.Rows = append(p.Rows, r)
		p.Fleet.Mints = append(p.Fleet.Mints, m.Mints...)
	}
	for _, prefix := range p.Prefixes {
		p.Statuses[string(prefix.Status)]++
	}
	return p
}

// ByWorkLeft returns the rows, those with the most to do first.
func (p page) ByWorkLeft() []row {
	return slices.SortedStableFunc(slices.Values(p.Rows), func(a, b row) int {
		return cmp.Or(cmp.Compare(b.Errors, a.Errors), cmp.Compare(b.Left(), a.Left()))
	})
}

// ByDebt returns the rows that have baselined findings, those with the most first.
func (p page) ByDebt() []row {
	rows := slices.DeleteFunc(slices.Clone(p.Rows), func(r row) bool { return r.Baselined == 0 })
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(b.Baselined, a.Baselined) })
	return rows
}

// Shallow returns the names of the repositories whose history was cut off.
func (p page) Shallow() (names []string) {
	for _, repo := range p.Repositories {
		if repo.Shallow {
			names = append(names, repo.Name)
		}
	}
	return names
}

// Debts counts the baselined findings by rule.
func (s *Service) Debts() Shares {
	return Tally(s.Debt, func(f Finding) string { return f.Rule })
}

// GravestFirst returns the prefixes, those that need attention first.
func (p page) GravestFirst() []Prefix {
	order := []Status{Collision, Unregistered, Unused, InUse, Retired}
	return slices.SortedStableFunc(slices.Values(p.Prefixes), func(a, b Prefix) int {
		return cmp.Compare(slices.Index(order, a.Status), slices.Index(order, b.Status))
	})
}

// Takes returns how many places take a fresh ID.
func (s *Service) Takes() int { return s.MintCount(Inline) + s.MintCount(ByGenerator) }

// state returns a rule's state; a rule that the inventory's idlint did not have counts as off.
func (s *Service) state(name string) RuleState {
	if i := slices.IndexFunc(s.Rules, func(r RuleState) bool { return r.Rule == name }); i >= 0 {
		return s.Rules[i]
	}
	return RuleState{Rule: name, Level: policy.Off.String()}
}

// tellingRules returns the rules that have findings or nothing to look at somewhere, or different levels in different services.
func tellingRules(members []member) []string {
	var all []string
	levels, telling := map[string]string{}, map[string]bool{}
	for _, m := range members {
		for _, r := range m.Rules {
			if _, seen := levels[r.Rule]; !seen {
				all, levels[r.Rule] = append(all, r.Rule), r.Level
			}
			telling[r.Rule] = telling[r.Rule] || r.Open+r.Baselined > 0 || r.Misses != "" && m.Files > 0 || r.Level != levels[r.Rule]
		}
	}
	return slices.DeleteFunc(all, func(name string) bool { return !telling[name] })
}

// Absent returns the services that are left to shards which the inventory lacks.
func (inv *Inventory) Absent() []string {
	var list []string
	short := inv.shortNames()
	for _, repo := range inv.Repositories {
		for _, name := range repo.Missing {
			list = append(list, inv.label(short[repo.Name], name))
		}
	}
	return list
}
