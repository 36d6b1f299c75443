package ids_test

import (
	"errors"
	"testing"
	"time"

	"github.com/idlint/idlint/ids"
)

func checkBytes[T ids.Binary[T]](t *testing.T) {
	t.Helper()
	for _, bits := range someBits() {
		id, err := ids.FromBytes[T](bits)
		if parsed, _ := ids.Parse[T](id.String()); err != nil || id.IsZero() || id.Bytes() != bits || parsed != id {
			t.Fatalf("%x gives the %T %q (%v), which holds %x and parses as %q", bits, id, id, err, id.Bytes(), parsed)
		}
	}
	var zero T
	if zero.Bytes() != [16]byte{} {
		t.Errorf("the zero %T holds %x", zero, zero.Bytes())
	}
}

func TestAnyBytesRoundTrip(t *testing.T) {
	checkBytes[ids.TypeID[member]](t)
	checkBytes[ids.TypeID[bare]](t)
	checkBytes[ids.ULID[member]](t)
	checkBytes[ids.UUIDv4[bare]](t)
	checkBytes[ids.UUIDv7[member]](t)
}

func TestFromBytesRefusesAWrongPrefix(t *testing.T) {
	declared.prefix = "S3"
	if id, err := ids.FromBytes[ids.ULID[variable]]([16]byte{}); err == nil || errors.Is(err, ids.ErrInvalid) || !id.IsZero() {
		t.Errorf("FromBytes = %q, %v", id, err)
	}
}

func TestTime(t *testing.T) {
	for _, now := range []time.Time{time.UnixMilli(0), someTime, lastTime} {
		gen := ids.NewGenerator(clockAt(&now), ids.WithEntropy(seeded()))
		for _, got := range []time.Time{
			ids.Must(ids.New[UserID](gen)).Time(), ids.Must(ids.New[ids.ULID[order]](gen)).Time(), ids.Must(ids.New[ids.UUIDv7[bare]](gen)).Time(),
		} {
			if got != now.UTC() {
				t.Errorf("minted at %v, but the time is %v", now, got)
			}
		}
	}
	for name, got := range map[string]time.Time{
		"the zero TypeID":   UserID{}.Time(),
		"the zero ULID":     ids.ULID[bare]{}.Time(),
		"the zero UUID":     ids.UUIDv7[bare]{}.Time(),
		"version 4":         ids.Must(ids.Parse[ids.UUIDv7[bare]]("550e8400-e29b-41d4-a716-446655440000")).Time(),
		"another variant":   ids.Must(ids.Parse[ids.UUIDv7[bare]]("0188bac7-4afa-78aa-cc3b-bd1eef28d881")).Time(),
		"version 4, in hex": ids.Must(ids.Parse[ids.TypeID[member]]("org_member_550e8400e29b41d4a716446655440000")).Time(),
	} {
		if !got.IsZero() {
			t.Errorf("%s has the time %v", name, got)
		}
	}
}
