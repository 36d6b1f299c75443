package rule

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/ignore"
	"github.com/idlint/idlint/internal/config/policy"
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
}

// A Verdict holds the findings of the rules that are on, sorted by place, whatever their Status.
type Verdict struct {
	Findings []Finding
}

// Key is the finding's identity in a baseline.
func (f Finding) Key() baseline.Key {
	return baseline.Key{Package: path.Dir(f.File), Declaration: f.Declaration, Rule: f.Rule, Subject: f.Subject}
}

// Judge applies levels, then directives, then baselines to findings, and adds those of [IgnoreRule].
func Judge(terms Terms, findings []Finding, directives []ignore.Directive) Verdict {
	excuses := newExcuses(directives, terms.Now)
	judged := terms.level(findings)
	excuses.apply(judged)
	faults := terms.level(excuses.faults(terms))
	excuses.apply(faults)
	judged = append(judged, faults...)
	slices.SortFunc(judged, func(a, b Finding) int {
		return cmp.Or(a.Compare(b.Site), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Subject, b.Subject))
	})
	terms.applyBaselines(judged)
	settleCleanups(judged)
	return Verdict{judged}
}

// settleCleanups completes each fix with the cleanup that no excused finding still needs undone.
func settleCleanups(findings []Finding) {
	type fileEdit struct {
		file string
		Edit
	}
	needed := map[fileEdit]bool{}
	for _, f := range findings {
		if f.Fix != nil && f.Status != Open {
			for _, edit := range f.Fix.Cleanup {
				needed[fileEdit{f.File, edit}] = true
			}
		}
	}
	for i, f := range findings {
		if f.Fix != nil {
			cleanup := slices.DeleteFunc(slices.Clone(f.Fix.Cleanup), func(edit Edit) bool { return needed[fileEdit{f.File, edit}] })
			findings[i].Fix = &Fix{Title: f.Fix.Title, Edits: slices.Concat(f.Fix.Edits, cleanup), Cleanup: cleanup}
		}
	}
}

// level returns a copy of the findings whose rule is on, with their service and level.
func (t Terms) level(findings []Finding) []Finding {
	var on []Finding
	for _, f := range findings {
		service := t.Policy.ServiceAt(f.File)
		if f.Service, f.Level = service.Name, service.Levels[f.Rule]; f.Level != policy.Off {
			on = append(on, f)
		}
	}
	return on
}

// applyBaselines passes the findings of each row that is within its count. Over it, all of them fail.
func (t Terms) applyBaselines(findings []Finding) {
	sites := map[baseline.Key][]*Finding{}
	for i := range findings {
		if f := &findings[i]; f.Level == policy.Ratchet && f.Status == Open {
			sites[f.Key()] = append(sites[f.Key()], f)
		}
	}
	for key, row := range sites {
		allowed := t.Baselines.Services[row[0].Service][key]
		for _, f := range row {
			if len(row) <= allowed {
				f.Status = Baselined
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

type excuses struct {
	all    []*excuse
	byFile map[string][]*excuse // only those in force
}

func newExcuses(directives []ignore.Directive, now time.Time) *excuses {
	set := &excuses{byFile: map[string][]*excuse{}}
	for _, d := range directives {
		e := &excuse{Directive: d}
		set.all = append(set.all, e)
		if d.Problem == "" && !d.Expired(now) {
			set.byFile[d.File] = append(set.byFile[d.File], e)
		}
	}
	return set
}

func (set *excuses) apply(findings []Finding) {
	for i := range findings {
		f := &findings[i]
		for _, e := range set.byFile[f.File] {
			// A directive cannot excuse its own faults; nolint can, since golangci-lint lets it.
			if e.From <= f.Line && f.Line <= e.To && e.Selects(f.Rule) && (e.Nolint || f.Rule != IgnoreRule) {
				f.Status, e.used = Ignored, true
			}
		}
	}
}

func (set *excuses) faults(terms Terms) []Finding {
	var faults []Finding
	for _, e := range set.all {
		subject, message := strings.Join(e.Names, ","), e.Problem
		switch {
		case e.Nolint || message != "":
		case e.Expired(terms.Now):
			message = fmt.Sprintf("the directive for %s expired on %s; mend the code, or give a later date", subject, e.Until)
		case !e.used && terms.decides(e.Directive):
			message = fmt.Sprintf("the directive for %s suppresses nothing; delete it", subject)
		}
		if message != "" {
			site := Site{e.File, e.Line, e.Column, e.Line, e.EndColumn}
			faults = append(faults, Finding{Site: site, Rule: IgnoreRule, Message: message, Declaration: e.Declaration, Subject: cmp.Or(subject, "-")})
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
		// Whether a call is a minter is the same in every build; where a value comes from is not.
		if name == "prefixregistry/collision" && !t.Whole || d.OtherBuilds && name != "noinlineuuid/mint" {
			return false
		}
		anyOn = true
	}
	return anyOn
}
