// Package ids is where the shop makes its IDs.
package ids

import "github.com/google/uuid"

// A Generator makes IDs. A test can pass one of its own.
type Generator interface {
	NewID() string
}

type random struct{}

// NewGenerator returns the generator for production.
func NewGenerator() Generator { return random{} }

func (random) NewID() string { return uuid.NewString() }
