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
	flywayName = lazy.Regexp(`^(v\d[\d._]*|r)__`)
	// locationName matches a folder that may be a location of Flyway although it has no migration of its own.
	locationName = lazy.Regexp(`^(migrations?|flyway|sql|db|database|schema)$`)
)

func isFlyway(file string) bool { return flywayName().MatchString(fold(path.Base(file))) }

// takeFlyway returns the series that span folders, and deletes those folders from byHome. Flyway reads all that
// lies below a location, in order of version. It refuses a version that comes twice, so such folders are separate.
func takeFlyway(byHome map[string][]string) (all []Series) {
	below := map[string][]string{}
	holdsFlyway := func(home string) bool {
		return slices.ContainsFunc(byHome[home], func(file string) bool { return isFlyway(file) && path.Dir(file) == home })
	}
	for _, home := range slices.Sorted(maps.Keys(byHome)) {
		for dir, more := home, holdsFlyway(home); more; dir, more = path.Dir(dir), dir != path.Dir(dir) {
			below[dir] = append(below[dir], home)
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(below)) {
		homes := slices.DeleteFunc(below[dir], func(home string) bool { return byHome[home] == nil })
		isParent := slices.ContainsFunc(homes, func(home string) bool { return path.Dir(home) == dir })
		if len(homes) < 2 || !slices.Contains(homes, dir) && !(isParent && locationName().MatchString(fold(path.Base(dir)))) {
			continue
		}
		if series := location(dir, homes, byHome); series != nil {
			all = append(all, series...)
			for _, home := range homes {
				delete(byHome, home)
			}
		}
	}
	return all
}

// location returns a series for each database that the folders are named for, or nil if a version comes twice in one.
func location(dir string, homes []string, byHome map[string][]string) (all []Series) {
	byDialect := map[schema.Dialect][]string{}
	for _, home := range homes {
		byDialect[FolderDialect(home)] = append(byDialect[FolderDialect(home)], byHome[home]...)
	}
	common := byDialect[""]
	if delete(byDialect, ""); len(byDialect) == 0 {
		byDialect[""] = nil
	}
	for _, dialect := range slices.Sorted(maps.Keys(byDialect)) {
		files, taken := inOrder(slices.Concat(common, byDialect[dialect]), path.Base), map[string]bool{}
		for _, file := range files {
			version := strings.Join(Version(path.Base(file)), ".")
			if version != "" && taken[version] {
				return nil
			}
			taken[version] = true
		}
		all = append(all, Series{Home: dir, Files: files, Dialect: dialect})
	}
	return all
}
