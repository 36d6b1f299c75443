package idscheme

import (
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/suite/rule"
)

var secretRule = &rule.Rule{Name: "idscheme/secret", Check: checkSecret}

func checkSecret(pass *rule.Pass) {
	guessable := func(p value.Part) bool { return p.Kind == model.Fresh && p.Has(model.Guessable) }
	// Random data anywhere, or anything unknown after the ID, may be the real secret.
	random := func(p value.Part) bool { return p.Kind == model.Entropy || p.Kind == model.Fresh && !guessable(p) }
	unknown := func(p value.Part) bool { return p.Kind == value.Unknown || p.Kind == value.Input && !p.Has(model.AsID) }
	for _, sink := range pass.Flow.Sinks(model.SecretSink) {
		for _, shape := range sink.Value {
			i := slices.IndexFunc(shape, guessable)
			if i < 0 || shape[i].Has(model.AsSecret) || slices.ContainsFunc(shape, random) || slices.ContainsFunc(shape[i:], unknown) {
				continue
			}
			pass.About(sink, shape[i]).Report(sink.Node, shape[i].Text, "%s becomes %s, but an ID from %s can be guessed; use crypto/rand.Text",
				syntax.Quote(sink.Node), rule.Destination(sink), shape[i].Text)
			break
		}
	}
}
