package peers

import (
	"database/sql"
	"errors"
	"slices"
	"testing"

	_ "modernc.org/sqlite"

	"github.com/idlint/idlint/ids"
)

// openTable returns an empty database with the table t(id).
func openTable(t *testing.T) *sql.DB {
	t.Helper()
	db, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		t.Fatal(err)
	}
	db.SetMaxOpenConns(1) // Each connection would have a memory of its own.
	t.Cleanup(func() {
		if err := db.Close(); err != nil {
			t.Error(err)
		}
	})
	exec(t, db, `CREATE TABLE t (id TEXT UNIQUE)`)
	return db
}

func exec(t *testing.T, db *sql.DB, query string, args ...any) {
	t.Helper()
	if _, err := db.ExecContext(t.Context(), query, args...); err != nil {
		t.Fatal(err)
	}
}

func roundTrip[T ids.ID[T]](t *testing.T, id T) {
	t.Helper()
	db := openTable(t)
	exec(t, db, `INSERT INTO t VALUES (?)`, id)
	var (
		stored              string
		fromText, fromBytes T
	)
	row := db.QueryRowContext(t.Context(), `SELECT id, id, CAST(id AS BLOB) FROM t WHERE id = ?`, id)
	if err := row.Scan(&stored, &fromText, &fromBytes); err != nil {
		t.Fatal(err)
	}
	if stored != id.String() || fromText != id || fromBytes != id {
		t.Errorf("%v was stored as %q and read as %v and %v", id, stored, fromText, fromBytes)
	}
}

func TestSQLiteRoundTrip(t *testing.T) {
	gen := ids.NewGenerator()
	roundTrip(t, ids.Must(ids.New[userID](gen)))
	roundTrip(t, ids.Must(ids.New[ids.ULID[bare]](gen)))
	roundTrip(t, ids.Must(ids.New[ids.ULID[user]](gen)))
	roundTrip(t, ids.Must(ids.New[ids.Nanoid[user]](gen)))
	roundTrip(t, ids.Must(ids.New[ids.UUIDv4[bare]](gen)))
	roundTrip(t, ids.Must(ids.New[ids.UUIDv7[bare]](gen)))
	roundTrip(t, ids.Must(ids.Compose[ids.Compound[snapshot]]("store_1", "2026-08")))
	roundTrip(t, ids.Must(ids.Parse[ids.TypeID[account]]("billing_account_550e8400e29b41d4a716446655440000")))
}

func TestSQLiteNull(t *testing.T) {
	db := openTable(t)
	id := ids.Must(ids.New[userID](ids.NewGenerator()))
	exec(t, db, `INSERT INTO t VALUES (?), (?), (?)`, sql.Null[userID]{}, (*userID)(nil), sql.Null[userID]{V: id, Valid: true})

	var (
		nulls    int
		nullable sql.Null[userID]
		pointer  *userID
	)
	scan := func(query string, dest ...any) error { return db.QueryRowContext(t.Context(), query).Scan(dest...) }
	if err := scan(`SELECT count(*) FROM t WHERE id IS NULL`, &nulls); err != nil || nulls != 2 {
		t.Errorf("stored %d NULLs (%v), want 2", nulls, err)
	}
	if err := scan(`SELECT id, id FROM t WHERE id IS NOT NULL`, &nullable, &pointer); err != nil || nullable.V != id || *pointer != id {
		t.Errorf("read %v as %v and %v (%v)", id, nullable, pointer, err)
	}
	if err := scan(`SELECT id, id FROM t WHERE id IS NULL`, &nullable, &pointer); err != nil || nullable != (sql.Null[userID]{}) || pointer != nil {
		t.Errorf("read NULL as %v and %v (%v)", nullable, pointer, err)
	}
	if err := scan(`SELECT id FROM t WHERE id IS NULL`, &id); !errors.Is(err, ids.ErrInvalid) {
		t.Errorf("reading NULL into a required ID: %v, want ErrInvalid", err)
	}
	if _, err := db.ExecContext(t.Context(), `INSERT INTO t VALUES (?)`, userID{}); !errors.Is(err, ids.ErrZero) {
		t.Errorf("storing the zero ID: %v, want ErrZero", err)
	}
}

func TestSQLiteOrdersAsMinted(t *testing.T) {
	db, gen := openTable(t), ids.NewGenerator()
	minted := make([]userID, 500)
	for i := range minted {
		minted[i] = ids.Must(ids.New[userID](gen))
	}
	for _, id := range slices.Backward(minted) {
		exec(t, db, `INSERT INTO t VALUES (?)`, id)
	}
	for i, cursor := range minted[:len(minted)-1] {
		var next userID
		err := db.QueryRowContext(t.Context(), `SELECT id FROM t WHERE id > ? ORDER BY id LIMIT 1`, cursor).Scan(&next)
		if err != nil || next != minted[i+1] {
			t.Fatalf("after %v came %v (%v), want %v", cursor, next, err, minted[i+1])
		}
	}
}
