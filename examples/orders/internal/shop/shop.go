// Package shop keeps organisations and their orders.
package shop

import (
	"errors"
	"log/slog"
	"sync"

	"github.com/idlint/idlint/ids"
)

// The ways in which a caller can be at fault.
var (
	ErrInvalid      = errors.New("invalid request")
	ErrUnauthorized = errors.New("no valid API key for this organisation")
	ErrNotFound     = errors.New("not found")
	ErrConflict     = errors.New("already exists")
)

// Shop is safe for concurrent use.
type Shop struct {
	gen    ids.Generator
	logger *slog.Logger

	// The maps' keys are what a database would declare unique.
	mu            sync.Mutex
	organizations map[string]Organization             // by slug
	credentials   map[string]Credential               // by key hash
	orders        map[OrganizationID]map[string]Order // then by reference
}

// New returns an empty shop that mints with gen.
func New(gen ids.Generator, logger *slog.Logger) *Shop {
	return &Shop{
		gen:           gen,
		logger:        logger,
		organizations: map[string]Organization{},
		credentials:   map[string]Credential{},
		orders:        map[OrganizationID]map[string]Order{},
	}
}
