package flow

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"

	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
)

var (
	idKinds        = []SinkKind{IDSink}
	requestIDKinds = []SinkKind{IDSink, RequestSink}
	secretKinds    = []SinkKind{SecretSink}
	linkKinds      = []SinkKind{LinkSink}
)

// kindsOf returns the sinks that a destination is by its name.
func kindsOf(name names.Name) []SinkKind {
	switch {
	case name.EndsInRequestID():
		return requestIDKinds
	case name.IsID():
		return idKinds
	case name.IsSecret():
		return secretKinds
	case name.IsLink():
		return linkKinds
	}
	return nil
}

func (t *tracer) assignmentSinks(a assignment) {
	if a.form == FieldForm {
		t.fieldSinks(a)
	}
	kinds := t.destinationKinds(a.name)
	if kinds == nil && a.form == FieldForm && t.holdsTheSecret(a) {
		kinds = secretKinds
	}
	if kinds == nil {
		return
	}
	if a.form == KeyForm && (t.isLogged(a.cur) || isType(a.holder, "net/http", "Header")) {
		return
	}
	value := t.evalSource(a.rvalue)
	if !value.has(Input, Formatted, Fresh, Entropy, ForeignID) && kinds[0] != LinkSink {
		return
	}
	for _, kind := range kinds {
		d := Detail{Kind: kind, Name: a.qualifiedName(), Form: a.form}
		switch kind {
		case IDSink:
			t.describeID(&d, a)
		case SecretSink:
			if t.guardsNothing(a.name, a.fn, a.qualifiedName()) {
				continue
			}
		case LinkSink:
			// A variable called url is as likely to be fetched as to be shown.
			if a.form == VariableForm {
				continue
			} else if t.isOutboundRequest(a.holder) {
				d.Kind = FetchSink
			}
		}
		t.emit(Sink{Detail: d, Value: value, Node: a.expr}, nil)
	}
}

// holdsTheSecret reports whether a field is the value of a struct named as a secret, as APIKey.Key and Token.Value are.
func (t *tracer) holdsTheSecret(a assignment) bool {
	if a.name != "Key" && a.name != "Value" || NamedType(a.holder) == nil {
		return false
	}
	holder := t.name(NamedType(a.holder).Name())
	return holder.IsSecret() && (a.name == "Value" || holder.Has("key"))
}

func (t *tracer) describeID(d *Detail, a assignment) {
	name := t.name(a.name)
	d.Entity = t.entityNamed(name)
	if a.form == ResultForm && name[0] == "new" && d.Entity != "" {
		d.Flags |= Constructor
	}
	holder := NamedType(a.holder)
	if a.form != FieldForm || holder == nil {
		return
	}
	if d.Entity == holder.Name() {
		d.Entity = t.entityOfType(holder)
	}
	if record := t.recordOf(a); len(name) == 1 && t.Owns(record.Pkg()) {
		d.Entity, d.Flags = t.entityOfType(record), OwnID
		if t.name(record.Name()).IsResponse() {
			d.Flags |= Message
		}
	}
}

// recordOf returns the struct whose own field an assignment sets. Of several that embed
// one another it is the outermost that is a registered entity, or else the outermost.
func (t *tracer) recordOf(a assignment) *types.TypeName {
	nested := []*types.TypeName{NamedType(a.holder)}
	if declarer, _ := declarationOf(a.field, a.holder); declarer != nil {
		nested = append(nested, declarer)
	}
	for cur := a.cur; a.base == nil; {
		outer, field := t.fieldAround(cur)
		if field == nil || !field.Embedded() || NamedType(t.info.TypeOf(outer.Node().(ast.Expr))) == nil {
			break
		}
		cur, nested = outer, slices.Insert(nested, 0, NamedType(t.info.TypeOf(outer.Node().(ast.Expr))))
	}
	registered := func(obj *types.TypeName) bool { return t.policy.Registry.Entity(t.entityOfType(obj)) != nil }
	return nested[max(slices.IndexFunc(nested, registered), 0)]
}

// guardsNothing reports whether a destination is called just a token, and its package, its function
// or that function's parameters, or any further name, speaks of locks, pages or the like.
func (t *tracer) guardsNothing(destination string, fn *function, further ...string) bool {
	around := append(further, t.scope.Name)
	if fn = fn.declared(); fn != nil && fn.obj != nil {
		around = append(around, fn.obj.Name(), t.callee(fn.obj).owner())
		for param := range fn.sig.Params().Variables() {
			if t.name(param.Name()).Says(names.Lock) {
				around = append(around, param.Name())
			}
		}
	}
	return t.name(destination).IsBareToken() && slices.ContainsFunc(around, func(identifier string) bool { return t.name(identifier).IsHarmless() })
}

// isOutboundRequest reports whether a struct describes a request to send: it has a method beside its URL, or is named so.
func (t *tracer) isOutboundRequest(holder types.Type) bool {
	if holder == nil || structOf(holder) == nil {
		return false
	}
	method, _, _ := types.LookupFieldOrMethod(holder, true, nil, "Method")
	obj := NamedType(holder)
	return method != nil && (obj == nil || t.name(obj.Name()).Has("request", "req"))
}

// parameterSinks treats the named parameters of a callee as destinations.
func (t *tracer) parameterSinks(c *call) {
	params := c.callee.sig.Params()
	for i := range params.Len() {
		name := params.At(i).Name()
		for _, kind := range t.destinationKinds(name) {
			if kind == LinkSink || kind == SecretSink && t.guardsNothing(name, c.fn, c.callee.Name()) {
				continue
			}
			d := Detail{Kind: kind, Name: name, Form: ParameterForm}
			if kind == IDSink {
				d.Entity = t.entityNamed(t.name(name))
			}
			for _, arg := range c.operands(catalog.Operand(i)) {
				t.emit(Sink{Detail: d, Value: t.eval(arg), Node: arg}, nil)
			}
		}
	}
}

var databaseTags = []string{"db", "gorm", "bun", "sql", "pg", "xorm", "bson", "ch", "dynamodbav", "firestore", "spanner", "boil"}

// fieldSinks emits the sinks that a field is other than by a destination's name.
func (t *tracer) fieldSinks(a assignment) {
	if !t.class(a.field.Type()).carries {
		return
	}
	t.followField(a)
	if t.name(a.name).IsSlug() {
		d := Detail{Kind: SlugSink, Name: a.name, Form: FieldForm}
		if t.overwrites(a) {
			d.Flags = Existing
		}
		t.emit(Sink{Detail: d, Value: t.evalSource(a.rvalue), Node: a.expr}, nil)
	}
	if class := t.class(a.field.Type()); class.isString || class.requestID != "" {
		if _, tag := declarationOf(a.field, a.holder); hasDatabaseTag(tag) {
			d := Detail{Kind: ColumnSink, Name: a.qualifiedName(), Form: FieldForm}
			t.emit(Sink{Detail: d, Value: t.evalSource(a.rvalue), Node: a.expr}, nil)
		}
	}
}

func hasDatabaseTag(tag reflect.StructTag) bool {
	return tag != "" && slices.ContainsFunc(databaseTags, func(key string) bool {
		value, ok := tag.Lookup(key)
		return ok && value != "-"
	})
}

// keepSinks records where slugs are stored. It looks at every store and call, so it does so only if a slug reaches a link.
func (t *tracer) keepSinks() {
	if !slices.ContainsFunc(t.sinks[LinkSink], func(s *Sink) bool { return s.Value.has(Slug) }) {
		return
	}
	keep := func(v Value, at ast.Node) {
		t.emit(Sink{Detail: Detail{Kind: KeepSink}, Value: v.filter(func(s Shape) bool { return !s.isPath() }), Node: at}, nil)
	}
	for _, a := range t.assignments {
		if a.form == FieldForm && !t.name(a.name).IsLink() || a.form == KeyForm && t.name(a.name).IsSlug() {
			keep(t.evalSource(a.rvalue), a.expr)
		}
	}
	for _, c := range t.callList {
		if c.callee != nil && len(c.callee.roles) == 0 && !c.callee.logs && (c.callee.isAbstract() || c.callee.words.Says(names.Stores)) {
			for _, arg := range c.args {
				keep(t.eval(arg), arg)
			}
		}
	}
}
