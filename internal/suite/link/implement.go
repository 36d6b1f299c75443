package link

import (
	"slices"

	"github.com/idlint/idlint/internal/model"
)

// An implementer is a type, with the unit that declares it.
type implementer struct {
	model.Implementer
	unit int
}

func (t *implementer) method(signature model.Signature) (model.Method, bool) {
	i := slices.IndexFunc(t.Methods, func(m model.Method) bool { return m.Signature.Fits(signature) })
	if i < 0 {
		return model.Method{}, false
	}
	return t.Methods[i], true
}

// An abstraction is an interface, with all that the packages know of it.
type abstraction struct {
	model.Interface
	holders map[string][]int // by type, the units that convert it
	openIn  []int
}

// connectInterfaces joins the places of each interface's method that is called to those of its implementations.
func (f *flows) connectInterfaces() {
	byName := map[string][]*implementer{}
	byKey := map[string]*abstraction{}
	var all []*abstraction
	for i, u := range f.units {
		for _, t := range u.Links.Types {
			found := &implementer{t, i}
			for _, m := range t.Methods {
				byName[m.Signature.Name] = append(byName[m.Signature.Name], found)
			}
		}
		for _, iface := range u.Links.Interfaces {
			a := byKey[iface.Key]
			if a == nil {
				a = &abstraction{Interface: model.Interface{Signatures: iface.Signatures}, holders: map[string][]int{}}
				byKey[iface.Key], all = a, append(all, a)
			}
			a.add(iface, i)
		}
	}
	for _, a := range all {
		if len(a.Called) > 0 {
			rarest := slices.MinFunc(a.Signatures, func(s, t model.Signature) int { return len(byName[s.Name]) - len(byName[t.Name]) })
			f.connect(a, byName[rarest.Name])
		}
	}
}

func (a *abstraction) add(iface model.Interface, unit int) {
	for _, called := range iface.Called {
		if !slices.Contains(a.Called, called) {
			a.Called = append(a.Called, called)
		}
	}
	for _, key := range iface.Holds {
		a.holders[key] = append(a.holders[key], unit)
	}
	if iface.Open {
		a.openIn = append(a.openIn, unit)
	}
}

func (f *flows) connect(a *abstraction, candidates []*implementer) {
	implemented := false
	for _, t := range candidates {
		lacks := func(signature model.Signature) bool { _, ok := t.method(signature); return !ok }
		if slices.ContainsFunc(a.Signatures, lacks) || !f.mayHold(a, t) {
			continue
		}
		implemented = true
		for _, called := range a.Called {
			m, _ := t.method(called.Signature)
			for i := range called.Params {
				f.addEdge(model.ParameterPlace(called.Key, i), edge{to: model.DynamicPlace(m.Key, i), unit: t.unit, store: dispatched})
				f.addEdge(model.DynamicPlace(m.Key, i), edge{to: model.ParameterPlace(m.Key, i), unit: t.unit, store: kept})
			}
			for i := range called.Results {
				f.addEdge(model.ResultPlace(m.Key, i), edge{to: model.ResultPlace(called.Key, i), unit: t.unit, store: returned})
			}
		}
	}
	for _, called := range a.Called {
		for i := 0; i < called.Results && !implemented; i++ {
			f.unimplemented[model.ResultPlace(called.Key, i)] = true
		}
	}
}

// mayHold reports whether an interface may hold a type that implements it. Many types implement a small one
// by chance. If the type's programs show which types they convert to it, it holds only those.
func (f *flows) mayHold(a *abstraction, t *implementer) bool {
	meets := func(unit int) bool { return f.meet(unit, t.unit) }
	if len(a.holders[t.Key]) > 0 || slices.ContainsFunc(a.openIn, meets) {
		return true
	}
	for _, units := range a.holders {
		if slices.ContainsFunc(units, meets) {
			return false
		}
	}
	return true
}
