package flow

import (
	"go/ast"
	"go/token"
	"slices"
	"sort"
	"strings"
)

func (v Value) hasFresh() bool {
	return slices.ContainsFunc(v.Parts(Fresh), func(p Part) bool { return !p.Has(Stored) })
}

// A Minted is a fresh ID that is all of a value, but for a prefix.
type Minted struct {
	Part
	Prefix   string // if it is constant, without the separator
	Prefixed bool   // something stands before the ID, constant or not
}

// Minted returns the fresh IDs that the value may be.
func (v Value) Minted(separator string) []Minted {
	return slices.DeleteFunc(v.ids(separator), func(id Minted) bool { return id.Has(Stored) })
}

// IDsAt returns the fresh IDs that reach a sink, with those that its own function mints and reads back
// from a record. A record that comes from elsewhere may have any of the IDs that its field is ever given.
func (p *Package) IDsAt(sink *Sink, separator string) []Minted {
	return slices.DeleteFunc(sink.Value.ids(separator), func(id Minted) bool {
		return id.Has(Stored) && !contains(p.declarationAt(id.node.Pos()), sink.Node.Pos())
	})
}

// declarationAt returns the top-level declaration that holds pos.
func (p *Package) declarationAt(pos token.Pos) ast.Decl {
	decls := p.scope.FileAt(pos).Syntax.Decls
	return decls[sort.Search(len(decls)-1, func(i int) bool { return decls[i].End() > pos })]
}

func (v Value) ids(separator string) []Minted {
	var list []Minted
	for _, shape := range v {
		if len(shape) == 0 || shape[0].Has(callable) {
			continue
		}
		id := Minted{Part: shape[len(shape)-1], Prefixed: len(shape) > 1}
		if id.Kind != Fresh || id.Has(Piece) {
			continue
		}
		if head, ok := shape[:len(shape)-1].Constant(); ok {
			if id.Prefix = strings.TrimSuffix(head, separator); id.Prefix == head { // a library may have its own
				id.Prefix = strings.TrimSuffix(head, "_")
			}
			id.Prefixed = id.Prefix != ""
		}
		list = append(list, id)
	}
	return list
}

// A Fit is what a rule says of an ID at a destination.
type Fit int

const (
	NoBearing Fit = iota
	Fits
	Refused
)

// A Misfit is an ID that reaches a destination which a rule refuses it.
type Misfit struct {
	Minted
	Sink *Sink
}

// Misfits returns each ID that some destination refuses, with the first that does. Where the analysis cannot
// tell IDs apart, as the results of one call or the contents of one field, one that fits excuses the others.
func (p *Package) Misfits(separator string, verdict func(*Sink, Minted) Fit) []Misfit {
	var misfits []Misfit
	sinks := p.Sinks(IDSink)
	reaching := make([][]Minted, len(sinks))
	for i, sink := range sinks {
		reaching[i] = p.IDsAt(sink, separator)
	}
	refused := map[ast.Node]bool{}
	// An ID that is read back from a record counts only in another's field, and after all places that it was minted into.
	for _, stored := range []bool{false, true} {
		for i, sink := range sinks {
			ids := reaching[i]
			for _, id := range ids {
				if id.Has(Stored) != stored || stored && sink.Form != FieldForm || refused[id.node] || verdict(sink, id) != Refused {
					continue
				}
				excuses := func(other Minted) bool {
					return (other.node == id.node || other.Has(Merged) && id.Has(Merged)) && verdict(sink, other) == Fits
				}
				if !slices.ContainsFunc(ids, excuses) {
					refused[id.node] = true
					misfits = append(misfits, Misfit{id, sink})
				}
			}
		}
	}
	return misfits
}
