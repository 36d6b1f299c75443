package model

import (
	"go/ast"
	"go/token"
	"sort"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
)

// A Call is a call, with what is known of the function that it calls.
type Call struct {
	*flow.Call
	Callee *Callee // nil if the function is a value of unknown origin
}

// CallAt returns the call that a node is, or nil.
func (m *Package) CallAt(node ast.Node) *Call {
	if c := m.Tracer.CallAt(node); c != nil {
		return m.Calls[c.Index]
	}
	return nil
}

// CalleeAt returns the function that a node is a call of, or nil.
func (m *Package) CalleeAt(node ast.Node) *Callee {
	if c := m.CallAt(node); c != nil {
		return c.Callee
	}
	return nil
}

// CallsIn returns the calls in the top-level function that fn is or lies in, from pos on.
func (m *Package) CallsIn(fn *flow.Function, pos token.Pos) []*Call {
	calls := m.Calls[fn.TopLevel().FirstCall:fn.TopLevel().EndCall]
	return calls[sort.Search(len(calls), func(i int) bool { return calls[i].Expr.Pos() >= pos }):]
}

// Arg returns the expression of an operand, or nil if the call lacks it.
func (c *Call) Arg(i catalog.Operand) ast.Expr { return c.Operand(int(i)) }

// ArgsAt is Arg, but gives all the arguments of a variadic parameter.
func (c *Call) ArgsAt(i catalog.Operand) []ast.Expr { return c.Operands(int(i)) }

// Value returns the value of an operand.
func (c *Call) Value(i catalog.Operand) value.Value { return c.Passes(int(i)) }

// Applied puts a call's arguments in for the inputs of its callee.
func (m *Package) Applied(c *Call, v value.Value) value.Value {
	return m.apply(c, m.ofInstances(c, v), (*Call).Value)
}

func (m *Package) apply(c *Call, v value.Value, argument func(*Call, catalog.Operand) value.Value) value.Value {
	return m.Substitute(v, c.Expr, func(input value.Part) (value.Value, bool) {
		switch {
		case !c.Body.Takes(input):
			return nil, false
		case input.Kind == value.Formatted || input.Has(value.Keyed):
			return m.Computed(c, input), true
		}
		return argument(c, catalog.Operand(input.Param)), true
	})
}

// IsLogged reports whether the expression at cur is a direct argument of a log call, or an entry of a literal that is:
//
//	log.Print(id[:8])
//	log.WithFields(Fields{"short": id[:8]})
func (m *Package) IsLogged(cur *syntax.Cursor) bool {
	for outer := range cur.Parent().Enclosing() {
		switch node := outer.Node().(type) {
		case *ast.ParenExpr, *ast.KeyValueExpr, *ast.CompositeLit:
		case *ast.CallExpr:
			callee := m.CalleeAt(node)
			return callee != nil && callee.Logs
		default:
			return false
		}
	}
	return false
}
