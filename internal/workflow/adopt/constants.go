package adopt

import (
	"cmp"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/result/record"
)

// constantSources returns, for each of the repository's constants that is used as a prefix, the registrySource that takes it and its like.
func (s *drafter) constantSources(uses []record.PrefixUse) []registrySource {
	results := map[string]*record.Package{}
	for _, pkg := range s.result.Packages {
		results[pkg.Path] = pkg
	}
	var sources []registrySource
	files := map[*record.Package]map[string]string{}
	for _, use := range uses {
		pkg := results[use.Const.Package]
		if use.Const.Name == "" || pkg == nil {
			continue
		}
		if files[pkg] == nil {
			files[pkg] = s.filesByDeclaration(pkg)
		}
		candidate := registrySource{file: files[pkg][use.Const.Name], typ: use.Const.Type}
		if candidate.typ == "" {
			candidate.match = matchFor(use.Const.Name)
		}
		if candidate.file != "" && !slices.Contains(sources, candidate) {
			sources = append(sources, candidate)
		}
	}
	// The closest fit comes first: UUID_PREFIX_* before *.
	slices.SortStableFunc(sources, func(a, b registrySource) int {
		return cmp.Or(cmp.Compare(a.file, b.file), cmp.Compare(len(b.match), len(a.match)))
	})
	return sources
}

// filesByDeclaration returns the file that each top-level name of a package is declared in.
func (s *drafter) filesByDeclaration(pkg *record.Package) map[string]string {
	files := map[string]string{}
	for _, file := range pkg.Files {
		// The driver has parsed it, so an error means that it has changed since; the last run would then show that.
		text, _ := source.ReadFile(s.policy.Files, s.policy.Abs(file.Path))
		if parsed, err := parser.ParseFile(token.NewFileSet(), "", string(text), parser.SkipObjectResolution); err == nil {
			for _, name := range syntax.Declarations(parsed) {
				files[name] = file.Path
			}
		}
	}
	return files
}

// matchFor returns a constant's name with * for its entity: UUID_PREFIX_* for UUID_PREFIX_USER, *IDPrefix for userIDPrefix.
func matchFor(name string) string {
	words := names.Of(name)
	i := strings.LastIndex(strings.ToLower(name), "prefix")
	if i < 0 || !slices.Contains(words, "prefix") || len(strings.ToLower(name)) != len(name) {
		return "*"
	}
	if end := i + len("prefix"); end < len(name) {
		return strings.TrimSuffix(name, strings.TrimPrefix(name[end:], "_")) + "*"
	}
	if n := len(words); n > 2 && words[n-2] == "id" {
		i = strings.LastIndex(strings.ToLower(name[:i]), "id")
	}
	return "*" + name[len(strings.TrimRight(name[:i], "_")):]
}
