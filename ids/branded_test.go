package ids_test

import (
	"bytes"
	"encoding/gob"
	"errors"
	"log/slog"
	"reflect"
	"strings"
	"testing"

	"github.com/idlint/idlint/ids"
)

func throughGob(from, to any) error {
	var stream bytes.Buffer
	if err := gob.NewEncoder(&stream).Encode(from); err != nil {
		return err
	}
	return gob.NewDecoder(&stream).Decode(to)
}

func TestGob(t *testing.T) {
	type record struct {
		Set, Unset    UserID
		Pointer, None *UserID
		List          []UserID
		Keys          map[UserID]int
		Embedding     embedding
		Stored        ids.TypeID[inBytes]
		Key           ids.Compound[readiness]
	}
	want := record{
		Set: sample, Pointer: &sample, List: []UserID{sample, {}}, Keys: map[UserID]int{sample: 1}, Embedding: embedding{sample},
		Stored: ids.Must(ids.Parse[ids.TypeID[inBytes]](sampleText)), Key: ids.Must(ids.Compose[ids.Compound[readiness]]("a")),
	}
	var got record
	if err := throughGob(want, &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
	if err := throughGob(sample, new(ids.TypeID[order])); !errors.Is(err, ids.ErrInvalid) {
		t.Errorf("decoding another entity's ID: %v, want ErrInvalid", err)
	}
}

func TestZeroIDLogsAsEmpty(t *testing.T) {
	var text, json strings.Builder
	for _, handler := range []slog.Handler{slog.NewTextHandler(&text, nil), slog.NewJSONHandler(&json, nil)} {
		slog.New(handler).Info("", "zero", UserID{}, "set", sample, "pointer", &sample)
	}
	if want := `zero="" set=` + sampleText + ` pointer=` + sampleText + "\n"; !strings.HasSuffix(text.String(), want) {
		t.Errorf("got %s", &text)
	}
	if want := `"zero":"","set":"` + sampleText + `","pointer":"` + sampleText + "\"}\n"; !strings.HasSuffix(json.String(), want) {
		t.Errorf("got %s", &json)
	}
}
