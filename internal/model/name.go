package model

import (
	"go/types"
	"slices"
	"strings"
	"sync"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/names"
)

// An identifier is what a name in the code says.
type identifier struct {
	words names.Name
	kinds []SinkKind // that a destination so named is
}

// allIdentifiers holds each identifier met so far. A repository's packages share most of theirs.
var allIdentifiers sync.Map

func (m *Package) identifier(text string) *identifier {
	id := m.identifiers[text]
	if id == nil {
		shared, ok := allIdentifiers.Load(text)
		if !ok {
			words := names.Of(text)
			shared, _ = allIdentifiers.LoadOrStore(strings.Clone(text), &identifier{words, kindsOf(words)})
		}
		id = shared.(*identifier)
		m.identifiers[text] = id
	}
	return id
}

// Words splits an identifier into its words.
func (m *Package) Words(identifier string) names.Name { return m.identifier(identifier).words }

// DestinationKinds returns the sinks that a variable, field, parameter or result is by its name.
func (m *Package) DestinationKinds(identifier string) []SinkKind {
	return m.identifier(identifier).kinds
}

func kindsOf(name names.Name) []SinkKind {
	switch {
	case name.EndsInRequestID():
		return []SinkKind{IDSink, RequestSink}
	case name.IsID():
		return []SinkKind{IDSink}
	case name.IsSecret():
		return []SinkKind{SecretSink}
	case name.IsLink():
		return []SinkKind{LinkSink}
	}
	return nil
}

// ResultName is what a result is called: by the function's name if it is the first and that name
// says anything, as in func NewUserID() string, and else by its own.
func (m *Package) ResultName(fn *flow.Function, i int) string {
	if i == 0 && fn.Obj != nil && m.DestinationKinds(fn.Obj.Name()) != nil {
		return fn.Obj.Name()
	}
	return fn.Sig.Results().At(i).Name()
}

// WithName adds to a value what the name of the variable, field or result that holds it says of it:
// requestID is a request ID unless it came from the URL, and what passes userID is taken for a user's.
func (m *Package) WithName(v value.Value, identifier string, class *Class) value.Value {
	id := m.identifier(identifier)
	if id.kinds == nil && !id.words.IsRequestID() {
		return v
	}
	name := id.words
	if class.IsString && name.IsRequestID() && !m.CloseOver(v, nil).Has(URLValue) {
		v = value.Union(v, value.Of(value.Part{Kind: RequestID, Traits: Named, Text: identifier}))
	}
	var passed value.Traits
	var entity string
	switch {
	case name.IsID():
		passed, entity = AsID, m.EntityNamed(name)
	case name.IsSecret():
		passed = AsSecret
	case name.IsLink():
		return v.Mark(AsLink, RecordID, Slug)
	default:
		return v
	}
	return v.Edit(func(p value.Part) value.Part {
		if p.Kind == Fresh || p.Kind == Entropy || p.Kind == value.Input {
			p.Traits |= passed
			if entity != "" && p.Kind != Entropy {
				p.Label = entity
			}
		}
		return p
	})
}

// EntityNamed returns the entity that a type's or ID destination's name speaks of: a registered one if any
// reading of the name is, else the name without its filler. CreateUserParams is User's; ownerID is nobody's.
func (m *Package) EntityNamed(name names.Name) string {
	if len(name) == 1 && name.IsID() {
		return ""
	}
	key := strings.Join(name, " ")
	entity, ok := m.entities[key]
	if !ok {
		entity = m.readEntity(name)
		m.entities[key] = entity
	}
	return entity
}

func (m *Package) readEntity(name names.Name) string {
	readings := name.Entities()
	for _, reading := range readings {
		if entity := m.Policy.Registry.Entity(reading); entity != nil {
			return entity.Name
		}
	}
	if bare := readings[len(readings)-1]; !name.IsID() || !names.IsRole(bare) {
		return bare
	}
	return ""
}

// EntityOfType returns the entity of a struct type. Its package's name stands in for one that
// is all filler, and goes before one that could be anything's, as in audit.Event.
func (m *Package) EntityOfType(obj *types.TypeName) string {
	entity := m.EntityNamed(m.Words(obj.Name()))
	// securityevent.Event, mailconfig.Config
	whole := m.Policy.Registry.Entity(obj.Pkg().Name())
	if whole != nil && entity != "" && m.Policy.Registry.Entity(entity) == nil && strings.HasSuffix(obj.Pkg().Name(), names.Key(entity)) {
		return whole.Name
	}
	if names.IsLayer(obj.Pkg().Name()) || m.Policy.Registry.Entity(entity) != nil || entity != "" && !names.IsVague(entity) {
		return entity
	}
	return m.EntityNamed(slices.Concat(m.Words(obj.Pkg().Name()), m.Words(entity)))
}

// IsRecordID reports whether a field of one of the repository's structs holds a record ID:
// by its name, unless public-ids lists that or its type.
func (m *Package) IsRecordID(field *types.Var) bool {
	listed := func(obj *types.TypeName) bool {
		return obj != nil && obj.Pkg() != nil && slices.Contains(m.Policy.PublicIDs, obj.Pkg().Path()+"."+obj.Name())
	}
	if alias, ok := field.Type().(*types.Alias); ok && listed(alias.Obj()) || listed(syntax.NamedType(field.Type())) {
		return false
	}
	return m.Words(field.Name()).IsRecordID() && !syntax.IsBool(field.Type()) && !m.Policy.IsPublicID(field.Name())
}
