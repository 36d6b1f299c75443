package noinlineuuid

import (
	"go/ast"
	"strings"
	"sync"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/suite/rule"
)

var adhocRule = &rule.Rule{Name: "noinlineuuid/adhoc", Check: checkAdhoc}

func checkAdhoc(pass *rule.Pass) {
	if pass.Scope.Generator {
		return
	}
	judged := map[ast.Node]bool{}
	mailed := sync.OnceValue(func() map[ast.Node]bool { return inMailHeaders(pass.Flow) })
	for _, sink := range pass.Flow.Sinks(model.IDSink) {
		// A mail's Message-ID has a form of its own: <thread.1700000000@example.com>
		for _, part := range sink.Value.Filter(func(s value.Shape) bool { return !strings.Contains(s.Outline(), "@") }).Parts(model.Entropy) {
			judgedElsewhere := part.Has(value.Imported) && part.Has(model.AsID) || part.Has(model.Held)
			if !part.Has(model.AsText) || judgedElsewhere || judged[part.Node] {
				continue
			}
			advice := generatorAdvice(pass)
			switch use := useOf(pass, sink, part, mailed); {
			case use == mailHeader, use != identifier && !part.Has(model.Guessable):
				continue
			case use == grant:
				advice = "whoever guesses it can use it, so use crypto/rand.Text"
			case use == publicKey:
				advice = "a public key should give nothing away, so use crypto/rand.Text"
			}
			judged[part.Node] = true
			pass.About(sink, part).Report(part.Node, sink.Name, "%s makes an ID for %s by hand, from %s; %s",
				syntax.Quote(part.Node), rule.Destination(sink), part.Text, advice)
		}
	}
}

// A use is what a hand-made ID is for. Only an identifier belongs in the generator, whose IDs may be guessed and must stay private.
type use int

const (
	identifier use = iota
	grant          // whoever knows it has access, as with a session's ID
	publicKey      // it is handed out in place of a record's ID
	mailHeader
)

// useOf returns the use of a part at a sink. A variable or a result says little, so there the ID's other destinations decide:
// it is an identifier if it becomes any record's own ID, and else has the first other use that it is put to.
func useOf(pass *rule.Pass, sink *model.Sink, part value.Part, mailed func() map[ast.Node]bool) use {
	if own := useAt(sink); own != identifier && sink.Form == flow.FieldForm || sink.Is(model.OwnID) {
		return own
	}
	found := useAt(sink)
	for _, other := range pass.Flow.Reaches(part.Node, model.IDSink) {
		if at := useAt(other); at == identifier && other.Is(model.OwnID) {
			return identifier
		} else if found == identifier && other.Form == flow.FieldForm {
			found = at
		}
	}
	switch {
	case found != identifier:
		return found
	case part.Has(model.AsSecret):
		return grant
	case mailed()[part.Node]:
		return mailHeader
	}
	return identifier
}

func useAt(sink *model.Sink) use {
	name := names.Of(sink.Name[strings.LastIndex(sink.Name, ".")+1:])
	switch {
	case names.Of(sink.Entity).IsBearer():
		return grant
	case sink.Is(model.SecondID) && !name.EndsInRequestID(), name.IsPublicKey() && (sink.Form != flow.VariableForm || !name.Has("public")):
		return publicKey
	case sink.Form == flow.KeyForm && isMailHeader(sink.Name):
		return mailHeader
	}
	return identifier
}
