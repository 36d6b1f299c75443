package finding

import (
	"slices"

	"github.com/idlint/idlint/internal/base/source"
)

// A Step is a place that a value passes.
type Step struct {
	source.Position // with a relative file
	Message         string
}

// A Hop names a trail that another package has recorded. It holds no position, so it outlasts an edit there.
type Hop struct{ Package, Key string }

// A Trail is the way of a value through one package.
type Trail struct {
	Before []Hop // its way up to there
	Start  Step  // shown only if nothing goes before it
	Steps  []Step
	Site   source.Site // where a finding lies that the value causes in a package which is not to answer for it
}

// maxTrails bounds the packages that one trace passes.
const maxTrails = 32

// Stitch sets a finding's trace from its trail and those that go before it, as far as find has them.
func (f *Finding) Stitch(find func(Hop) *Trail) {
	if f.Trail == nil {
		return
	}
	var steps []Step
	count := 0
	var add func(*Trail)
	add = func(t *Trail) {
		count++
		for _, hop := range t.Before {
			if earlier := find(hop); earlier != nil && count < maxTrails {
				add(earlier)
			}
		}
		if len(steps) == 0 && t.Start.File != "" && (len(t.Steps) == 0 || t.Steps[0].Position != t.Start.Position) {
			steps = append(steps, t.Start)
		}
		steps = append(steps, t.Steps...)
	}
	add(f.Trail)
	f.Trail = nil
	if slices.ContainsFunc(steps, func(s Step) bool { return s.File != f.File || s.Line < f.Line || s.Line > f.EndLine }) {
		f.Trace = steps
	}
}
