package tables

import (
	"cmp"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/idlint/idlint/internal/model/schema"
	"github.com/idlint/idlint/internal/model/schema/gosql"
	"github.com/idlint/idlint/internal/model/schema/layout"
	"github.com/idlint/idlint/internal/result/finding"
)

// addStrings mixes what a package runs into the series of files that it belongs to, or else adds it as a series of its own.
func (c *checker) addStrings(all []series, walks []gosql.Series) (result []series) {
	mixed := make([]bool, len(walks))
	for _, s := range all {
		before, scripts := len(result), s.scripts
		if s.goDir == walks[0].Dir { // another build of that package gives another series
			result, scripts = append(result, s), s.before
		}
		for i, walk := range walks {
			if s.rank != inFiles || s.dialect != "" && walk.Dialect != s.dialect && !standsFor(walk, s.dialect, walks) {
				continue
			}
			if both, ok := layout.Mix(s.home, scripts, walk.Dir, walk.Steps); ok {
				mixed[i] = true
				result = append(result, series{
					home: s.home, scripts: both, dialect: cmp.Or(s.dialect, walk.Dialect), rank: inFiles, goDir: walk.Dir, before: scripts,
				})
			}
		}
		if len(result) == before {
			result = append(result, s)
		}
	}
	for i, walk := range walks {
		if walk.CutOff != nil && c.needsSchema() && first(c.told, any(*walk.CutOff)) {
			c.Result.Findings = append(c.Result.Findings, finding.Unseen(*walk.CutOff, "migrations",
				"this code puts its SQL together in more steps than idlint follows, so the columns are not checked; write it plainly, or exclude the file"))
		}
		alone := series{home: walk.Dir, dialect: walk.Dialect, rank: inStrings}
		for _, step := range walk.Steps {
			if step.Include == "" && c.isListed(step.Spans[0].File) {
				alone.scripts = append(alone.scripts, step.Script)
			}
		}
		if !mixed[i] && walk.CutOff == nil && len(alone.scripts) > 0 {
			result = append(result, alone)
		}
	}
	return result
}

// standsFor reports whether a walk is for any database, and no other is for this one.
func standsFor(walk gosql.Series, dialect schema.Dialect, walks []gosql.Series) bool {
	return (walk.Dialect == "" || len(walks) == 1 && slices.ContainsFunc(walk.Steps, func(s layout.Step) bool { return s.Version != nil })) &&
		!slices.ContainsFunc(walks, func(other gosql.Series) bool { return other.Dialect == dialect })
}

// isListed reports whether sql.files, if it is given, names a Go file.
func (c *checker) isListed(file string) bool {
	matches := func(glob string) bool { return doublestar.MatchUnvalidated(glob, file) }
	return c.service.SQL.Files == nil || slices.ContainsFunc(c.service.SQL.Files, matches)
}
