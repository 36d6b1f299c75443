package policy

import (
	"slices"
	"strings"
)

// FollowsValues reports whether a rule judges values that may come through another package's field or an interface,
// or a schema that several packages declare. Only a run over a whole service is sure to see such a finding.
func FollowsValues(rule string) bool {
	analyzer, _, _ := strings.Cut(rule, "/")
	return analyzer == "opaqueid" || analyzer == "idcolumn" || slices.Contains([]string{
		"noinlineuuid/adhoc", "noinlineuuid/inject", "noinlineuuid/once",
		"prefixregistry/unregistered", "prefixregistry/collision", "prefixregistry/format",
		"prefixregistry/mismatch", "prefixregistry/dynamic",
		"publicid/route", "publicid/link", "publicid/slug", "publicid/payload",
		"idscheme/entity", "idscheme/unclassified", "idscheme/external", "idscheme/secret", "idscheme/truncated",
		"idlint/unseen",
	}, rule)
}
