// Package support reads a region out of request IDs, and routes by record ID.
package support

import (
	"net/http"
	"strings"
)

// Desk returns the support desk that should answer a request.
func Desk(r *http.Request) string {
	tag := r.Header.Get("X-Request-Id")
	if strings.HasPrefix(tag, "req_eu") {
		return "europe"
	}
	return "americas"
}

// Routes registers the service's pages.
func Routes(mux *http.ServeMux, ticket http.Handler) {
	get := func(path string, h http.Handler) { mux.Handle("GET /support"+path, h) }
	get("/tickets/{ticketID}", ticket)
}
