package idscheme

import (
	_ "embed"
	"slices"

	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/suite/rule"
)

//go:embed secret.md
var secretDoc string

var secretRule = &rule.Rule{Name: "idscheme/secret", Doc: secretDoc, Check: checkSecret}

func checkSecret(pass *rule.Pass) {
	guessable := func(p flow.Part) bool { return p.Kind == flow.Fresh && p.Has(flow.Guessable) }
	// Random data anywhere, or anything unknown after the ID, may be the real secret.
	random := func(p flow.Part) bool { return p.Kind == flow.Entropy || p.Kind == flow.Fresh && !guessable(p) }
	unknown := func(p flow.Part) bool { return p.Kind == flow.Unknown || p.Kind == flow.Input && !p.Has(flow.AsID) }
	for _, sink := range pass.Flow.Sinks(flow.SecretSink) {
		for _, shape := range sink.Value {
			i := slices.IndexFunc(shape, guessable)
			if i < 0 || shape[i].Has(flow.AsSecret) || slices.ContainsFunc(shape, random) || slices.ContainsFunc(shape[i:], unknown) {
				continue
			}
			pass.Report(sink.Node, shape[i].Text, "%s becomes %s, but an ID from %s can be guessed; use crypto/rand.Text",
				rule.Quote(sink.Node), sink.Destination(), shape[i].Text)
			break
		}
	}
}
