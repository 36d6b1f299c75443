package idscheme

import (
	"go/ast"
	"slices"

	"github.com/idlint/idlint/analyzers/internal/rewrite"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/suite/rule"
)

var secretRule = &rule.Rule{Name: "idscheme/secret", Check: checkSecret}

func checkSecret(pass *rule.Pass) {
	reported, fixes := map[ast.Node]bool{}, rewrite.NewBatch(pass)
	defer fixes.Finish()
	// A type, a setter or a cookie has the finding only if no named destination does.
	for _, implied := range []bool{false, true} {
		for _, sink := range pass.Flow.Sinks(model.SecretSink) {
			if sink.Is(model.Implied) != implied {
				continue
			}
			part, found := guessableID(pass, sink)
			if !found {
				part, found = guessableText(pass, sink)
			}
			if !found || implied && reported[part.Node] {
				continue
			}
			reported[part.Node] = true
			what := "an ID from " + part.Text
			if part.Kind == model.Entropy {
				what = "text that is made only from math/rand or the clock (" + part.Text + ")"
			}
			pass.About(sink, part).Offering(fixSecret(fixes, sink)).Report(sink.Node, part.Text, "%s becomes %s, but %s can be guessed; use crypto/rand.Text",
				syntax.Quote(sink.Node), rule.Destination(sink), what)
		}
	}
}

// guessableID returns the ID that is all there is to guess of a secret, and was not judged before.
func guessableID(pass *rule.Pass, sink *model.Sink) (value.Part, bool) {
	weakID := func(p value.Part) bool { return p.Kind == model.Fresh && p.Has(model.Guessable) }
	// Random data anywhere, or anything unknown after the ID, may be the real secret.
	random := func(p value.Part) bool {
		return (p.Kind == model.Entropy || p.Kind == model.Fresh) && !p.Has(model.Guessable)
	}
	unknown := func(p value.Part) bool { return p.Kind == value.Unknown || p.Kind == value.Input && !p.Has(model.AsID) }
	for _, shape := range sink.Value {
		i := slices.IndexFunc(shape, weakID)
		if i < 0 || shape[i].Has(model.AsSecret) || slices.ContainsFunc(shape, random) {
			continue
		}
		if e, ok := sink.Node.(ast.Expr); !slices.ContainsFunc(shape[i:], unknown) || ok && sink.Via == "" && addsNoSecret(pass, e, 4) {
			return shape[i], true
		}
	}
	return value.Part{}, false
}

// addsNoSecret reports whether an expression joins nothing to its IDs but constants and what others can know: id + ":" + user.Email.
func addsNoSecret(pass *rule.Pass, e ast.Expr, depth int) bool {
	m := pass.Flow
	v := m.Eval(e)
	if m.Info.Types[e].Value != nil || !v.Has(value.Unknown, value.Input) || !v.Has(model.Fresh) && m.Words(m.NameOf(e)).IsCommonKnowledge() {
		return true
	}
	var operands []ast.Expr
	switch e := ast.Unparen(e).(type) {
	case *ast.BinaryExpr:
		operands, depth = []ast.Expr{e.X, e.Y}, depth+1
	case *ast.CallExpr:
		c := m.CalleeAt(e)
		if role, ok := model.RoleOf[catalog.Pass](c); ok && m.CallAt(e).Arg(role.Arg) != nil {
			operands = []ast.Expr{m.CallAt(e).Arg(role.Arg)}
		} else if m.Info.Types[e.Fun].IsType() || model.HasRole[catalog.Format](c) || model.HasRole[catalog.Concat](c) {
			operands = e.Args
		}
	case *ast.Ident:
		operands = m.Origins(e, 1)[1:]
	}
	return depth > 0 && len(operands) > 0 && !slices.ContainsFunc(operands, func(e ast.Expr) bool { return !addsNoSecret(pass, e, depth-1) })
}

// guessableText is guessableID for text from math/rand or the clock.
func guessableText(pass *rule.Pass, sink *model.Sink) (value.Part, bool) {
	// Arithmetic gives a shape for each source that went into it, so one good source anywhere is enough.
	if !model.OnlyGuessable(sink.Value) {
		return value.Part{}, false
	}
	// A parameter that is called just a token is often a mere key, as of a connection. What the callee does with it decides.
	if sink.Form == flow.ParameterForm && pass.Flow.Words(sink.Name).IsBareToken() {
		return value.Part{}, false
	}
	given := sink.Value
	if arg, ok := sink.Node.(ast.Expr); ok && sink.Via != "" {
		given = pass.Flow.Eval(arg)
	}
	if slices.ContainsFunc(given.Parts(model.Entropy), func(p value.Part) bool { return p.Has(model.AsSecret) }) {
		return value.Part{}, false
	}
	text := func(p value.Part) bool { return p.Kind == model.Entropy && p.Has(model.AsText) }
	other := func(p value.Part) bool { return p.Kind != value.Text && p.Kind != model.RecordID && !text(p) }
	for _, shape := range sink.Value {
		if i := slices.IndexFunc(shape, text); i >= 0 && !slices.ContainsFunc(shape, other) {
			return shape[i], true
		}
	}
	return value.Part{}, false
}
