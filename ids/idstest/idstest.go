// Package idstest provides a deterministic [ids.Generator] for tests.
package idstest

import (
	"encoding/binary"
	"math/rand/v2"
	"time"

	"github.com/idlint/idlint/ids"
)

// NewGenerator returns a generator that gives the same IDs for the same seed and
// the same order of calls, on every platform and in every release. Its clock
// starts at 2025-01-01 UTC and gains a millisecond with each time-ordered ID.
//
// Options replace that clock or the seeded entropy. Anyone can predict what this
// generator returns, API keys included, so keep it to tests.
func NewGenerator(seed uint64, options ...ids.Option) ids.Generator {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	next := time.Date(2025, time.January, 1, 0, 0, 0, 0, time.UTC)
	tick := func() time.Time {
		now := next
		next = next.Add(time.Millisecond)
		return now
	}
	defaults := []ids.Option{ids.WithClock(tick), ids.WithEntropy(rand.NewChaCha8(key))}
	return ids.NewGenerator(append(defaults, options...)...)
}
