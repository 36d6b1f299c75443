package route

import (
	"encoding/hex"
	"go/ast"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/model"
)

// A package often fills a router that another one mounts. The router then passes through a shared place:
//
//	users.Routes(r.Group("/v1"))     // a parameter
//	r.Mount("/v1", users.Router())   // a result
//	r.Mount("/v1", users.API.Mux)    // a field or variable
//	r.Mount("/v1", server)           // the method ServeHTTP of a type
//	web.Serve(users.Router())        // a parameter that is a handler
//
// The one package names those places in the mounts of its routes, and the other records a handover. A [Linker] joins them.
// This file has the first side, and handover.go the second.

type sharing struct {
	sharedAs   map[ast.Node][]string // the places through which other packages can mount a root
	takenFrom  map[ast.Node]string   // the place that a root stands for, where the router itself is out of sight
	callbacks  []callback
	given      map[*flow.Function]bool // the functions that this package has a library call with a router
	parameters bool                    // are marked
}

func newSharing() sharing {
	return sharing{sharedAs: map[ast.Node][]string{}, takenFrom: map[ast.Node]string{}, given: map[*flow.Function]bool{}}
}

// A router that another package may pass begins with a part of this variant, whose Text lists the parameter's places.
// Its Label is spare if the package passes routers of its own too.
const parameterVariant, spare = "parameter", "spare"

func isParameter(p value.Part) bool { return p.Kind == model.Router && p.Variant == parameterVariant }

// The place of a result is named like that of a parameter, with this for its position.
const result = -1

// anyPlace begins the name of a place through which unrelated routers pass: one of an interface's method, or a parameter that is a handler.
const anyPlace = "*"

func placeName(words ...string) string { return hex.EncodeToString([]byte(model.Key(words...))) }

// placeAt names the place that a call of a function uses for a parameter or for the result.
// An interface's method stands for all methods of its name and signature.
func (m *Model) placeAt(fn *types.Func, i int) string {
	if recv := fn.Signature().Recv(); recv != nil && types.IsInterface(recv.Type()) {
		return m.methodPlace(fn, i)
	}
	place := placeName(syntax.SymbolOf(fn.Origin()), strconv.Itoa(i))
	if i != result && !m.Class(fn.Signature().Params().At(i).Type()).Router {
		return anyPlace + place
	}
	return place
}

func (m *Model) methodPlace(fn *types.Func, i int) string {
	parts := []string{fn.Name(), strconv.Itoa(i)}
	for _, list := range []*types.Tuple{fn.Signature().Params(), fn.Signature().Results()} {
		for v := range list.Variables() {
			parts = append(parts, types.TypeString(types.Unalias(v.Type()), nil))
		}
	}
	return anyPlace + placeName(parts...)
}

// placesAt names the places through which calls that the package does not follow reach a function's parameter or result.
func (m *Model) placesAt(fn *flow.Function, i int) (places []string) {
	if fn == nil || fn.Obj == nil {
		return nil
	}
	if fn.Obj.Exported() && m.Pass.Pkg.Name() != "main" {
		places = append(places, m.placeAt(fn.Obj, i))
	}
	if fn.Sig.Recv() != nil {
		places = append(places, m.methodPlace(fn.Obj, i))
	}
	return places
}

// variablePlace names a package-level variable or a field. Many structs of one package may embed the same router.
func variablePlace(v *types.Var) string {
	declarer, scope := "", v.Pkg().Scope()
	for _, name := range scope.Names() {
		obj, isType := scope.Lookup(name).(*types.TypeName)
		if !isType {
			continue
		}
		if fields := syntax.StructOf(obj.Type()); fields != nil && slices.Contains(slices.Collect(fields.Fields()), v.Origin()) {
			declarer = name
			break
		}
	}
	return placeName(v.Pkg().Path(), declarer, v.Name())
}

// passesRouter reports whether a parameter's routes are its caller's to mount. A struct around a router is so only
// outside the package that declares it, since that package sees what the struct's field holds.
func (m *Model) passesRouter(param *types.Var, in *types.Package) bool {
	class := m.Class(param.Type())
	return class.Router && (class.Inner == nil || class.Inner.Pkg() != in)
}

func isPlainHandler(typ types.Type) bool { return syntax.IsType(typ, "net/http", "Handler") }

// shareParameters marks, once, the routers and handlers that functions may be given from elsewhere.
func (m *Model) shareParameters() {
	if m.parameters {
		return
	}
	m.parameters = true
	for _, fn := range m.Functions {
		for i := 0; fn.Obj != nil && i < fn.Sig.Params().Len(); i++ {
			switch param := fn.Sig.Params().At(i); {
			case m.passesRouter(param, m.Pass.Pkg) && m.placesAt(fn, i) != nil:
				fn.Give(i, func() value.Value {
					part := value.Part{Kind: model.Router, Variant: parameterVariant, Text: strings.Join(m.placesAt(fn, i), " ")}
					if len(fn.CalledAt) > 0 || m.given[fn] {
						part.Label = spare
					}
					return value.Value{{part, {}}}
				})
			case isPlainHandler(param.Type()) && fn.Obj.Exported() && len(fn.CalledAt) == 0 && !isMiddleware(fn.Sig):
				root := &ast.Ident{NamePos: param.Pos(), Name: param.Name()}
				m.takenFrom[root] = m.placeAt(fn.Obj, i)
				fn.Give(i, func() value.Value { return value.Of(value.Part{Kind: model.Router, Node: root}) })
			}
		}
	}
}

// isMiddleware reports whether a function that takes a handler gives one back, which its callers then take for the same router.
func isMiddleware(sig *types.Signature) bool {
	return sig.Results().Len() > 0 && model.IsHandler(sig.Results().At(0).Type())
}

func (m *Model) isServable(typ types.Type) bool { return m.Class(typ).Router || model.IsHandler(typ) }

// shareRoots notes the places through which the package's routers leave it.
func (m *Model) shareRoots() {
	share := func(e ast.Expr, places ...string) {
		for _, root := range m.rootsOf(m.handlers([]ast.Expr{e})) {
			if root != nil && len(places) > 0 {
				m.sharedAs[root] = slices.Compact(slices.Sorted(slices.Values(slices.Concat(m.sharedAs[root], places))))
			}
		}
	}
	for _, a := range m.Assignments {
		switch {
		case a.Expr == nil:
		case a.Form == flow.ResultForm && a.Position == 0 && m.isServable(a.Function.Sig.Results().At(0).Type()):
			if places := m.placesAt(a.Function, result); places != nil && !m.wrapsParameter(a.Function) {
				share(a.Expr, places...)
			}
		case a.Field != nil && a.Field.Pkg() == m.Pass.Pkg && (a.Field.Exported() || a.Field.Embedded()) && m.isServable(a.Field.Type()):
			share(a.Expr, variablePlace(a.Field))
		}
	}
	for _, c := range m.Calls {
		switch in := c.Caller.TopLevel(); {
		case c.Func == nil:
		case c.Func.Name() == "ServeHTTP" && c.Recv != nil && in != nil && in.Obj != nil && in.Obj.Name() == "ServeHTTP":
			share(c.Recv, m.placeAt(in.Obj, result))
		case m.isElsewhere(c.Func) && len(c.Callee.Roles) == 0 && !isMiddleware(c.Callee.Sig):
			for i := range min(len(c.Args), c.Callee.Sig.Params().Len()) {
				if isPlainHandler(c.Callee.Sig.Params().At(i).Type()) {
					share(c.Args[i], m.placeAt(c.Func, i))
				}
			}
		}
	}
}

// wrapsParameter reports whether a function's result is only what it was given.
func (m *Model) wrapsParameter(fn *flow.Function) bool {
	v := m.Tracer.Result(fn, 0)
	return v.Has(value.Input) && !slices.ContainsFunc(slices.Concat(v...), isRoot)
}
