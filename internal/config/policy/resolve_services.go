package policy

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/know/catalog"
)

func (l *loader) resolveServices() {
	declared := &l.doc.Services
	if len(declared.keys) > maxServices {
		l.addf(declared.keys[maxServices].pos, "the policy has more than %d services; merge some of them", maxServices)
		return
	}
	if classes := l.doc.Classes.keys; len(classes) > maxWords {
		l.addf(classes[maxWords].pos, "the policy has more than %d classes; give entities their scheme directly", maxWords)
		return
	}
	top := l.topLevel()
	l.p.Pattern = top.Pattern
	if declared.get(".") == nil {
		l.p.Services = append(l.p.Services, top)
	}
	owners := map[string]string{}
	for i, name := range declared.keys {
		keys := declared.values[i]
		at := cmp.Or(keys.Path, name)
		dir, ok := l.directory(cleanPath(strings.TrimSuffix(strings.TrimSuffix(at.value, "/..."), "/**")), at.pos)
		switch {
		case !ok:
		case strings.ContainsFunc(name.value, unicode.IsControl):
			l.addf(name.pos, "the name %q holds a control character; remove it", name.value)
		case name.value == "." && dir != ".":
			l.addf(at.pos, "the service . is all code outside the others, and has no other path; give this service a name")
		case owners[dir] != "":
			l.addf(at.pos, "the service %s has the same path as %s; merge the two", name.value, owners[dir])
		}
		owners[dir] = name.value
		service := l.service(*top, keys)
		service.Name, service.Path, service.Declared = name.value, dir, true
		l.p.Services = append(l.p.Services, service)
	}
	slices.SortFunc(l.p.Services, func(a, b *Service) int { return cmp.Compare(a.Name, b.Name) })
}

// topLevel resolves the keys that each service starts from.
func (l *loader) topLevel() *Service {
	top := &Service{Name: ".", Path: ".", Generator: l.generator(Generator{}, l.doc.Generator), SQL: l.sql(SQL{}, l.doc.SQL)}
	top.Generator.Replaced = false
	l.applyPresets(top, l.doc.Preset)
	top.resolveLevels(l.doc.Preset, &l.doc.Rules)
	return top
}

// service lays a service's own keys over a copy of the top level.
func (l *loader) service(s Service, keys *serviceKeys) *Service {
	if keys.Preset != nil {
		l.applyPresets(&s, keys.Preset)
	}
	s.resolveLevels(override(l.doc.Preset, keys.Preset), &l.doc.Rules, &keys.Rules)
	s.Schemes = override(s.Schemes, schemes(keys.Schemes))
	s.Generator = l.generator(s.Generator, keys.Generator)
	s.SQL = l.sql(s.SQL, keys.SQL)
	return &s
}

// applyPresets sets all that presets decide besides levels. The policy's own keys win over them.
func (l *loader) applyPresets(s *Service, list []word[presetWords]) {
	s.Presets = override([]string{DefaultPreset}, lists.Map(list, func(name word[presetWords]) string { return name.value }))
	all := combine(s.Presets)
	s.Schemes = override(all.schemes, schemes(l.doc.Schemes))
	s.Pattern = l.pattern(all.pattern)
	s.RequireRegistry = all.requireRegistry
	s.Classes = all.classes
	for i, name := range l.doc.Classes.keys {
		s.Classes[name.value] = parseClass(l.doc.Classes.values[i].value)
	}
}

func schemes(list []word[schemeWords]) []catalog.Scheme {
	return lists.Map(list, func(name word[schemeWords]) catalog.Scheme { return catalog.Scheme(name.value) })
}

func (l *loader) generator(g Generator, keys generatorKeys) Generator {
	if keys.Packages != nil {
		g.Packages, g.Replaced = l.packageList(keys.Packages), true
	}
	g.Ports = override(g.Ports, lists.Map(keys.Ports, l.object))
	g.Wiring = override(g.Wiring, l.packageList(keys.Wiring))
	g.AllowDestinations = override(g.AllowDestinations, lists.Map(keys.AllowDestinations, l.glob))
	return g
}

func (l *loader) sql(s SQL, keys sqlKeys) SQL {
	s.Files, s.FilesAt = override(s.Files, l.fileGlobs(keys.Files)), override(s.FilesAt, positions(keys.Files))
	s.Dialect = cmp.Or(keys.Dialect.value, s.Dialect)
	s.Ignore = override(s.Ignore, lists.Map(keys.Ignore, func(entry columnKeys) string {
		if !strings.Contains(strings.Trim(entry.Column.value, "."), ".") {
			l.addf(entry.Column.pos, "%q names no table; write table.column", entry.Column.value)
		}
		return entry.Column.value
	}))
	return s
}
