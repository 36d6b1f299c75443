package opaqueid

import (
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/request"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/suite/link"
	"github.com/idlint/idlint/internal/suite/rule"
)

var uncheckedRule = &rule.Rule{Name: uncheckedRuleName, Check: checkUnchecked, Link: wakeDormant}

const uncheckedRuleName = "opaqueid/unchecked"

func checkUnchecked(pass *rule.Pass) {
	if installsCheck(pass) {
		return
	}
	for _, m := range pass.Flow.Middlewares {
		if !isDormant(pass, m) {
			pass.Add(trusting(pass, m))
		}
	}
	for _, sink := range pass.Flow.Sinks(model.ExposeSink) {
		for _, id := range sink.Value.Parts(model.RequestID) {
			if id.Has(model.Inbound) && !id.Has(value.Checked) {
				pass.About(sink, id).Report(id.Node, strings.ToLower(id.Text), "%s is unchecked client text, and reaches %s; validate it, and replace it if it is malformed",
					syntax.Quote(id.Node), rule.Destination(sink))
			}
		}
	}
}

func installsCheck(pass *rule.Pass) bool {
	return slices.ContainsFunc(pass.Flow.Middlewares, func(m request.Middleware) bool { return m.Checks })
}

func trusting(pass *rule.Pass, m request.Middleware) finding.Finding {
	return finding.Finding{
		Site: pass.Scope.Site(m.Node), Rule: uncheckedRuleName, Subject: m.Symbol,
		Message: syntax.Quote(m.Node) + " takes any unchecked client text as the request ID; in its place, install middleware that replaces a malformed one",
	}
}

// isDormant reports whether nothing in sight of the package reads what a middleware keeps.
func isDormant(pass *rule.Pass, m request.Middleware) bool {
	return m.OnlyKeeps && !pass.Flow.ReadsRequestID
}

func recordDormant(pass *rule.Pass) {
	pass.Result.Main, pass.Result.ReadsRequestID = pass.Pkg.Name() == "main", pass.Flow.ReadsRequestID
	for _, m := range pass.Flow.Middlewares {
		if isDormant(pass, m) && !installsCheck(pass) && pass.Checks(m.Node.Pos()) {
			pass.Result.Dormant = append(pass.Result.Dormant, trusting(pass, m))
		}
	}
}

// wakeDormant reports the middleware whose ID some other package reads. In a library, its users may.
func wakeDormant(p *link.Program) (findings []finding.Finding) {
	isProgram, reads := false, false
	for _, pkg := range p.Packages {
		isProgram, reads, findings = isProgram || pkg.Main, reads || pkg.ReadsRequestID, append(findings, pkg.Dormant...)
	}
	if isProgram && !reads {
		return nil
	}
	return findings
}
