package share

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/model"
)

// A Store is a shape that the package puts into a shared place, with where it does.
type Store struct {
	model.Store
	// Last are the hops by which the shape may enter the place, and Part is the one to trace. A shape that says nothing has neither.
	Last []flow.Hop
	Part value.Part
}

type storeKey struct {
	place   string
	at      ast.Node
	part    value.Part
	outline string
	direct  bool
}

// Stores returns what the package puts into shared places, in an order that its source fixes.
func (m *Model) Stores() []Store {
	if m.listed != nil {
		return m.stores
	}
	m.listed, m.stores = map[storeKey]bool{}, m.filled
	if m.holdsMocks(m.Pass.Pkg) {
		return m.stores
	}
	for _, a := range m.Assignments {
		m.assignmentStores(a)
		m.slotStores(a)
	}
	m.contextStores()
	for _, c := range m.Calls {
		m.argumentStores(c)
	}
	for _, fn := range m.Functions {
		if fn.Obj != nil && fn.Sig.Recv() != nil {
			m.resultStores(fn)
		}
	}
	return m.stores
}

func (m *Model) assignmentStores(a flow.Assignment) {
	if a.Field == nil || a.Form != flow.FieldForm && a.Field.Pkg() == m.Pass.Pkg { // importers have that from a summary
		return
	}
	place := m.SharedPlace(a.Field, a.Holder)
	if place == "" {
		return
	}
	holdsID := model.HoldsID(m.Words(a.Name))
	v := model.StoredIn(m.CloseOver(a.Value(), nil), holdsID)
	if holdsID { // a reader takes it for a record's by its name
		v = v.Filter(func(s value.Shape) bool { return s.Is(model.RequestID) && !s[0].Has(model.Named) || s.Is(value.Input) })
	}
	if m.Words(a.Name).IsLink() { // an ID that is a link all by itself, as a feed entry's may be, is in no URL
		v = v.Filter(func(s value.Shape) bool { return !s.Is(model.RecordID) })
	}
	last := []flow.Hop{{From: a.Expr, Form: a.Form, Name: a.QualifiedName()}}
	if a.Expr == nil {
		last = m.Stored(a.Field)
	}
	m.add(place, v, last, func(value.Shape) bool { return a.Form == flow.FieldForm && a.Expr != nil })
}

// resultStores adds what a method returns, which a call through an interface may get.
func (m *Model) resultStores(fn *flow.Function) {
	for i := range fn.Sig.Results().Len() {
		if m.Shares(fn.Sig.Results().At(i).Type()) {
			v := m.CloseOver(model.AsArguments(model.WithoutMembers(m.Tracer.Result(fn, i)), fn), nil)
			m.add(model.ResultPlace(m.KeyOf(fn.Obj), i), v, m.Returns(fn), func(value.Shape) bool { return false })
		}
	}
}

// argumentStores adds the arguments of a call through an interface, and those that another package's function keeps.
// What a validator does to its argument is a check, and a role says all that there is to say.
func (m *Model) argumentStores(c *model.Call) {
	if c.Callee == nil || c.Func == nil || c.Callee.Logs || c.Callee.GivesVerdict() || len(c.Callee.Roles) > 0 {
		return
	}
	dynamic := c.Recv != nil && c.Callee.IsAbstract()
	if !dynamic && (c.Callee.Summary == nil || c.Callee.Summary.Kept == nil) {
		return
	}
	key := ""
	for i := range c.Callee.Sig.Params().Len() {
		if !m.Shares(c.Callee.Sig.Params().At(i).Type()) || !dynamic && !slices.Contains(c.Callee.Summary.Kept, i) {
			continue
		}
		if !dynamic {
			key = m.KeyOf(c.Func)
		} else if key == "" {
			key = m.methodOf(c)
		}
		direct := func(s value.Shape) bool { return !dynamic || !s.Has(value.Input) }
		for _, arg := range c.Operands(i) {
			if key != "" {
				m.add(model.ParameterPlace(key, i), m.CloseOver(m.Eval(arg), nil), []flow.Hop{{From: arg, Form: flow.ParameterForm, Name: c.Callee.Name()}}, direct)
			}
		}
	}
}

func (m *Model) add(place string, v value.Value, last []flow.Hop, direct func(value.Shape) bool) {
	for _, shape := range v {
		if len(shape) == 0 {
			continue
		}
		s := Store{Store: model.Store{Place: place, Direct: direct(shape)}}
		key := storeKey{place: place, direct: s.Direct}
		if part, ok := TellingPart(shape); ok && len(last) > 0 {
			s.Last, s.Part = last, part
			key.at, key.part, key.outline = last[0].From, part, shape.Outline()
		} else {
			shape = value.Opaque[0]
		}
		if shape.Is(value.Input) {
			key.at, key.part.Node = nil, nil // one copy between two places is like another
		}
		if !m.listed[key] {
			s.Shape, m.listed[key] = m.Portable(value.Value{shape}, nil)[0], true
			m.stores = append(m.stores, s)
		}
	}
}

// TellingPart returns the part that makes a shape worth following into other packages. Sentences and long joins are not.
func TellingPart(shape value.Shape) (value.Part, bool) {
	const mostParts = 6
	for i := model.Constants + 1; i < model.Interests; i++ {
		if i.Takes(shape) {
			return shape[slices.IndexFunc(shape, func(p value.Part) bool { return i.Takes(value.Shape{p}) })], true
		}
	}
	if len(shape) > mostParts || slices.ContainsFunc(shape, func(p value.Part) bool { return p.Kind == value.Text && !isWordOrPath(p.Text) }) {
		return value.Part{}, false
	}
	for _, kind := range []value.Kind{value.Input, model.Argument, value.Text} {
		if i := slices.IndexFunc(shape, func(p value.Part) bool { return p.Kind == kind }); i >= 0 {
			return shape[i], true
		}
	}
	return value.Part{}, false
}

// isWordOrPath reports whether a text could be a prefix or a piece of a route: "usr", "GET /users/{id}".
func isWordOrPath(text string) bool {
	const longest = 256
	method, path, _ := strings.Cut(text, " ")
	return len(text) <= longest && !strings.ContainsAny(strings.TrimLeft(path, " "), " \n") && (method == text || method == strings.ToUpper(method))
}
