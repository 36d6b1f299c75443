package ids

import (
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"sync"
	"time"
)

// Generator is the port through which all IDs are made: the source of their time
// and randomness. Inject one and pass it to [New]; the methods return raw bits,
// and are there to be implemented or wrapped rather than called.
//
// A Generator is safe for concurrent use.
type Generator interface {
	// ULID returns a ULID above every one that it returned before.
	ULID() ([16]byte, error)
	// UUIDv7 returns a version 7 UUID above every one that it returned before.
	UUIDv7() ([16]byte, error)
	// Random returns 128 uniformly random bits.
	Random() ([16]byte, error)
}

// ErrOverflow is returned when no greater ID is left in the present millisecond.
// Minting works again once the clock has passed it.
var ErrOverflow = errors.New("ids: no greater ID is left in this millisecond")

// An Option configures [NewGenerator].
type Option func(*generator)

// WithClock replaces time.Now. The generator never calls now concurrently.
func WithClock(now func() time.Time) Option {
	return func(g *generator) { g.now = now }
}

// WithEntropy replaces crypto/rand. The generator never reads r concurrently.
func WithEntropy(r io.Reader) Option {
	return func(g *generator) { g.entropy = r }
}

// NewGenerator returns a Generator that reads the system clock and crypto/rand.
// It keeps no entropy from one millisecond to another, so copies of a process share none.
//
// When the clock stands still or steps back, the generator counts on from the
// last time that it used. Order holds within one Generator only, so a process
// should share one.
func NewGenerator(options ...Option) Generator {
	g := &generator{lastULID: stamp{ms: -1}, lastV7: stamp{ms: -1}}
	for _, option := range options {
		option(g)
	}
	return g
}

const (
	maxV7Counter = 1<<12 - 1
	v7Version    = 7 << 12    // above the counter
	v7Variant    = 0b10 << 62 // above the random bits
)

type generator struct {
	now     func() time.Time // nil for clock
	entropy io.Reader        // nil for crypto/rand
	clock   systemClock

	// Every call reads the fields above, and writes those below. Apart, the former stay in each core's cache.
	_ [64]byte

	mu       sync.Mutex
	lastULID stamp
	lastV7   stamp
	scratch  [16]byte // what entropy fills, so that callers' buffers stay on the stack
	burst    burst
}

// A burst is what crypto/rand gave for the further UUIDs of one reading of the clock.
// One read for sixteen costs half of what sixteen reads do.
type burst struct {
	ms    int64
	bytes [128]byte
	left  int
}

// A stamp is a time-ordered ID in fields of 48, 16 and 64 bits.
type stamp struct {
	ms  int64
	mid uint16
	low uint64
}

func (s stamp) put(bits *[16]byte) {
	binary.BigEndian.PutUint64(bits[:8], uint64(s.ms)<<16|uint64(s.mid))
	binary.BigEndian.PutUint64(bits[8:], s.low)
}

// ULID follows the specification: 80 random bits in a new millisecond, and the
// last ULID plus one otherwise.
func (g *generator) ULID() (bits [16]byte, err error) {
	ms, err := g.millis()
	if err != nil {
		return bits, err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	next := g.lastULID
	switch {
	case ms > next.ms:
		next, err = g.randomStamp(ms)
	case next.low < math.MaxUint64:
		next.low++
	case next.mid < math.MaxUint16:
		next.mid, next.low = next.mid+1, 0
	default:
		err = ErrOverflow
	}
	if err != nil {
		return bits, err
	}
	g.lastULID = next
	next.put(&bits)
	return bits, nil
}

// UUIDv7 follows method 1 of RFC 9562, section 6.2: a 12-bit counter, then 62
// bits that are random in every UUID. The counter starts at random in its lower
// half, and borrows the next millisecond when it runs out.
func (g *generator) UUIDv7() (bits [16]byte, err error) {
	ms, err := g.millis()
	if err != nil {
		return bits, err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	next := g.lastV7
	switch {
	case ms <= next.ms && next.mid < maxV7Counter:
		next.mid++
		next.low, err = g.burstBits(ms)
	case next.ms < maxMillis:
		next, err = g.randomStamp(max(ms, next.ms+1))
		next.mid &= maxV7Counter >> 1
	default:
		err = ErrOverflow
	}
	if err != nil {
		return bits, err
	}
	g.lastV7 = next
	next.mid |= v7Version
	next.low = next.low&(1<<62-1) | v7Variant
	next.put(&bits)
	return bits, nil
}

func (g *generator) Random() (bits [16]byte, err error) {
	if g.entropy != nil {
		return g.lockedRandom()
	}
	_, err = rand.Read(bits[:]) // It needs no lock.
	return bits, err
}

func (g *generator) lockedRandom() (bits [16]byte, err error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	err = g.read(bits[:])
	return bits, err
}

// millis is called before the lock is taken, to keep that short. A reading that
// another goroutine has overtaken by then is like a clock that steps back.
func (g *generator) millis() (int64, error) {
	if g.now == nil {
		return g.clock.millis()
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	return millisOf(g.now())
}

// burstBits returns 64 random bits for a UUID that follows another within its millisecond.
func (g *generator) burstBits(ms int64) (uint64, error) {
	if g.entropy != nil { // It is read exactly as needed, so that a test knows what each ID takes.
		var bits [8]byte
		err := g.read(bits[:])
		return binary.BigEndian.Uint64(bits[:]), err
	}
	b := &g.burst
	if b.left == 0 || b.ms != ms {
		if _, err := rand.Read(b.bytes[:]); err != nil {
			return 0, err
		}
		b.ms, b.left = ms, len(b.bytes)
	}
	b.left -= 8
	return binary.BigEndian.Uint64(b.bytes[b.left:]), nil
}

func (g *generator) randomStamp(ms int64) (stamp, error) {
	var b [10]byte
	err := g.read(b[:])
	return stamp{ms, binary.BigEndian.Uint16(b[:2]), binary.BigEndian.Uint64(b[2:])}, err
}

// read fills all of p, which is at most 16 bytes long, or none of it.
func (g *generator) read(p []byte) error {
	if g.entropy == nil {
		_, err := rand.Read(p)
		return err
	}
	defer clear(g.scratch[:])
	if _, err := io.ReadFull(g.entropy, g.scratch[:len(p)]); err != nil {
		return fmt.Errorf("ids: reading entropy: %w", err)
	}
	copy(p, g.scratch[:])
	return nil
}
