package ids_test

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"log"

	"github.com/idlint/idlint/ids"
	"github.com/idlint/idlint/ids/idstest"
)

type user struct{}

func (user) Prefix() string { return "usr" }

type UserID = ids.TypeID[user]

func Example() {
	gen := idstest.NewGenerator(1) // In main: ids.NewGenerator().

	id, err := ids.New[UserID](gen)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(id)
	// Output: usr_01jgfjjz00ebkbgftfqqmhpvnr
}

func ExampleNew() {
	gen := idstest.NewGenerator(1)
	fmt.Println(ids.Must(ids.New[ids.ULID[order]](gen)))
	fmt.Println(ids.Must(ids.New[ids.Nanoid[order]](gen)))
	fmt.Println(ids.Must(ids.New[ids.UUIDv4[order]](gen)))
	fmt.Println(ids.Must(ids.New[ids.UUIDv7[order]](gen)))
	// Output:
	// ord_01JGFJJZ00DBK7GFTFQQMHPVNR
	// ord_i3OkjtJH2-WILiV5aDQyw
	// ord_bfc52545-4add-4cd8-b274-d67084caaf0e
	// ord_01941f29-7c01-7536-8849-6db7fef55fe0
}

func ExampleParse() {
	_, err := ids.Parse[UserID]("ord_01h2xcejqtf2nbrexx3vqjhp41")
	fmt.Println(errors.Is(err, ids.ErrInvalid))
	fmt.Println(err)
	// Output:
	// true
	// invalid ID: it does not begin with "usr_"
}

func ExampleCompose() {
	type ReadinessKey = ids.Compound[readiness] // whose Prefix returns "readiness"

	fmt.Println(ids.Compose[ReadinessKey]("store_12345", "v2"))
	// Output: readiness:store_12345:v2 <nil>
}

func ExampleTypeID_UUID() {
	id := ids.Must(ids.Parse[UserID]("usr_01h2xcejqtf2nbrexx3vqjhp41"))
	fmt.Println(id.UUID())
	// Output: 0188bac7-4afa-78aa-bc3b-bd1eef28d881
}

func Example_optional() {
	var task struct {
		Author   UserID  `json:"author"`
		Assignee *UserID `json:"assignee"`
	}
	err := json.Unmarshal([]byte(`{"author": "usr_01h2xcejqtf2nbrexx3vqjhp41", "assignee": null}`), &task)
	fmt.Println(task.Author, task.Assignee == nil, err)

	var reviewer sql.Null[UserID]
	fmt.Println(reviewer.Value())
	// Output:
	// usr_01h2xcejqtf2nbrexx3vqjhp41 true <nil>
	// <nil> <nil>
}
