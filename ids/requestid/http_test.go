package requestid_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/idlint/idlint/ids/requestid"
)

func TestAnIDCrossesServices(t *testing.T) {
	seen := make(chan string, 1)
	back := httptest.NewServer(keeping(t).Middleware(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		seen <- requestid.FromContext(r.Context()).String()
	})))
	defer back.Close()
	client := &http.Client{Transport: requestid.Transport(nil)}
	front := keeping(t).Middleware(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		request, _ := http.NewRequestWithContext(r.Context(), http.MethodGet, back.URL, nil)
		response, err := client.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		_ = response.Body.Close()
	}))
	for _, inbound := range []string{ownID, base32ID} {
		request, response := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
		request.Header.Set(requestid.Header, inbound)
		front.ServeHTTP(response, request)
		if got, echoed := <-seen, response.Header().Get(requestid.Header); got != inbound || echoed != inbound {
			t.Errorf("%s reached the second service as %s, and came back as %s", inbound, got, echoed)
		}
	}
}

// recorder is a RoundTripper that sends nothing.
type recorder struct {
	sent   *http.Request
	closed bool
}

func (r *recorder) RoundTrip(request *http.Request) (*http.Response, error) {
	r.sent = request
	return &http.Response{Body: http.NoBody}, nil
}

func (r *recorder) CloseIdleConnections() { r.closed = true }

func TestTransport(t *testing.T) {
	id, _ := requestid.Parse(ownID)
	withID, next := requestid.NewContext(t.Context(), id), new(recorder)
	for _, c := range []struct {
		ctx       context.Context
		own, want []string
	}{
		{withID, nil, []string{ownID}},
		{withID, []string{"the caller's"}, []string{"the caller's"}},
		{t.Context(), nil, nil},
	} {
		request := httptest.NewRequestWithContext(c.ctx, http.MethodGet, "/", nil)
		request.Header = http.Header{"Accept": {"text/plain"}, requestid.Header: c.own}
		if _, err := requestid.Transport(next).RoundTrip(request); err != nil {
			t.Fatal(err)
		}
		if sent := next.sent.Header; !slices.Equal(sent[requestid.Header], c.want) || sent.Get("Accept") == "" {
			t.Errorf("sent %v, want the ID %q", sent, c.want)
		}
		if !slices.Equal(request.Header[requestid.Header], c.own) {
			t.Errorf("the caller's header became %v", request.Header)
		}
	}
	if (&http.Client{Transport: requestid.Transport(next)}).CloseIdleConnections(); !next.closed {
		t.Error("idle connections stay open")
	}
}
