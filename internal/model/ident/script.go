package ident

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
)

// scriptRuntimes are the names of the packages that run a user's scripts inside a Go program.
var scriptRuntimes = []string{"lua", "goja", "sobek", "otto", "v8go", "starlark", "tengo"}

// IsForScripts reports whether the call at cur implements a function that gives UUIDs to scripts or templates.
// What its name promises is the format, so the service's own IDs cannot stand in:
//
//	func uuidV4(l *lua.LState) int { l.Push(lua.LString(uuid.NewString())); return 1 }
//	template.FuncMap{"uuid": uuid.NewString}
func (m *Model) IsForScripts(cur *syntax.Cursor) bool {
	namesFormat := func(name string) bool {
		return slices.ContainsFunc(m.Words(name), func(word string) bool { return strings.HasPrefix(word, "uuid") || word == "ulid" })
	}
	for outer := range cur.Enclosing((*ast.KeyValueExpr)(nil)) {
		if table := syntax.NamedType(m.Info.TypeOf(outer.Parent().Node().(ast.Expr))); table != nil && table.Name() == "FuncMap" {
			key, _ := m.ConstantString(outer.Node().(*ast.KeyValueExpr).Key)
			return namesFormat(key)
		}
	}
	if fn := m.Declaring(cur); !namesFormat(m.Scope.Name) && (fn == nil || !namesFormat(fn.Func.Name())) {
		return false
	}
	return m.texts.OnlyReaches(cur, func(at *syntax.Cursor) bool {
		c := m.CalleeAt(at.Parent().Node())
		return c != nil && c.Func != nil && c.Func.Pkg() != nil && slices.Contains(scriptRuntimes, c.Func.Pkg().Name())
	})
}
