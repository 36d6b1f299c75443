package adopt

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/workflow/inventory"
)

// A registrySource is an entry of prefixes.registry.
type registrySource struct{ file, match, typ string }

// An entity is an entry of entities.
type entity struct{ name, prefix string }

// reviseRegistry points the registry at what the team has. Each registry can show further uses.
func (s *drafter) reviseRegistry() error {
	s.draft.sources, s.draft.entities = s.findRegistry(prefixUses(s.result))
	return nil
}

func (s *drafter) findRegistry(uses []record.PrefixUse) (sources []registrySource, entities []entity) {
	if len(uses) == 0 {
		return nil, nil
	}
	used, covered := map[string]bool{}, map[string]bool{}
	for _, use := range uses {
		used[use.Prefix] = true
	}
	for _, candidate := range slices.Concat(s.constantSources(uses), s.markdownSources()) {
		// A Markdown table is read only for what the constants leave open, as it may lag behind them.
		if len(covered)*2 >= len(used) && filepath.Ext(candidate.file) != ".go" {
			break
		}
		known := len(covered)
		for _, prefix := range s.usedPrefixesOf(candidate, used) {
			covered[prefix] = true
		}
		if len(covered) > known {
			sources = append(sources, candidate)
		}
	}
	// Where a team keeps a registry, a prefix outside it is a finding.
	if len(covered)*2 >= len(used) {
		return sources, nil
	}
	entities = entitiesOf(slices.DeleteFunc(slices.Clone(uses), func(use record.PrefixUse) bool { return covered[use.Prefix] }))
	if (len(covered)+len(entities))*2 < len(used) {
		return nil, nil
	}
	return sources, entities
}

// usedPrefixesOf returns the prefixes in use that a source declares, or nothing if it is no registry of IDs:
// if it does not load, names no entities, or mostly holds other things, such as the prefixes of cache keys.
func (s *drafter) usedPrefixesOf(candidate registrySource, used map[string]bool) []string {
	pol, err := s.load(draft{sources: []registrySource{candidate}})
	if err != nil {
		return nil
	}
	var found []string
	for _, d := range pol.Registry.Declarations {
		if key := names.Key(d.Entity.Name); used[d.Prefix] && !slices.Contains([]string{"id", "prefix", "idprefix"}, key) {
			found = append(found, d.Prefix)
		}
	}
	if len(found)*3 < len(pol.Registry.Declarations) {
		return nil
	}
	return found
}

// entitiesOf gives each prefix to the entity that most of its uses show, unless that has one already.
func entitiesOf(uses []record.PrefixUse) []entity {
	var list []entity
	for _, prefix := range inventory.Tally(uses, func(use record.PrefixUse) string { return use.Prefix }) {
		own := lists.Filter(uses, func(use record.PrefixUse) bool { return use.Prefix == prefix.Name })
		owners := inventory.Tally(own, func(use record.PrefixUse) string { return names.Capital(use.Entity) })
		if len(owners) > 0 && !slices.ContainsFunc(list, func(e entity) bool { return names.Key(e.name) == names.Key(owners[0].Name) }) {
			list = append(list, entity{owners[0].Name, prefix.Name})
		}
	}
	slices.SortFunc(list, func(a, b entity) int { return cmp.Compare(a.name, b.name) })
	return list
}

// markdownSources returns the Markdown files that may have a table of prefixes and entities.
func (s *drafter) markdownSources() []registrySource {
	var sources []registrySource
	included := func(dir source.Dir) bool { return !s.policy.Excludes(source.Relative(s.root, dir.Path)) }
	for _, dir := range source.Dirs(s.policy.Files, s.root, included) {
		for _, entry := range dir.Entries {
			if name := filepath.Join(dir.Path, entry.Name()); entry.Type().IsRegular() && hasPrefixTable(s.policy.Files, name) {
				sources = append(sources, registrySource{file: source.Relative(s.root, name)})
			}
		}
	}
	return sources
}

// hasPrefixTable reports whether a file is Markdown with a line such as | Prefix | Entity |.
func hasPrefixTable(tree source.Tree, name string) bool {
	if !strings.EqualFold(filepath.Ext(name), ".md") {
		return false
	}
	text, _ := source.ReadFile(tree, name) // what cannot be read is no registry
	return slices.ContainsFunc(strings.Split(strings.ToLower(string(text)), "\n"), func(line string) bool {
		return strings.Contains(line, "|") && strings.Contains(line, "prefix") && strings.Contains(line, "entity")
	})
}
