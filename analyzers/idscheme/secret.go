package idscheme

import (
	_ "embed"
	"slices"

	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/rule"
)

//go:embed secret.md
var secretDoc string

var secretRule = &rule.Rule{Name: "idscheme/secret", Doc: secretDoc, Check: checkSecret}

func checkSecret(pass *rule.Pass) {
	guessable := func(p flow.Part) bool { return p.Kind == flow.Fresh && p.Has(flow.Guessable) }
	strengthens := func(p flow.Part) bool {
		return p.Kind != flow.Text && p.Kind != flow.Input && !guessable(p) && p.Kind != flow.RecordID
	}
	for _, sink := range pass.Flow.Sinks(flow.SecretSink) {
		for _, shape := range sink.Value {
			i := slices.IndexFunc(shape, guessable)
			// What follows the ID, or random data before it, may be the real secret.
			if i < 0 || shape[i].Has(flow.AsSecret) || slices.ContainsFunc(shape[i:], strengthens) || len(flow.Value{shape}.Parts(flow.Entropy)) > 0 {
				continue
			}
			pass.Report(sink.Node, shape[i].Text, "%s becomes %s, but an ID from %s can be guessed; use crypto/rand.Text",
				rule.Quote(sink.Node), sink.Destination(), shape[i].Text)
			break
		}
	}
}
