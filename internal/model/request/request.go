// Package request finds what a server takes from a request, such as its ID and its
// parameters, and where values leave again: in a log, a header, a redirect or a response.
package request

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
)

// A Model gives requests and responses their meaning in one package.
type Model struct {
	*model.Package
	keyed map[string]*flow.Place // what is stored under each context key

	// These are built when they are first needed.
	clauses map[types.Object]*ast.CaseClause  // of the variables that type switches declare
	stores  map[*types.Var][]*flow.Assignment // of storesTo

	// These are nil unless errors are followed.
	returned map[*flow.Function][]ast.Expr
	errors   map[*flow.Function]*ErrorText
}

// New adds the model to a package.
func New(pkg *model.Package) *Model {
	m := &Model{Package: pkg, keyed: map[string]*flow.Place{}}
	if followsErrors(m.Policy) {
		m.AlsoIndexed = errorType
	}
	m.Describers = append(m.Describers, func(c *model.Callee) {
		if slices.Contains(m.Policy.RequestIDs.Funcs, c.Symbol) {
			c.Roles = append(c.Roles, catalog.RequestID{})
		}
	}, m.describeSender)
	m.SinkRules[model.ExposeSink].Unless = value.Checked
	// A URL that a helper builds around its parameter and fetches is fetched for each caller.
	fetch := &m.SinkRules[model.FetchSink]
	fetch.Inputs = flow.AnyInputs
	fetch.Settled = func(s *model.Sink) bool {
		inURL := func(p value.Part) bool { return p.Has(model.InURL) }
		return len(s.Value.Wholes(value.Input)) == 0 && !slices.ContainsFunc(s.Value.Parts(value.Input), inURL)
	}
	m.SinkRules[model.ResponseSink].Argument = func(c *model.Call, i catalog.Operand) value.Value { return m.sentArgument(c, int(i)) }
	return m
}

// IDIn returns a request ID that a value may be: a proven one, or with TrustAll one that is only named so.
func IDIn(v value.Value, trust policy.Trust) (value.Part, bool) {
	ids := v.Wholes(model.RequestID)
	if i := slices.IndexFunc(ids, func(p value.Part) bool { return !p.Has(model.Named) }); i >= 0 {
		return ids[i], true
	}
	if len(ids) > 0 && trust == policy.TrustAll {
		return ids[0], true
	}
	return value.Part{}, false
}

// Result returns the result of a call in a role that reads a request.
func (m *Model) Result(c *model.Call, role catalog.Role) (value.Value, bool) {
	switch role := role.(type) {
	case catalog.RequestID:
		return model.RequestIDFrom(c.Callee.Name(), role), true
	case catalog.GetHeader:
		return m.readHeader(c.Expr, c.Recv, c.Arg(role.Key), role.Side), true
	case catalog.Load:
		if model.HasRole[catalog.Store](c.Callee) && len(c.Args) > 1 {
			return value.Opaque, true
		}
		return m.load(c.Arg(role.Key), role), true
	case catalog.PathParam:
		return m.PathParam(c.Value(role.Key)), true
	case catalog.QueryValue:
		var key value.Value
		if i := slices.IndexFunc(c.Args, func(arg ast.Expr) bool { return m.ClassOf(arg).IsString }); i >= 0 {
			key = m.Eval(c.Args[i])
		}
		return m.QueryValue(key), true
	}
	return nil, false
}

// Indexed returns the value of an index expression that reads a request: r.Header[k], query[k] or mux.Vars(r)[k].
func (m *Model) Indexed(e *ast.IndexExpr) (value.Value, bool) {
	over := m.Info.TypeOf(e.X)
	if obj := syntax.NamedType(over); obj != nil {
		for _, role := range model.RolesOf(obj, "") {
			switch role := role.(type) {
			case catalog.GetHeader:
				return m.readHeader(e, e.X, e.Index, role.Side), true
			case catalog.QueryValue:
				return m.QueryValue(m.Eval(e.Index)), true
			}
		}
	}
	if syntax.IsMap(over) && m.Eval(e.X).Has(model.URLValue) {
		return m.PathParam(m.Eval(e.Index)), true
	}
	return nil, false
}

// QueryKey marks a Keyed input whose argument names a value of the query or a form.
const QueryKey = model.Named

// routeParameter begins the Text of a record ID that comes from the route.
const routeParameter = "the route parameter "

// PathParam returns the value of the route parameter with a name.
func (m *Model) PathParam(key value.Value) value.Value {
	val := m.fromURL(key, 0)
	for _, shape := range key {
		if name, ok := shape.Constant(); ok && m.Words(name).IsRecordID() && !m.Policy.IsPublicID(name) {
			val = value.Union(val, value.Of(value.Part{Kind: model.RecordID, Text: routeParameter + name}))
		}
	}
	return val
}

// QueryValue returns the value that the query or a form has under a name.
func (m *Model) QueryValue(key value.Value) value.Value { return m.fromURL(key, QueryKey) }

// fromURL returns what is read under a key, whose name says whether that is a request ID.
func (m *Model) fromURL(key value.Value, traits value.Traits) value.Value {
	val := value.Of(value.Part{Kind: model.URLValue})
	for _, shape := range key {
		if name, ok := shape.Constant(); ok && m.Words(name).EndsInRequestID() {
			val = value.Union(val, value.Of(value.Part{Kind: model.RequestID, Traits: model.Named, Text: name}))
		} else if shape.Is(value.Input) && (traits != QueryKey || !shape[0].Has(value.Passed|value.Keyed)) {
			// What this is depends on the name that a caller asks for.
			wrapper := shape[0]
			wrapper.Traits = wrapper.Traits&^(noString|QueryKey) | value.Keyed | traits
			val = value.Union(val, value.Of(wrapper))
		}
	}
	return val
}

// Bound returns the value of a field that a framework fills from the URL or a header, or nil:
//
//	Trace     string `header:"X-Request-Id"`
//	RequestID string `path:"request_id"`
func (m *Model) Bound(tag reflect.StructTag, field *types.Var) value.Value {
	if tag == "" {
		return nil
	}
	if header, ok := tag.Lookup("header"); ok && m.isRequestIDHeader(header) {
		return value.Of(value.Part{Kind: model.RequestID, Text: "the " + header + " header"})
	}
	for _, source := range urlTags {
		key, _, _ := strings.Cut(tag.Get(source), ",")
		if key != "" && (m.Words(key).EndsInRequestID() || m.Words(field.Name()).IsRequestID()) {
			if !m.IsString(field.Type()) {
				return m.QueryValue(nil)
			}
			return m.QueryValue(value.Constant(key, nil))
		}
	}
	return nil
}

// IsBoundUnchecked reports whether a framework fills a field from the URL or a header, with no tag that has it validated.
func IsBoundUnchecked(tag reflect.StructTag) bool {
	has := func(key string) bool { return tag.Get(key) != "" && tag.Get(key) != "-" }
	checks := func(key string) bool { return strings.Trim(presenceOnly.Replace(tag.Get(key)), ",") != "" }
	return (slices.ContainsFunc(urlTags, has) || has("header")) && !slices.ContainsFunc([]string{"binding", "validate", "format", "pattern"}, checks)
}

var (
	urlTags      = []string{"path", "uri", "param", "params", "query", "form"}
	presenceOnly = strings.NewReplacer("required", "", "omitempty", "")
)
