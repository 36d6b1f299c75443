package peers

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	_ "github.com/jackc/pgx/v5/stdlib"
	_ "github.com/lib/pq"
	"github.com/oklog/ulid/v2"

	"github.com/idlint/idlint/ids"
	"github.com/idlint/idlint/testdata/peers/kinds"
)

// postgresVariable holds a server's settings as key=value pairs. scripts/with-postgres sets it.
const postgresVariable = "IDS_TEST_POSTGRES"

// newSchema returns the settings for an empty schema that lasts as long as the test, or skips the test.
func newSchema(t *testing.T) string {
	t.Helper()
	server := os.Getenv(postgresVariable)
	if server == "" {
		t.Skip(postgresVariable + " is not set; scripts/with-postgres starts a server and sets it")
	}
	db, name := open(t, "pgx", server), freshName()
	exec(t, db, "CREATE SCHEMA "+name)
	t.Cleanup(func() {
		if _, err := db.Exec("DROP SCHEMA " + name + " CASCADE"); err != nil {
			t.Error(err)
		}
	})
	return server + " search_path=" + name
}

func open(t *testing.T, driver, source string) *sql.DB {
	t.Helper()
	db, err := sql.Open(driver, source)
	check(t, err)
	t.Cleanup(func() { check(t, db.Close()) })
	return db
}

func connectPgx(t *testing.T, source string) *pgx.Conn {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), source)
	check(t, err)
	t.Cleanup(func() { _ = conn.Close(t.Context()) })
	return conn
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// eachDatabase runs a test with each driver, and gives it that database's names for the two kinds of column.
func eachDatabase(t *testing.T, test func(t *testing.T, db *sql.DB, uuidColumn, bytesColumn string)) {
	t.Run("sqlite", func(t *testing.T) { test(t, openTable(t), "char(36)", "blob") })
	for _, driver := range []string{"pgx", "postgres"} {
		t.Run(driver, func(t *testing.T) { test(t, open(t, driver, newSchema(t)), "uuid", "bytea") })
	}
}

func newTable(t *testing.T, db *sql.DB, column string) string {
	t.Helper()
	name := freshName()
	exec(t, db, "CREATE TABLE "+name+" (id "+column+" PRIMARY KEY)")
	return name
}

func freshName() string { return "test_" + strings.ToLower(rand.Text()) }

// sharesColumn checks that a T reads and finds the row that another library wrote, and the reverse.
func sharesColumn[T ids.Binary[T], Peer ~[16]byte](t *testing.T, db *sql.DB, column string, theirs, second Peer) {
	t.Helper()
	table := newTable(t, db, column)
	exec(t, db, "INSERT INTO "+table+" VALUES ($1), ($2)", theirs, ids.Must(ids.FromBytes[T](second)))

	var ours T
	want := ids.Must(ids.FromBytes[T](theirs))
	if err := db.QueryRow("SELECT id FROM "+table+" WHERE id = $1", want).Scan(&ours); err != nil || ours != want {
		t.Errorf("%T read %v as %v, %v", ours, theirs, ours, err)
	}
	var read Peer
	if err := db.QueryRow("SELECT id FROM "+table+" WHERE id = $1", second).Scan(&read); err != nil || read != second {
		t.Errorf("%T read what %T wrote for %v as %v, %v", read, ours, second, read, err)
	}
}

func TestColumnsAreSharedWithOtherLibraries(t *testing.T) {
	eachDatabase(t, func(t *testing.T, db *sql.DB, uuidColumn, bytesColumn string) {
		v4, v7 := uuid.New(), uuid.Must(uuid.NewV7())
		sharesColumn[ids.TypeID[inUUID]](t, db, uuidColumn, v4, v7)
		sharesColumn[ids.ULID[inUUID]](t, db, uuidColumn, v4, v7)
		sharesColumn[ids.UUIDv4[inUUID]](t, db, uuidColumn, v4, v7)
		sharesColumn[ids.UUIDv7[inUUID]](t, db, uuidColumn, v4, v7)
		sharesColumn[ids.UUIDv4[bare]](t, db, uuidColumn, v4, v7)
		sharesColumn[kinds.UserID](t, db, uuidColumn, uuid.Nil, uuid.Max)

		first, second := ulid.Make(), ulid.Make()
		sharesColumn[ids.TypeID[inBytes]](t, db, bytesColumn, first, second)
		sharesColumn[ids.ULID[inBytes]](t, db, bytesColumn, first, second)
		sharesColumn[ids.UUIDv4[inBytes]](t, db, bytesColumn, first, second)
		sharesColumn[ids.UUIDv7[inBytes]](t, db, bytesColumn, first, second)
		sharesColumn[kinds.EventID](t, db, bytesColumn, ulid.Zero, second)
	})
}

func page[UserID ids.Binary[UserID]](ctx context.Context, db *sql.DB, cursor UserID) (*sql.Rows, error) {
	least := ids.Must(ids.FromBytes[UserID]([16]byte{}))
	rows, err := db.QueryContext(ctx, `SELECT id FROM users WHERE id > $1 ORDER BY id LIMIT 50`, cmp.Or(cursor, least))
	return rows, err
}

func pages[T interface {
	ids.Binary[T]
	ids.Mintable[T]
}](t *testing.T, db *sql.DB, column string) {
	t.Helper()
	exec(t, db, "CREATE TABLE users (id "+column+" PRIMARY KEY)")
	minted := mintMany[T](120)
	for _, id := range slices.Backward(minted) {
		exec(t, db, `INSERT INTO users VALUES ($1)`, id)
	}
	var read []T
	var cursor T
	for range 3 {
		rows, err := page(t.Context(), db, cursor)
		check(t, err)
		for rows.Next() {
			check(t, rows.Scan(&cursor))
			read = append(read, cursor)
		}
		check(t, rows.Err())
	}
	if !slices.Equal(read, minted) {
		t.Errorf("the pages of a %s column hold %v, want %v", column, read, minted)
	}
}

func mintMany[T ids.Mintable[T]](n int) (minted []T) {
	gen := ids.NewGenerator()
	for range n {
		minted = append(minted, ids.Must(ids.New[T](gen)))
	}
	return minted
}

func TestPagesStartAtTheLeastID(t *testing.T) {
	eachDatabase(t, func(t *testing.T, db *sql.DB, _, _ string) { pages[userID](t, db, "text") })
	eachDatabase(t, func(t *testing.T, db *sql.DB, column, _ string) { pages[ids.TypeID[inUUID]](t, db, column) })
	eachDatabase(t, func(t *testing.T, db *sql.DB, _, column string) { pages[ids.ULID[inBytes]](t, db, column) })
}

// usesPgx takes a type through pgx's own interface, where it picks an encoding for each column and protocol.
func usesPgx[T ids.Mintable[T]](t *testing.T, conn *pgx.Conn, column string) {
	t.Helper()
	ctx, table, minted := t.Context(), freshName(), mintMany[T](3)
	_, err := conn.Exec(ctx, "CREATE TABLE "+table+" (id "+column+")")
	check(t, err)
	_, err = conn.CopyFrom(ctx, pgx.Identifier{table}, []string{"id"}, pgx.CopyFromRows([][]any{{minted[0]}, {&minted[1]}, {(*T)(nil)}}))
	check(t, err)

	for _, mode := range []pgx.QueryExecMode{pgx.QueryExecModeCacheStatement, pgx.QueryExecModeExec, pgx.QueryExecModeSimpleProtocol} {
		var got T
		if err := conn.QueryRow(ctx, "SELECT id FROM "+table+" WHERE id = $1", mode, minted[1]).Scan(&got); err != nil || got != minted[1] {
			t.Errorf("%s, %v: read %v as %v, %v", column, mode, minted[1], got, err)
		}
		if _, err := conn.Exec(ctx, "INSERT INTO "+table+" VALUES ($1)", mode, *new(T)); !errors.Is(err, ids.ErrZero) {
			t.Errorf("%s, %v: storing the zero ID: %v, want ErrZero", column, mode, err)
		}
	}
	var found []T
	err = conn.QueryRow(ctx, "SELECT array_agg(id) FROM "+table+" WHERE id = ANY($1)", minted[1:]).Scan(&found)
	if err != nil || !slices.Equal(found, minted[1:2]) {
		t.Errorf("%s: found %v among %v, %v", column, found, minted[1:], err)
	}
	optional := &minted[0]
	if err := conn.QueryRow(ctx, "SELECT id FROM "+table+" WHERE id IS NULL").Scan(&optional); err != nil || optional != nil {
		t.Errorf("%s: read NULL as %v, %v", column, optional, err)
	}
}

func TestPgx(t *testing.T) {
	conn := connectPgx(t, newSchema(t))
	usesPgx[userID](t, conn, "text")
	usesPgx[ids.Nanoid[user]](t, conn, "varchar(25)")
	usesPgx[ids.UUIDv7[bare]](t, conn, "uuid")
	usesPgx[ids.TypeID[inUUID]](t, conn, "uuid")
	usesPgx[ids.ULID[inBytes]](t, conn, "bytea")
	usesPgx[kinds.UserID](t, conn, "uuid")
}

func TestPatternServesAsACheckConstraint(t *testing.T) {
	db := open(t, "pgx", newSchema(t))
	exec(t, db, `CREATE TABLE t (id text CHECK (id ~ '`+ids.Pattern[ids.TypeID[account]]()+`'))`)
	exec(t, db, `INSERT INTO t VALUES ($1)`, mintMany[ids.TypeID[account]](1)[0])
	if _, err := db.Exec(`INSERT INTO t VALUES ($1)`, sampleTypeID); err == nil {
		t.Error("the column took another entity's ID")
	}
}
