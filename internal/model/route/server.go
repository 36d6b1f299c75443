package route

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/result/record"
)

// Registrations returns the places that name a function by which a generator lets its server be used.
// Whether the function is generated, and what it serves, is for a reader of its file to say.
func (m *Model) Registrations() []record.Registration {
	var list []record.Registration
	add := func(at ast.Node, fn *types.Func, router value.Value, in *flow.Function) {
		mounts := m.mounts(m.signed(router, m.signsOfName(fn)...), in)
		list = append(list, record.Registration{Site: m.Scope.Site(at), Package: fn.Pkg().Path(), Func: entryName(fn), Mounts: mounts})
	}
	for _, c := range m.Calls {
		if m.isServerEntry(c.Callee) && !m.isServedLater(c) {
			add(c.Expr.Fun, c.Callee.Func, m.Combine(c.Expr, []value.Value{m.serverRouter(c), slashed(m.baseURL(c))}), c.Caller)
		}
	}
	for _, cur := range m.References {
		callee := m.FunctionIn(cur.Node().(ast.Expr))
		if m.isServerEntry(callee) && !slices.ContainsFunc(m.Calls, func(c *model.Call) bool { return c.Fun == cur.Node() }) {
			var in *flow.Function
			if declaring := m.Declaring(cur); declaring != nil {
				in = declaring.Body
			}
			add(cur.Node(), callee.Func, value.Empty, in)
		}
	}
	return list
}

// isServerEntry reports whether a function, which may be nil, is named and shaped like one of these.
// A dependency's must show its generator in its signature.
//
//	oapi-codegen  Handler, HandlerFromMux…, HandlerWithOptions, RegisterHandlers…
//	ogen          NewServer
//	go-swagger    NewPetsAPI, PetsAPI.Serve
//	grpc-gateway  RegisterPetsHandler…
//	kratos        RegisterPetsHTTPServer
func (m *Model) isServerEntry(c *model.Callee) bool {
	if c == nil || c.Func == nil || c.Func.Pkg() == nil || len(c.Roles) > 0 || c.Body != nil && !m.Policy.Generated {
		return false
	}
	name, sig := c.Func.Name(), c.Sig
	takes := func(is func(*types.TypeName) bool) bool {
		return slices.ContainsFunc(slices.Collect(sig.Params().Variables()), func(v *types.Var) bool {
			obj := syntax.NamedType(v.Type())
			return obj != nil && obj.Pkg() != nil && is(obj)
		})
	}
	switch {
	case sig.Recv() != nil:
		return name == "Serve" && isSwaggerAPI(sig.Recv().Type())
	case name == "NewServer":
		return sig.Results().Len() > 0 && hasMethod(sig.Results().At(0).Type(), "FindPath")
	case strings.HasPrefix(name, "New") && strings.HasSuffix(name, "API"):
		return sig.Results().Len() == 1 && isSwaggerAPI(sig.Results().At(0).Type())
	case name == "Handler", name == "HandlerWithOptions", strings.HasPrefix(name, "HandlerFromMux"), strings.HasPrefix(name, "RegisterHandlers"):
		return m.Owns(c.Func.Pkg()) || takes(func(obj *types.TypeName) bool { return obj.Name() == "ServerInterface" })
	case strings.HasPrefix(name, "Register"):
		return m.Owns(c.Func.Pkg()) && (strings.Contains(name, "Handler") || strings.HasSuffix(name, "HTTPServer")) ||
			takes(func(obj *types.TypeName) bool {
				path := obj.Pkg().Path()
				return obj.Name() == "ServeMux" && strings.Contains(path, "grpc-gateway") ||
					obj.Name() == "Server" && strings.Contains(path, "kratos") && strings.HasSuffix(name, "HTTPServer")
			})
	}
	return false
}

func hasMethod(typ types.Type, name string) bool {
	return slices.ContainsFunc(syntax.MethodsOf(typ), func(fn *types.Func) bool { return fn.Name() == name })
}

func isSwaggerAPI(typ types.Type) bool {
	if obj := syntax.NamedType(typ); obj == nil || !strings.HasSuffix(obj.Name(), "API") {
		return false
	}
	fields := syntax.StructOf(typ)
	return fields != nil &&
		slices.ContainsFunc(slices.Collect(fields.Fields()), func(f *types.Var) bool { return f.Name() == "handlers" && syntax.IsMap(f.Type()) })
}

func isOgenPrefix(c *model.Callee) bool { return c.Func != nil && c.Func.Name() == "WithPathPrefix" }

// entryName names a server by a function. go-swagger's own main calls the constructor, and leaves only Serve to hand-written code.
func entryName(fn *types.Func) string {
	if api := syntax.ReceiverName(fn.Signature()); api != "" {
		return "New" + api
	}
	return fn.Name()
}

// isServedLater reports whether a call only builds an API, whose handler the package gets by another call.
func (m *Model) isServedLater(c *model.Call) bool {
	return c.Recv == nil && isSwaggerAPI(c.ResultType(0)) && slices.ContainsFunc(m.Calls, func(other *model.Call) bool {
		return other.Recv != nil && m.isServerEntry(other.Callee) && types.Identical(other.Callee.Sig.Recv().Type(), c.ResultType(0))
	})
}

// serverRouter returns the router that a registration is given, or else a new one.
func (m *Model) serverRouter(c *model.Call) value.Value {
	for _, arg := range c.Args {
		var router value.Value
		// The implementation of the API may hold a router too.
		if class := m.ClassOf(arg); class.Router && class.Inner == nil {
			router = m.Eval(arg)
		} else {
			router = m.option(arg, "BaseRouter")
		}
		if len(router) > 0 {
			return router
		}
	}
	// oapi-codegen makes a router of whichever library the repository uses. The other generators have their own.
	made := value.Of(value.Part{Kind: model.Router, Node: c.Expr})
	if !strings.HasPrefix(c.Callee.Func.Name(), "Handler") {
		made[0][0].Text = library(c)
	}
	return m.signed(made, slices.Concat(m.signsOf(c.Caller), m.signsOfTarget(c))...)
}

// baseURL returns the prefix that a registration is given beside its router.
func (m *Model) baseURL(c *model.Call) value.Value {
	for i, arg := range c.Args {
		if i < c.Callee.Sig.Params().Len() && m.IsString(m.Info.TypeOf(arg)) && m.Words(c.Callee.Sig.Params().At(i).Name()).Says(names.BasePath) {
			return value.OrUnknown(m.Eval(arg))
		}
		if base := m.option(arg, "BaseURL"); len(base) > 0 {
			return base
		}
	}
	return m.optionsPrefix(c.Args)
}

// option returns what a struct of options has in a field, or nil.
func (m *Model) option(options ast.Expr, name string) value.Value {
	obj := syntax.NamedType(m.Info.TypeOf(options))
	if obj == nil || !strings.HasSuffix(obj.Name(), "Options") {
		return nil
	}
	if lit, ok := syntax.Pointee(options).(*ast.CompositeLit); ok {
		for field, e := range m.FieldsOf(lit) {
			if field.Name() == name {
				return m.Eval(e)
			}
		}
		return nil
	}
	if member, _, _ := types.LookupFieldOrMethod(obj.Type(), true, nil, name); member == nil {
		return nil
	}
	return m.fieldOf(options, name, 1)
}
