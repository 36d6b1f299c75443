// Package entschema is what TestEnt gives to ent's generator: each scheme, each kind of column and each kind of edge.
package entschema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/edge"
	"entgo.io/ent/schema/field"

	"github.com/idlint/idlint/testdata/peers/kinds"
)

type User struct{ ent.Schema }

func (User) Fields() []ent.Field {
	return []ent.Field{
		field.UUID("id", kinds.UserID{}),
	}
}

func (User) Edges() []ent.Edge {
	return []ent.Edge{edge.To("orders", Order.Type), edge.To("tags", Tag.Type), edge.To("events", Event.Type)}
}

type Order struct{ ent.Schema }

func (Order) Fields() []ent.Field {
	return []ent.Field{
		field.String("id").GoType(kinds.OrderID{}),
		field.UUID("user_id", kinds.UserID{}).Optional().Nillable(),
	}
}

func (Order) Edges() []ent.Edge {
	return []ent.Edge{edge.From("user", User.Type).Ref("orders").Field("user_id").Unique()}
}

type Event struct{ ent.Schema }

func (Event) Fields() []ent.Field {
	return []ent.Field{
		field.Bytes("id").GoType(kinds.EventID{}),
	}
}

type Tag struct{ ent.Schema }

func (Tag) Fields() []ent.Field {
	return []ent.Field{
		field.String("id").GoType(kinds.TagID{}),
		field.String("key").GoType(kinds.TagKey{}),
		field.String("token").GoType(kinds.TagToken{}),
		field.String("stamp").GoType(kinds.TagStamp{}),
	}
}

func (Tag) Edges() []ent.Edge { return []ent.Edge{edge.From("users", User.Type).Ref("tags")} }
