package peers

import (
	"flag"
	"strings"
	"testing"
	"time"

	gonanoid "github.com/matoous/go-nanoid/v2"
	"github.com/oklog/ulid/v2"
	typeid1 "go.jetify.com/typeid"
	typeid2 "go.jetify.com/typeid/v2"
	"pgregory.net/rapid"

	"github.com/idlint/idlint/ids"
)

// fixed is a generator that always returns the same bits.
type fixed [16]byte

func (f fixed) ULID() ([16]byte, error)   { return f, nil }
func (f fixed) UUIDv7() ([16]byte, error) { return f, nil }
func (f fixed) Random() ([16]byte, error) { return f, nil }

var anyBits = rapid.Map(rapid.SliceOfN(rapid.Byte(), 16, 16), func(b []byte) fixed { return fixed(b) })

// damaged draws text with one byte replaced, inserted or removed.
func damaged(t *rapid.T, text string) string {
	i := rapid.IntRange(0, len(text)-1).Draw(t, "position")
	added := rapid.SliceOfN(rapid.ByteRange(' ', '~'), 0, 1).Draw(t, "added")
	return text[:i] + string(added) + text[i+rapid.IntRange(0, 1).Draw(t, "removed"):]
}

func agreesOnTypeID[E ids.Entity](t *rapid.T) {
	bits, prefix := anyBits.Draw(t, "bits"), E{}.Prefix()
	ours := ids.Must(ids.New[ids.TypeID[E]](bits))

	read, err := typeid1.FromString(ours.String())
	if err != nil || read.Prefix() != prefix || fixed(read.UUIDBytes()) != bits {
		t.Fatalf("typeid read %v as %v (%v)", ours, read, err)
	}
	written, err := typeid2.FromBytes(prefix, bits[:])
	if err != nil {
		t.Fatal(err)
	}
	if got, err := ids.Parse[ids.TypeID[E]](written.String()); err != nil || got != ours || got.UUID() != written.UUID() {
		t.Fatalf("ids read %v as %v with UUID %s (%v)", written, got, got.UUID(), err)
	}

	text := damaged(t, ours.String())
	theirs, theirErr := typeid2.Parse(text)
	if _, err := ids.Parse[ids.TypeID[E]](text); (err == nil) != (theirErr == nil && theirs.Prefix() == prefix) {
		t.Fatalf("on %q ids says %v and typeid says %v", text, err, theirErr)
	}
}

func TestAgreesWithTypeID(t *testing.T) {
	t.Run("prefix", rapid.MakeCheck(agreesOnTypeID[user]))
	t.Run("no prefix", rapid.MakeCheck(agreesOnTypeID[bare]))
	t.Run("underscore", rapid.MakeCheck(agreesOnTypeID[account]))
}

func TestAgreesWithOklog(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bits := anyBits.Draw(t, "bits")
		ours := ids.Must(ids.New[ids.ULID[bare]](bits))
		if read, err := ulid.ParseStrict(ours.String()); err != nil || fixed(read) != bits {
			t.Fatalf("oklog read %v as %v (%v)", ours, read, err)
		}
		written := ulid.ULID(bits).String()
		for _, text := range []string{written, strings.ToLower(written)} {
			if got, err := ids.Parse[ids.ULID[bare]](text); err != nil || got != ours {
				t.Fatalf("ids read %s as %v (%v)", text, got, err)
			}
		}
		text := damaged(t, written)
		theirs, theirErr := ulid.ParseStrict(text)
		if got, err := ids.Parse[ids.ULID[bare]](text); (err == nil) != (theirErr == nil) || err == nil && got.String() != theirs.String() {
			t.Fatalf("on %q ids says %v (%v) and oklog says %v (%v)", text, got, err, theirs, theirErr)
		}
	})
}

func TestOklogReadsOurTime(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ms := rapid.Uint64Max(ulid.MaxTime()).Draw(t, "ms")
		gen := ids.NewGenerator(ids.WithClock(func() time.Time { return ulid.Time(ms) }))
		id := ids.Must(ids.New[ids.ULID[bare]](gen))
		if got := ulid.MustParseStrict(id.String()).Time(); got != ms {
			t.Fatalf("%v has the time %d, want %d", id, got, ms)
		}
	})
}

func TestReadsGoNanoid(t *testing.T) {
	for range 1000 {
		text := "usr_" + gonanoid.Must()
		if got, err := ids.Parse[ids.Nanoid[user]](text); err != nil || got.String() != text {
			t.Fatalf("ids read %s as %v (%v)", text, got, err)
		}
	}
}

// The seed is fixed so that every run checks the same cases; -rapid.seed overrides it.
func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}
