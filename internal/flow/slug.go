package flow

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/know/names"
)

// hyphenates reports whether a strings.Replacer was made to turn spaces into hyphens.
func (t *tracer) hyphenates(replacer ast.Expr) bool {
	for _, origin := range t.origins(replacer, 2) {
		made, ok := origin.(*ast.CallExpr)
		for i := 0; ok && i+1 < len(made.Args); i += 2 {
			if old, _ := t.constantString(made.Args[i]); old == " " && isHyphen(t.eval(made.Args[i+1])) {
				return true
			}
		}
	}
	return false
}

func isHyphen(v Value) bool { return len(v) == 1 && v[0].Outline() == "-" }

// towardsSlug notes one of the two steps that make a slug, and returns one once both are done.
func (t *tracer) towardsSlug(c *call, v Value, step Traits) Value {
	other := (lowered | hyphenated) &^ step
	if slices.ContainsFunc(v, func(s Shape) bool { return slices.ContainsFunc(s, func(p Part) bool { return p.Has(other) }) }) {
		return t.slug(c, c.args...)
	}
	return v.mark(step, Unknown, Input, URLValue)
}

// makesSlug reports whether the callee is named for slugs, or lies in a package that is, and is given text.
func (t *tracer) makesSlug(c *call) bool {
	callee := c.callee
	if len(c.args) == 0 || !strings.Contains(strings.ToLower(callee.Func.Name()+callee.Func.Pkg().Name()), "slug") {
		return false
	}
	// One that needs a context or a database looks a slug up.
	looksUp := callee.words.Says(names.LooksUp) || isType(t.info.TypeOf(c.args[0]), "context", "Context")
	return !looksUp && (!callee.isAbstract() || !callee.words.Has("get"))
}

func (t *tracer) slug(c *call, from ...ast.Expr) Value {
	part := Part{Kind: Slug, Text: c.callee.Name(), node: c.expr}
	if slices.ContainsFunc(from, t.isTitled) {
		part.Traits = Titled
	}
	return single(part)
}

// slugMadeBy moves a slug that is the callee's whole result to the call, the outermost one that makes it.
func (t *tracer) slugMadeBy(c *call, result Value) Value {
	slugs := result.Wholes(Slug)
	if len(slugs) == 0 {
		return result
	}
	made := t.slug(c, c.args...)
	if slices.ContainsFunc(slugs, func(p Part) bool { return p.Has(Titled) }) {
		made = made.mark(Titled, Slug)
	}
	return union(result.filter(func(s Shape) bool { return len(s) != 1 || s[0].Kind != Slug }), made)
}

// isTitled reports whether an expression, or what its variables were assigned, mentions a title, name, label or path.
func (t *tracer) isTitled(e ast.Expr) bool {
	var mentions func(e ast.Expr, steps int) bool
	mentions = func(e ast.Expr, steps int) bool {
		for node := range ast.Preorder(e) {
			if lit, ok := node.(*ast.BasicLit); ok && t.name(lit.Value).IsTitle() {
				return true
			}
			id, ok := node.(*ast.Ident)
			if !ok {
				continue
			}
			if t.name(id.Name).IsTitle() {
				return true
			}
			if v := t.variableOf(id); steps > 0 && v != nil && !v.IsField() && t.class(v.Type()).isString {
				if slices.ContainsFunc(t.origins(id, 1)[1:], func(from ast.Expr) bool { return mentions(from, steps-1) }) {
					return true
				}
			}
		}
		return false
	}
	return mentions(e, 2)
}
