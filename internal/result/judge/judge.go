// Package judge applies levels, ignores and baselines to findings. No other package does.
package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/ignore"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/result/finding"
)

// IgnoreRule is the rule that reports faulty directives.
const IgnoreRule = "idlint/ignore"

// Terms are what findings are judged by.
type Terms struct {
	Policy    *policy.Policy
	Baselines *baseline.Set
	Now       time.Time
	// Whole says that every package of the repository was looked at, so that
	// a directive for a collision between packages can be called unused.
	Whole bool
	// Incomplete says that some code could not be checked, so that no directive can be called unused.
	Incomplete bool
}

// Findings applies levels, then directives, then baselines to findings, and adds those of [IgnoreRule].
// It returns those of the rules that are on, sorted by place.
func Findings(terms Terms, findings []finding.Finding, directives []ignore.Directive) []finding.Finding {
	excuses := excuses(lists.Map(directives, func(d ignore.Directive) *excuse { return &excuse{Directive: d} }))
	judged := terms.level(findings)
	excuses.apply(judged, terms.Now)
	faults := terms.level(excuses.faults(terms))
	excuses.apply(faults, terms.Now)
	judged = append(judged, faults...)
	slices.SortFunc(judged, func(a, b finding.Finding) int {
		return cmp.Or(a.Compare(b.Site), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Subject, b.Subject))
	})
	terms.applyBaselines(judged)
	SettleCleanups(judged, func(i int) bool { return judged[i].Status == finding.Open })
	return judged
}

// SettleCleanups completes each fix with the cleanup that is safe once the chosen findings, by index, are fixed
// and the others stay. It may be called again with another choice.
func SettleCleanups(findings []finding.Finding, chosen func(int) bool) {
	type fileEdit struct {
		file string
		finding.Edit
	}
	made, needed := map[fileEdit]bool{}, map[fileEdit]bool{}
	for i, f := range findings {
		if f.Fix != nil && chosen(i) {
			for _, edit := range f.Fix.Edits {
				made[fileEdit{f.File, edit}] = true
			}
		}
	}
	for _, f := range findings {
		// Two rules may offer one fix, so a finding that is not chosen can be fixed all the same.
		stays := func(edit finding.Edit) bool {
			return !made[fileEdit{f.File, edit}] && !slices.Contains(f.Fix.Cleanup, edit)
		}
		if f.Fix != nil && slices.ContainsFunc(f.Fix.Edits, stays) {
			for _, edit := range f.Fix.Cleanup {
				needed[fileEdit{f.File, edit}] = true
			}
		}
	}
	for i, f := range findings {
		if f.Fix != nil {
			fix := *f.Fix
			own := slices.DeleteFunc(slices.Clone(fix.Edits), func(edit finding.Edit) bool { return slices.Contains(fix.Cleanup, edit) })
			safe := slices.DeleteFunc(slices.Clone(fix.Cleanup), func(edit finding.Edit) bool { return needed[fileEdit{f.File, edit}] })
			fix.Edits = append(own, safe...)
			findings[i].Fix = &fix
		}
	}
}

// level returns a copy of the findings whose rule is on, with their service and level.
func (t Terms) level(findings []finding.Finding) []finding.Finding {
	var on []finding.Finding
	for _, f := range findings {
		service := t.Policy.ServiceAt(f.File)
		f.Service, f.Level = service.Name, service.Levels[f.Rule]
		if f.Level != policy.Off {
			on = append(on, f)
		}
	}
	return on
}

// applyBaselines passes the findings of each row that is within its count. Over it, all of them fail.
func (t Terms) applyBaselines(findings []finding.Finding) {
	sites := map[baseline.Key][]*finding.Finding{}
	for i := range findings {
		if f := &findings[i]; f.Level == policy.Ratchet && f.Status == finding.Open {
			sites[f.Key()] = append(sites[f.Key()], f)
		}
	}
	for key, row := range sites {
		allowed := t.Baselines.Services[row[0].Service][key]
		for _, f := range row {
			if len(row) <= allowed {
				f.Status = finding.Baselined
			} else if allowed > 0 {
				f.Message += fmt.Sprintf(" (%d in %s, where the baseline allows %d)", len(row), key.Declaration, allowed)
			}
		}
	}
}

type excuse struct {
	ignore.Directive
	used bool
}

type excuses []*excuse

// apply looks only at the findings within each directive's lines, since a file may have thousands of both.
func (set excuses) apply(findings []finding.Finding, now time.Time) {
	byFile := map[string][]*finding.Finding{}
	for i, f := range findings {
		byFile[f.File] = append(byFile[f.File], &findings[i])
	}
	for _, list := range byFile {
		slices.SortFunc(list, func(a, b *finding.Finding) int { return a.Line - b.Line })
	}
	for _, e := range set {
		if e.Problem != "" || e.Expired(now) {
			continue
		}
		list := byFile[e.File]
		first, _ := slices.BinarySearchFunc(list, e.From, func(f *finding.Finding, line int) int { return f.Line - line })
		for _, f := range list[first:] {
			if f.Line > e.To {
				break
			}
			// A directive cannot excuse its own faults; nolint can, since golangci-lint lets it.
			if e.Selects(f.Rule) && (e.Nolint || f.Rule != IgnoreRule) {
				f.Status, e.used = finding.Ignored, true
			}
		}
	}
}

func (set excuses) faults(terms Terms) []finding.Finding {
	var faults []finding.Finding
	for _, e := range set {
		subject, message := strings.Join(e.Names, ","), e.Problem
		switch {
		case e.Nolint || message != "":
		case e.Expired(terms.Now):
			message = fmt.Sprintf("the directive for %s expired on %s; fix the code, or give a later date", subject, e.Until)
		case !e.used && terms.decides(e.Directive):
			message = fmt.Sprintf("the directive for %s suppresses nothing; delete it", subject)
		}
		if message != "" {
			site := source.Site{File: e.File, Line: e.Line, Column: e.Column, EndLine: e.Line, EndColumn: e.EndColumn, Declaration: e.Declaration}
			faults = append(faults, finding.Finding{Site: site, Rule: IgnoreRule, Message: message, Subject: cmp.Or(subject, "-")})
		}
	}
	return faults
}

// decides reports whether this run would have seen any finding that d could excuse.
func (t Terms) decides(d ignore.Directive) bool {
	anyOn := false
	for name, level := range t.Policy.ServiceAt(d.File).Levels {
		if level == policy.Off || !d.Selects(name) {
			continue
		}
		partial := policy.SpansPackages(name) || d.Linked && policy.FollowsValues(name)
		if partial && !t.Whole || d.OtherBuilds && !policy.SameInEveryBuild(name) {
			return false
		}
		anyOn = true
	}
	return anyOn && !t.Incomplete
}
