package ids_test

import (
	"errors"
	"reflect"
	"testing"

	"github.com/idlint/idlint/ids"
	"github.com/idlint/idlint/ids/idstest"
)

type (
	embedding struct{ ids.TypeID[user] }
	nested    struct{ embedding }
	// padded has the size of a string, and something before it.
	padded struct {
		_ [0]int
		ids.TypeID[user]
	}
	crowded struct {
		Before string
		ids.TypeID[user]
		After int
	}
)

func checkEmbedding[T interface {
	ids.Mintable[T]
	ids.Binary[T]
}](t *testing.T, wrap func(UserID) T) {
	t.Helper()
	minted := ids.Must(ids.New[UserID](idstest.NewGenerator(1)))
	if got, err := ids.New[T](idstest.NewGenerator(1)); err != nil || got != wrap(minted) {
		t.Errorf("New = %#v, %v; want %v", got, err, minted)
	}
	if got, err := ids.Parse[T](sampleText); err != nil || got != wrap(sample) {
		t.Errorf("Parse = %#v, %v", got, err)
	}
	if got, err := ids.FromBytes[T](sample.Bytes()); err != nil || got != wrap(sample) {
		t.Errorf("FromBytes = %#v, %v", got, err)
	}
	if got, err := ids.Parse[T]("ord_" + someBase32); !errors.Is(err, ids.ErrInvalid) || got != wrap(UserID{}) {
		t.Errorf("Parse of another entity's ID = %#v, %v", got, err)
	}
}

func TestAStructThatEmbedsAnIDIsOne(t *testing.T) {
	checkEmbedding(t, func(id UserID) embedding { return embedding{id} })
	checkEmbedding(t, func(id UserID) nested { return nested{embedding{id}} })
	checkEmbedding(t, func(id UserID) padded { return padded{TypeID: id} })
	checkEmbedding(t, func(id UserID) crowded { return crowded{TypeID: id} })

	type key struct{ ids.Compound[readiness] }
	if got, err := ids.Compose[key]("a", "b"); err != nil || got.String() != "readiness:a:b" {
		t.Errorf("Compose = %v, %v", got, err)
	}
	if reflect.TypeFor[embedding]().ConvertibleTo(reflect.TypeFor[struct{ ids.TypeID[order] }]()) {
		t.Error("the structs of two entities convert")
	}
}

// Such a type can have the size of a string, and must never be written as one.
func TestAStructThatEmbedsAPointerPanics(t *testing.T) {
	type indirect struct {
		*ids.TypeID[user]
		_ int
	}
	defer func() {
		if recover() == nil {
			t.Error("Parse returned")
		}
	}()
	_, _ = ids.Parse[indirect](sampleText)
}
