package publicid

import (
	_ "embed"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/suite/rule"
)

//go:embed reslug.md
var reslugDoc string

var reslugRule = &rule.Rule{Name: "publicid/reslug", Doc: reslugDoc, Check: checkReslug}

func checkReslug(pass *rule.Pass) {
	derived := func(p flow.Part) bool { return p.Has(flow.Titled) && !p.Has(flow.Inherited) }
	for _, sink := range slices.Concat(pass.Flow.Sinks(flow.SlugSink), pass.Flow.Sinks(flow.QuerySink)) {
		// A setter cannot tell whether its receiver is new, so only an assignment in sight counts.
		overwrites := sink.Is(flow.Existing) && sink.Via == "" ||
			slices.ContainsFunc(sink.Context, func(statement flow.Shape) bool { return updatesSlug(statement, sink.Position) })
		if overwrites && slices.ContainsFunc(sink.Value.Parts(flow.Slug), derived) {
			pass.Report(sink.Node, sink.Name, "%s replaces the slug of an existing record, which breaks its links; set a slug once, and change it only on request",
				rule.Quote(sink.Node))
		}
	}
}

var (
	setsSlug  = regexp.MustCompile("(?i)(?:\\bset|,)\\s*[\\w.\"`]*(?:slug|handle)[\"`]?\\s*=\\s*(?:\\?(\\d*)|(?:\\$|:|@p)(\\d+))")
	whenUnset = regexp.MustCompile(`(?is)\bwhere\b.*(?:slug|handle)"?\s*(?:is\s+null|=\s*'')`)
)

// updatesSlug reports whether a statement overwrites a slug column with its n-th argument.
func updatesSlug(statement flow.Shape, n int) bool {
	text := statement.Outline()
	found := setsSlug.FindStringSubmatchIndex(text)
	if flow.StatementVerb(statement) != "update" || found == nil || whenUnset.MatchString(text) {
		return false
	}
	position, err := strconv.Atoi(string(setsSlug.ExpandString(nil, "$1$2", text, found)))
	if err != nil {
		position = strings.Count(text[:found[1]], "?")
	}
	return n == position || n == flow.Variable
}
