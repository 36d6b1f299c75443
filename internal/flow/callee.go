package flow

import (
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
)

// A Callee is a function or method, with all that the catalogue, the policy and facts say of it.
type Callee struct {
	Func       *types.Func // nil for a function literal
	Symbol     string      // importpath.Name or importpath.Type.Name
	Generator  bool        // it is declared in a generator package
	Configured bool        // the policy lists it under minters

	roles     []catalog.Role
	sig       *types.Signature
	words     names.Name
	prefixArg catalog.Operand
	port      bool
	logs      bool
	validates bool
	local     *function // its body, if that is in this package
	summary   *Summary  // if it is in another
}

// Name is the callee as a message names it: package.Func or Type.Method.
func (c *Callee) Name() string {
	if c.Func == nil {
		return "the function"
	}
	if owner := c.owner(); owner != "" {
		return owner + "." + c.Func.Name()
	}
	return c.Func.Pkg().Name() + "." + c.Func.Name()
}

func (c *Callee) owner() string { return receiverName(c.sig) }

func receiverName(sig *types.Signature) string {
	if recv := sig.Recv(); recv != nil && NamedType(recv.Type()) != nil {
		return NamedType(recv.Type()).Name()
	}
	return ""
}

// symbolOf names a function as a policy does.
func symbolOf(fn *types.Func) string {
	if owner := receiverName(fn.Signature()); owner != "" {
		return fn.Pkg().Path() + "." + owner + "." + fn.Name()
	}
	return fn.Pkg().Path() + "." + fn.Name()
}

func (c *Callee) isAbstract() bool {
	return c.sig.Recv() != nil && types.IsInterface(c.sig.Recv().Type())
}

func roleOf[R catalog.Role](c *Callee) (R, bool) { return catalog.Find[R](c.roles) }

func hasRole[R catalog.Role](c *Callee) bool {
	_, ok := roleOf[R](c)
	return ok
}

func (t *tracer) callee(fn *types.Func) *Callee {
	fn = fn.Origin()
	c, ok := t.callees[fn]
	if ok {
		return c
	}
	c = &Callee{Func: fn, sig: fn.Signature(), words: t.name(fn.Name()), prefixArg: catalog.None}
	t.callees[fn] = c
	if fn.Pkg() == nil { // error.Error
		return c
	}
	owner := c.owner()
	c.Symbol = symbolOf(fn)
	c.roles = slices.Clip(rolesOf(fn, owner))
	c.Generator = t.isGenerator(fn.Pkg())
	c.summary = t.importSummary(fn)
	c.logs = t.isLogger(c, owner)
	t.findPrefixArg(c)
	t.configure(c)
	t.guessRegistrar(c)
	c.validates = c.isValidator()
	c.port = !hasRole[catalog.Mint](c) && t.isPort(c)
	return c
}

// configure adds the roles that the policy gives.
func (t *tracer) configure(c *Callee) {
	for _, m := range t.policy.Minters {
		if m.Func != c.Symbol {
			continue
		}
		mint, _ := roleOf[catalog.Mint](c)
		if mint.Scheme != m.Scheme {
			mint = catalog.Mint{Scheme: m.Scheme, Ordered: catalog.AlwaysOrdered(m.Scheme)}
		}
		c.roles, c.Configured = append([]catalog.Role{mint}, c.roles...), true
		if m.PrefixArg != catalog.None {
			c.prefixArg = m.PrefixArg
		}
	}
	for _, r := range t.policy.Routes.Funcs {
		if r.Func == c.Symbol {
			route := catalog.Route{Syntax: catalog.Braces | catalog.Colons, Template: r.PathArg, Router: catalog.Receiver, Nests: true}
			c.roles = append(c.roles, route)
		}
	}
	if slices.Contains(t.policy.RequestIDs.Funcs, c.Symbol) {
		c.roles = append(c.roles, catalog.RequestID{})
	}
}

func (t *tracer) findPrefixArg(c *Callee) {
	mint, _ := roleOf[catalog.Mint](c)
	parse, _ := roleOf[catalog.Parse](c)
	if method := t.mintingMethodLike(c); method != nil {
		c.prefixArg = method.PrefixArg
	}
	if !mint.Prefixed && !parse.Prefixed && !c.Generator && !slices.Contains(t.scope.Service.Generator.Ports, c.Symbol) {
		return
	}
	for i := range c.sig.Params().Len() {
		param := c.sig.Params().At(i)
		if t.class(param.Type()).isString && (param.Name() == "prefix" || c.Generator && t.isPrefixType(param.Type())) {
			c.prefixArg = catalog.Operand(i)
			return
		}
	}
}

func (t *tracer) isPrefixType(typ types.Type) bool {
	obj := NamedType(typ)
	if obj == nil {
		return false
	}
	for _, declared := range t.policy.Registry.ConstantTypes {
		if declared.Name == obj.Name() {
			return true
		}
	}
	return obj.Name() == "Prefix"
}

var (
	majorVersion = regexp.MustCompile(`/v\d+$`)
	logLevels    = []string{"trace", "debug", "info", "warn", "warning", "error", "fatal", "panic", "print", "log", "with"}
)

// isLogger reports whether c belongs to a known logger, or is named for a level in a package or type named for logging.
func (t *tracer) isLogger(c *Callee, owner string) bool {
	pkg := c.Func.Pkg()
	if path := pkg.Path(); strings.Contains(path, "log") || strings.Contains(path, "zap") {
		if slices.Contains(catalog.Loggers, majorVersion.ReplaceAllString(path, "")) {
			return true
		}
	}
	if len(c.words) == 0 || !t.name(owner).Says(names.Logs) && !t.name(pkg.Name()).Says(names.Logs) {
		return false
	}
	return slices.ContainsFunc(logLevels, func(level string) bool {
		rest, ok := strings.CutPrefix(c.words[0], level)
		return ok && (rest == "" || rest == "f" || rest == "w" || rest == "ln")
	})
}

// isValidator reports whether passing a string to c counts as checking it.
func (c *Callee) isValidator() bool {
	results := c.sig.Results()
	if results.Len() == 0 || c.sig.Params().Len() == 0 || c.logs || c.words.Says(names.Measures) {
		return false
	}
	if cut, ok := roleOf[catalog.Cut](c); ok {
		return cut.Op == catalog.Unpack || cut.Op == catalog.Probe || cut.Needle == catalog.None && c.sig.Recv() != nil
	}
	if hasRole[catalog.Parse](c) || c.words.Says(names.Checks) {
		return true
	}
	return results.Len() == 1 && (isBool(results.At(0).Type()) || c.sig.Params().Len() == 1 && isError(results.At(0).Type()))
}

// givesVerdict reports whether c is named for saying that a whole value is well formed, and returns only that.
func (c *Callee) givesVerdict() bool {
	results := c.sig.Results()
	verdict := results.Len() == 1 && (isBool(results.At(0).Type()) || isError(results.At(0).Type()))
	// checkRequestID says so; checkIsEU and matchesRegion ask about a part.
	vague := c.words.Says(names.Inspects) && !c.words.IsID() && !c.words.Has("format", "valid")
	return verdict && c.words.Says(names.Checks) && !vague
}

func isBool(typ types.Type) bool {
	return typ != nil && types.Identical(typ.Underlying(), types.Typ[types.Bool])
}

var errorType = types.Universe.Lookup("error").Type()

func isError(typ types.Type) bool { return types.Identical(typ, errorType) }
