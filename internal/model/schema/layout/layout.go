// Package layout sorts the files of migrations into the series that their tools would run.
package layout

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/model/schema"
)

// A Series is the files that make one schema, in the order in which they apply.
type Series struct {
	Home    string // the directory that holds them
	Files   []string
	Dialect schema.Dialect // what the names of the files or folders say, if anything

	deployed bool // Sqitch runs them all, although none is numbered
}

// Arrange sorts files, given with forward slashes, into series, and leaves out down migrations. Each directory is a
// series, and takes in its folders that are named for a version. The plans are the text of Sqitch's, by directory.
func Arrange(files []string, plans map[string]string) []Series {
	present := map[string]bool{}
	for _, file := range files {
		present[fold(file)] = true
	}
	all, files := sqitchSeries(files, plans)
	byHome := map[string][]string{}
	for _, file := range files {
		if isDown(fold(file), present) {
			continue
		}
		home := path.Dir(file)
		for isVersionFolder(home) {
			home = path.Dir(home)
		}
		byHome[home] = append(byHome[home], file)
	}
	all = append(all, takeFlyway(byHome)...)
	for _, home := range slices.Sorted(maps.Keys(byHome)) {
		all = append(all, byDialect(Series{Home: home, Files: inOrder(byHome[home], path.Clean), Dialect: FolderDialect(home)})...)
	}
	return all
}

// Numbered reports whether the series is a history of migrations, by its names or by Sqitch's plan.
func (s Series) Numbered() bool { return s.deployed || slices.ContainsFunc(s.Files, isNumbered) }

// Scripts returns the series' files with their roles, and without their text.
func (s Series) Scripts() []schema.Script {
	numbered := s.Numbered()
	var scripts []schema.Script
	for _, file := range s.Files {
		script := schema.Script{File: file}
		switch {
		case s.deployed:
		case isVersionFolder(path.Dir(file)), path.Dir(file) != s.Home && isFlyway(file):
			script.Role = schema.Branch
		case isSnapshot(file):
			script.Role = schema.Snapshot
		case strings.ContainsAny(path.Base(file), "0123456789"), isFlyway(file): // also step_7.sql
		case numbered:
			script.Role = schema.Stray
		default:
			script.Role = schema.Unnumbered
		}
		scripts = append(scripts, script)
	}
	return scripts
}

func fold(name string) string { return strings.ToLower(name) }

var (
	downName   = lazy.Regexp(`(^|\.)(down|undo|rollback)\.|^u\d[\d._]*__`)
	downSuffix = lazy.Regexp(`([-_])(down|undo|rollback)\.sql$`)
	downFolder = lazy.Regexp(`^(down|downgrades?|undo|revert|rollbacks?)$`)
)

// isDown reports whether a folded path names a down migration. A name such
// as 003_scale_down.sql is one only beside the migration that it undoes.
func isDown(file string, present map[string]bool) bool {
	if downName().MatchString(path.Base(file)) || downFolder().MatchString(path.Base(path.Dir(file))) {
		return true
	}
	return downSuffix().MatchString(file) &&
		(present[downSuffix().ReplaceAllString(file, "${1}up.sql")] || present[downSuffix().ReplaceAllString(file, ".sql")])
}
