package ident

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
)

// OperatorSinks emits the sink for a prefix that an operator joins to an ID: "usr_" + id, or s += id.
func (m *Model) OperatorSinks(cur *syntax.Cursor) {
	switch e := cur.Node().(type) {
	case *ast.BinaryExpr:
		if e.Op == token.ADD {
			m.joinSinks(e, m.Addends(e))
		}
	case *ast.AssignStmt:
		m.appendSink(e.Rhs[0], e.Lhs[0], m.Eval(e.Rhs[0]))
	}
}

// RoleSinks is OperatorSinks for a call in a role that joins text.
func (m *Model) RoleSinks(c *model.Call, role catalog.Role) {
	switch role := role.(type) {
	case catalog.FilePath:
		for _, arg := range c.Args {
			m.noteFileName([]value.Value{m.Eval(arg), value.Constant("/", arg)})
		}
	case catalog.Append:
		m.appendSink(c.Expr, c.Arg(role.Target), m.texts.Appended(c, role))
	case catalog.Format:
		for _, format := range c.Value(role.Template) {
			m.joinSinks(c.Expr, m.texts.FormatPieces(c, format, role.Template))
		}
	case catalog.Concat, catalog.JoinSlice:
		if pieces, ok := m.texts.JoinPieces(c, role); ok {
			m.joinSinks(c.Expr, pieces)
		}
	}
}

// joinSinks emits a sink if pieces, which are joined at a node, are a head and then something that may be a fresh ID.
func (m *Model) joinSinks(at ast.Node, pieces []value.Value) {
	separator := m.Policy.Separator
	if separator == "" {
		return
	}
	m.noteFileName(pieces)
	for i := 1; i < len(pieces) && i <= maxHeadPieces; i++ {
		fresh := takesPrefix(pieces[i])
		if !fresh && len(pieces[i].Wholes(value.Input)) == 0 || isFileName(pieces[i+1:]) {
			continue
		}
		head := m.Combine(at, pieces[:i]).Filter(func(s value.Shape) bool {
			if len(s) == 0 || !fresh && s[len(s)-1].Kind != value.Text {
				return false
			}
			last := s[len(s)-1]
			return last.Kind == value.Input || last.Kind == value.Text && strings.HasSuffix(last.Text, separator)
		})
		if len(head) > 0 {
			d := model.Detail{Kind: model.JoinSink, Flags: model.Minting}
			m.Emit(model.Sink{Detail: d, Value: head, Context: pieces[i].Only(model.Fresh, value.Input), Node: at})
		}
		if fresh {
			return
		}
	}
}

// takesPrefix reports whether a value may be a fresh ID, or a piece of one, that has no prefix yet. What is joined to one that has is a name:
//
//	"voice_" + NewMeetingID()
func takesPrefix(v value.Value) bool {
	return slices.ContainsFunc(v, func(s value.Shape) bool {
		isPiece := s.Is(model.Fresh) && s[0].Has(model.Piece) && !s[0].Has(model.Merged)
		return isPiece || model.HasFresh(value.Value{s}) && s[0].Kind != value.Text && !isGivenPrefix(v, s[0])
	})
}

// isGivenPrefix reports whether a value also has a bare ID with a constant prefix. The bare one
// is then only the generator's answer to an empty prefix, which this call does not pass.
func isGivenPrefix(v value.Value, id value.Part) bool {
	return slices.ContainsFunc(v, func(s value.Shape) bool {
		return len(s) > 2 && s[0].Kind == value.Text && s[0].Node != id.Node && s[len(s)-1].Node == id.Node && syntax.Contains(id.Node, s[0].Node.Pos())
	})
}

// appendSink is joinSinks for a value that is added to the end of a variable.
func (m *Model) appendSink(at ast.Node, variable ast.Expr, added value.Value) {
	if len(added.Wholes(model.Fresh)) > 0 {
		m.joinSinks(at, []value.Value{m.Eval(variable), added})
	}
}

// maxHeadPieces is more than any prefix and its separator are made of.
const maxHeadPieces = 4

// isFileName reports whether what follows an ID makes the whole a file's name or a path: "tmp_" + id + ".json".
func isFileName(tail []value.Value) bool {
	return slices.ContainsFunc(tail, func(v value.Value) bool {
		return slices.ContainsFunc(v.Parts(value.Text), func(p value.Part) bool { return strings.ContainsAny(p.Text, "./@") })
	})
}

// noteFileName records the heads of fresh IDs that were joined earlier and now become part of a file's name.
func (m *Model) noteFileName(pieces []value.Value) {
	for i, piece := range pieces {
		if model.HasFresh(piece) && isFileName(pieces[i+1:]) {
			for _, head := range piece.Parts(value.Text) {
				m.inFileNames[head.Node] = true
			}
		}
	}
}
