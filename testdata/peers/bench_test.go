package peers

import (
	"crypto/rand"
	"math"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	gonanoid "github.com/matoous/go-nanoid/v2"
	"github.com/oklog/ulid/v2"
	typeid1 "go.jetify.com/typeid"
	typeid2 "go.jetify.com/typeid/v2"

	"github.com/idlint/idlint/ids"
)

// An operation does one unit of work. Those that generate end with the ID's text.
type operation func() (string, error)

// A match is the same work, with the same guarantees, done by ids and by a peer.
type match struct {
	name       string
	ours, peer operation
}

func matches() []match {
	parse, generate := parseTypeID(), mint[userID]()
	return []match{
		{"TypeIDParse/typeid-v1", parse, func() (string, error) { _, err := typeid1.FromString(sampleTypeID); return "", err }},
		{"TypeIDParse/typeid-v2", parse, func() (string, error) { _, err := typeid2.Parse(sampleTypeID); return "", err }},
		{"TypeIDNew/typeid-v1", generate, func() (string, error) { id, err := typeid1.WithPrefix("usr"); return id.String(), err }},
		{"TypeIDNew/typeid-v2", generate, func() (string, error) { id, err := typeid2.Generate("usr"); return id.String(), err }},
		{"Nanoid/go-nanoid", mint[ids.Nanoid[bare]](), mintGoNanoid},
		{"ULID/oklog", mint[ids.ULID[bare]](), mintOklog()},
	}
}

const sampleTypeID = "usr_01h2xcejqtf2nbrexx3vqjhp41"

func parseTypeID() operation {
	return func() (string, error) { _, err := ids.Parse[userID](sampleTypeID); return "", err }
}

func mint[T ids.Mintable[T]]() operation {
	gen := ids.NewGenerator()
	return func() (string, error) { id, err := ids.New[T](gen); return id.String(), err }
}

func mintGoNanoid() (string, error) { return gonanoid.New() }

// mintOklog sets oklog/ulid to the guarantees of ids: crypto/rand, safe for
// concurrent use, and counting by one within a millisecond, its fastest step.
func mintOklog() operation {
	entropy := &ulid.LockedMonotonicReader{MonotonicReader: ulid.Monotonic(rand.Reader, 1)}
	return func() (string, error) { id, err := ulid.New(ulid.Now(), entropy); return id.String(), err }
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
			reportRatio(b, ours, peer)
			b.ReportMetric(allocations(b, m.ours), "ids-allocs")
			b.ReportMetric(allocations(b, m.peer), "peer-allocs")
		})
	}
}

// BenchmarkRatioOnAllCores shares each side's generator among a goroutine for each core.
// It reports the median batch, since the fastest may be one in which they took turns and never
// met at the lock. So it includes garbage collection, and needs a quiet machine.
func BenchmarkRatioOnAllCores(b *testing.B) {
	for _, m := range matches() {
		b.Run(m.name, func(b *testing.B) {
			var ours, peer []float64
			for b.Loop() {
				ours, peer = append(ours, timeOnAllCores(b, m.ours)), append(peer, timeOnAllCores(b, m.peer))
			}
			reportRatio(b, median(ours), median(peer))
		})
	}
}

// BenchmarkRatioLimit sets against go-nanoid what no nanoid can do without: its bits from crypto/rand, and a string.
// One side reads them for each ID. The other reads for 64 at once, and the clock to know when to drop those.
func BenchmarkRatioLimit(b *testing.B) {
	var buffer [64*16 + 5]byte
	next := 0
	for _, m := range []match{
		{"Nanoid/read-each", func() (string, error) {
			var text [21]byte
			_, err := rand.Read(text[:16])
			return string(text[:]), err
		}, mintGoNanoid},
		{"Nanoid/read-ahead", func() (text string, err error) {
			_ = time.Since(started) // one clock, where time.Now reads two
			if next = (next + 16) % (64 * 16); next == 0 {
				_, err = rand.Read(buffer[:64*16])
			}
			return string(buffer[next : next+21]), err
		}, mintGoNanoid},
	} {
		b.Run(m.name, func(b *testing.B) {
			least, peer := math.Inf(1), math.Inf(1)
			for b.Loop() {
				least, peer = min(least, timeBatch(b, m.ours)), min(peer, timeBatch(b, m.peer))
			}
			reportRatio(b, least, peer)
		})
	}
}

var started = time.Now()

func reportRatio(b *testing.B, ours, peer float64) {
	b.ReportMetric(0, "ns/op") // Leaves out the time of a pair of batches.
	b.ReportMetric(ours, "ids-ns")
	b.ReportMetric(peer, "peer-ns")
	b.ReportMetric(peer/ours, "times-faster")
}

// timeBatch returns the nanoseconds that op takes, as the mean of one batch.
func timeBatch(b *testing.B, op operation) float64 {
	const size = 2000
	start := time.Now()
	repeat(b, op, size)
	return float64(time.Since(start).Nanoseconds()) / size
}

// timeOnAllCores returns the nanoseconds of wall time for each call of op, as the mean of one batch.
func timeOnAllCores(b *testing.B, op operation) float64 {
	const each = 50_000
	var wg sync.WaitGroup
	cores, start := runtime.GOMAXPROCS(0), time.Now()
	for range cores {
		wg.Go(func() { repeat(b, op, each) })
	}
	wg.Wait()
	return float64(time.Since(start).Nanoseconds()) / float64(cores*each)
}

func repeat(b *testing.B, op operation, times int) {
	for range times {
		if _, err := op(); err != nil {
			b.Error(err)
			return
		}
	}
}

func allocations(b *testing.B, op operation) float64 {
	return testing.AllocsPerRun(100, func() { repeat(b, op, 1) })
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}
