package peers

import (
	"database/sql"
	"encoding/json"
	"testing"

	"github.com/google/uuid"
	"github.com/oklog/ulid/v2"
	"pgregory.net/rapid"

	"github.com/idlint/idlint/ids"
)

func TestBytesAndTimeAgreeWithOtherLibraries(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bits := [16]byte(anyBits.Draw(t, "bits"))
		theirs, ours := ulid.ULID(bits), ids.Must(ids.FromBytes[ids.ULID[bare]](bits))
		if ours.String() != theirs.String() || ours.Bytes() != theirs || !ours.Time().Equal(theirs.Timestamp()) {
			t.Fatalf("%v at %v became %v at %v", theirs, theirs.Timestamp(), ours, ours.Time())
		}
		old, id := uuid.UUID(bits), ids.Must(ids.FromBytes[ids.UUIDv7[bare]](bits))
		isV7 := old.Version() == 7 && old.Variant() == uuid.RFC4122
		if id.String() != old.String() || id.Bytes() != old || id.Time().IsZero() == isV7 {
			t.Fatalf("%v became %v at %v", old, id, id.Time())
		}
	})
	old := uuid.Must(uuid.NewV7())
	seconds, nanoseconds := old.Time().UnixTime()
	if got := ids.Must(ids.FromBytes[userID](old)).Time(); got.UnixMilli() != seconds*1000+nanoseconds/1e6 {
		t.Errorf("the time of %v is %v", old, got)
	}
}

// TestMovingFromGoogleUUID follows the steps of docs/ids.md over one table, which none of them changes.
func TestMovingFromGoogleUUID(t *testing.T) {
	type row[ID, Optional any] struct {
		ID     ID
		Parent Optional `json:"-"`
	}
	eachDatabase(t, func(t *testing.T, db *sql.DB, uuidColumn, _ string) {
		exec(t, db, "CREATE TABLE users (id "+uuidColumn+" PRIMARY KEY, parent_id "+uuidColumn+")")
		const query = `SELECT id, parent_id FROM users WHERE id = $1`
		before := row[uuid.UUID, uuid.NullUUID]{ID: uuid.New()}
		exec(t, db, `INSERT INTO users VALUES ($1, $2)`, before.ID, before.Parent)

		// With no prefix, clients see no change either.
		var same row[ids.UUIDv4[bare], sql.Null[ids.UUIDv4[bare]]]
		check(t, db.QueryRow(query, ids.Must(ids.Parse[ids.UUIDv4[bare]](before.ID.String()))).Scan(&same.ID, &same.Parent))
		if got, want := marshal(t, same), marshal(t, before); got != want || same.Parent.Valid {
			t.Errorf("%s became %s, with the parent %v", want, got, same.Parent)
		}

		// As TypeIDs, the rows are found by either spelling.
		id, err := parseUserID(before.ID.String())
		check(t, err)
		var after row[UserID, *UserID]
		check(t, db.QueryRow(query, id).Scan(&after.ID, &after.Parent))
		if again, err := parseUserID(after.ID.String()); err != nil || again != id || after.Parent != nil {
			t.Errorf("%v was read as %v and parsed as %v, %v", id, after, again, err)
		}

		// The old release still reads what the new one writes.
		minted := mintMany[UserID](1)[0]
		exec(t, db, `INSERT INTO users VALUES ($1, $2)`, minted, &id)
		var rolledBack row[uuid.UUID, uuid.NullUUID]
		check(t, db.QueryRow(query, uuid.UUID(minted.Bytes())).Scan(&rolledBack.ID, &rolledBack.Parent))
		if rolledBack.Parent.UUID != before.ID {
			t.Errorf("the parent %v was read as %v", before.ID, rolledBack.Parent)
		}
	})
}

// UserID goes by the name that the recipes of docs/ids.md use.
type UserID = ids.TypeID[inUUID]

func parseUserID(text string) (UserID, error) {
	if old, err := uuid.Parse(text); err == nil {
		return ids.FromBytes[UserID](old)
	}
	return ids.Parse[UserID](text)
}

func marshal(t *testing.T, value any) string {
	t.Helper()
	data, err := json.Marshal(value)
	check(t, err)
	return string(data)
}
