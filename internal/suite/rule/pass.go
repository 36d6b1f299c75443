package rule

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/idflow"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/suite/trace"
)

// A Pass is what a rule sees of one of the repository's own packages.
type Pass struct {
	*analysis.Pass
	Policy *policy.Policy
	Scope  *scope.Package
	Flow   *idflow.Package
	Result *record.Package

	rule     string
	reported map[findingKey]bool
	cause    *model.Cause
	use      ast.Node // of the cause
	fix      *finding.Fix
}

type findingKey struct {
	file          string
	line, column  int
	rule, subject string
}

// Analyzer returns one that calls run for each of the repository's own packages, after those that it requires.
// Its result is the pass's, a [*record.Package], which is nil for a dependency.
func Analyzer(name, doc string, run func(*Pass), requires ...*analysis.Analyzer) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       name,
		Doc:        doc,
		Requires:   append(requires, scope.Analyzer, idflow.Analyzer, directivesAnalyzer),
		ResultType: reflect.TypeFor[*record.Package](),
		Run: func(base *analysis.Pass) (any, error) {
			pkg := base.ResultOf[scope.Analyzer].(*scope.Package)
			if pkg == nil {
				return (*record.Package)(nil), nil
			}
			pass := &Pass{
				Pass:     base,
				Policy:   pkg.Policy,
				Scope:    pkg,
				Flow:     base.ResultOf[idflow.Analyzer].(*idflow.Package),
				Result:   &record.Package{Dir: pkg.Dir, Path: pkg.Path},
				reported: map[findingKey]bool{},
			}
			run(pass)
			return pass.Result, nil
		},
	}
}

// About returns the pass for reporting a finding about one part of a sink's value. The finding gets that
// part's trace, and lies where the part started if that is in a package which is to answer for it.
func (p *Pass) About(s *model.Sink, part value.Part) *Pass {
	about := *p
	about.cause, about.use = &model.Cause{Expr: s.Node, Part: part}, s.Op
	return &about
}

// Offering returns the pass for reporting a finding that has a fix, which may be nil. The fix edits the file that the finding is reported in.
func (p *Pass) Offering(fix *finding.Fix) *Pass {
	offering := *p
	offering.fix = fix
	return &offering
}

// siteOf returns where a finding lies that is reported at a site.
func (p *Pass) siteOf(at source.Site) source.Site {
	if p.cause == nil {
		return at
	}
	return p.Flow.SiteOf(p.cause.Part, at)
}

// trailOf returns the trail of a finding's value. That of a record is of the constant which is its subject, if it has several.
func (p *Pass) trailOf(f finding.Finding) *finding.Trail {
	if p.cause != nil {
		return trace.Of(p.Flow, *p.cause, p.use)
	}
	causes := p.Flow.Causes[f.Site]
	if len(causes) == 0 || f.For != nil || !policy.FollowsValues(f.Rule) {
		return nil
	}
	cause := causes[max(0, slices.IndexFunc(causes, func(c model.Cause) bool { return strings.Contains(c.Part.Text, f.Subject) }))]
	return trace.Of(p.Flow, cause, cause.Expr)
}

// Report records a finding of the running rule, once for each place and subject, unless the place is not checked.
// The subject identifies the finding in a baseline, so it must not depend on wording.
func (p *Pass) Report(at analysis.Range, subject, format string, args ...any) {
	if p.Checks(at.Pos()) {
		p.ReportAt(p.Scope.Site(at), subject, format, args...)
	}
}

// ReportAt is Report for the place of a record.
func (p *Pass) ReportAt(at source.Site, subject, format string, args ...any) {
	p.Add(finding.Finding{Site: at, Subject: subject, Message: fmt.Sprintf(format, args...)})
}

// Add is Report for a finding that has more to it, such as a fix, or that is a [finding.Unseen].
func (p *Pass) Add(f finding.Finding) {
	if p.fix != nil && p.siteOf(f.Site).File == f.File {
		f.Fix = p.fix
	}
	f.Rule, f.Site = cmp.Or(f.Rule, p.rule), p.siteOf(f.Site)
	if p.cause != nil && p.Scope.File(f.File) == nil {
		f.Message = fmt.Sprintf("this value reaches %s, where %s", p.Scope.FileAt(p.use.Pos()).Path, f.Message)
	}
	if key := (findingKey{f.File, f.Line, f.Column, f.Rule, f.Subject}); !p.reported[key] && p.Flow.Checks(f.File) {
		f.Trail = p.trailOf(f)
		p.reported[key], p.Result.Findings = true, append(p.Result.Findings, f)
	}
}

// AddDormant is Add for a finding that waits for another package to give a clue. Only the link step can report it.
func (p *Pass) AddDormant(f finding.Finding, clue string) {
	key := findingKey{f.File, f.Line, f.Column, p.rule, f.Subject}
	f.Rule = p.rule
	if !p.reported[key] && p.Flow.Checks(f.File) {
		p.reported[key] = true
		p.Result.Dormant = append(p.Result.Dormant, record.Dormant{Finding: f, Awaits: clue})
	}
}

// ReportOnce is ReportAt, but a place that already has a finding of the rule gets no other.
func (p *Pass) ReportOnce(at source.Site, subject, format string, args ...any) {
	p.AddOnce(finding.Finding{Site: at, Subject: subject, Message: fmt.Sprintf(format, args...)})
}

// AddOnce is ReportOnce for a finding that has more to it.
func (p *Pass) AddOnce(f finding.Finding) {
	f.Site = p.siteOf(f.Site)
	if key := (findingKey{f.File, f.Line, f.Column, p.rule, ""}); !p.reported[key] {
		p.Add(f)
		p.reported[key] = true
	}
}

// Rule is the name of the running rule.
func (p *Pass) Rule() string { return p.rule }

// Checks reports whether findings at pos count.
func (p *Pass) Checks(pos token.Pos) bool {
	file := p.Scope.FileAt(pos)
	return file != nil && file.LeftOut == ""
}

// Destination names where a sink's value lands, for a message.
func Destination(s *model.Sink) string {
	name := s.Name
	if call, ok := s.Op.(*ast.CallExpr); ok && s.Form == 0 && s.Via == "" {
		name = types.ExprString(call.Fun)
	}
	switch s.Form {
	case flow.KeyForm:
		name = "the key " + strconv.Quote(name)
	case flow.ParameterForm:
		name = "the parameter " + name
	case flow.ResultForm:
		name = "the result of " + name
	}
	if s.Via != "" {
		return name + " through " + s.Via
	}
	return name
}
