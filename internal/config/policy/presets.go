package policy

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/know/catalog"
)

// DefaultPreset is the preset of a policy that names none, and the one on which the others build.
const DefaultPreset = "recommended"

// A preset holds what a standard sets besides levels, which ruleTable has.
type preset struct {
	schemes         []catalog.Scheme
	classes         map[string]Class
	pattern         string
	requireRegistry bool
}

var presets = map[string]preset{
	DefaultPreset: {},
	"typeid":      {schemes: []catalog.Scheme{catalog.TypeID}, pattern: "[a-z]{2,5}", requireRegistry: true},
	"matrix": {
		schemes: []catalog.Scheme{catalog.Compound, catalog.ULID, catalog.NanoID, catalog.UUID},
		classes: map[string]Class{
			"singleton":   {Scheme: catalog.Compound},
			"append-only": {Scheme: catalog.ULID, Prefixed: true},
			"user-facing": {Scheme: catalog.NanoID, Prefixed: true},
			"resource":    {Scheme: catalog.UUID},
		},
	},
	"ulid":        {schemes: []catalog.Scheme{catalog.ULID}},
	"public-keys": {},
}

// combine lays presets over each other, in order.
func combine(list []string) preset {
	all := preset{classes: map[string]Class{}}
	for _, name := range list {
		p := presets[name]
		all.schemes = override(all.schemes, p.schemes)
		maps.Copy(all.classes, p.classes)
		all.pattern = cmp.Or(p.pattern, all.pattern)
		all.requireRegistry = all.requireRegistry || p.requireRegistry
	}
	return all
}

// resolveLevels gives each rule its level under the presets and then under each layer of entries.
// An entry for an analyzer reaches only the rules that a preset, or an earlier entry for the rule, switched on.
func (s *Service) resolveLevels(presets []word[presetWords], layers ...*levels) {
	s.Levels, s.levelsAt = make(map[string]Level, len(ruleTable)), map[string]source.Position{}
	for _, row := range ruleTable {
		level, at := row.level, source.Position{}
		for _, name := range presets {
			if changed, ok := row.presets[name.value]; ok {
				level, at = changed, name.pos
			}
		}
		enabled := level != Off
		analyzer, _, _ := strings.Cut(row.name, "/")
		for _, layer := range layers {
			if entry := layer.get(analyzer); entry != nil && enabled {
				level, at = Level(slices.Index(levelNames, entry.value)), entry.pos
			}
			if entry := layer.get(row.name); entry != nil {
				level, at = Level(slices.Index(levelNames, entry.value)), entry.pos
				enabled = enabled || level != Off
			}
		}
		s.Levels[row.name] = level
		if at.File != "" {
			s.levelsAt[row.name] = at
		}
	}
}
