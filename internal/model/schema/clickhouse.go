package schema

import (
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
)

// ClickHouse is the one other database whose migrations commonly lie among a service's.
// Its keys are sort orders and nothing in it is unique, so its tables are not modelled.

func inClickHouseFolder(file string) bool {
	return slices.Contains(strings.Split(fold(file), "/"), "clickhouse")
}

var clickHouseEngine = lazy.Regexp(`(?i)^(\w*mergetree|(tiny|stripe)?log|null|kafka|distributed|buffer|embeddedrocksdb)$`)

// isClickHouse looks at what follows the table's name in a CREATE TABLE or ALTER TABLE.
func isClickHouse(c cursor) bool {
	if c.sees("on", "cluster") || c.holds("nullable", "(") || c.holds("lowcardinality", "(") {
		return true
	}
	for ; len(c) > 0; c.skip() {
		if c.sees("granularity") && c.at(1).kind == number {
			return true
		}
		if c.accept("engine") {
			c.accept("=")
			return clickHouseEngine().MatchString(c.at(0).text)
		}
	}
	return false
}
