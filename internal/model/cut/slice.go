package cut

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/text"
)

// WholeCap is the length from which keeping the start of a string caps it rather than cuts it.
const WholeCap = 32

// Caps reports whether a cut only limits a value's length, as id[:64] does.
func Caps(d model.Detail) bool {
	return d.Cut == catalog.Slice && d.Low == 0 && (d.High == model.End || d.High >= WholeCap)
}

// Sliced returns the value of a slice expression whose operand has the value val. Of text, only pieces remain.
func (m *Model) Sliced(val value.Value, e *ast.SliceExpr) value.Value {
	if over := m.Info.TypeOf(e.X); over == nil || !syntax.IsText(over) || Caps(m.sliceDetail(e)) {
		return val
	}
	if e.Low != nil && !slices.ContainsFunc(val, func(s value.Shape) bool { return !s.Is(value.Text) }) {
		return m.Derive(m.Eval(e.Low)) // letters[i : i+1] is as random as i
	}
	var pieces value.Value
	for _, part := range val.Parts(model.Fresh) {
		part.Traits |= model.Stored | model.Piece
		pieces = append(pieces, value.Shape{part})
	}
	return value.Union(m.Derive(val), pieces)
}

func (m *Model) sliceDetail(e *ast.SliceExpr) model.Detail {
	d := model.Detail{Kind: model.CutSink, Cut: catalog.Slice, Name: "slicing", High: model.End}
	if e.Low != nil {
		d.Low, _ = m.bound(e.Low)
	}
	if e.High != nil {
		d.High, d.Limit = m.bound(e.High)
	}
	return d
}

// bound returns the number that a slice's bound is, or else the parameter that it is, counted from 1.
// One that is named as a limit, as in id[:maxLen], counts as the end, and min(len(id), n) as n.
func (m *Model) bound(e ast.Expr) (number, parameter int) {
	if val := m.Info.Types[e].Value; val != nil {
		n, _ := constant.Int64Val(constant.ToInt(val))
		return int(n), 0
	}
	if limited, ok := ast.Unparen(e).(*ast.CallExpr); ok && m.Builtin(limited) == "min" {
		for _, arg := range limited.Args {
			if number, parameter := m.bound(arg); number != model.Variable || parameter > 0 {
				return number, parameter
			}
		}
	}
	v := m.VariableOf(e)
	if v != nil && v.Kind() == types.ParamVar {
		if inputs := m.Eval(e).Wholes(value.Input); len(inputs) == 1 {
			return model.Variable, int(inputs[0].Param) + 1
		}
	}
	if assigned := m.Reaching(v, e.Pos()); len(assigned) == 1 && assigned[0].Expr != nil {
		if number, parameter := m.bound(assigned[0].Expr); number != model.Variable {
			return number, parameter
		}
	}
	if v != nil && m.Words(v.Name()).Says(names.Limit) {
		return model.End, 0
	}
	return model.Variable, 0
}

// lengthIn returns the input that a bound is, given its parameter. It takes a cut of a function's own ID to the callers:
//
//	func NewCode(n int) string { return ulid.Make().String()[:n] }
func (m *Model) lengthIn(bound ast.Expr, parameter int) value.Value {
	for node := range ast.Preorder(bound) {
		if id, ok := node.(*ast.Ident); ok && m.VariableOf(id) != nil {
			if inputs := m.Eval(id).Wholes(value.Input); len(inputs) == 1 && int(inputs[0].Param) == parameter-1 {
				return value.Of(inputs[0])
			}
		}
	}
	return nil
}

func (m *Model) sliceSink(cur *syntax.Cursor, e *ast.SliceExpr) {
	isString := func(e ast.Expr) bool {
		if conversion, ok := e.(*ast.CallExpr); ok && len(conversion.Args) == 1 && m.Info.Types[conversion.Fun].IsType() {
			e = conversion.Args[0] // to runes or bytes
		}
		return m.ClassOf(e).IsString
	}
	d := m.sliceDetail(e)
	if _, isArray := m.Info.TypeOf(e.X).Underlying().(*types.Array); isArray && m.ClassOf(e.X).ID.Scheme != "" {
		if d.High > 0 {
			d.High *= 2 // a byte is about two characters of the ID's text
		}
	} else if !slices.ContainsFunc(m.Origins(e.X, 1), isString) {
		return
	}
	m.cutSink(d, cur, e.X, m.headTaken(e))
}

// headTaken returns the text that s[len(head):] or s[len(head)+1:] takes off, or nil.
func (m *Model) headTaken(e *ast.SliceExpr) value.Value {
	low, separator := ast.Unparen(e.Low), value.Empty
	if sum, ok := low.(*ast.BinaryExpr); ok && sum.Op == token.ADD {
		if n, _ := m.bound(sum.Y); n == len(m.Policy.Separator) {
			low, separator = sum.X, value.Constant(m.Policy.Separator, sum.Y)
		}
	}
	if length, ok := low.(*ast.CallExpr); ok && m.Builtin(length) == "len" && e.High == nil {
		return m.Combine(e, []value.Value{m.Eval(length.Args[0]), separator})
	}
	return nil
}

var precision = lazy.Regexp(`^%[-0-9]*\.(\d+)[sv]$`)

// precisionSinks treats an argument that a format cuts short, as %.8s does, as sliced.
func (m *Model) precisionSinks(c *model.Call, template catalog.Operand) {
	format, _ := m.ConstantString(c.Arg(template))
	if !strings.Contains(format, ".") || strings.ContainsAny(format, "[*") {
		return
	}
	for i, directive := range text.Verb.FindAllString(strings.ReplaceAll(format, "%%", ""), -1) {
		arg, digits := c.Arg(template+1+catalog.Operand(i)), precision().FindStringSubmatch(directive)
		if arg != nil && digits != nil {
			high, _ := strconv.Atoi(digits[1])
			m.cutSink(model.Detail{Kind: model.CutSink, Cut: catalog.Slice, Name: directive, High: high}, c.Cur, arg, nil)
		}
	}
}
