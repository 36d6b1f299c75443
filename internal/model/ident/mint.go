package ident

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
)

// A Mint is a call of a catalogued or configured minter, or a reference to one.
type Mint struct {
	model.Reference
	ID value.Part // what it gives
	// Within is the function declaration that holds it, or nil.
	Within *model.Callee
	// Returned says that Within gives this ID, or a string that ends in it, to its callers.
	Returned bool
}

// Mints returns those of the references that mint.
func (m *Model) Mints(references []model.Reference) []Mint {
	var mints []Mint
	for _, r := range references {
		role, ok := model.RoleOf[catalog.Mint](r.Callee)
		if !ok || r.Call != nil && !m.mints(r.Call, role) || r.Call == nil && role.When == catalog.IfEmpty {
			continue
		}
		var result types.Type
		if r.Call != nil {
			result = r.Call.ResultType(0)
		}
		mint := Mint{Reference: r, ID: m.fresh(r.Callee, result, r.Cursor.Node()), Within: m.Declaring(r.Cursor)}
		if mint.Within != nil && mint.Within.Sig.Results().Len() > 0 {
			returned := m.Tracer.Result(mint.Within.Body, 0).Parts(model.Fresh)
			mint.Returned = slices.ContainsFunc(returned, func(p value.Part) bool { return p.Node == mint.ID.Node })
		}
		mints = append(mints, mint)
	}
	slices.SortStableFunc(mints, func(a, b Mint) int { return m.CompareNodes(a.Name, b.Name) })
	return mints
}

// A Minted is a fresh ID that is all of a value, but for a prefix.
type Minted struct {
	value.Part
	Prefix   string     // if it is constant, without the separator
	Head     value.Part // the first part of the whole
	Prefixed bool       // something stands before the ID, constant or not
}

// Scheme returns the ID's scheme, if that is known.
func (id Minted) Scheme() catalog.Scheme { return model.SchemeOf(id.Part) }

// MintedIn returns the fresh IDs that a value may be.
func (m *Model) MintedIn(v value.Value) []Minted {
	return slices.DeleteFunc(m.ids(v), func(id Minted) bool { return id.Has(model.Stored | model.Printed) })
}

// At returns the fresh IDs that reach a sink, with those that its own function mints and reads back
// from a record. A record that comes from elsewhere may have any of the IDs that its field is ever given.
func (m *Model) At(sink *model.Sink) []Minted {
	return slices.DeleteFunc(m.ids(sink.Value), func(id Minted) bool {
		return id.Has(model.Stored) && !syntax.Contains(m.DeclarationAt(id.Node.Pos()), sink.Node.Pos())
	})
}

func (m *Model) ids(v value.Value) []Minted {
	var list []Minted
	for _, shape := range v {
		if len(shape) == 0 || shape[0].Has(value.Callable) {
			continue
		}
		id := Minted{Part: shape[len(shape)-1], Head: shape[0], Prefixed: len(shape) > 1}
		if id.Kind != model.Fresh || id.Has(model.Piece) {
			continue
		}
		if head, ok := shape[:len(shape)-1].Constant(); ok {
			id.Prefix = strings.TrimRight(head, m.Policy.Separator)
			if id.Prefix == head { // a library may have its own
				id.Prefix = strings.TrimSuffix(head, "_")
			}
			id.Prefixed = id.Prefix != ""
		}
		list = append(list, id)
	}
	return withoutDefaults(list)
}

// withoutDefaults drops the prefix that a generator has for the empty one, from the calls that give it another.
func withoutDefaults(ids []Minted) []Minted {
	if len(ids) < 2 {
		return ids
	}
	isGiven := map[ast.Node]bool{}
	for _, id := range ids {
		if given, seen := isGiven[id.Node]; id.Head.Node != id.Node {
			isGiven[id.Node] = id.Prefixed && (given || !seen)
		}
	}
	return slices.DeleteFunc(ids, func(id Minted) bool { return id.Head.Node == id.Node && isGiven[id.Node] })
}
