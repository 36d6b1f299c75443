package gosql

import (
	"regexp"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model/schema/layout"
)

const (
	objectKinds = `(?:table|index|domain|type|extension|sequence|schema|function)`
	// tableName takes any quotes, qualifiers and placeholders: "app"."users", ${prefix}_users, {{ scoped "users" }}.
	tableName = `((?:\{\{[^}]*\}\}|"[^"]*"|[^\s(;,:"])+)`
)

var (
	ddlStart = lazy.Regexp(`(?i)^\w+(?:\s|\\[nt])+(?:(?:unique|unlogged|temp|temporary|null_filtered)\s+){0,2}` + objectKinds + `\b`)
	sqlStart = lazy.Regexp(`(?is)^(?:\s|--[^\n]*\n|/\*.*?\*/|\$\{\w*\}|\{\{[^}]*\}\})*` +
		`(?:create|alter|drop|rename|do|begin|start|set|pragma|insert|replace|update|delete|truncate|with|select|use|lock|comment|grant|if|declare)\b`)

	creates = lazy.Regexp(`(?i)\bcreate\s+(?:\w+\s+)?table\s+(?:if\s+not\s+exists\s*)?` + tableName +
		`\s*(?:(?:--[^\n]*\s*)*\(|(?:as|like|partition\s+of)\s|\$\{)`)
	alters = lazy.Regexp(`(?i)\balter\s+table\s+(?:if\s+exists\s+)?(?:only\s+)?` + tableName +
		`\s+(?:--[^\n]*\s*)*(?:(?:add|drop|alter|rename|modify|change|set|convert|attach|default|collate|character)\b|\$\{)`)
	otherDDL = lazy.Regexp(`(?i)\bcreate\s+unique\s[^;]*\bon\s|\bcreate\s+(?:domain|type)\s+\S+\s+as\s|\brename\s+table\s+\S+\s+to\s|` +
		`\balter\s+` + objectKinds + `\s+(?:if\s+exists\s+)?\S+\s+(?:rename|set|drop)\s|` +
		`\bdrop\s+` + objectKinds + `\s+(?:concurrently\s+)?(?:if\s+exists\s+)?[^\s;:]+(?:\s*,\s*[^\s;:]+)*` +
		`(?:\s+on\s+\S+)?(?:\s+cascade|\s+restrict)?\s*(?:;|--|$)`)
)

// mentionsDDL reports whether the source of a string may hold DDL, or its start. Every string of the repository passes here.
func mentionsDDL(literal string) bool {
	for i := 0; i+len("drop type") < len(literal); i++ {
		verb := ""
		switch literal[i] | 0x20 {
		case 'c':
			verb = "create"
		case 'a':
			verb = "alter"
		case 'd':
			verb = "drop"
		case 'r':
			verb = "rename"
		default:
			continue
		}
		after := literal[i+len(verb)]
		if (after <= ' ' || after == '\\') && strings.EqualFold(literal[i:i+len(verb)], verb) && ddlStart().MatchString(literal[i:]) {
			return true
		}
	}
	return false
}

// isDDL tells statements from prose, such as the error "create table file".
func isDDL(text string) bool {
	return sqlStart().MatchString(text) && (creates().MatchString(text) || alters().MatchString(text) || otherDDL().MatchString(text))
}

// tablesIn returns the names that the statements of one kind give, in the form in which they compare.
func tablesIn(statement *regexp.Regexp, text string) (tables []string) {
	for _, match := range statement.FindAllStringSubmatch(text, -1) {
		tables = append(tables, names.Key(match[1][strings.LastIndexByte(match[1], '.')+1:]))
	}
	return tables
}

var scriptName = lazy.Regexp(`^[\w./-]+\.sql$|^[\w.-]+(/[\w.-]+)*/\d[\w.-]*$`)

// isScriptName reports whether a string may name a migration's file: schema.sql, or postgres/0001_initial.
func isScriptName(text string) bool {
	return !strings.Contains(text, " ") && scriptName().MatchString(text)
}

// wordsOf returns the words of a name, without its numbers: Down20240101 is down.
func wordsOf(name string) names.Name {
	words := names.Of(name)
	for i, word := range words {
		words[i] = strings.Trim(word, "0123456789")
	}
	return slices.DeleteFunc(words, func(word string) bool { return word == "" })
}

var undoWords = []string{"down", "downs", "downgrade", "downgrades", "rollback", "rollbacks", "revert", "undo", "teardown"}

// isUndo reports whether a name is that of a down migration: downOrders, MigrateDown and Rollback, but not upScaleDown.
func isUndo(name string) bool {
	words := wordsOf(name)
	if len(words) == 0 || slices.Contains([]string{"up", "add", "create"}, words[0]) {
		return false
	}
	last := len(words) - 1
	if last > 0 && words[last:].Has("sql", "query", "stmt", "stmts", "fn", "func", "migration", "migrations") {
		last--
	}
	return slices.Contains(undoWords, words[0]) || slices.Contains(undoWords, words[last])
}

// isUndoFile matches rollback.go and 003_orders.down.go, but not 003_scale_down.go.
func isUndoFile(name string) bool {
	return strings.HasSuffix(name, ".down.go") || layout.Version(name) == nil && isUndo(strings.TrimSuffix(name, ".go"))
}

// isRunner reports whether a function is named for bringing the database up to date, whoever calls it.
func isRunner(name string) bool {
	return wordsOf(name).Has("migrate", "migrations", "setup", "upgrade", "ensure", "bootstrap", "init", "initialize")
}

// isReset reports whether a function is named for emptying the database.
func isReset(name string) bool {
	words := wordsOf(name)
	return words.Has("reset", "wipe", "purge", "destroy", "recreate", "uninstall") ||
		words.Has("drop", "clean", "clear") && words.Has("all", "tables", "schema", "database", "db") && !words.Has("old", "legacy", "unused")
}

// isProse reports whether a field holds words for people, which may quote a statement.
func isProse(field string) bool {
	return wordsOf(field).Has("desc", "description", "comment", "usage", "help", "short", "long", "example", "message", "title", "label")
}
