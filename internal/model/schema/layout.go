package schema

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// A Series is the files that make one schema, in the order in which they apply.
type Series struct {
	Files   []string
	Dialect Dialect // what the names of the files or folders say, if anything
}

// Arrange sorts files, given with forward slashes, into series, and leaves out down migrations.
// Each directory is a series, and takes in its folders that are named for a version.
func Arrange(files []string) []Series {
	present := map[string]bool{}
	for _, file := range files {
		present[fold(file)] = true
	}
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
	var all []Series
	for _, home := range slices.Sorted(maps.Keys(byHome)) {
		all = append(all, byDialect(inOrder(byHome[home]), folderDialect(home))...)
	}
	return all
}

var (
	downName   = regexp.MustCompile(`(^|\.)(down|undo|rollback)\.|^u\d[\d._]*__`)
	downSuffix = regexp.MustCompile(`([-_])(down|undo|rollback)\.sql$`)
	downFolder = regexp.MustCompile(`^(down|downgrades?|undo|revert|rollbacks?)$`)
)

// isDown reports whether a folded path names a down migration. A name such
// as 003_scale_down.sql is one only beside the migration that it undoes.
func isDown(file string, present map[string]bool) bool {
	if downName.MatchString(path.Base(file)) || downFolder.MatchString(path.Base(path.Dir(file))) {
		return true
	}
	return downSuffix.MatchString(file) &&
		(present[downSuffix.ReplaceAllString(file, "${1}up.sql")] || present[downSuffix.ReplaceAllString(file, ".sql")])
}

var (
	versionPrefix = regexp.MustCompile(`^[vb]?(\d+(?:[._-]\d+)*)(?:[._-]|$)`)
	firstScript   = regexp.MustCompile(`^(init|initial|base|baseline)([._-]|$)`)
	digitsOrNot   = regexp.MustCompile(`\d+|\D+`)
	digits        = regexp.MustCompile(`\d+`)
)

func isVersionFolder(dir string) bool { return versionPrefix.MatchString(fold(path.Base(dir))) }

// isSnapshot reports whether a file's name says that it holds the whole present schema.
func isSnapshot(file string) bool { return strings.HasPrefix(fold(path.Base(file)), "latest") }

// inOrder sorts paths name by name. Versions compare number by number, so V1 precedes V1.1 and 2 precedes 10.
// A name without one, such as LATEST.sql or R__views.sql, comes after them, unless it says that it is the start.
func inOrder(files []string) []string {
	keys := map[string][]string{}
	for _, file := range files {
		for name := range strings.SplitSeq(fold(file), "/") {
			rank, version := "2", []string(nil)
			if match := versionPrefix.FindStringSubmatch(name); match != nil {
				rank, version = "1", digits.FindAllString(match[1], -1)
			} else if firstScript.MatchString(name) {
				rank = "0"
			}
			keys[file] = slices.Concat(keys[file], []string{rank}, version, []string{""}, digitsOrNot.FindAllString(name, -1), []string{""})
		}
	}
	slices.SortFunc(files, func(a, b string) int {
		return cmp.Or(slices.CompareFunc(keys[a], keys[b], compareParts), cmp.Compare(a, b))
	})
	return files
}

// compareParts compares two runs of digits as numbers of any length, and anything else as text.
func compareParts(a, b string) int {
	if isNumber := func(s string) bool { return s != "" && '0' <= s[0] && s[0] <= '9' }; !isNumber(a) || !isNumber(b) {
		return cmp.Compare(a, b)
	}
	a, b = strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
	return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
}

// cockroach reads as PostgreSQL, but has migrations of its own.
const cockroach = "cockroach"

var (
	dialectNames = map[string]Dialect{
		"postgres": Postgres, "postgresql": Postgres, "pg": Postgres, cockroach: Postgres,
		"mysql": MySQL, "mariadb": MySQL, "sqlite": SQLite, "sqlite3": SQLite,
	}
	dialectTag = regexp.MustCompile(`(?:^|[._-])(` + strings.Join(slices.Sorted(maps.Keys(dialectNames)), "|") + `)([._-])`)
)

func folderDialect(dir string) Dialect {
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
	match := dialectTag.FindStringSubmatchIndex(name)
	if match == nil {
		return "", dir + name
	}
	tag = name[match[2]:match[3]]
	if tag != cockroach {
		tag = string(dialectNames[tag])
	}
	return tag, dir + name[:match[0]] + name[match[4]:]
}

// byDialect parts a series in which migrations come once for each database: 001.mysql.sql beside
// 001.postgres.sql. A file that names none belongs to each series that has no variant of it.
func byDialect(files []string, dialect Dialect) []Series {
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
		return []Series{{files, dialect}}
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
		all = append(all, Series{own, dialectNames[tag]})
	}
	return all
}
