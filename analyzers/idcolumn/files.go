package idcolumn

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/model/schema/layout"
)

// IsMigration reports whether a file is read as SQL, or gives the order of such files.
func IsMigration(pol *policy.Policy, file string) bool {
	_, unread := languageOf(file)
	return !unread && isSchema(pol, file)
}

// isSchema reports whether a file may define tables, in SQL or in a language that is not read.
func isSchema(pol *policy.Policy, file string) bool {
	if path.Base(file) == layout.PlanName {
		return !pol.Excludes(file)
	}
	if globs := pol.ServiceAt(file).SQL.Files; globs != nil {
		matches := func(glob string) bool { return doublestar.MatchUnvalidated(glob, file) }
		// A glob such as db/** also takes in checksums and notes, so others than .sql files must be named by their ending.
		return !pol.Excludes(file) && slices.ContainsFunc(globs, func(glob string) bool {
			return matches(glob) && (isSQL(file) || !strings.HasSuffix(glob, "*"))
		})
	}
	_, unread := languageOf(file)
	return (isSQL(file) || unread) && !pol.Excludes(file) && !slices.ContainsFunc(strings.Split(file, "/"), func(name string) bool {
		return slices.Contains(notMigrations, name)
	})
}

// notMigrations are the folders whose SQL, by default, is a test's.
var notMigrations = []string{"testdata", "test-data", "test_data", "testfiles", "test-files", "fixtures"}

func isSQL(file string) bool { return strings.EqualFold(path.Ext(file), ".sql") }
