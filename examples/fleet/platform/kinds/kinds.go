// Package kinds is the fleet's generator: the one place that says how IDs are made.
package kinds

import "github.com/idlint/idlint/ids"

type user struct{}

func (user) Prefix() string { return "usr" }

// A UserID does not compile where another entity's ID is wanted.
type UserID = ids.TypeID[user]

type bare struct{}

func (bare) Prefix() string { return "" }

var generator = ids.NewGenerator()

// New returns a prefixed ID as a string, for services that have no branded type yet.
func New(prefix string) string {
	return prefix + "_" + ids.Must(ids.New[ids.TypeID[bare]](generator)).String()
}
