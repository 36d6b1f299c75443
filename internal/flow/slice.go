package flow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
)

// WholeCap is the length from which keeping the start of a string caps it rather than cuts it.
const WholeCap = 32

// The bounds of a slice expression that are not constant numbers.
const (
	Variable = -1
	End      = -2
)

func (d Detail) caps() bool {
	return d.Cut == catalog.Slice && d.Low == 0 && (d.High == End || d.High >= WholeCap)
}

func (t *tracer) evalSlice(e *ast.SliceExpr) Value {
	value := t.eval(e.X)
	if over := t.info.TypeOf(e.X); over == nil || !isText(over) || t.sliceDetail(e).caps() {
		return value
	}
	var pieces Value
	for _, part := range value.Parts(Fresh) {
		part.Traits |= Stored | Piece
		pieces = append(pieces, Shape{part})
	}
	return union(entropyOf(value), pieces)
}

func (t *tracer) sliceDetail(e *ast.SliceExpr) Detail {
	d := Detail{Kind: CutSink, Cut: catalog.Slice, Name: "slicing", High: End}
	if e.Low != nil {
		d.Low, _ = t.bound(e.Low)
	}
	if e.High != nil {
		d.High, d.Limit = t.bound(e.High)
	}
	return d
}

// bound returns the number that a slice's bound is, or else the parameter that it is, counted from 1.
// One that is named as a limit counts as the end, and min(len(s), n) as n.
func (t *tracer) bound(e ast.Expr) (number, parameter int) {
	if value := t.info.Types[e].Value; value != nil {
		n, _ := constant.Int64Val(constant.ToInt(value))
		return int(n), 0
	}
	if limited, ok := ast.Unparen(e).(*ast.CallExpr); ok && t.builtin(limited) == "min" {
		for _, arg := range limited.Args {
			if number, parameter = t.bound(arg); number != Variable || parameter > 0 {
				return number, parameter
			}
		}
	}
	v := t.variableOf(e)
	if v != nil && v.Kind() == types.ParamVar {
		if inputs := t.eval(e).Wholes(Input); len(inputs) == 1 {
			return Variable, int(inputs[0].Param) + 1
		}
	}
	if l := t.locals[v]; l != nil && len(l.defs) == 1 && l.defs[0].expr != nil {
		if number, parameter = t.bound(l.defs[0].expr); number != Variable {
			return number, parameter
		}
	}
	if v != nil && t.name(v.Name()).Says(names.Limit) {
		return End, 0
	}
	return Variable, 0
}

func (t *tracer) sliceSink(cur *Cursor, e *ast.SliceExpr) {
	isString := func(e ast.Expr) bool {
		if conversion, ok := e.(*ast.CallExpr); ok && len(conversion.Args) == 1 && t.info.Types[conversion.Fun].IsType() {
			e = conversion.Args[0] // to runes or bytes
		}
		return t.classOf(e).isString
	}
	d := t.sliceDetail(e)
	if _, isArray := t.info.TypeOf(e.X).Underlying().(*types.Array); isArray && t.classOf(e.X).id.Scheme != "" {
		if d.High > 0 {
			d.High *= 2 // a byte is about two characters of the ID's text
		}
	} else if !slices.ContainsFunc(t.origins(e.X, 1), isString) {
		return
	}
	t.cutSink(d, cur, e.X, t.headTaken(e))
}

// headTaken returns the text that s[len(head):] or s[len(head)+1:] takes off, or nil.
func (t *tracer) headTaken(e *ast.SliceExpr) Value {
	low, separator := ast.Unparen(e.Low), emptyString
	if sum, ok := low.(*ast.BinaryExpr); ok && sum.Op == token.ADD {
		if n, _ := t.bound(sum.Y); n == len(t.policy.Separator) {
			low, separator = sum.X, text(t.policy.Separator, sum.Y)
		}
	}
	if length, ok := low.(*ast.CallExpr); ok && t.builtin(length) == "len" && e.High == nil {
		return combine(e, []Value{t.eval(length.Args[0]), separator})
	}
	return nil
}

var precision = regexp.MustCompile(`^%[-0-9]*\.(\d+)[sv]$`)

// precisionSinks treats an argument that a format cuts short, as %.8s does, as sliced.
func (t *tracer) precisionSinks(c *call, template catalog.Operand) {
	format, _ := t.constantString(c.operand(template))
	if !strings.Contains(format, ".") || strings.ContainsAny(format, "[*") {
		return
	}
	for i, directive := range verb.FindAllString(strings.ReplaceAll(format, "%%", ""), -1) {
		arg, digits := c.operand(template+1+catalog.Operand(i)), precision.FindStringSubmatch(directive)
		if arg != nil && digits != nil {
			high, _ := strconv.Atoi(digits[1])
			t.cutSink(Detail{Kind: CutSink, Cut: catalog.Slice, Name: directive, High: high}, c.cur, arg, nil)
		}
	}
}
