// Package ids mints and parses branded identifiers: TypeIDs, ULIDs, nanoids,
// UUIDs and compound keys.
//
// An entity declares its prefix and its scheme once:
//
//	type user struct{}
//
//	func (user) Prefix() string { return "usr" }
//
//	type UserID = ids.TypeID[user]
//
// A UserID then neither assigns nor converts to another entity's ID. The
// program makes one [Generator] in main and hands it to the code that calls
// [New]. Text, JSON, gob and database/sql all go through [Parse], and carry the
// whole ID with its prefix, unless the entity is a [UUIDEntity] or a
// [BytesEntity]. [FromBytes] takes over another library's UUID or ULID.
//
// The zero value of an ID type is no ID. It cannot be marshalled or stored, and
// no input parses to it. Hold an optional ID in a pointer or in sql.Null.
//
// An ID is no secret: see the apikey subpackage, or crypto/rand.Text.
package ids
