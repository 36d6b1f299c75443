package policy

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/know/names"
)

func (l *loader) resolveRegistry() {
	r := &l.p.Registry
	r.byName, r.byPrefix = map[string]*Entity{}, map[string][]Declaration{}
	l.resolveEntities()
	sources := l.doc.Prefixes.Registry
	if len(sources) > maxRegistryFiles {
		l.addf(sources[maxRegistryFiles].File.pos, "the policy lists more than %d registry files; merge some of them", maxRegistryFiles)
		return
	}
	for _, source := range sources {
		l.readRegistry(source)
	}
	r.Present = len(sources) > 0 || len(r.Declarations) > 0
}

func (l *loader) resolveEntities() {
	r, declared := &l.p.Registry, &l.doc.Entities
	for _, name := range declared.keys {
		r.entity(name.value)
	}
	classes := map[string]Class{}
	for _, s := range l.p.Services {
		maps.Copy(classes, s.Classes)
	}
	for i, e := range r.Entities {
		keys := declared.values[i]
		e.Scheme, e.Class, e.Table, e.Types = parseClass(keys.Scheme.value), keys.Class.value, keys.Table.value, values(keys.Types)
		if _, ok := classes[e.Class]; e.Class != "" && len(classes) == 0 {
			l.addf(keys.Class.pos, "unknown class %q; declare it under classes, or use the preset matrix", e.Class)
		} else if e.Class != "" && !ok && !l.full() {
			l.addf(keys.Class.pos, "%s", unknown("class", e.Class, slices.Sorted(maps.Keys(classes))))
		}
		for _, name := range keys.Types {
			if other := r.Entity(name.value); other != nil && other != e {
				l.addf(name.pos, "%s is already a name of the entity %s; keep it under one of the two", name.value, other.Name)
			} else if key := names.Key(name.value); key != "" {
				r.byName[key] = e
			}
		}
		l.declare(e.Name, Declaration{Prefix: keys.Prefix.value, Retired: keys.Status.value == "retired", Pos: keys.Prefix.pos})
	}
}

// entity returns the entity with a name, which it adds if no source has named it yet.
func (r *Registry) entity(name string) *Entity {
	e := r.Entity(name)
	if e == nil {
		e = &Entity{Name: name}
		r.Entities = append(r.Entities, e)
		r.byName[names.Key(name)] = e
	}
	return e
}

// declare gives d's prefix, unless it is empty, to the named entity.
func (l *loader) declare(entity string, d Declaration) {
	d.Prefix = strings.TrimSuffix(d.Prefix, l.p.Separator)
	if d.Prefix == "" {
		return
	}
	r := &l.p.Registry
	d.Entity = r.entity(entity)
	r.Declarations = append(r.Declarations, d)
	r.byPrefix[d.Prefix] = append(r.byPrefix[d.Prefix], d)
}

func (l *loader) readRegistry(source sourceKeys) {
	if l.full() || l.bytes > maxTotalBytes {
		return
	}
	file, ok := l.locate(source.File, ".md", ".markdown", ".mdx", ".go")
	if !ok {
		return
	}
	content, ok := l.read(file, source.File.pos)
	switch {
	case !ok:
	case strings.EqualFold(filepath.Ext(file), ".go"):
		l.readConstants(file, content, source)
	case source.Match.given() || source.Type.given():
		l.addf(source.File.pos, "match and type choose among Go constants, and %s is Markdown; remove them", source.File.value)
	default:
		l.readTables(file, content, source.File)
	}
}
