// Package kinds declares the IDs of a small shop, for the tests whose generated code must import them.
package kinds

import "github.com/idlint/idlint/ids"

// A user's ID is in a uuid column.
type user struct{}

func (user) Prefix() string { return "usr" }
func (user) StoreAsUUID()   {}

type UserID struct{ ids.TypeID[user] }

// An order's is text.
type order struct{}

func (order) Prefix() string { return "ord" }

type OrderID struct{ ids.TypeID[order] }

// An event's is 16 bytes.
type event struct{}

func (event) Prefix() string { return "evt" }
func (event) StoreAsBytes()  {}

type EventID struct{ ids.ULID[event] }

type tag struct{}

func (tag) Prefix() string { return "tag" }

type (
	TagID    struct{ ids.Nanoid[tag] }
	TagKey   struct{ ids.Compound[tag] }
	TagToken struct{ ids.UUIDv4[tag] }
	TagStamp struct{ ids.UUIDv7[tag] }
)

// sqlc takes an alias too.
type (
	UserAlias  = ids.TypeID[user]
	EventAlias = ids.ULID[event]
)
