package trace

import (
	"go/types"
	"strconv"
	"sync"

	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/idflow"
	"github.com/idlint/idlint/internal/model/share"
	"github.com/idlint/idlint/internal/result/finding"
)

// HopOf names the trail of a store.
func HopOf(store model.StoreName) finding.Hop {
	return finding.Hop{Package: store.Package, Key: strconv.Itoa(store.Index)}
}

// Exported returns the trails of the values that leave a package: in its summaries, and by its stores in shared places.
func Exported(p *idflow.Package) map[string]*finding.Trail {
	trails := map[string]*finding.Trail{}
	for i, s := range p.Shared.Stores() {
		// Most stores only copy one shared place to another. The store itself is step enough for those.
		if len(s.Last) == 1 && s.Shape.Is(value.Input) {
			trails[HopOf(model.StoreName{Index: i}).Key] = &finding.Trail{Steps: []finding.Step{hopStep(p, s.Last[0])}}
		} else if trail := follow(p, s.Last, s.Part); trail != nil {
			trails[HopOf(model.StoreName{Index: i}).Key] = trail
		}
	}
	add := func(obj types.Object, v value.Value, last func() []flow.Hop) {
		for _, shape := range v {
			telling, ok := share.TellingPart(shape)
			// Most joins that hold no ID are SQL or sentences, and are dear to trace. A trace through one starts at its call.
			ok = ok && (len(shape) == 1 || telling.Kind >= value.FirstModelKind && telling.Kind != model.Argument)
			for i, part := range shape {
				// Of the constants around an ID, only the first can be its prefix.
				if !ok || part != telling && (i > 0 || part.Kind != value.Text) || part.IsInput() || trails[keyOf(p, obj, part)] != nil {
					continue
				}
				if trail := follow(p, last(), part); trail != nil {
					trails[keyOf(p, obj, part)] = trail
				}
			}
		}
	}
	for _, fn := range p.Functions {
		if fn.Obj == nil || !fn.Obj.Exported() || p.Scope.Name == "main" {
			continue
		}
		returns := sync.OnceValue(func() []flow.Hop { return p.Returns(fn) })
		for i := range fn.Sig.Results().Len() {
			add(fn.Obj, p.Tracer.Result(fn, i), returns)
		}
	}
	for _, place := range p.Places {
		if v := place.Obj; v.Exported() && v.Kind() == types.PackageVar && v.Pkg() == p.Pass.Pkg {
			add(v, p.Contents(place), sync.OnceValue(func() []flow.Hop { return p.Stored(v) }))
		}
	}
	for _, member := range p.Members {
		add(member.Of, member.Value, sync.OnceValue(func() []flow.Hop {
			if member.Field == nil {
				return nil
			}
			return p.Stored(member.Field)
		}))
	}
	return trails
}
