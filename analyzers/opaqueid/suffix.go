package opaqueid

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/cut"
	"github.com/idlint/idlint/internal/suite/rule"
)

var suffixRule = &rule.Rule{Name: "opaqueid/suffix", Check: checkSuffix}

func checkSuffix(pass *rule.Pass) {
	if pass.Flow.OwnsFormat() {
		return
	}
	for _, sink := range pass.Flow.Sinks(model.CutSink) {
		if sink.Is(model.Logged | model.HeadOnly | model.Validates) {
			continue
		}
		prefix := registeredNeedle(pass.Policy, sink)
		id, apart := takenApart(pass.Policy, sink)
		if prefix == "" && !apart && sink.Cut != catalog.TakeSuffix || isOnlyMeasured(pass, sink.Op) {
			continue
		}
		if prefix != "" {
			pass.Report(sink.Op, prefix, "%s takes the prefix %q off an ID; pass the ID on whole", operation(sink), prefix)
		} else {
			pass.About(sink, id).Report(sink.Op, cmp.Or(sink.Via, sink.Name), "%s separates an ID from its prefix; pass the ID on whole", operation(sink))
		}
	}
}

// registeredNeedle returns the registered prefix that a sink takes off, or "".
func registeredNeedle(pol *policy.Policy, sink *model.Sink) string {
	if !cut.TakesHead(sink) || sink.Is(model.NoID) {
		return ""
	}
	for _, needle := range sink.Context {
		text, constant := needle.Constant()
		prefix, ends := strings.CutSuffix(text, pol.Separator)
		given := slices.ContainsFunc(needle, func(p value.Part) bool { return !p.Has(value.Inherited) })
		if constant && ends && given && len(pol.Registry.Declared(prefix)) > 0 {
			return prefix
		}
	}
	return ""
}

// takenApart returns the prefixed ID that a sink splits at its separator, or slices past its prefix.
func takenApart(pol *policy.Policy, sink *model.Sink) (value.Part, bool) {
	i := slices.IndexFunc(sink.Value, func(shape value.Shape) bool {
		if len(shape) == 0 {
			return false
		}
		id, separator := shape[len(shape)-1], pol.Separator
		if model.SchemeOf(id) == catalog.TypeID {
			separator = "_"
		}
		head := shape[:len(shape)-1].Outline()
		// The ends of a secret are shown to tell keys apart; it is no resource's ID.
		if id.Has(model.AsSecret) || id.Kind != model.PrefixedID && (id.Kind != model.Fresh || head == "" || !strings.HasSuffix(head, separator)) {
			return false
		}
		if sink.Cut == catalog.Slice {
			return sink.Low != 0
		}
		return sink.Cut == catalog.Split && slices.ContainsFunc(sink.Context, func(needle value.Shape) bool {
			return needle.Outline() == separator || needle.Outline() == head
		})
	})
	if i < 0 {
		return value.Part{}, false
	}
	return sink.Value[i][len(sink.Value[i])-1], true
}
