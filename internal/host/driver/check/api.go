package check

import (
	"go/types"
	"maps"
	"math"
	"slices"

	"github.com/idlint/idlint/internal/host/driver/cache"
	"github.com/idlint/idlint/internal/host/driver/outline"
)

// packageItself stands, among the names of an API, for the package's own facts.
const packageItself = ""

// A describer sums the declarations of one package. Those that mention each other
// share a sum, so it finds them as strongly connected components, by Tarjan's method.
type describer struct {
	*wave
	task   *task
	facts  *factWriter
	api    map[string]cache.Sum
	order  map[types.Object]int // in which they were first visited, from 1
	stack  []types.Object
	direct map[types.Object][]cache.Sum // of its export and facts, and of what it mentions outside its component
}

// describe returns what an entry holds for importers.
func (w *wave) describe(t *task) (map[string]cache.Sum, storedFacts) {
	d := &describer{wave: w, task: t, facts: newFactWriter(), api: map[string]cache.Sum{},
		order: map[types.Object]int{}, direct: map[types.Object][]cache.Sum{}}
	d.api[packageItself] = cache.HashBytes(d.facts.write(nil, t.facts, nil, factOwner{Name: packageItself}))
	var all []cache.Sum
	for _, name := range t.types.Scope().Names() {
		if obj := t.types.Scope().Lookup(name); obj.Exported() {
			d.visit(obj)
			all = append(all, d.api[name])
		}
	}
	d.api[outline.Everything] = cache.Hash(all...)
	return d.api, storedFacts{d.facts.owners, d.facts.stream.Bytes()}
}

// visit sums a declaration if its component is complete. If not, it returns the order of the earliest unsummed one that it reaches.
func (d *describer) visit(obj types.Object) (earliest int) {
	if d.api[obj.Name()] != "" {
		return math.MaxInt
	} else if d.order[obj] > 0 {
		return d.order[obj]
	}
	d.order[obj] = len(d.order) + 1
	earliest, depth := d.order[obj], len(d.stack)
	d.stack = append(d.stack, obj)

	export := exportOf(obj)
	text := append(export.text, d.task.Name...)
	for i, member := range export.members {
		text = d.facts.write(text, d.factsOf(member.Pkg()), member, factOwner{Name: obj.Name(), Member: i})
	}
	sums := map[cache.Sum]bool{cache.HashBytes(text): true}
	for _, name := range export.mentions {
		switch from := d.taskFor(name.Pkg()); {
		case from == d.task:
			earliest = min(earliest, d.visit(name))
			sums[d.api[name.Name()]] = true
		case from.own:
			sums[from.entry.API[name.Name()]] = true
		default:
			sums[from.deep] = true
		}
	}
	d.direct[obj] = slices.Collect(maps.Keys(sums))
	if earliest < d.order[obj] {
		return earliest
	}
	d.sum(d.stack[depth:])
	d.stack = d.stack[:depth]
	return math.MaxInt
}

func (d *describer) sum(component []types.Object) {
	var parts []cache.Sum
	for _, obj := range component {
		parts = append(parts, d.direct[obj]...)
	}
	sum := cache.Hash(slices.Compact(slices.Sorted(slices.Values(parts)))...)
	for _, obj := range component {
		d.api[obj.Name()] = sum
	}
}
