package ids_test

import (
	"math/rand/v2"
	"time"

	"github.com/idlint/idlint/ids"
)

type (
	order     struct{}
	bare      struct{}
	member    struct{}
	merchant  struct{}
	readiness struct{}
)

func (order) Prefix() string         { return "ord" }
func (bare) Prefix() string          { return "" }
func (member) Prefix() string        { return "org_member" }
func (member) AcceptLegacyHex() bool { return true }
func (merchant) Prefix() string      { return "merchant" }
func (merchant) NanoidLength() int   { return 12 }
func (readiness) Prefix() string     { return "readiness" }

// variable is an entity whose declaration a test can change.
type variable struct{}

var declared struct {
	prefix string
	length int
}

func (variable) Prefix() string        { return declared.prefix }
func (variable) NanoidLength() int     { return declared.length }
func (variable) AcceptLegacyHex() bool { return false }

// fixed is a generator that always returns the same bits.
type fixed [16]byte

func (f fixed) ULID() ([16]byte, error)   { return f, nil }
func (f fixed) UUIDv7() ([16]byte, error) { return f, nil }
func (f fixed) Random() ([16]byte, error) { return f, nil }

// repeated is an endless stream of one byte.
type repeated byte

func (r repeated) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(r)
	}
	return len(p), nil
}

func clockAt(now *time.Time) ids.Option {
	return ids.WithClock(func() time.Time { return *now })
}

// A scheme is an ID type with its type erased, so that one test can cover all.
type scheme struct {
	name    string
	length  int
	ordered bool
	mint    func(ids.Generator) (string, error)
}

func schemeOf[T ids.Mintable[T]](name string, length int, ordered bool) scheme {
	return scheme{name, length, ordered, func(gen ids.Generator) (string, error) {
		id, err := ids.New[T](gen)
		return id.String(), err
	}}
}

var schemes = []scheme{
	schemeOf[UserID]("TypeID", 30, true),
	schemeOf[ids.ULID[bare]]("ULID", 26, true),
	schemeOf[ids.ULID[order]]("prefixed ULID", 30, true),
	schemeOf[ids.UUIDv7[bare]]("UUIDv7", 36, true),
	schemeOf[ids.UUIDv4[order]]("prefixed UUIDv4", 40, false),
	schemeOf[ids.Nanoid[order]]("nanoid", 25, false),
	schemeOf[ids.Nanoid[merchant]]("short nanoid", 21, false),
}

// random is seeded, so that every run checks the same cases.
func random() *rand.Rand { return rand.New(rand.NewPCG(1, 1)) }

// someBits returns the least and the greatest value, each single bit, and random values.
func someBits() [][16]byte {
	all, r := make([][16]byte, 1000), random()
	for i := range 128 {
		all[1][i/8], all[2+i][i/8] = 0xff, 1<<(i%8)
	}
	for i := 130; i < len(all); i++ {
		for j := range all[i] {
			all[i][j] = byte(r.Uint32())
		}
	}
	return all
}
