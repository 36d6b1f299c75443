package flow

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/idlint/idlint/internal/catalog"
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
		part.Traits |= Used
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
	if v != nil && t.name(v.Name()).Has("max", "maximum", "limit") {
		return End, 0
	}
	return Variable, 0
}

func (t *tracer) sliceSink(cur inspector.Cursor, e *ast.SliceExpr) {
	isString := func(e ast.Expr) bool {
		if conversion, ok := e.(*ast.CallExpr); ok && len(conversion.Args) == 1 && t.info.Types[conversion.Fun].IsType() {
			e = conversion.Args[0] // to runes or bytes
		}
		return t.classOf(e).isString
	}
	if !slices.ContainsFunc(t.origins(e.X, 1), isString) {
		return
	}
	// s[len(head):] takes head off.
	var head ast.Expr
	if length, ok := ast.Unparen(e.Low).(*ast.CallExpr); ok && t.builtin(length) == "len" && e.High == nil {
		head = length.Args[0]
	}
	t.cutSink(t.sliceDetail(e), cur, e.X, head)
}
