package text

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
)

// Verb matches a directive of package fmt.
var Verb = regexp.MustCompile(`%[-+# 0]*(?:\[\d+\])?(\*|\d*)(\.(?:\*|\d*))?(?:\[(\d+)\])?[a-zA-Z%]`)

// Formatted returns what fmt.Sprintf gives for the call's arguments from the format on.
func (m *Model) Formatted(c *model.Call, format catalog.Operand) value.Value {
	var set value.Set
	for _, shape := range c.Value(format) {
		if len(shape) == 1 && shape[0].Kind == value.Input && c.Expr.Ellipsis.IsValid() {
			wrapper := shape[0]
			wrapper.Kind = value.Formatted
			set.Add(value.Shape{wrapper})
		} else {
			set.AddAll(m.Concat(c.Expr, m.FormatPieces(c, shape, format)...))
		}
	}
	return set.Value()
}

func (m *Model) FormatPieces(c *model.Call, shape value.Shape, format catalog.Operand) []value.Value {
	var pieces []value.Value
	next := 0
	argument := func(i int) value.Value {
		if e := c.Arg(format + 1 + catalog.Operand(i)); e != nil && !c.Expr.Ellipsis.IsValid() {
			return value.OrUnknown(m.Eval(e))
		}
		return value.Opaque
	}
	for _, part := range shape {
		if part.Kind != value.Text {
			pieces = append(pieces, value.Of(part))
			continue
		}
		rest := part.Text
		literal := func(s string) {
			part.Text = s
			if s != "" {
				pieces = append(pieces, value.Of(part))
			}
		}
		for found := Verb.FindStringIndex(rest); found != nil; found = Verb.FindStringIndex(rest) {
			directive := rest[found[0]:found[1]]
			literal(rest[:found[0]])
			rest = rest[found[1]:]
			if directive == "%%" {
				literal("%")
				continue
			}
			if _, index, ok := strings.Cut(directive, "["); ok {
				n, _ := strconv.Atoi(index[:strings.Index(index, "]")])
				next = max(n-1, 0)
			}
			next += strings.Count(directive, "*")
			if strings.HasSuffix(directive, "T") {
				pieces = append(pieces, value.Opaque)
			} else {
				pieces = append(pieces, argument(next))
			}
			next++
		}
		literal(rest)
	}
	return pieces
}
