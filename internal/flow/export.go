package flow

import (
	"go/types"
	"slices"
	"strings"
)

// export publishes the summaries that say anything, and the package's surroundings.
func (t *tracer) export() {
	if t.pass.Pkg.Name() == "main" {
		return
	}
	around := *t.Around
	around.Minting = slices.Clip(around.Minting)
	for _, fn := range t.functions {
		if fn.obj == nil || !fn.obj.Exported() {
			continue
		}
		s := t.summarize(fn)
		t.exportSummary(fn.obj, s)
		if t.scope.Generator && fn.sig.Recv() != nil && len(s.Results) > 0 && s.Results[0].hasFresh() {
			around.Minting = append(around.Minting, MintingMethod{methodKey(fn.obj), t.callee(fn.obj).prefixArg})
		}
	}
	for _, place := range t.placeList {
		if !place.obj.Exported() || place.obj.Pkg() != t.pass.Pkg {
			continue
		}
		if place.obj.IsField() {
			t.exportSummary(place.obj, &Summary{Leads: t.portableLeads(&place.inputs)})
		} else if v := t.portableResult(t.stored(place.obj), nil); v != nil {
			t.exportSummary(place.obj, &Summary{Results: []Value{v}})
		}
	}
	for _, obj := range t.definedTypes {
		t.exportSummary(obj, &Summary{ID: t.class(obj.Type()).id})
	}
	around.Claims = slices.Concat(around.Claims, t.claims())
	around.normalize()
	t.pass.ExportPackageFact(&around)
}

func (t *tracer) exportSummary(obj types.Object, s *Summary) {
	if len(s.Results) > 0 || len(s.Leads) > 0 || s.ID.Scheme != "" {
		s.Root = t.Around.Root
		t.pass.ExportObjectFact(obj, s)
	}
}

func (t *tracer) summarize(fn *function) *Summary {
	s := &Summary{Leads: t.portableLeads(fn), Claimed: t.claimed[t.callee(fn.obj)]}
	for i := range fn.sig.Results().Len() {
		if v := t.portableResult(t.result(fn, i), fn); v != nil {
			s.Results = append(s.Results, make([]Value, i+1-len(s.Results))...)
			s.Results[i] = v
		}
	}
	return s
}

// portableResult is portable, but nil for a value that says nothing.
func (t *tracer) portableResult(v Value, owner *function) Value {
	v = t.portable(v, owner)
	informative := func(s Shape) bool { return slices.ContainsFunc(s, func(p Part) bool { return p.Kind != Unknown }) }
	if !slices.ContainsFunc(v, informative) {
		return nil
	}
	return v
}

func (t *tracer) portableLeads(fn *function) []Lead {
	var leads []Lead
	for _, l := range fn.leads {
		context := l.Context
		if l.Detail.Kind == RouteSink {
			context = t.prefixes(context, fn)
		}
		leads = append(leads, Lead{l.Detail, t.portable(l.Value, fn), t.portable(context, fn)})
	}
	return leads
}

// portable strips a value of all that only this package can refer to. Only the inputs of owner stay inputs.
func (t *tracer) portable(v Value, owner *function) Value {
	return v.edit(func(p Part) Part {
		if p.Kind == Unknown || p.Kind == Typed || p.isInput() && (p.owner != owner || owner == nil) {
			return Part{}
		}
		// A header that this package exposes is its finding, not each importer's.
		if p.Has(Inbound) && len(t.Reaches(p.node, ExposeSink)) > 0 {
			p.Traits &^= Inbound
		}
		if p.Kind == Entropy && t.scope.Generator {
			p.Traits |= AsID
		}
		if p.Kind == Text {
			p.Traits &^= Row | Passed
		}
		p.Traits |= Imported
		p.node, p.owner = nil, nil
		return p
	})
}

// methodKey is a method's name and signature, without the names of its parameters.
func methodKey(fn *types.Func) string {
	var key strings.Builder
	key.WriteString(fn.Name())
	for _, tuple := range []*types.Tuple{fn.Signature().Params(), fn.Signature().Results()} {
		key.WriteString("|")
		for v := range tuple.Variables() {
			key.WriteString(types.TypeString(types.Unalias(v.Type()), nil) + ",")
		}
	}
	return key.String()
}
