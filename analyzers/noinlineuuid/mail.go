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

// inMailHeaders returns the nodes that make random text, or read the clock, for such a header:
//
//	header.Set("Message-ID", "<"+id+">")
//	headers["Content-ID"] = []string{id}
//	fmt.Fprintf(w, "Content-ID: <%s>\r\n", id)
//	message.SetMessageIDWithValue(id)
func inMailHeaders(m *idflow.Package) map[ast.Node]bool {
	made := map[ast.Node]bool{}
	for _, a := range m.Assignments {
		if a.Form == flow.KeyForm && a.Expr != nil && isMailHeader(a.Name) {
			addEntropy(made, m, a.Expr)
		}
	}
	namesHeader := func(e ast.Expr) bool {
		return m.ClassOf(e).IsString && slices.ContainsFunc(m.Eval(e).Parts(value.Text), func(p value.Part) bool { return isMailHeader(p.Text) })
	}
	for _, c := range m.Calls {
		if c.Callee == nil || c.Callee.Logs {
			continue
		}
		at := 0
		if !setsMailID(c) {
			at = slices.IndexFunc(c.Args, namesHeader)
		}
		for ; at >= 0 && at < len(c.Args); at++ {
			addEntropy(made, m, c.Args[at])
		}
	}
	return made
}

func isMailHeader(text string) bool {
	return strings.Contains(text, "-") && mailHeaderText().MatchString(text)
}

func setsMailID(c *model.Call) bool {
	return c.Func != nil && c.Func.Pkg() != nil && strings.Contains(c.Func.Pkg().Name(), "mail") &&
		c.Callee.Words.Has("message", "content") && c.Callee.Words.Has("id")
}

// addEntropy looks at each operand, since a join counts as the place where all that it joins is made.
func addEntropy(made map[ast.Node]bool, m *idflow.Package, e ast.Expr) {
	for node := range ast.Preorder(e) {
		if operand, ok := node.(ast.Expr); ok && m.Info.Types[operand].IsValue() {
			for _, part := range m.CloseOver(m.Eval(operand), nil).Parts(model.Entropy) {
				made[part.Node] = true
			}
		}
	}
}
