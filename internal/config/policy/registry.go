package policy

import (
	"slices"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/know/names"
)

// A Registry holds the entities and prefixes of every source.
type Registry struct {
	// Present says that the policy has entities with prefixes or registry files, even empty ones.
	Present  bool
	Entities []*Entity
	// Declarations are in order: entities first, then each registry file.
	Declarations []Declaration
	// ConstantTypes are the named types that the constants of Go registry files have.
	ConstantTypes []ConstantType

	byName   map[string]*Entity // by names.Key of the name and of each of its types
	byPrefix map[string][]Declaration
}

// An Entity is a kind of record that some source names.
type Entity struct {
	Name   string
	Types  []string // further Go type names
	Scheme Class    // zero unless the policy gives one
	Class  string
	Table  string
}

// A Declaration gives a prefix to an entity.
type Declaration struct {
	Prefix  string
	Entity  *Entity
	Retired bool
	Const   string // the Go constant's name, if it is one
	Alias   bool   // the constant is defined as another constant
	Pos     source.Position
}

// A ConstantType is a type by its name and the relative directory of its package.
// Dir is empty if the registry file lies in a dependency, or takes the type from an import.
type ConstantType struct{ Dir, Name string }

// Entity returns the entity with a name or Go type name, or nil.
func (r *Registry) Entity(name string) *Entity { return r.byName[names.Key(name)] }

// Declared returns the declarations of a prefix, in order.
func (r *Registry) Declared(prefix string) []Declaration { return r.byPrefix[prefix] }

// Retired reports whether any source declares a prefix as retired.
func (r *Registry) Retired(prefix string) bool {
	return slices.ContainsFunc(r.byPrefix[prefix], func(d Declaration) bool { return d.Retired })
}

// PrefixesOf returns the prefixes that an entity is minted with: those declared for it and not retired.
func (r *Registry) PrefixesOf(e *Entity) []string {
	var prefixes []string
	for _, d := range r.Declarations {
		if d.Entity == e && !r.Retired(d.Prefix) {
			prefixes = append(prefixes, d.Prefix)
		}
	}
	return prefixes
}

// Spellings returns the names that an entity goes by: if it is registered, its own and those of its types.
func (r *Registry) Spellings(name string) []string {
	if entity := r.Entity(name); entity != nil {
		return append([]string{entity.Name}, entity.Types...)
	}
	return []string{name}
}
