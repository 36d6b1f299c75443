package idscheme

import (
	"go/ast"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/ident"
	"github.com/idlint/idlint/internal/suite/rule"
)

var unclassifiedRule = &rule.Rule{Name: "idscheme/unclassified", Check: checkUnclassified}

func checkUnclassified(pass *rule.Pass) {
	placed := map[ast.Node]bool{}
	told := map[string]bool{} // one line of the policy settles all of an entity's mints
	// An ID is minted for the first struct that gets it; the others repeat it, as does one that looks it up as another's.
	isNew := func(id ident.Minted) bool {
		first := !placed[id.Node] && (!id.Has(model.Merged) || !id.Has(model.Held))
		placed[id.Node] = true
		return first
	}
	for _, sink := range pass.Flow.Sinks(model.IDSink) {
		if !sink.Is(model.OwnID) || sink.Is(model.Message) || sink.Entity == "" {
			continue
		}
		ids := pass.Flow.IDs.MintedIn(sink.Value)
		first := slices.IndexFunc(ids, isNew)
		if first < 0 || told[sink.Entity] || !pass.Checks(sink.Node.Pos()) {
			continue
		}
		if entity := pass.Policy.Registry.Entity(sink.Entity); entity == nil || entity.Class == "" && entity.Scheme.Scheme == "" {
			told[sink.Entity] = true
			pass.About(sink, ids[first].Part).Report(sink.Node, sink.Entity, "%s becomes %s, but the policy does not say what kind of ID %s has; give it a class or scheme under entities",
				syntax.Quote(sink.Node), rule.Destination(sink), sink.Entity)
		}
	}
}
