package peers

import (
	"errors"
	"os"
	"slices"
	"testing"

	"github.com/google/uuid"
	"gorm.io/driver/postgres"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"

	"github.com/idlint/idlint/ids"
	"github.com/idlint/idlint/testdata/peers/kinds"
	"github.com/idlint/idlint/testdata/peers/sqlcdb"
)

func TestGorm(t *testing.T) {
	type Order struct {
		ID      kinds.OrderID
		UserID  *kinds.UserAlias `gorm:"type:uuid"`
		EventID kinds.EventAlias `gorm:"type:bytea"`
	}
	type User struct {
		ID     kinds.UserAlias `gorm:"type:uuid"`
		Orders []Order
	}
	db, err := gorm.Open(postgres.New(postgres.Config{Conn: open(t, "pgx", newSchema(t))}), &gorm.Config{Logger: logger.Discard})
	check(t, err)
	check(t, db.AutoMigrate(&User{}, &Order{}))

	old := uuid.New()
	check(t, db.Exec(`INSERT INTO users VALUES (?)`, old).Error)
	order := Order{ID: mintMany[kinds.OrderID](1)[0], EventID: mintMany[kinds.EventAlias](1)[0]}
	user := User{ID: mintMany[kinds.UserAlias](1)[0], Orders: []Order{order}}
	check(t, db.Create(&user).Error)

	var users []User
	both := []kinds.UserAlias{ids.Must(ids.FromBytes[kinds.UserAlias](old)), user.ID}
	if check(t, db.Where("id IN ?", both).Find(&users).Error); len(users) != 2 {
		t.Errorf("found %v of %v", users, both)
	}
	read := User{ID: user.ID}
	check(t, db.Preload("Orders").First(&read).Error)
	if got := read.Orders; len(got) != 1 || got[0].ID != order.ID || *got[0].UserID != user.ID || got[0].EventID != order.EventID {
		t.Errorf("read %v as %v", user, read)
	}
	if err := db.Create(&User{}).Error; !errors.Is(err, ids.ErrZero) {
		t.Errorf("creating a user with no ID: %v, want ErrZero", err)
	}
}

func TestSqlc(t *testing.T) {
	ctx, conn := t.Context(), connectPgx(t, newSchema(t))
	schema, err := os.ReadFile("sqlcdb/schema.sql")
	check(t, err)
	_, err = conn.Exec(ctx, string(schema))
	check(t, err)

	queries, users := sqlcdb.New(conn), mintMany[kinds.UserAlias](3)
	_, err = queries.CreateUsers(ctx, users)
	check(t, err)
	if page, err := queries.UsersAfter(ctx, users[0]); err != nil || !slices.Equal(page, users[1:]) {
		t.Errorf("after the first of %v came %v, %v", users, page, err)
	}
	orders, event := mintMany[kinds.OrderID](2), mintMany[kinds.EventAlias](1)[0]
	got, err := queries.CreateOrder(ctx, sqlcdb.CreateOrderParams{ID: orders[0], UserID: &users[0], EventID: event})
	if err != nil || got.ID != orders[0] || *got.UserID != users[0] || got.EventID != event {
		t.Errorf("created %+v, %v", got, err)
	}
	if got, err := queries.CreateOrder(ctx, sqlcdb.CreateOrderParams{ID: orders[1], EventID: event}); err != nil || got.UserID != nil {
		t.Errorf("created %+v with no user, %v", got, err)
	}
}
