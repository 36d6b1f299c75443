// Package shipping mints an ID by itself, and misspells its prefix.
package shipping

import (
	"github.com/gofrs/uuid/v5"

	"github.com/idlint/idlint/examples/fleet/platform/kinds"
)

// A Shipment has a label for its carrier.
type Shipment struct{ ID, LabelID string }

// Book makes a shipment.
func Book() Shipment {
	return Shipment{
		ID:      kinds.New("ship"),
		LabelID: uuid.Must(uuid.NewV4()).String(),
	}
}
