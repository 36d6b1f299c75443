package ident

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
)

// IsFiller reports whether the ID that the call at cur mints is only random text in the name of a local file or in a mail address:
//
//	dir := filepath.Join(os.TempDir(), "build-"+uuid.NewString())
//	user.Email = uuid.NewString() + "@localhost"
//
// Any other use, even in a log, may be that of an ID. So may a path or an address that is called a key, a link or a secret.
func (m *Model) IsFiller(cur *syntax.Cursor) bool {
	return m.texts.OnlyReaches(cur, func(at *syntax.Cursor) bool {
		if !m.isPathOperand(at) && !m.isBeforeAt(at) {
			return false
		}
		name := m.Words(m.StraightInto(at))
		return !name.IsKey() && !name.IsLink() && !name.HoldsSecret()
	})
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
