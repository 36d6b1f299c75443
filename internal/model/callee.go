package model

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
)

// A Callee is a function or method, with all that the catalogue, the policy and facts say of it.
type Callee struct {
	flow.Target
	Symbol  string // importpath.Name or importpath.Type.Name
	Sig     *types.Signature
	Words   names.Name
	Roles   []catalog.Role
	Summary *Summary // if it is in another of the repository's packages

	Generator  bool // it is declared in a generator package
	Configured bool // the policy lists it under minters
	Port       bool // it is an interface's method that mints
	Logs       bool
	PrefixArg  catalog.Operand
	// Minted is what the implementations of a port return, if the link step found them.
	Minted  value.Value
	Claimed bool // it is a Prefix method that an ID type of this package calls

	validates bool
}

// Name is the callee as code names it: package.Func or Type.Method.
func (c *Callee) Name() string {
	if c.Func == nil {
		return "the function"
	}
	if owner := c.Owner(); owner != "" {
		return owner + "." + c.Func.Name()
	}
	return c.Func.Pkg().Name() + "." + c.Func.Name()
}

// Owner is the name of the type that declares a method.
func (c *Callee) Owner() string { return syntax.ReceiverName(c.Sig) }

// IsAbstract reports whether the callee is an interface's method.
func (c *Callee) IsAbstract() bool {
	return c.Sig.Recv() != nil && types.IsInterface(c.Sig.Recv().Type())
}

// RoleOf returns a role of a callee, which may be nil.
func RoleOf[R catalog.Role](c *Callee) (role R, ok bool) {
	if c == nil {
		return role, false
	}
	return catalog.Find[R](c.Roles)
}

// HasRole reports whether a callee, which may be nil, has a role.
func HasRole[R catalog.Role](c *Callee) bool {
	_, ok := RoleOf[R](c)
	return ok
}

// CalleeOf describes a function or method.
func (m *Package) CalleeOf(fn *types.Func) *Callee {
	return m.calleeOf(flow.Target{Func: fn.Origin(), Body: m.Body(fn.Origin())})
}

// FunctionIn describes the one function that an expression is or holds, or returns nil.
func (m *Package) FunctionIn(e ast.Expr) *Callee {
	target, _ := m.TargetOf(e)
	return m.calleeOf(target)
}

// Declaring describes the function whose declaration holds cur, or returns nil.
func (m *Package) Declaring(cur *syntax.Cursor) *Callee {
	for decl := range cur.Enclosing((*ast.FuncDecl)(nil)) {
		return m.CalleeOf(m.Info.Defs[decl.Node().(*ast.FuncDecl).Name].(*types.Func))
	}
	return nil
}

func (m *Package) calleeOf(target flow.Target) *Callee {
	if c, ok := m.callees[target]; ok || target == (flow.Target{}) {
		return c
	}
	c := &Callee{Target: target, PrefixArg: catalog.None}
	m.callees[target] = c
	if fn := target.Func; fn == nil {
		c.Sig = target.Body.Sig
	} else {
		c.Sig, c.Words = fn.Signature(), m.Words(fn.Name())
	}
	if fn := target.Func; fn != nil && fn.Pkg() != nil { // error.Error has no package
		c.Symbol, c.Roles, c.Summary = syntax.SymbolOf(fn), slices.Clip(RolesOf(fn, c.Owner())), m.ImportSummary(fn)
		c.Generator, c.Logs = m.IsGenerator(fn.Pkg()), m.isLogger(fn, c.Owner())
		for _, describe := range m.Describers {
			describe(c)
		}
	}
	c.validates = c.isValidator()
	return c
}

var (
	majorVersion = lazy.Regexp(`/v\d+$`)
	fatalLevel   = lazy.Regexp(`^(fatal|panic)(f|w|ln)?$`)
	logLevels    = []string{"trace", "debug", "info", "warn", "warning", "error", "fatal", "panic", "print", "log", "with"}
)

// isLogger reports whether fn belongs to a known logger, or is named for a level
// in a package or type that is named for logging: logging.Infof, Logger.With.
func (m *Package) isLogger(fn *types.Func, owner string) bool {
	pkg, words := fn.Pkg(), m.Words(fn.Name())
	if path := pkg.Path(); strings.Contains(path, "log") || strings.Contains(path, "zap") {
		if slices.Contains(catalog.Loggers, majorVersion().ReplaceAllString(path, "")) {
			return true
		}
	}
	if len(words) == 0 || !m.Words(owner).Says(names.Logs) && !m.Words(pkg.Name()).Says(names.Logs) {
		return false
	}
	return slices.ContainsFunc(logLevels, func(level string) bool {
		rest, ok := strings.CutPrefix(words[0], level)
		return ok && (rest == "" || rest == "f" || rest == "w" || rest == "ln")
	})
}

// DeclaredResult returns what the body or summary of c says of a result, as seen from the expression at.
func (m *Package) DeclaredResult(c *Callee, i int, at ast.Node) value.Value {
	switch {
	case c.Body != nil:
		return m.Result(c.Body, i).Edit(func(p value.Part) value.Part {
			if p.Kind == Fresh {
				p.Node = at // each call mints another
			}
			return p
		})
	case c.Summary != nil && i < len(c.Summary.Results) && len(c.Summary.Results[i]) > 0:
		return Enter(c.Summary.Results[i], at)
	}
	return value.Opaque
}

// Exits reports whether a call never returns: os.Exit(1), logger.Fatalf(…), or logger.Fatal().Err(err).Msg(…).
func (m *Package) Exits(fn *types.Func, call *ast.CallExpr) bool {
	if fn.Pkg() == nil {
		return false
	}
	owner := syntax.ReceiverName(fn.Signature())
	if _, ok := catalog.Find[catalog.Exit](RolesOf(fn, owner)); ok {
		return true
	}
	if summary := m.ImportSummary(fn); summary != nil && summary.Exits {
		return true
	}
	if words := m.Words(fn.Name()); len(words) > 0 && fatalLevel().MatchString(words[0]) {
		return m.isLogger(fn, owner)
	}
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok && m.isLogger(fn, owner) {
		if earlier, ok := selector.X.(*ast.CallExpr); ok {
			level, ok := m.Referent(earlier.Fun).(*types.Func)
			return ok && m.Exits(level, earlier)
		}
	}
	return false
}
