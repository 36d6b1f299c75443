package publicid

import (
	"encoding/json"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/suite/rule"
)

// NamedTemplates are the files that Go code parses as templates, by their relative paths.
type NamedTemplates map[string]templateSet

// FindTemplates returns the files of the sets that packages have recorded. Of two sets with one file, the first counts.
func FindTemplates(pol *policy.Policy, recorded []string) (NamedTemplates, error) {
	named := NamedTemplates{}
	for _, text := range recorded {
		var set templateSet
		if err := json.Unmarshal([]byte(text), &set); err != nil {
			return nil, err
		}
		var files []string
		for dir, atRoot := path.Clean(set.Dir), false; len(files) == 0 && !atRoot; dir = path.Dir(dir) {
			if pattern := path.Join(dir, set.Pattern); filepath.IsLocal(pattern) {
				files = glob(pol, ".", pattern)
			}
			atRoot = dir == path.Dir(dir)
		}
		for _, file := range files {
			if _, known := named[file]; !known && !pol.Excludes(file) && path.Ext(file) != ".go" && !source.Foreign(pol.Files, pol.Root, file) {
				named[file] = set
			}
		}
	}
	return named, nil
}

// glob returns the regular files below a relative directory that a pattern of package path matches.
func glob(pol *policy.Policy, dir, pattern string) (files []string) {
	first, rest, deeper := strings.Cut(pattern, "/")
	entries, _ := pol.Files.ReadDir(pol.Abs(dir)) // most directories that are tried do not exist
	for _, entry := range entries {
		switch matches, _ := path.Match(first, entry.Name()); {
		case matches && deeper && entry.IsDir():
			files = append(files, glob(pol, path.Join(dir, entry.Name()), rest)...)
		case matches && !deeper && entry.Type()&fs.ModeType == 0:
			files = append(files, path.Join(dir, entry.Name()))
		}
	}
	return files
}

// Paths returns the files in order.
func (n NamedTemplates) Paths() []string { return slices.Sorted(maps.Keys(n)) }

var (
	xmlStart = lazy.Regexp(`<\?xml\s|<(?:urlset|sitemapindex|rss|feed)[\s>]`)
	xmlName  = lazy.Regexp(`(?i)\.(?:xml|rss|atom)(?:\.\w+)?$`)
)

// Check checks those of the files at pass.Paths whose names and delimiters do not already have them checked.
// Of what text/template parses it takes only markup, since the rest is code, settings or a command's output.
func (n NamedTemplates) Check(pass *rule.FilePass) error {
	return readTemplates(pass, func(name, text string) (dialect, bool) {
		set := n[name]
		if set.Dialect == standard && wantsTemplate(pass.Policy, name) && isPage(name, text) {
			return dialect{}, false
		}
		set.Dialect.XML = xmlName().MatchString(name) || xmlStart().MatchString(text)
		return set.Dialect, !set.Plain || set.Dialect.XML || htmlTag().MatchString(text)
	})
}
