package policy

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
)

// A vocabulary lists what some value or map key may be, and what to call one in a message. A nil list allows any.
type vocabulary interface {
	words() (noun string, list []string)
}

type (
	presetWords  struct{}
	schemeWords  struct{}
	classWords   struct{}
	ruleWords    struct{}
	levelWords   struct{}
	statusWords  struct{}
	trustWords   struct{}
	dialectWords struct{}
	anyKey       struct{}
	entityKey    struct{}
)

const prefixed = "prefixed-"

func (presetWords) words() (string, []string) { return "preset", PresetNames() }
func (ruleWords) words() (string, []string)   { return "rule", RuleAndAnalyzerNames() }
func (levelWords) words() (string, []string)  { return "level", levelNames }
func (statusWords) words() (string, []string) { return "status", []string{"active", "retired"} }
func (dialectWords) words() (string, []string) {
	return "dialect", []string{"postgres", "mysql", "sqlite", "cockroach", "spanner"}
}
func (anyKey) words() (string, []string)    { return "name", nil }
func (entityKey) words() (string, []string) { return "entity", nil }

func (trustWords) words() (string, []string) {
	return "value", []string{string(TrustNone), string(TrustSplits), string(TrustAll)}
}

func (schemeWords) words() (string, []string) {
	return "scheme", lists.Map(catalog.Schemes, catalog.Scheme.String)
}

func (classWords) words() (string, []string) {
	noun, list := schemeWords{}.words()
	for _, scheme := range catalog.Schemes {
		list = append(list, prefixed+string(scheme))
	}
	return noun, list
}

// PresetNames returns the name of every preset, sorted.
func PresetNames() []string { return slices.Sorted(maps.Keys(presets)) }

// unknown says that name is not among valid, and what to write instead.
func unknown(noun, name string, valid []string) string {
	cause := fmt.Sprintf("unknown %s %.80q", noun, name)
	// Comparing takes time by the length of the name, and no valid one is this long.
	if len(name) <= 80 {
		if near := names.Nearest(name, valid); near != "" {
			return fmt.Sprintf("%s; did you mean %s?", cause, near)
		}
	}
	return fmt.Sprintf("%s; use one of %s", cause, strings.Join(valid, ", "))
}
