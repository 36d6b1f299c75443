package billing

import (
	"github.com/oklog/ulid/v2"

	"example.com/billing/internal/ids"
)

type Invoice struct{ ID, PayToken string }

type Ledger struct{ currency string }

func NewLedger(currency string) *Ledger { return &Ledger{currency: currency} }

func (l *Ledger) Issue() Invoice {
	return Invoice{ID: ulid.Make().String(), PayToken: ulid.Make().String()}
}

func (l *Ledger) Credit() Invoice { return Invoice{ID: ids.New()} }
