package policy

import (
	"slices"
	"strings"
	"sync"

	"github.com/idlint/idlint/internal/base/lists"
)

// A ruleLevels row gives a rule's level under recommended, and under the presets that change it.
type ruleLevels struct {
	name    string
	level   Level
	presets map[string]Level
}

// exposure is for rules that only the public-keys standard demands, and that the other standards contradict.
var exposure = map[string]Level{"typeid": Off, "matrix": Off, "ulid": Off, "public-keys": Error}

var ruleTable = []ruleLevels{
	{"noinlineuuid/mint", Error, nil},
	{"noinlineuuid/adhoc", Warn, map[string]Level{"public-keys": Error}},
	{"noinlineuuid/inject", Off, map[string]Level{"ulid": Error}},
	{"noinlineuuid/once", Warn, nil},
	{"prefixregistry/unregistered", Error, nil},
	{"prefixregistry/collision", Error, nil},
	{"prefixregistry/format", Error, nil},
	{"prefixregistry/mismatch", Error, nil},
	{"prefixregistry/dynamic", Off, map[string]Level{"typeid": Warn}},
	{"opaqueid/parse", Error, nil},
	{"opaqueid/order", Error, nil},
	{"opaqueid/suffix", Error, nil},
	{"opaqueid/unchecked", Warn, map[string]Level{"typeid": Error}},
	{"opaqueid/stored", Off, map[string]Level{"typeid": Error}},
	{"publicid/route", Error, exposure},
	{"publicid/link", Warn, exposure},
	{"publicid/template", Warn, exposure},
	{"publicid/payload", Off, map[string]Level{"public-keys": Warn}},
	{"publicid/slug", Error, nil},
	{"publicid/reslug", Warn, map[string]Level{"public-keys": Error}},
	{"idscheme/forbidden", Error, nil},
	{"idscheme/entity", Error, nil},
	{"idscheme/unclassified", Off, map[string]Level{"matrix": Warn}},
	{"idscheme/unbranded", Off, map[string]Level{"ulid": Warn}},
	{"idscheme/external", Warn, map[string]Level{"public-keys": Error}},
	{"idscheme/secret", Error, nil},
	{"idscheme/truncated", Error, nil},
	{"idscheme/entropy", Warn, nil},
	{"idscheme/mustparse", Warn, nil},
	{"idscheme/precision", Warn, nil},
	{"idcolumn/type", Error, nil},
	{"idcolumn/default", Off, map[string]Level{"ulid": Error}},
	{"idcolumn/prefix", Error, nil},
	{"idcolumn/unique", Warn, map[string]Level{"public-keys": Error}},
	{"idcolumn/collation", Warn, nil},
	{"idlint/ignore", Error, nil},
	{"idlint/unseen", Warn, nil},
}

// RuleNames returns the name of every rule, grouped by analyzer.
func RuleNames() []string {
	return lists.Map(ruleTable, func(row ruleLevels) string { return row.name })
}

// RuleAndAnalyzerNames returns all that a level or a directive may name. The caller must not change it.
var RuleAndAnalyzerNames = sync.OnceValue(func() []string {
	list := RuleNames()
	for _, row := range ruleTable {
		if analyzer, _, _ := strings.Cut(row.name, "/"); !slices.Contains(list, analyzer) {
			list = append(list, analyzer)
		}
	}
	return list
})

// Selects reports whether name, which is a rule, an analyzer or empty for all, covers a rule.
func Selects(name, rule string) bool {
	analyzer, _, _ := strings.Cut(rule, "/")
	return name == "" || name == rule || name == analyzer
}

// SpansPackages reports whether some of a rule's findings take a look at the whole repository.
func SpansPackages(rule string) bool { return rule == "prefixregistry/collision" }

// SameInEveryBuild reports whether a rule's findings in a file are the same whichever files are built with it.
// Whether a call is a minter is; where a value comes from is not.
func SameInEveryBuild(rule string) bool { return rule == "noinlineuuid/mint" }
