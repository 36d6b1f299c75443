package peers

import (
	"crypto/rand"
	"math"
	"testing"
	"time"

	gonanoid "github.com/matoous/go-nanoid/v2"
	"github.com/oklog/ulid/v2"
	typeid1 "go.jetify.com/typeid"
	typeid2 "go.jetify.com/typeid/v2"

	"github.com/idlint/idlint/ids"
)

// An operation does one unit of work. Those that generate end with the ID's text.
type operation func() error

// A match is the same work, with the same guarantees, done by ids and by a peer.
type match struct {
	name       string
	ours, peer operation
}

// sink keeps results alive, as a caller that stores them would.
var sink string

func matches() []match {
	parse, generate := parseTypeID(), mint[userID]()
	return []match{
		{"TypeIDParse/typeid-v1", parse, func() error { _, err := typeid1.FromString(sampleTypeID); return err }},
		{"TypeIDParse/typeid-v2", parse, func() error { _, err := typeid2.Parse(sampleTypeID); return err }},
		{"Nanoid/go-nanoid", mint[ids.Nanoid[bare]](), func() (err error) { sink, err = gonanoid.New(); return err }},
		{"TypeIDNew/typeid-v1", generate, func() error { id, err := typeid1.WithPrefix("usr"); sink = id.String(); return err }},
		{"TypeIDNew/typeid-v2", generate, func() error { id, err := typeid2.Generate("usr"); sink = id.String(); return err }},
		{"ULID/oklog", mint[ids.ULID[bare]](), mintOklog()},
	}
}

const sampleTypeID = "usr_01h2xcejqtf2nbrexx3vqjhp41"

func parseTypeID() operation {
	return func() error { _, err := ids.Parse[userID](sampleTypeID); return err }
}

func mint[T ids.Mintable[T]]() operation {
	gen := ids.NewGenerator()
	return func() error { id, err := ids.New[T](gen); sink = id.String(); return err }
}

// mintOklog sets oklog/ulid to the guarantees of ids: crypto/rand, safe for
// concurrent use, and counting by one within a millisecond, its fastest step.
func mintOklog() operation {
	entropy := &ulid.LockedMonotonicReader{MonotonicReader: ulid.Monotonic(rand.Reader, 1)}
	return func() error { id, err := ulid.New(ulid.Now(), entropy); sink = id.String(); return err }
}

// BenchmarkRatio times both sides of each match in alternating short batches and
// reports the fastest batch of each, which other work on the machine cannot improve.
func BenchmarkRatio(b *testing.B) {
	for _, m := range matches() {
		b.Run(m.name, func(b *testing.B) {
			ours, peer := math.Inf(1), math.Inf(1)
			for b.Loop() {
				ours, peer = min(ours, timeBatch(b, m.ours)), min(peer, timeBatch(b, m.peer))
			}
			b.ReportMetric(0, "ns/op") // Leaves out the time of a pair of batches.
			b.ReportMetric(ours, "ids-ns")
			b.ReportMetric(peer, "peer-ns")
			b.ReportMetric(peer/ours, "times-faster")
			b.ReportMetric(allocations(b, m.ours), "ids-allocs")
			b.ReportMetric(allocations(b, m.peer), "peer-allocs")
		})
	}
}

// timeBatch returns the nanoseconds that op takes, as the mean of one batch.
func timeBatch(b *testing.B, op operation) float64 {
	const size = 2000
	start := time.Now()
	for range size {
		if err := op(); err != nil {
			b.Fatal(err)
		}
	}
	return float64(time.Since(start).Nanoseconds()) / size
}

func allocations(b *testing.B, op operation) float64 {
	return testing.AllocsPerRun(100, func() {
		if err := op(); err != nil {
			b.Fatal(err)
		}
	})
}
