package flow

import (
	"go/ast"
	"go/constant"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/idlint/idlint/internal/catalog"
)

// textResult returns the result of a call in a role that makes or reshapes text.
func (t *tracer) textResult(c *call, role catalog.Role) (Value, bool) {
	switch role := role.(type) {
	case catalog.Pass:
		return t.operand(c, role.Arg), true
	case catalog.Parse:
		return t.operand(c, role.Arg).mark(Checked, RequestID, Input), true
	case catalog.Suffix:
		var suffixes Value
		for _, id := range t.operand(c, catalog.Receiver).Parts(Fresh) {
			suffixes = append(suffixes, Shape{id})
		}
		return orUnknown(suffixes), true
	case catalog.Random, catalog.Clock:
		return entropy(c.callee.Name()), true
	case catalog.Digest:
		return entropyOf(t.operand(c, role.Arg)), true
	case catalog.FormatTime:
		// A day or a month names a period; only seconds are meant to tell events apart.
		if layout, _ := t.constantString(c.operand(0)); strings.Contains(layout, "05") {
			return entropyOf(t.operand(c, catalog.Receiver)), true
		}
	case catalog.Format:
		return t.formatted(c, role.Template), true
	case catalog.Concat, catalog.JoinSlice:
		return t.joined(c, role), true
	case catalog.Recase:
		return t.recased(c, role), true
	case catalog.Replace:
		return t.replaced(c, role), true
	case catalog.Cut:
		if t.onlyTidies(c, role) {
			return t.operand(c, role.Arg), true
		} else if role.Op == catalog.Trim || role.Op == catalog.TrimPrefix {
			return t.operand(c, role.Arg).only(Entropy, Slug), true
		}
	}
	return nil, false
}

// onlyTidies reports whether a call trims nothing but spaces, quotes or slashes.
func (t *tracer) onlyTidies(c *call, cut catalog.Cut) bool {
	needle, constant := t.constantString(c.operand(cut.Needle))
	return (cut.Op == catalog.Trim || cut.Op == catalog.TrimPrefix) && constant && strings.Trim(needle, " \t\r\n\"/") == ""
}

var verb = regexp.MustCompile(`%[-+# 0]*(?:\[\d+\])?(\*|\d*)(\.(?:\*|\d*))?(?:\[(\d+)\])?[a-zA-Z%]`)

// formatted returns what fmt.Sprintf gives for the call's arguments from the format on.
func (t *tracer) formatted(c *call, format catalog.Operand) Value {
	var set shapeSet
	for _, shape := range t.operand(c, format) {
		if len(shape) == 1 && shape[0].Kind == Input && c.expr.Ellipsis.IsValid() {
			wrapper := shape[0]
			wrapper.Kind = Formatted
			set.add(Shape{wrapper})
		} else {
			set.addAll(concat(c.expr, t.formatPieces(c, shape, format)...))
		}
	}
	return set.shapes
}

// formatPieces returns in order the text and the arguments that one shape of a format gives.
func (t *tracer) formatPieces(c *call, shape Shape, format catalog.Operand) []Value {
	var pieces []Value
	next := 0
	argument := func(i int) Value {
		if e := c.operand(format + 1 + catalog.Operand(i)); e != nil && !c.expr.Ellipsis.IsValid() {
			return orUnknown(t.eval(e))
		}
		return unknown
	}
	for _, part := range shape {
		if part.Kind != Text {
			pieces = append(pieces, single(part))
			continue
		}
		rest := part.Text
		literal := func(s string) {
			if part.Text = s; s != "" {
				pieces = append(pieces, single(part))
			}
		}
		for found := verb.FindStringIndex(rest); found != nil; found = verb.FindStringIndex(rest) {
			directive := rest[found[0]:found[1]]
			literal(rest[:found[0]])
			if rest = rest[found[1]:]; directive == "%%" {
				literal("%")
				continue
			}
			if _, index, ok := strings.Cut(directive, "["); ok {
				n, _ := strconv.Atoi(index[:strings.Index(index, "]")])
				next = max(n-1, 0)
			}
			next += strings.Count(directive, "*")
			if strings.HasSuffix(directive, "T") {
				pieces = append(pieces, unknown)
			} else {
				pieces = append(pieces, argument(next))
			}
			next++
		}
		literal(rest)
	}
	return pieces
}

// joinPieces returns in order the values and separators that a Concat or JoinSlice call joins, if they can be told apart.
func (t *tracer) joinPieces(c *call, role catalog.Role) ([]Value, bool) {
	elements := c.args
	var separator Value
	if fixed, ok := role.(catalog.Concat); ok {
		separator = text(fixed.Separator, c.expr)
	} else if lit, ok := ast.Unparen(c.args[0]).(*ast.CompositeLit); ok {
		elements, separator = lit.Elts, t.operand(c, 1)
	} else {
		return nil, false
	}
	var pieces []Value
	for i, e := range elements {
		if i > 0 {
			pieces = append(pieces, separator)
		}
		pieces = append(pieces, orUnknown(t.eval(e)))
	}
	return pieces, !c.expr.Ellipsis.IsValid()
}

func (t *tracer) joined(c *call, role catalog.Role) Value {
	if pieces, ok := t.joinPieces(c, role); ok {
		return concat(c.expr, pieces...)
	}
	elements, separator := t.eval(c.args[len(c.args)-1]), text("/", c.expr)
	if _, ok := role.(catalog.JoinSlice); ok {
		elements, separator = t.operand(c, 0), t.operand(c, 1)
		if words, ok := ast.Unparen(c.args[0]).(*ast.CallExpr); ok && t.calls[words] != nil && len(words.Args) > 0 && isHyphen(separator) {
			return t.towardsSlug(c, t.eval(words.Args[0]), hyphenated)
		}
	}
	return concat(c.expr, unknown, separator, orUnknown(elements.only(Entropy, RecordID, Slug, Input)), unknown)
}

// appended returns what an Append call adds.
func (t *tracer) appended(c *call, role catalog.Append) Value {
	if hasRole[catalog.Format](c.callee) {
		return t.formatted(c, role.Arg)
	}
	if char := t.info.Types[c.operand(role.Arg)].Value; char != nil && char.Kind() == constant.Int {
		code, _ := constant.Int64Val(char)
		return text(string(rune(code)), c.operand(role.Arg))
	}
	return orUnknown(t.operand(c, role.Arg))
}

func (t *tracer) recased(c *call, role catalog.Recase) Value {
	value := t.operand(c, 0).edit(func(p Part) Part {
		if p.Kind == Text && role.Lower {
			p.Text = strings.ToLower(p.Text)
		} else if p.Kind == Text {
			p.Text = strings.ToUpper(p.Text)
		}
		return p
	})
	if role.Lower {
		return t.towardsSlug(c, value, lowered)
	}
	return value
}

func (t *tracer) replaced(c *call, role catalog.Replace) Value {
	old, oldKnown := t.constantString(c.operand(role.Old))
	replacement, newKnown := t.constantString(c.operand(role.New))
	value := t.operand(c, role.Arg).edit(func(p Part) Part {
		if p.Kind == Text && oldKnown && newKnown {
			p.Text = strings.ReplaceAll(p.Text, old, replacement)
		} else if p.Kind == Text {
			return Part{}
		}
		return p
	})
	if role.Old == catalog.None {
		value = value.mark(Checked, RequestID, Input)
	}
	if replacement == "-" && (old == " " || role.Old == catalog.None) {
		return t.towardsSlug(c, value, hyphenated)
	}
	return value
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
	looksUp := callee.words.Has("by", "find", "lookup", "resolve", "load", "fetch", "parse") || isType(t.info.TypeOf(c.args[0]), "context", "Context")
	return !looksUp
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
