package adopt

import (
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/suite/rule"
)

// constantSources returns, for each of the repository's constants that is used as a prefix, the registrySource that takes it and its like.
func (s *drafter) constantSources(uses []rule.PrefixUse) []registrySource {
	sheets := map[string]*rule.Sheet{}
	for _, sheet := range s.result.Sheets {
		sheets[sheet.Path] = sheet
	}
	var sources []registrySource
	files := map[*rule.Sheet]map[string]string{}
	for _, use := range uses {
		sheet := sheets[use.ConstPackage]
		if use.Const == "" || sheet == nil {
			continue
		}
		if files[sheet] == nil {
			files[sheet] = s.filesByDeclaration(sheet)
		}
		candidate := registrySource{file: files[sheet][use.Const], typ: use.ConstType}
		if candidate.typ == "" {
			candidate.match = matchFor(use.Const)
		}
		if candidate.file != "" && !slices.Contains(sources, candidate) {
			sources = append(sources, candidate)
		}
	}
	// The closest fit comes first: UUID_PREFIX_* before *.
	slices.SortStableFunc(sources, func(a, b registrySource) int {
		if a.file != b.file {
			return strings.Compare(a.file, b.file)
		}
		return len(b.match) - len(a.match)
	})
	return sources
}

// filesByDeclaration returns the file that each top-level name of a package is declared in.
func (s *drafter) filesByDeclaration(sheet *rule.Sheet) map[string]string {
	files := map[string]string{}
	for _, file := range sheet.Files {
		// The driver has parsed it, so an error means that it has changed since; the last run would then show that.
		if syntax, err := parser.ParseFile(token.NewFileSet(), s.policy.Abs(file.Path), nil, parser.SkipObjectResolution); err == nil {
			for _, name := range rule.Declarations(syntax) {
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
