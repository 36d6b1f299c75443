package peers

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/idlint/idlint/ids"
	"github.com/idlint/idlint/ids/requestid"
)

const (
	ownRequestID    = "req_eu1-018f4a2b3c4d-9f8e7d6c5b4a3928"
	opaqueRequestID = "01h2xcejqtf2nbrexx3vqjhp41"
)

// An exchange is what one call showed of request IDs.
type exchange struct {
	inContext string   // as the handler saw it
	inRequest []string // likewise
	response  []string // as the client saw it
	err       error
	internal  bool // err has the code for that
}

// A caller makes one call through the interceptors of both sides, with values that it sets in the request's header.
// The handler ends with the error errRefused if fail is set.
type caller func(ctx context.Context, header []string, fail bool) exchange

var errRefused = errors.New("refused")

func newSource(t *testing.T, gen ids.Generator) *requestid.Source {
	source, err := requestid.NewSource(gen, "us1", requestid.Opaque{MinLen: 26, MaxLen: 26, Alphabet: requestid.LowerBase32})
	check(t, err)
	return source
}

// checkInterceptors holds one kind of call to what the HTTP middleware and transport do.
func checkInterceptors(t *testing.T, serve func(*requestid.Source) caller) {
	t.Helper()
	source := newSource(t, ids.NewGenerator())
	call := serve(source)
	for _, c := range []struct {
		context string
		header  []string
		want    string // the start of the ID
	}{
		{want: "req_us1-"},
		{context: ownRequestID, want: ownRequestID},
		{context: opaqueRequestID, want: opaqueRequestID},
		{context: ownRequestID, header: []string{ownRequestID}, want: ownRequestID},
		{header: []string{ownRequestID}, want: ownRequestID},
		{header: []string{"not an ID"}, want: "req_us1-"},
		{header: []string{ownRequestID, opaqueRequestID}, want: "req_us1-"},
	} {
		id, _ := source.Parse(c.context)
		for _, fail := range []bool{false, true} {
			got := call(requestid.NewContext(t.Context(), id), c.header, fail)
			once := []string{got.inContext}
			if !strings.HasPrefix(got.inContext, c.want) || !slices.Equal(got.inRequest, once) || !slices.Equal(got.response, once) ||
				(got.err != nil) != fail {
				t.Errorf("%+v, failing %t: got %+v", c, fail, got)
			}
		}
	}

	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.DiscardHandler))
	broken := ids.NewGenerator(ids.WithEntropy(iotest.ErrReader(io.ErrClosedPipe)))
	got := serve(newSource(t, broken))(t.Context(), nil, false)
	if !got.internal || got.inRequest != nil || strings.Contains(got.err.Error(), "pipe") {
		t.Errorf("with no entropy: got %+v, want an internal error that keeps its cause back", got)
	}
}

// handled is where a handler leaves what it saw.
type handled chan exchange

func newHandled() handled { return make(handled, 1) }

func (h handled) record(ctx context.Context, header []string, fail bool) error {
	h <- exchange{inContext: requestid.FromContext(ctx).String(), inRequest: header}
	if fail {
		return errRefused
	}
	return nil
}

// with completes what the handler saw, if it ran, with what the client did.
func (h handled) with(response []string, err error, internal bool) (e exchange) {
	select {
	case e = <-h:
	default:
	}
	e.response, e.err, e.internal = response, err, internal
	return e
}
