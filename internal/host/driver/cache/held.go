package cache

import (
	"cmp"
	"sync"
)

// An item is a value that a store has in memory.
type item struct {
	data   []byte
	decode sync.Once
	shared any // what Shared gives
}

// Hold makes the store last for several runs. It then keeps in memory the values that the last two of them used.
// Only its first commit writes, since the later ones are of texts that are being typed and will not be seen again.
func (s *Store) Hold() *Store {
	s.recent = map[Sum]*item{}
	return s
}

// recall returns the value of a key from memory or else from the disk, or nil.
func (s *Store) recall(key Sum) *item {
	s.mu.Lock()
	h := cmp.Or(s.recent[key], s.older[key])
	s.mu.Unlock()
	if h == nil {
		data := s.read(key)
		if data == nil {
			return nil
		}
		h = &item{data: data}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.recent != nil {
		s.recent[key] = h
	}
	return h
}

// Shared is [Get] for a value that callers do not change, so that a store which holds it decodes it only once.
// A key is read with one of the two.
func Shared[T any](s *Store, key Sum) *T {
	h := s.recall(key)
	if h == nil {
		return nil
	}
	h.decode.Do(func() {
		h.shared, _ = decode[T](h.data) // what cannot be decoded is a miss
		h.data = nil
	})
	return h.shared.(*T)
}

// age ends a run of a store that holds values.
func (s *Store) age() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pending, s.older, s.recent = nil, s.recent, map[Sum]*item{}
}
