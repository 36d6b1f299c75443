package noinlineuuid

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/idflow"
)

// mailHeaderText matches the name of a mail's Message-ID or Content-ID header, or the start of its line.
var mailHeaderText = lazy.Regexp(`(?i)^(message|content)-id$|(^|\n)(message|content)-id:`)

// reachesMailHeader reports whether the text that is made at a node goes into such a header:
//
//	header.Set("Message-ID", "<"+id+">")
//	headers["Content-ID"] = []string{id}
//	fmt.Fprintf(w, "Content-ID: <%s>\r\n", id)
//	message.SetMessageIDWithValue(id)
func reachesMailHeader(m *idflow.Package, made ast.Node) bool {
	holds := func(e ast.Expr) bool { return isBuiltFrom(m, e, made) }
	if slices.ContainsFunc(m.Assignments, func(a flow.Assignment) bool {
		return a.Form == flow.KeyForm && a.Expr != nil && mailHeaderText().MatchString(a.Name) && holds(a.Expr)
	}) {
		return true
	}
	namesHeader := func(e ast.Expr) bool {
		return m.ClassOf(e).IsString &&
			slices.ContainsFunc(m.Eval(e).Parts(value.Text), func(p value.Part) bool { return mailHeaderText().MatchString(p.Text) })
	}
	return slices.ContainsFunc(m.Calls, func(c *model.Call) bool {
		if c.Callee == nil || c.Callee.Logs {
			return false
		}
		at := 0
		if !setsMailID(c) {
			at = slices.IndexFunc(c.Args, namesHeader)
		}
		return at >= 0 && slices.ContainsFunc(c.Args[at:], holds)
	})
}

func setsMailID(c *model.Call) bool {
	return c.Func != nil && c.Func.Pkg() != nil && strings.Contains(c.Func.Pkg().Name(), "mail") &&
		c.Callee.Words.Has("message", "content") && c.Callee.Words.Has("id")
}

// isBuiltFrom looks at each operand, since a join counts as the place where all that it joins is made.
func isBuiltFrom(m *idflow.Package, e ast.Expr, made ast.Node) bool {
	for node := range ast.Preorder(e) {
		operand, ok := node.(ast.Expr)
		if ok && m.Info.Types[operand].IsValue() &&
			slices.ContainsFunc(m.CloseOver(m.Eval(operand), nil).Parts(model.Entropy), func(p value.Part) bool { return p.Node == made }) {
			return true
		}
	}
	return false
}
