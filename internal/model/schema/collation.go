package schema

import (
	"cmp"
	"strings"

	"github.com/idlint/idlint/internal/model/schema/sqltoken"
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
func collationIn(c sqltoken.Cursor) string {
	implied := ""
	for len(c) > 0 {
		switch {
		case c.Accept("collate"):
			c.Accept("=")
			return fold(c.Name())
		case c.Accept("character", "set"), c.Accept("charset"):
			c.Accept("=")
			if !c.Sees("binary") {
				implied = cmp.Or(implied, DefaultCollation)
			}
		case c.Accept("binary"):
			implied = "binary"
		default:
			c.Skip()
		}
	}
	return implied
}

// setCollation reads the options of ALTER TABLE. A table's collation is for the columns to come, unless it is converted.
func (t *Table) setCollation(c sqltoken.Cursor) {
	collation := collationIn(c)
	t.collation = cmp.Or(collation, t.collation)
	if c.Sees("convert", "to") {
		for _, column := range t.Columns {
			column.Collation = collation
		}
	}
}
