package layout

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/model/schema"
)

var (
	dialectNames = map[string]schema.Dialect{
		"postgres": schema.Postgres, "postgresql": schema.Postgres, "pg": schema.Postgres,
		"cockroach": schema.Cockroach, "cockroachdb": schema.Cockroach, "crdb": schema.Cockroach,
		"mysql": schema.MySQL, "mariadb": schema.MySQL, "sqlite": schema.SQLite, "sqlite3": schema.SQLite, "spanner": schema.Spanner,
	}
	dialectTag = lazy.Regexp(`(?:^|[._-])(` + strings.Join(slices.Sorted(maps.Keys(dialectNames)), "|") + `)([._-])`)
)

// FolderDialect returns the database that the innermost such folder of a path is named for, if any.
func FolderDialect(dir string) schema.Dialect {
	for _, name := range slices.Backward(strings.Split(fold(dir), "/")) {
		if dialect := dialectNames[name]; dialect != "" {
			return dialect
		}
	}
	return ""
}

// splitTag returns the database that a file's name mentions, if any, and its folded path without that word.
func splitTag(file string) (tag, plain string) {
	dir, name := path.Split(fold(file))
	name = strings.Replace(name, ".autocommit.", ".", 1) // how a variant is run does not make it another migration
	match := dialectTag().FindStringSubmatchIndex(name)
	if match == nil {
		return "", dir + name
	}
	return string(dialectNames[name[match[2]:match[3]]]), dir + name[:match[0]] + name[match[4]:]
}

// byDialect parts a series in which migrations come once for each database: 001.mysql.sql beside
// 001.postgres.sql. A file that names none belongs to each series that has no variant of it.
func byDialect(whole Series) []Series {
	files := whole.Files
	variants := map[string][]string{}
	for _, file := range files {
		tag, plain := splitTag(file)
		variants[plain] = append(variants[plain], tag)
	}
	tags := map[string]bool{}
	for _, list := range variants {
		for _, tag := range list {
			if tag != "" && len(list) > 1 {
				tags[tag] = true
			}
		}
	}
	if len(tags) == 0 {
		return []Series{whole}
	}
	if len(tags) == 1 {
		tags[""] = true // the plain files are for some other database
	}
	var all []Series
	for _, tag := range slices.Sorted(maps.Keys(tags)) {
		own := slices.DeleteFunc(slices.Clone(files), func(file string) bool {
			other, plain := splitTag(file)
			return other != tag && (other != "" && tags[other] || slices.Contains(variants[plain], tag))
		})
		all = append(all, Series{Home: whole.Home, Files: own, Dialect: schema.Dialect(tag)})
	}
	return all
}
