// Package text says what the standard library's functions make of the strings that they are given.
package text

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strings"
	"time"

	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/slug"
)

// A Model gives the building of text its meaning in one package.
type Model struct {
	*model.Package
	Slugs *slug.Model

	mentioned map[*types.Func]int // built when it is first needed
}

// Result returns the result of a call in a role that makes or reshapes text.
func (m *Model) Result(c *model.Call, role catalog.Role) (value.Value, bool) {
	switch role := role.(type) {
	case catalog.Pass:
		return c.Value(role.Arg), true
	case catalog.Parse:
		return m.Validated(c.Value(role.Arg)), true
	case catalog.Suffix:
		var suffixes value.Value
		for _, id := range c.Value(catalog.Receiver).Parts(model.Fresh) {
			suffixes = append(suffixes, value.Shape{id})
		}
		return value.OrUnknown(suffixes), true
	case catalog.Random, catalog.Clock:
		return m.Drawn(c), true
	case catalog.Digest:
		return m.Digested(c.Value(role.Arg)), true
	case catalog.FormatTime:
		// A day or a month names a period; only seconds are meant to tell events apart.
		if layout, _ := m.ConstantString(c.Arg(0)); strings.Contains(layout, "05") {
			return m.Derive(c.Value(catalog.Receiver)), true
		}
	case catalog.Coarsen:
		if step := m.Info.Types[c.Arg(0)].Value; step != nil && constant.Compare(step, token.LEQ, constant.MakeInt64(int64(time.Second))) {
			return m.Digested(c.Value(catalog.Receiver)), true
		}
	case catalog.Format:
		return m.Formatted(c, role.Template), true
	case catalog.Concat, catalog.JoinSlice:
		return m.joined(c, role), true
	case catalog.FilePath:
		return m.filePath(c), true
	case catalog.Recase:
		return m.recased(c, role), true
	case catalog.Replace:
		return m.replaced(c, role), true
	case catalog.ReplacePairs:
		if m.Slugs.Hyphenates(c.Recv) {
			return m.Slugs.Towards(c, c.Value(0), model.Hyphenated), true
		}
		return m.escaped(c), true
	case catalog.Cut:
		if m.OnlyTidies(c, role) {
			return c.Value(role.Arg), true
		} else if role.Op == catalog.Trim || role.Op == catalog.TrimPrefix {
			return c.Value(role.Arg).Only(model.Entropy, model.Slug), true
		}
	}
	return nil, false
}

// OnlyTidies reports whether a call trims nothing but spaces, quotes or slashes: strings.Trim(s, `"`).
func (m *Model) OnlyTidies(c *model.Call, cut catalog.Cut) bool {
	needle, constant := m.ConstantString(c.Arg(cut.Needle))
	return (cut.Op == catalog.Trim || cut.Op == catalog.TrimPrefix) && constant && strings.Trim(needle, " \t\r\n\"/") == ""
}

// JoinPieces returns in order the values and separators that a Concat or JoinSlice call joins, if they can be told apart.
func (m *Model) JoinPieces(c *model.Call, role catalog.Role) ([]value.Value, bool) {
	elements := c.Args
	var separator value.Value
	if fixed, ok := role.(catalog.Concat); ok {
		separator = value.Constant(fixed.Separator, c.Expr)
	} else if lit, ok := ast.Unparen(c.Arg(0)).(*ast.CompositeLit); ok {
		elements, separator = lit.Elts, c.Value(1)
	} else {
		return nil, false
	}
	var pieces []value.Value
	for i, e := range elements {
		if i > 0 {
			pieces = append(pieces, separator)
		}
		pieces = append(pieces, value.OrUnknown(m.Eval(e)))
	}
	return pieces, !c.Expr.Ellipsis.IsValid()
}

// joined takes strings.Join(strings.Fields(title), "-") for a step towards a slug.
func (m *Model) joined(c *model.Call, role catalog.Role) value.Value {
	if pieces, ok := m.JoinPieces(c, role); ok {
		if fixed, _ := role.(catalog.Concat); fixed.Separator == "/" {
			return fromRoot(m.Concat(c.Expr, pieces...))
		}
		return m.Concat(c.Expr, pieces...)
	}
	elements, separator := m.Eval(c.Args[len(c.Args)-1]), value.Constant("/", c.Expr)
	if _, ok := role.(catalog.JoinSlice); ok {
		elements, separator = c.Value(0), c.Value(1)
		if words, ok := ast.Unparen(c.Args[0]).(*ast.CallExpr); ok && m.CallAt(words) != nil && len(words.Args) > 0 && slug.IsHyphen(separator) {
			return m.Slugs.Towards(c, m.Eval(words.Args[0]), model.Hyphenated)
		}
	}
	return m.Concat(c.Expr, value.Opaque, separator, value.OrUnknown(elements.Only(model.Entropy, model.RecordID, model.Slug, value.Input)), value.Opaque)
}

// Appended returns what an Append call adds.
func (m *Model) Appended(c *model.Call, role catalog.Append) value.Value {
	if model.HasRole[catalog.Format](c.Callee) {
		return m.Formatted(c, role.Arg)
	}
	if char := m.Info.Types[c.Arg(role.Arg)].Value; char != nil && char.Kind() == constant.Int {
		code, _ := constant.Int64Val(char)
		return value.Constant(string(rune(code)), c.Arg(role.Arg))
	}
	return value.OrUnknown(c.Value(role.Arg))
}

func (m *Model) recased(c *model.Call, role catalog.Recase) value.Value {
	val := c.Value(0).Edit(func(p value.Part) value.Part {
		if p.Kind == value.Text && role.Lower {
			p.Text = strings.ToLower(p.Text)
		} else if p.Kind == value.Text {
			p.Text = strings.ToUpper(p.Text)
		}
		return p
	})
	if role.Lower {
		return m.Slugs.Towards(c, val, model.Lowered)
	}
	return val
}

// Original returns an expression that e is a plain copy of, through a variable or two, or else e.
func (m *Model) Original(e ast.Expr) ast.Expr {
	origins := m.Origins(e, 2)
	return origins[len(origins)-1]
}

// escaped returns what a strings.Replacer gives. One whose pairs are in sight keeps the shape of its text, and counts as a check:
//
//	strings.NewReplacer("#", "%23").Replace(location)
func (m *Model) escaped(c *model.Call) value.Value {
	made, ok := m.Original(c.Recv).(*ast.CallExpr)
	ok = ok && m.CalleeAt(made) != nil && m.CalleeAt(made).Symbol == "strings.NewReplacer" && len(made.Args)%2 == 0
	var pairs []string
	for i := 0; ok && i < len(made.Args); i++ {
		var text string
		text, ok = m.ConstantString(made.Args[i])
		pairs = append(pairs, text)
	}
	if !ok {
		return c.Value(0).Only(model.Fresh, model.Entropy, model.Slug)
	}
	replacer := strings.NewReplacer(pairs...)
	return m.Validated(c.Value(0).Edit(func(p value.Part) value.Part {
		if p.Kind == value.Text {
			p.Text = replacer.Replace(p.Text)
		}
		return p
	}))
}

// replaced counts a replacement by a regular expression as a check: unsafe.ReplaceAllString(id, "").
func (m *Model) replaced(c *model.Call, role catalog.Replace) value.Value {
	old, oldKnown := m.ConstantString(c.Arg(role.Old))
	replacement, newKnown := m.ConstantString(c.Arg(role.New))
	val := c.Value(role.Arg).Edit(func(p value.Part) value.Part {
		if p.Kind == value.Text && oldKnown && newKnown {
			p.Text = strings.ReplaceAll(p.Text, old, replacement)
		} else if p.Kind == value.Text {
			return value.Part{}
		}
		return p
	})
	if role.Old == catalog.None {
		val = m.Validated(val)
	}
	if replacement == "-" && (old == " " || role.Old == catalog.None) {
		return m.Slugs.Towards(c, val, model.Hyphenated)
	}
	return val
}

// Effect notes what a library call does to its operands: rand.Read(b), b.WriteString(s), query.Set(k, v).
func (m *Model) Effect(c *model.Call, role catalog.Role) {
	switch role := role.(type) {
	case catalog.Fill:
		m.Update(c.Cur, c.Caller, c.Arg(role.Target), func() value.Value {
			if role.Source == catalog.None {
				return m.Drawn(c)
			}
			return c.Value(role.Source).Only(model.Entropy, model.Fresh)
		})
	case catalog.Append:
		target := c.Arg(role.Target)
		m.Update(c.Cur, c.Caller, target, func() value.Value { return m.Concat(c.Expr, m.Eval(target), m.Appended(c, role)) })
	case catalog.SetQuery:
		m.Update(c.Cur, c.Caller, c.Recv, func() value.Value {
			and, is := value.Constant("&", c.Expr), value.Constant("=", c.Expr)
			return m.Concat(c.Expr, m.Eval(c.Recv), and, c.Value(0), is, c.Value(1))
		})
	}
}
