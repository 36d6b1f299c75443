// Package shop uses the client that TestEnt generates beside it.
package shop

import (
	"database/sql"
	"errors"
	"os"
	"testing"

	entsql "entgo.io/ent/dialect/sql"
	_ "github.com/jackc/pgx/v5/stdlib"
	_ "modernc.org/sqlite"

	"example.com/shop/ent"
	"example.com/shop/ent/order"
	"example.com/shop/ent/user"
	"github.com/idlint/idlint/ids"
	"github.com/idlint/idlint/testdata/peers/kinds"
)

func TestSQLite(t *testing.T) {
	use(t, "sqlite3", "sqlite", "file:"+t.TempDir()+"/shop.db?_pragma=foreign_keys(1)")
}

func TestPostgres(t *testing.T) {
	if os.Getenv("IDS_TEST_POSTGRES") == "" {
		t.Skip("IDS_TEST_POSTGRES is not set")
	}
	use(t, "postgres", "pgx", os.Getenv("IDS_TEST_POSTGRES"))
}

func use(t *testing.T, dialect, driver, source string) {
	db, err := sql.Open(driver, source)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	ctx, gen, client := t.Context(), ids.NewGenerator(), ent.NewClient(ent.Driver(entsql.OpenDB(dialect, db)))
	if err := client.Schema.Create(ctx); err != nil {
		t.Fatal(err)
	}

	id, err := ids.New[kinds.UserID](gen)
	if err != nil {
		t.Fatal(err)
	}
	created, err := client.User.Create().SetID(id).Save(ctx)
	if err != nil || created.ID != id {
		t.Fatalf("created %v as %v, %v", id, created, err)
	}
	tag := client.Tag.Create().SetID(mint[kinds.TagID](gen)).SetKey(ids.Must(ids.Compose[kinds.TagKey]("eu", "sale"))).
		SetToken(mint[kinds.TagToken](gen)).SetStamp(mint[kinds.TagStamp](gen)).SaveX(ctx)
	event := client.Event.Create().SetID(mint[kinds.EventID](gen)).SaveX(ctx)
	orders := client.Order.CreateBulk(
		client.Order.Create().SetID(mint[kinds.OrderID](gen)).SetUserID(id),
		client.Order.Create().SetID(mint[kinds.OrderID](gen)),
	).SaveX(ctx)
	created.Update().AddTags(tag).AddEvents(event).ExecX(ctx)

	read := client.User.Query().Where(user.IDIn(id, mint[kinds.UserID](gen))).WithOrders().WithTags().WithEvents().OnlyX(ctx)
	edges := read.Edges
	if read.ID != id || len(edges.Orders) != 1 || len(edges.Tags) != 1 || len(edges.Events) != 1 {
		t.Fatalf("read %v with the edges %+v", read, edges)
	}
	if got := edges.Tags[0]; got.ID != tag.ID || got.Key != tag.Key || got.Token != tag.Token || got.Stamp != tag.Stamp {
		t.Errorf("read %v as %v", tag, got)
	}
	if edges.Orders[0].ID != orders[0].ID || *edges.Orders[0].UserID != id || edges.Events[0].ID != event.ID {
		t.Errorf("read the edges as %+v", edges)
	}
	if next := client.Order.Query().Where(order.IDGT(orders[0].ID)).OnlyX(ctx); next.ID != orders[1].ID || next.UserID != nil {
		t.Errorf("after %v came %v", orders[0], next)
	}
	if err := client.User.Create().SetID(kinds.UserID{}).Exec(ctx); !errors.Is(err, ids.ErrZero) {
		t.Errorf("creating a user with the zero ID: %v, want ErrZero", err)
	}
}

func mint[T ids.Mintable[T]](gen ids.Generator) T { return ids.Must(ids.New[T](gen)) }
