// Package billing has two old violations, which its baseline allows.
package billing

import (
	"net/http"

	"github.com/gofrs/uuid/v5"

	"github.com/idlint/idlint/examples/fleet/platform/kinds"
)

// An Invoice belongs to the run that issued it.
type Invoice struct{ ID, RunID string }

// Issue makes the invoices of one billing run.
func Issue(count int) []Invoice {
	run := uuid.Must(uuid.NewV4()).String()
	var invoices []Invoice
	for range count {
		invoices = append(invoices, Invoice{ID: kinds.New("inv"), RunID: run})
	}
	return invoices
}

// Routes registers the service's pages.
func Routes(mux *http.ServeMux, invoice http.Handler) {
	mux.Handle("GET /invoices/{id}", invoice)
}
