package idcolumn

import (
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/ignore"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/suite/rule"
)

// A language is one in which schemas are written, and which idlint does not read.
type language struct {
	name string
	sign *regexp.Regexp // tells a schema from other files with the same ending
}

var unreadLanguages = map[string]language{
	".fizz":   {"fizz", regexp.MustCompile(`(?m)^\s*(create_table|add_column|change_column|sql)\(`)},
	".hcl":    {"Atlas HCL", regexp.MustCompile(`(?m)^table "[^"]+"[^{]*\{[^}]*\bcolumn "`)},
	".prisma": {"Prisma", regexp.MustCompile(`(?m)^model \w+ \{`)},
	".xml":    {"Liquibase's XML", regexp.MustCompile(`(?s)<databaseChangeLog\b.*<(createTable|addColumn|modifyDataType)\b`)},
}

// maxUnreadSize is far above any schema; a larger XML file is data.
const maxUnreadSize = 4 << 20

func languageOf(file string) (language, bool) {
	lang, ok := unreadLanguages[strings.ToLower(path.Ext(file))]
	return lang, ok
}

// needsSchema reports whether any rule that judges columns is on for a file.
func needsSchema(pol *policy.Policy, file string) bool {
	levels := pol.ServiceAt(file).Levels
	return slices.ContainsFunc(columnRules, func(r columnRule) bool { return levels[r.Name] != policy.Off })
}

// tellUnread reports the first schema in each directory that is in another language than SQL.
func tellUnread(pass *rule.FilePass) error {
	told := map[string]bool{}
	for _, file := range pass.Paths {
		lang, unread := languageOf(file)
		if !unread || told[path.Dir(file)] || !needsSchema(pass.Policy, file) {
			continue
		}
		text, err := pass.Read(file, maxUnreadSize)
		if err != nil && !errors.Is(err, source.ErrTooLarge) {
			return source.ProblemIn(pass.Policy.Abs(file), "%v; if it is no schema, list it under exclude", err)
		}
		if lang.sign.MatchString(text) {
			told[path.Dir(file)] = true
			pass.Result.Directives = append(pass.Result.Directives, ignore.InUnread(file, text)...)
			pass.Result.Findings = append(pass.Result.Findings, finding.Unseen(source.SiteIn(file, 1, 1, 1), lang.name,
				"the schema in this directory is in %s, which idlint does not read, so its columns are not checked; "+
					"name a dump of it in sql.files, or exclude it", lang.name))
		}
	}
	return nil
}
