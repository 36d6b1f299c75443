package record

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/ignore"
	"github.com/idlint/idlint/internal/result/finding"
)

// ByDirectory returns one package for each directory, sorted: the first, with what the later ones add to it.
// They are the builds of one package, which share most of their files. A nil one is passed over.
func ByDirectory(packages []*Package) []*Package {
	byDir := map[string]*Package{}
	for _, pkg := range packages {
		if pkg == nil {
			continue
		}
		if first := byDir[pkg.Dir]; first != nil {
			pkg = first.merged(pkg)
		}
		byDir[pkg.Dir] = pkg
	}
	return slices.SortedFunc(maps.Values(byDir), func(a, b *Package) int { return strings.Compare(a.Dir, b.Dir) })
}

func (p *Package) merged(other *Package) *Package {
	type findingKey struct {
		site          source.Site
		rule, subject string
	}
	keyOf := func(f finding.Finding) any { return findingKey{f.Site, f.Rule, f.Subject} }
	return &Package{
		Dir: p.Dir, Path: cmp.Or(p.Path, other.Path), Main: p.Main || other.Main,
		Findings:      unionBy(p.Findings, other.Findings, keyOf),
		Dormant:       unionBy(p.Dormant, other.Dormant, func(d Dormant) any { return keyOf(d.Finding) }),
		Clues:         union(p.Clues, other.Clues),
		Directives:    unionBy(p.Directives, other.Directives, func(d ignore.Directive) any { return [3]any{d.File, d.Line, d.Column} }),
		Files:         union(p.Files, other.Files),
		Declarations:  union(p.Declarations, other.Declarations),
		Mints:         union(p.Mints, other.Mints),
		HandMinters:   union(p.HandMinters, other.HandMinters),
		Prefixes:      union(p.Prefixes, other.Prefixes),
		SeesClaimsOf:  union(p.SeesClaimsOf, other.SeesClaimsOf),
		Columns:       union(p.Columns, other.Columns),
		Schemas:       union(p.Schemas, other.Schemas),
		Registrations: union(p.Registrations, other.Registrations),
		Routings:      union(p.Routings, other.Routings),
		Templates:     union(p.Templates, other.Templates),
		Routes:        union(p.Routes, other.Routes),
		Tables:        union(p.Tables, other.Tables),
	}
}

func union[T comparable](a, b []T) []T { return unionBy(a, b, func(item T) any { return item }) }

// unionBy returns a, and then those of b whose keys a lacks.
func unionBy[T any](a, b []T, key func(T) any) []T {
	known := map[any]bool{}
	for _, item := range a {
		known[key(item)] = true
	}
	return slices.Concat(a, slices.DeleteFunc(slices.Clone(b), func(item T) bool { return known[key(item)] }))
}
