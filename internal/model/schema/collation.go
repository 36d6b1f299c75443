package schema

import (
	"cmp"
	"strings"
)

// IgnoresCase reports whether MySQL takes a and A for the same in a text column. Every character set's default collation does.
func (c *Column) IgnoresCase() bool {
	name := c.Collation + "_"
	return name != "binary_" && !strings.Contains(name, "_bin_") && !strings.Contains(name, "_cs_")
}

// DefaultCollation stands for that of a character set which is named without one.
const DefaultCollation = "default"

// collationIn returns the collation that the clauses of a column, table or database give, or "".
//
//	CHARACTER SET ascii COLLATE ascii_bin
//	DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci
//	varchar(21) BINARY
func collationIn(c cursor) string {
	implied := ""
	for len(c) > 0 {
		switch {
		case c.accept("collate"):
			c.accept("=")
			return fold(c.name())
		case c.accept("character", "set"), c.accept("charset"):
			c.accept("=")
			if !c.sees("binary") {
				implied = cmp.Or(implied, DefaultCollation)
			}
		case c.accept("binary"):
			implied = "binary"
		default:
			c.skip()
		}
	}
	return implied
}

// setCollation reads the options of ALTER TABLE. A table's collation is for the columns to come, unless it is converted.
func (t *Table) setCollation(c cursor) {
	collation := collationIn(c)
	t.collation = cmp.Or(collation, t.collation)
	if c.sees("convert", "to") {
		for _, column := range t.Columns {
			column.Collation = collation
		}
	}
}
