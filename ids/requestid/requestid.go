// Package requestid gives each request an opaque ID for logs, response headers
// and error bodies.
//
// An ID reads req_us1-018f4a2b3c4d-9f8e7d6c5b4a3928. People may search logs for
// its region; programs get no way to take it apart or to order it, and it has no
// database/sql methods.
//
// [Source.Middleware] gives an inbound request its ID, and [Transport] passes that
// on to the next service. The modules grpcid, connectid and connect2id beside this
// package do both for gRPC and Connect.
package requestid

import (
	"context"
	"fmt"
	"log/slog"
	"regexp"

	"github.com/idlint/idlint/ids"
)

// ID identifies one request. The zero value is no ID.
type ID struct{ text string }

const (
	regionPattern = `[a-z0-9]{2,3}|local`
	tagPattern    = `[a-z0-9]{1,3}`
)

var (
	validRegion = regexp.MustCompile(`^(?:` + regionPattern + `)$`)
	validTag    = regexp.MustCompile(`^` + tagPattern + `$`)
	validID     = regexp.MustCompile(`^req_(?:` + regionPattern + `|` + tagPattern + `-` + tagPattern + `)-[0-9a-f]{12}-[0-9a-f]{16}$`)
)

// Parse checks that text is exactly a request ID, from any region or site. Its
// error wraps [ids.ErrInvalid] and does not repeat text.
func Parse(text string) (ID, error) {
	if !validID.MatchString(text) {
		return ID{}, fmt.Errorf("%w: want req_{region}-{12 hex digits}-{16 hex digits}, in lower case", ids.ErrInvalid)
	}
	return ID{text}, nil
}

// String returns the whole ID, or "" for the zero ID.
func (id ID) String() string { return id.text }

// IsZero reports whether id was never set.
func (id ID) IsZero() bool { return id.text == "" }

// MarshalText returns the whole ID, or [ids.ErrZero].
func (id ID) MarshalText() ([]byte, error) {
	if id.IsZero() {
		return nil, ids.ErrZero
	}
	return []byte(id.text), nil
}

// UnmarshalText reads text as [Parse] does. An error leaves id zero.
// Where a Source keeps other systems' IDs, read a string and use [Source.Parse].
func (id *ID) UnmarshalText(text []byte) (err error) {
	*id, err = Parse(string(text))
	return err
}

// LogValue has log/slog print the whole ID, and the zero ID as empty.
func (id ID) LogValue() slog.Value { return slog.StringValue(id.text) }

// GobEncode returns the whole ID, which is empty for the zero ID.
func (id ID) GobEncode() ([]byte, error) { return []byte(id.text), nil }

// GobDecode reads the zero ID, or one that some Source could have kept. An error leaves id zero.
func (id *ID) GobDecode(data []byte) error {
	*id = ID{}
	if len(data) > 0 && !widest.matches(string(data)) {
		return fmt.Errorf("%w: no Source keeps such a request ID", ids.ErrInvalid)
	}
	id.text = string(data)
	return nil
}

type contextKey struct{}

// NewContext returns a context that carries id.
func NewContext(ctx context.Context, id ID) context.Context {
	return context.WithValue(ctx, contextKey{}, id)
}

// FromContext returns the ID that ctx carries, or the zero ID.
func FromContext(ctx context.Context) ID {
	id, _ := ctx.Value(contextKey{}).(ID)
	return id
}
