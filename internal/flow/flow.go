// Package flow works out, within one package, where the values of expressions come from.
// It knows Go and strings, and nothing of what they mean: that is a [Model]'s to say.
//
// One walk indexes the package's functions, assignments and calls. A value is then worked out
// backwards, on demand and once, through reaching assignments, struct fields (each apart) and calls.
//
// A value that comes from a parameter has an Input part, and each call puts its argument in.
// So a wrapper costs the same at any depth. [ParamSinks] does the same for the places where values land.
package flow

import (
	"go/ast"
	"go/types"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
)

// A Model gives values their meaning. Of its methods, only IsString, Owns and Exits are called during [Tracer.Walk].
type Model interface {
	value.Laws
	// Follows reports whether a type's values are worth following, and IsString whether + joins them.
	Follows(types.Type) bool
	IsString(types.Type) bool
	// Owns reports whether a package is among those whose code is followed.
	Owns(*types.Package) bool
	// SharedParameter names the place that a parameter is for other packages' arguments, or returns "".
	SharedParameter(fn *Function, i int) string
	// Exits reports whether a call of a function of another package never returns.
	Exits(*types.Func, *ast.CallExpr) bool

	// NeedsCheck reports whether a check would change a value, and Validated returns it so changed.
	NeedsCheck(value.Value) bool
	Validated(value.Value) value.Value
	// ReadKey returns the same for two calls or index expressions of a function that give the same value.
	ReadKey(ast.Expr) string

	// Zero returns the value of a variable that nothing was assigned to.
	Zero(types.Type) value.Value
	// Concat returns the string that the expression at joins.
	Concat(at ast.Node, operands ...value.Value) value.Value
	// Derive returns the value of something computed from values, as a sum or a character is.
	Derive(...value.Value) value.Value
	// Field returns the value of a field of base, which has the type holder.
	Field(field *types.Var, holder types.Type, base ast.Expr) value.Value
	// CallResult returns the value of a call's i-th result.
	CallResult(c *Call, i int) value.Value

	// CallMember returns that of a member of its first result, and ImportedMember of another package's variable, if they are known.
	CallMember(c *Call, m Member) (value.Value, bool)
	ImportedMember(v *types.Var, m Member, at ast.Expr) (value.Value, bool)
	// The others add what the model knows to a value that the language gives: when it takes a type, is read
	// from a variable, is a function's result, or is that of an index, slice, literal, function or new.
	Converted(v value.Value, typ types.Type, at ast.Node) value.Value
	Read(v value.Value, from *types.Var, at ast.Expr) value.Value
	Returned(v value.Value, fn *Function, i int) value.Value
	Refine(v value.Value, e ast.Expr) value.Value
}

// A Tracer follows values through one package. It is not safe for concurrent use.
type Tracer struct {
	syntax.Resolver
	value.Algebra
	Index
	solver
	AlsoIndexed types.Type // an inert type, or nil, whose variables and results the model wants in the index
	pkg         *types.Package
	model       Model

	// These are of the nodes that a trace has passed.
	operands map[ast.Node][]Hop
	searched map[ast.Expr]*operand
}

// New returns a tracer that has indexed nothing yet.
func New(pkg *types.Package, info *types.Info, model Model) *Tracer {
	calls := len(info.Selections) // about as many, and so are the assignments
	return &Tracer{
		Resolver: syntax.Resolver{Info: info},
		Algebra:  value.Algebra{Laws: model},
		Index: Index{
			Assignments: make([]Assignment, 0, calls), calls: make(map[*ast.CallExpr]*Call, calls),
			bodies: map[*types.Func]*Function{}, literals: map[*ast.FuncLit]*Function{},
			locals: map[*types.Var]*local{}, places: map[*types.Var]*Place{},
			changes: map[*types.Var][]change{}, members: map[memberKey]*Cell{},
		},
		pkg:   pkg,
		model: model,

		operands: map[ast.Node][]Hop{},
		searched: map[ast.Expr]*operand{},
	}
}
