package flow

import (
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
)

// typed adds to a value what its type says of it.
func (t *tracer) typed(v Value, typ types.Type) Value {
	switch class := t.class(typ); {
	case class.requestID != "":
		return union(v, single(Part{Kind: RequestID, Text: "the type " + class.requestID}))
	case class.id.Prefixed && !v.has(Fresh):
		return union(v, single(Part{Kind: PrefixedID, Scheme: class.id.Scheme}))
	}
	return v
}

// named adds to a value what the name of the variable, field or result that holds it says of it.
func (t *tracer) named(v Value, identifier string, class *typeClass) Value {
	spelt := t.spelling(identifier)
	if spelt.kinds == nil && !spelt.words.IsRequestID() {
		return v
	}
	name := spelt.words
	if class.isString && name.IsRequestID() && !t.closeOver(v, nil).has(URLValue) {
		v = union(v, single(Part{Kind: RequestID, Traits: Named, Text: identifier}))
	}
	var passed Traits
	var entity string
	switch {
	case name.IsID():
		passed, entity = AsID, t.entityNamed(name)
	case name.IsSecret():
		passed = AsSecret
	case name.IsLink():
		return v.mark(AsLink, RecordID, Slug)
	default:
		return v
	}
	return v.edit(func(p Part) Part {
		if p.Kind == Fresh || p.Kind == Entropy || p.Kind == Input {
			p.Traits |= passed
			if entity != "" && p.Kind != Entropy {
				p.Entity = entity
			}
		}
		return p
	})
}

// entityNamed returns the entity that a type's or ID destination's name speaks of: a registered one
// if any reading of the name is, else the name without its filler. A role is no entity.
func (t *tracer) entityNamed(name names.Name) string {
	if len(name) == 1 && name.IsID() {
		return ""
	}
	key := strings.Join(name, " ")
	entity, ok := t.entities[key]
	if !ok {
		entity = t.readEntity(name)
		t.entities[key] = entity
	}
	return entity
}

func (t *tracer) readEntity(name names.Name) string {
	readings := name.Entities()
	for _, reading := range readings {
		if entity := t.policy.Registry.Entity(reading); entity != nil {
			return entity.Name
		}
	}
	if bare := readings[len(readings)-1]; !name.IsID() || !names.IsRole(bare) {
		return bare
	}
	return ""
}

// entityOfType returns the entity of a struct type. Its package's name stands in for one that
// is all filler, and goes before one that could be anything's, as in audit.Event.
func (t *tracer) entityOfType(obj *types.TypeName) string {
	entity := t.entityNamed(t.name(obj.Name()))
	if names.IsLayer(obj.Pkg().Name()) || t.policy.Registry.Entity(entity) != nil || entity != "" && !names.IsVague(entity) {
		return entity
	}
	return t.entityNamed(slices.Concat(t.name(obj.Pkg().Name()), t.name(entity)))
}

func requestID(origin string, role catalog.RequestID) Value {
	part := Part{Kind: RequestID, Text: origin}
	if role.Provider {
		part.Traits = Provider
	}
	return single(part)
}
