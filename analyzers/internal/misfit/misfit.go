// Package misfit finds the fresh IDs that land where a rule does not want them.
package misfit

import (
	"go/ast"
	"slices"

	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/ident"
	"github.com/idlint/idlint/internal/suite/rule"
)

// A Fit is what a rule says of an ID at a destination.
type Fit int

const (
	NoBearing Fit = iota
	Fits
	Refused
)

// A Misfit is an ID that reaches a destination which a rule refuses it.
type Misfit struct {
	ident.Minted
	Sink *model.Sink
}

// Find returns each ID that some destination refuses, with the first that does. Where the analysis cannot
// tell IDs apart, as the results of one call or the contents of one field, one that fits excuses the others.
func Find(pass *rule.Pass, verdict func(*model.Sink, ident.Minted) Fit) []Misfit {
	var misfits []Misfit
	sinks := pass.Flow.Sinks(model.IDSink)
	reaching := lists.Map(sinks, pass.Flow.IDs.At)
	refused := map[ast.Node]bool{}
	// An ID that is read back from a record counts only in another's field, and after all places that it was minted into.
	for _, stored := range []bool{false, true} {
		for i, sink := range sinks {
			ids := reaching[i]
			for _, id := range ids {
				if id.Has(model.Stored) != stored || stored && sink.Form != flow.FieldForm || refused[id.Node] || verdict(sink, id) != Refused {
					continue
				}
				excuses := func(other ident.Minted) bool {
					return (other.Node == id.Node || other.Has(model.Merged) && id.Has(model.Merged)) && verdict(sink, other) == Fits
				}
				if !slices.ContainsFunc(ids, excuses) {
					refused[id.Node] = true
					misfits = append(misfits, Misfit{id, sink})
				}
			}
		}
	}
	return misfits
}
