package ident

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
)

// IsFiller reports whether the ID that the call at cur mints is only random text in the name of a local file or in a mail address:
//
//	dir := filepath.Join(os.TempDir(), "build-"+uuid.NewString())
//	user.Email = uuid.NewString() + "@localhost"
//
// Any other use, even in a log, may be that of an ID. So may a path or an address that [Model.identifies] something.
func (m *Model) IsFiller(cur *syntax.Cursor) bool {
	return m.texts.OnlyReaches(cur, func(at *syntax.Cursor) bool {
		return (m.isPathOperand(at) || m.isBeforeAt(at)) && !m.identifies(at, 3)
	})
}

// identifies reports whether the text at cur, directly or through some variables and results,
// is called a key, a link or a secret, goes to a store, or has its last element taken back out.
func (m *Model) identifies(cur *syntax.Cursor, holders int) bool {
	if name := m.Words(m.StraightInto(cur)); name.IsKey() || name.IsLink() || name.HoldsSecret() {
		return true
	}
	cur = m.texts.Whole(cur)
	switch c := m.CalleeAt(cur.Parent().Node()); {
	case c == nil:
		return holders > 0 && slices.ContainsFunc(m.texts.Onward(cur), func(use *syntax.Cursor) bool { return m.identifies(use, holders-1) })
	case model.HasRole[catalog.FilePath](c):
		return c.Func.Name() == "Join" && m.identifies(cur.Parent(), holders)
	default:
		return c.Symbol == "path/filepath.Base" || c.Symbol == "path.Base" || c.Words.Says(names.Keeps)
	}
}

func (m *Model) isPathOperand(cur *syntax.Cursor) bool {
	e, _ := cur.Node().(ast.Expr)
	return e != nil && m.ClassOf(e).IsString && model.HasRole[catalog.FilePath](m.CalleeAt(cur.Parent().Node()))
}

// isBeforeAt reports whether the text at cur has an ID directly before an @.
func (m *Model) isBeforeAt(cur *syntax.Cursor) bool {
	e, _ := cur.Node().(ast.Expr)
	return e != nil && m.ClassOf(e).IsString && slices.ContainsFunc(m.Eval(e), func(s value.Shape) bool {
		at := slices.IndexFunc(s, func(p value.Part) bool { return p.Kind == model.Fresh })
		return at >= 0 && at+1 < len(s) && s[at+1].Kind == value.Text && strings.HasPrefix(s[at+1].Text, "@")
	})
}
