package noinlineuuid

import (
	"go/ast"
	"slices"

	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/ident"
	"github.com/idlint/idlint/internal/suite/rule"
)

// isSecret reports whether a mint is for a secret: it is named as one, or reaches a destination that is, directly or as its function's result.
// An ID that a secret only mentions, as a signed token does its user's, is none.
func isSecret(pass *rule.Pass, m ident.Mint) bool {
	flows := pass.Flow
	reaches := func(at ast.Node) bool { return len(flows.Reaches(at, model.SecretSink)) > 0 }
	switch name := flows.IDs.HashedInto(m.Cursor); {
	case flows.Words(name).IsID() && !flows.Words(name).IsBearer():
		return false
	case flows.Words(name).HoldsSecret() && !flows.IDs.GuardsNothing(name, bodyOf(m.Within)):
		return true
	}
	return reaches(m.Cursor.Node()) || m.Returned && slices.ContainsFunc(m.Within.Body.CalledAt, func(c *flow.Call) bool { return reaches(c.Expr) })
}

func bodyOf(fn *model.Callee) *flow.Function {
	if fn == nil {
		return nil
	}
	return fn.Body
}
