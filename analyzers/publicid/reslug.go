package publicid

import (
	"slices"
	"strconv"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/query"
	"github.com/idlint/idlint/internal/suite/rule"
)

var reslugRule = &rule.Rule{Name: "publicid/reslug", Check: checkReslug}

func checkReslug(pass *rule.Pass) {
	derived := func(p value.Part) bool { return p.Has(model.Titled) && !p.Has(value.Inherited) }
	for _, sink := range slices.Concat(pass.Flow.Sinks(model.SlugSink), pass.Flow.Sinks(model.QuerySink)) {
		// A setter cannot tell whether its receiver is new, so only an assignment in sight counts.
		overwrites := sink.Kind == model.SlugSink && sink.Via == "" && (sink.Assignment == nil || existing{pass.Flow}.overwrites(*sink.Assignment)) ||
			slices.ContainsFunc(sink.Context, func(statement value.Shape) bool { return updatesSlug(statement, sink.Position) })
		slugs := sink.Value.Parts(model.Slug)
		if i := slices.IndexFunc(slugs, derived); overwrites && i >= 0 {
			pass.About(sink, slugs[i]).Report(sink.Node, sink.Name, "%s replaces the slug of an existing record, which breaks its links; set a slug once, and change it only on request",
				syntax.Quote(sink.Node))
		}
	}
}

var (
	setsSlug  = lazy.Regexp("(?i)(?:\\bset|,)\\s*[\\w.\"`]*(?:slug|handle)[\"`]?\\s*=\\s*(?:\\?(\\d*)|(?:\\$|:|@p)(\\d+))")
	whenUnset = lazy.Regexp(`(?is)\bwhere\b.*(?:slug|handle)"?\s*(?:is\s+null|=\s*'')`)
)

// updatesSlug reports whether a statement overwrites a slug column with its n-th argument.
func updatesSlug(statement value.Shape, n int) bool {
	text := statement.Outline()
	found := setsSlug().FindStringSubmatchIndex(text)
	if query.Verb(statement) != "update" || found == nil || whenUnset().MatchString(text) {
		return false
	}
	position, err := strconv.Atoi(string(setsSlug().ExpandString(nil, "$1$2", text, found)))
	if err != nil {
		position = strings.Count(text[:found[1]], "?")
	}
	return n == position || n == model.Variable
}
