// Package tables puts a service's database together from all that declares it, and shows each column to the rules.
//
// The struct tags of gorm and bun are judged with their package, in any host. All else needs the whole service,
// and so the standalone driver: each package gives its declarations by [Declare], and [Check] joins them with the SQL files.
package tables

import (
	"github.com/idlint/idlint/internal/model/schema"
)

// A Rule judges the columns of migrations and of models alike.
type Rule struct {
	Name  string
	Judge func(*View, Column) *Fault
	// OfDatabase says that the rule is about what only the database has, such as a default.
	// Where migrations make a column, its model has no say in that.
	OfDatabase bool
	// Lack says that the fault is the lack of a unique key, which any source may supply.
	Lack bool
	// NotForTags leaves the models of gorm and bun to [Check], since their tags rarely say enough.
	NotForTags bool
}

// A Fault is what is wrong with a column. Its text follows the column's name in the message.
type Fault struct {
	At   schema.Mark
	Text string
}

// A Column is a column of a table.
type Column struct {
	*schema.Column
	Table *schema.Table
	// AsUUID says that the Go type of a model's field reaches the database as a UUID, whatever its scheme.
	AsUUID bool
}

func (c Column) String() string { return c.Table.Name + "." + c.Name }

// first adds a member to a set and reports whether it is new.
func first[K comparable](set map[K]bool, member K) bool {
	seen := set[member]
	set[member] = true
	return !seen
}
