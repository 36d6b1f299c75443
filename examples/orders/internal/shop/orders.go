package shop

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/idlint/idlint/ids"
)

var validReference = regexp.MustCompile(`^[A-Za-z0-9-]{1,40}$`)

// Place records an order. A retry finds its reference taken, so it adds no second one.
func (s *Shop) Place(ctx context.Context, org Organization, reference, item string, quantity int) (Order, error) {
	switch {
	case !validReference.MatchString(reference):
		return Order{}, fmt.Errorf("%w: reference must be 1 to 40 letters, digits and hyphens", ErrInvalid)
	case item == "" || quantity < 1:
		return Order{}, fmt.Errorf("%w: an order needs an item and a quantity of at least 1", ErrInvalid)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, taken := s.orders[org.ID][reference]; taken {
		return Order{}, fmt.Errorf("order %w", ErrConflict)
	}
	id, err := ids.New[OrderID](s.gen)
	if err != nil {
		return Order{}, err
	}
	placed := Order{ID: id, OrganizationID: org.ID, Reference: reference, Item: item, Quantity: quantity}
	s.orders[org.ID][reference] = placed
	s.logger.InfoContext(ctx, "placed an order", "organizationId", org.ID, "orderId", id)
	return placed, nil
}

// Order returns the order of org that has the reference.
func (s *Shop) Order(org Organization, reference string) (Order, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	found, ok := s.orders[org.ID][reference]
	if !ok {
		return Order{}, fmt.Errorf("order %w", ErrNotFound)
	}
	return found, nil
}

// Orders returns the orders of org, oldest first: one generator minted all their IDs.
func (s *Shop) Orders(org Organization) []Order {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.SortedFunc(maps.Values(s.orders[org.ID]), func(a, b Order) int { return a.ID.Compare(b.ID) })
}
