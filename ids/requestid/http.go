package requestid

import (
	"log/slog"
	"maps"
	"net/http"
)

// Header is the HTTP header that carries a request ID, in both directions.
const Header = "X-Request-Id"

// Middleware gives each request an ID by [Source.KeepOrNew], in its context and in the
// [Header] of both request and response. So next never sees an inbound value that was not kept.
//
// If no ID can be minted, it logs the cause to the default slog logger and
// answers 500 without calling next.
func (s *Source) Middleware(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		inbound := r.Header.Values(Header)
		id, err := s.KeepOrNew(inbound...)
		if err != nil {
			slog.ErrorContext(r.Context(), "cannot mint a request ID", "error", err)
			http.Error(w, http.StatusText(http.StatusInternalServerError), http.StatusInternalServerError)
			return
		}
		r = r.WithContext(NewContext(r.Context(), id))
		if len(inbound) != 1 || inbound[0] != id.text {
			r.Header = withID(r.Header, id)
		}
		w.Header().Set(Header, id.text)
		next.ServeHTTP(w, r)
	})
}

// Transport returns a RoundTripper that sends the ID of each request's context in the [Header],
// to whichever host the request is for. A request that has that header already, or whose context
// has no ID, goes to next as it is. If next is nil, it is [http.DefaultTransport].
func Transport(next http.RoundTripper) http.RoundTripper {
	if next == nil {
		next = http.DefaultTransport
	}
	return transport{next}
}

type transport struct{ next http.RoundTripper }

func (t transport) RoundTrip(r *http.Request) (*http.Response, error) {
	if id := FromContext(r.Context()); !id.IsZero() && r.Header.Get(Header) == "" {
		r = r.WithContext(r.Context()) // A RoundTripper must not change the request that it is given.
		r.Header = withID(r.Header, id)
	}
	return t.next.RoundTrip(r)
}

// CloseIdleConnections lets the method of that name on [http.Client] reach next.
func (t transport) CloseIdleConnections() {
	(&http.Client{Transport: t.next}).CloseIdleConnections()
}

// withID returns a copy of header, which the caller's request still shares, with id in it.
func withID(header http.Header, id ID) http.Header {
	changed := make(http.Header, len(header)+1)
	maps.Copy(changed, header)
	changed.Set(Header, id.text)
	return changed
}
