package flow

import (
	"go/ast"
	"go/constant"
	"regexp"
	"strconv"
	"strings"

	"github.com/idlint/idlint/internal/know/catalog"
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
	case catalog.ReplacePairs:
		if value := t.operand(c, 0); t.hyphenates(c.recv) {
			return t.towardsSlug(c, value, hyphenated), true
		} else {
			return value.only(Fresh, Entropy, Slug), true
		}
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
