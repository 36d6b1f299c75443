// Package slug finds where slugs are made from text, and where they are kept.
package slug

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
)

// A Model gives slugs their meaning in one package.
type Model struct{ *model.Package }

// Hyphenates reports whether a strings.Replacer was made to turn spaces into hyphens: strings.NewReplacer(" ", "-").
func (m *Model) Hyphenates(replacer ast.Expr) bool {
	for _, origin := range m.Origins(replacer, 2) {
		made, ok := origin.(*ast.CallExpr)
		for i := 0; ok && i+1 < len(made.Args); i += 2 {
			if old, _ := m.ConstantString(made.Args[i]); old == " " && IsHyphen(m.Eval(made.Args[i+1])) {
				return true
			}
		}
	}
	return false
}

// IsHyphen reports whether a value is the constant "-".
func IsHyphen(v value.Value) bool { return len(v) == 1 && v[0].Outline() == "-" }

// Towards notes one of the two steps that make a slug, and returns one once both are done:
//
//	strings.ReplaceAll(strings.ToLower(title), " ", "-")
func (m *Model) Towards(c *model.Call, v value.Value, step value.Traits) value.Value {
	other := (model.Lowered | model.Hyphenated) &^ step
	if slices.ContainsFunc(v, func(s value.Shape) bool {
		return slices.ContainsFunc(s, func(p value.Part) bool { return p.Has(other) })
	}) {
		return m.Made(c, c.Args...)
	}
	return v.Mark(step, value.Unknown, value.Input, model.URLValue)
}

// Makes reports whether the callee is named for slugs, or lies in a package that is, and is given text:
// slugify(title) and slug.Make(title), but not FindBySlug(s) or store.Slug(ctx, id).
func (m *Model) Makes(c *model.Call) bool {
	callee := c.Callee
	if len(c.Args) == 0 || !strings.Contains(strings.ToLower(callee.Func.Name()+callee.Func.Pkg().Name()), "slug") {
		return false
	}
	// One that needs a context or a database looks a slug up.
	looksUp := callee.Words.Says(names.LooksUp) || syntax.IsType(m.Info.TypeOf(c.Args[0]), "context", "Context")
	return !looksUp && (!callee.IsAbstract() || !callee.Words.Has("get"))
}

// Made returns the slug that a call makes from some expressions.
func (m *Model) Made(c *model.Call, from ...ast.Expr) value.Value {
	part := value.Part{Kind: model.Slug, Text: c.Callee.Name(), Node: c.Expr}
	if slices.ContainsFunc(from, m.isTitled) {
		part.Traits = model.Titled
	}
	return value.Of(part)
}

// MadeBy moves a slug that is the callee's whole result to the call, the outermost one that makes it.
func (m *Model) MadeBy(c *model.Call, result value.Value) value.Value {
	slugs := result.Wholes(model.Slug)
	if len(slugs) == 0 {
		return result
	}
	made := m.Made(c, c.Args...)
	if slices.ContainsFunc(slugs, func(p value.Part) bool { return p.Has(model.Titled) }) {
		made = made.Mark(model.Titled, model.Slug)
	}
	return value.Union(result.Filter(func(s value.Shape) bool { return len(s) != 1 || s[0].Kind != model.Slug }), made)
}

// isTitled reports whether an expression, or what its variables were assigned, mentions a title,
// name, label or path: post.Title, or s after s := r.FormValue("name").
func (m *Model) isTitled(e ast.Expr) bool {
	var mentions func(e ast.Expr, steps int) bool
	mentions = func(e ast.Expr, steps int) bool {
		for node := range ast.Preorder(e) {
			if lit, ok := node.(*ast.BasicLit); ok && m.Words(lit.Value).IsTitle() {
				return true
			}
			id, ok := node.(*ast.Ident)
			if !ok {
				continue
			}
			if m.Words(id.Name).IsTitle() {
				return true
			}
			if v := m.VariableOf(id); steps > 0 && v != nil && !v.IsField() && m.Class(v.Type()).IsString {
				if slices.ContainsFunc(m.Origins(id, 1)[1:], func(from ast.Expr) bool { return mentions(from, steps-1) }) {
					return true
				}
			}
		}
		return false
	}
	return mentions(e, 2)
}
