package ratchet

import (
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"slices"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
)

// compareNamedGenerators finds the packages that may mint now by their name alone. Each takes a waiver, unless it
// stands in for one that is gone, or is the first generator of its policy, which idlint's own messages ask for.
func (g *guard) compareNamedGenerators() {
	var gained []string
	lost, seen := 0, map[string]bool{}
	for _, file := range g.Changed {
		dir := path.Dir(file)
		if !source.IsGoSource(path.Base(file)) || seen[dir] {
			continue
		}
		seen[dir] = true
		switch was, is := g.mintsByName(g.old, dir), g.mintsByName(g.now, dir); {
		case was && !is && g.packageName(g.now, dir) != g.packageName(g.old, dir):
			lost++
		case is && g.checks(file) && g.before(dir).site.File != "" && g.packageName(g.now, dir) != g.packageName(g.old, dir) && !was:
			gained = append(gained, dir)
		}
	}
	first := map[*site]bool{}
	for _, dir := range gained {
		old, keeper := g.before(dir).site, g.keeper(dir)
		if _, asked := first[old]; !asked {
			first[old] = lost == 0 && !g.hadGenerator(old)
		}
		switch {
		case lost > 0:
			lost--
		case first[old]:
			first[old], g.verdict.Generators = false, append(g.verdict.Generators, g.Abs(dir))
		default:
			g.loosen(keeper, "the package %s becomes a generator by its name", keeper.rel(dir))
		}
	}
}

// mintsByName reports whether the package in a directory is a generator because the policy lists none.
func (g *guard) mintsByName(s *snapshot, dir string) bool {
	return s.at(dir).service.Generator.Packages == nil && slices.Contains(policy.DefaultGeneratorNames, g.packageName(s, dir))
}

// hadGenerator reports whether any code under a policy of the merge base could mint.
func (g *guard) hadGenerator(old *site) bool {
	if slices.ContainsFunc(old.Services, func(s *policy.Service) bool { return len(s.Generator.Packages) > 0 }) {
		return true
	}
	return slices.ContainsFunc(g.Commit.Files(), func(file string) bool {
		return source.IsGoSource(path.Base(file)) && g.old.at(file).site == old && isChecked(old.Policy, old.rel(file)) &&
			!source.Vendored(g.Commit, g.Repository.Root, file) && g.mintsByName(g.old, path.Dir(file))
	})
}

// packageName returns the name of the package in a directory, or "". A program behind the tag ignore gives way to any other.
func (g *guard) packageName(s *snapshot, dir string) string {
	name, known := s.names[dir]
	if known {
		return name
	}
	for _, file := range source.List(s.tree, g.Abs(dir)).GoFiles() {
		text, _ := source.ReadText(s.tree, filepath.Join(g.Abs(dir), file), maxSourceBytes) // what cannot be read fails the check
		if clause, err := parser.ParseFile(token.NewFileSet(), file, text, parser.PackageClauseOnly); err == nil {
			name = clause.Name.Name
			if name != "main" {
				break
			}
		}
	}
	s.names[dir] = name
	return name
}
