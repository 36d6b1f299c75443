package model

import (
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/result/record"
)

// Export publishes the summaries that say anything, and the package's fact with what it adds to its imports'.
// The prefixed types are those in which a generator returns IDs with a prefix.
func (m *Package) Export(minting []MintingMethod, claims []record.Claim, prefixed []*types.TypeName) {
	summaries := map[*flow.Function]*Summary{}
	for _, fn := range m.Functions {
		if fn.Obj != nil && fn.Obj.Exported() {
			summaries[fn] = m.summarize(fn)
		}
	}
	for _, place := range m.Places {
		if !place.Obj.Exported() || place.Obj.Pkg() != m.Pass.Pkg {
			continue
		}
		if place.Obj.IsField() {
			m.exportSummary(place.Obj, &Summary{ParamSinks: m.portableSinks(&place.Importers)})
			continue
		}
		s := &Summary{Members: m.variableMembers(place.Obj)}
		if v := m.portableResult(m.Contents(place), nil); v != nil {
			s.Results = []value.Value{v}
		}
		m.exportSummary(place.Obj, s)
	}
	for fn, s := range summaries {
		s.Kept = slices.Sorted(slices.Values(m.kept[fn])) // complete only now
		m.exportSummary(fn.Obj, s)
	}
	for _, obj := range m.definedTypes {
		m.exportSummary(obj, &Summary{ID: m.Class(obj.Type()).ID})
	}
	for _, obj := range prefixed {
		if id := m.Class(obj.Type()).ID; id.Scheme == "" {
			m.exportSummary(obj, &Summary{ID: catalog.IDType{Prefixed: true}})
		}
	}
	fact := *m.Inherited
	fact.Minting, fact.Claims = slices.Concat(fact.Minting, minting), slices.Concat(fact.Claims, claims)
	fact.ReadsRoutes = fact.ReadsRoutes || slices.ContainsFunc(m.Calls, func(c *Call) bool { return HasRole[catalog.PathParam](c.Callee) })
	fact.normalize()
	m.Pass.ExportPackageFact(&fact)
}

func (m *Package) exportSummary(obj types.Object, s *Summary) {
	if len(s.Results) > 0 || len(s.ParamSinks) > 0 || len(s.Members) > 0 || len(s.Kept) > 0 || len(s.PublicKeys) > 0 || s.ID != (catalog.IDType{}) || s.Exits {
		s.Repository = m.Scope.Repository
		m.Pass.ExportObjectFact(obj, s)
	}
}

func (m *Package) summarize(fn *flow.Function) *Summary {
	s := &Summary{ParamSinks: m.portableSinks(fn), Claimed: m.CalleeOf(fn.Obj).Claimed, Exits: m.NeverReturns(fn), PublicKeys: m.keysReadIn(fn.Syntax)}
	s.Members = m.resultMembers(fn)
	for i := range fn.Sig.Results().Len() {
		if v := m.portableResult(m.Result(fn, i), fn); v != nil {
			s.Results = append(s.Results, make([]value.Value, i+1-len(s.Results))...)
			s.Results[i] = v
		}
	}
	return s
}

// portableResult is Portable, but nil for a value that says nothing.
func (m *Package) portableResult(v value.Value, owner *flow.Function) value.Value {
	v = m.Portable(v, owner)
	informative := func(s value.Shape) bool {
		return slices.ContainsFunc(s, func(p value.Part) bool { return p.Kind != value.Unknown })
	}
	if alwaysEmpty := len(v) == 1 && len(v[0]) == 0; !alwaysEmpty && !slices.ContainsFunc(v, informative) {
		return nil
	}
	return v
}

func (m *Package) portableSinks(fn *flow.Function) []ParamSink {
	sinks := m.paramSinks.Of(fn)
	for i, ps := range sinks {
		if export := m.SinkRules[ps.Detail.Kind].Export; export != nil {
			ps.Context = export(ps.Context, fn)
		}
		sinks[i].Value, sinks[i].Context = m.Portable(ps.Value, fn), m.Portable(ps.Context, fn)
	}
	return sinks
}

// Portable strips a value of all that only this package can refer to. Only the inputs of owner, and shared ones, stay inputs.
func (m *Package) Portable(v value.Value, owner *flow.Function) value.Value {
	return v.Edit(func(p value.Part) value.Part {
		switch owned := owner != nil && owner.Takes(p); {
		case p.IsShared() && !owned:
			m.keep(p)
			p.Traits, p.Node, p.Owner, p.Param = p.Traits|value.Imported, nil, value.Nobody, 0
			return p
		case p.Kind == value.Unknown || p.Kind == Typed || p.IsInput() && !owned:
			return value.Part{}
		case p.IsInput():
			p.Text = ""
		}
		// A header that this package exposes is its finding, not each importer's.
		if p.Has(Inbound) && len(m.Reaches(p.Node, ExposeSink)) > 0 {
			p.Traits &^= Inbound
		}
		if p.Kind == Entropy && m.Scope.Generator {
			p.Traits |= AsID
		}
		if p.Kind == value.Text {
			p.Traits &^= value.Row | value.Passed
		}
		p.Traits |= value.Imported
		p.Node, p.Owner = nil, 0
		return p
	})
}
