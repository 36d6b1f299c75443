package schema

import (
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/model/schema/sqltoken"
)

// ClickHouse is the one other database whose migrations commonly lie among a service's.
// Its keys are sort orders and nothing in it is unique, so its tables are not modelled.

func inClickHouseFolder(file string) bool {
	return slices.Contains(strings.Split(fold(file), "/"), "clickhouse")
}

var clickHouseEngine = lazy.Regexp(`(?i)^(\w*mergetree|(tiny|stripe)?log|null|kafka|distributed|buffer|embeddedrocksdb)$`)

// isClickHouse looks at what follows the table's name in a CREATE TABLE or ALTER TABLE.
func isClickHouse(c sqltoken.Cursor) bool {
	if c.Sees("on", "cluster") || c.Holds("nullable", "(") || c.Holds("lowcardinality", "(") {
		return true
	}
	for ; len(c) > 0; c.Skip() {
		if c.Sees("granularity") && c.At(1).Kind == sqltoken.Number {
			return true
		}
		if c.Accept("engine") {
			c.Accept("=")
			return clickHouseEngine().MatchString(c.At(0).Text)
		}
	}
	return false
}
