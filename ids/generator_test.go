package ids_test

import (
	"bytes"
	"errors"
	"io"
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"time"

	"github.com/idlint/idlint/ids"
	"github.com/idlint/idlint/ids/idstest"
)

var (
	someTime = time.UnixMilli(0x0123456789ab)
	lastTime = time.UnixMilli(1<<48 - 1)
)

func seeded() io.Reader { return rand.NewChaCha8([32]byte{}) }

func TestLayouts(t *testing.T) {
	gen := ids.NewGenerator(clockAt(&someTime), ids.WithEntropy(repeated(0xff)))
	for _, c := range []struct{ got, want string }{
		{ids.Must(ids.New[ids.UUIDv7[bare]](gen)).String(), "01234567-89ab-77ff-bfff-ffffffffffff"},
		{ids.Must(ids.New[UserID](gen)).UUID(), "01234567-89ab-7800-bfff-ffffffffffff"},
		{ids.Must(ids.New[ids.UUIDv4[bare]](gen)).String(), "ffffffff-ffff-4fff-bfff-ffffffffffff"},
		{ids.Must(ids.New[ids.ULID[bare]](gen)).String(), "014D2PF2DBZZZZZZZZZZZZZZZZ"},
	} {
		if c.got != c.want {
			t.Errorf("got %s, want %s", c.got, c.want)
		}
	}
}

func TestOrderSurvivesAnyClock(t *testing.T) {
	for _, s := range schemes {
		if !s.ordered {
			continue
		}
		steps, r := []time.Duration{0, time.Microsecond, time.Millisecond, -time.Millisecond, time.Hour, -time.Hour}, random()
		for seed := range uint64(100) {
			now, last := someTime, ""
			gen := idstest.NewGenerator(seed, clockAt(&now))
			for range 50 {
				now = now.Add(steps[r.IntN(len(steps))])
				id, err := s.mint(gen)
				if err != nil || id <= last {
					t.Fatalf("%s, seed %d: after %s came %q, %v", s.name, seed, last, id, err)
				}
				last = id
			}
		}
	}
}

func TestUUIDv7BorrowsTimeFromAFrozenClock(t *testing.T) {
	gen := ids.NewGenerator(clockAt(&someTime), ids.WithEntropy(repeated(0xff)))
	wellFormed := regexp.MustCompile(`^01234567-89a[bcd]-7...-b`) // 2,049 IDs a millisecond
	last := ""
	for range 3 * 2049 {
		id := ids.Must(ids.New[ids.UUIDv7[bare]](gen)).String()
		if id <= last || !wellFormed.MatchString(id) {
			t.Fatalf("after %s came %s", last, id)
		}
		last = id
	}
}

func TestUUIDv7DoesNotWrapAtTheEndOfTime(t *testing.T) {
	gen := ids.NewGenerator(clockAt(&lastTime), ids.WithEntropy(repeated(0xff)))
	for range 2049 {
		ids.Must(ids.New[UserID](gen))
	}
	if id, err := ids.New[UserID](gen); !errors.Is(err, ids.ErrOverflow) {
		t.Errorf("New = %q, %v; want ErrOverflow", id, err)
	}
}

func TestULIDCarriesWithinItsRandomBits(t *testing.T) {
	entropy := io.MultiReader(bytes.NewReader([]byte{0, 0}), repeated(0xff))
	gen := ids.NewGenerator(clockAt(&someTime), ids.WithEntropy(entropy))
	for _, want := range []string{"014D2PF2DB000FZZZZZZZZZZZZ", "014D2PF2DB000G000000000000", "014D2PF2DB000G000000000001"} {
		if id, err := ids.New[ids.ULID[bare]](gen); id.String() != want {
			t.Errorf("New = %q, %v; want %s", id, err, want)
		}
	}
}

func TestULIDNeverCarriesIntoItsTime(t *testing.T) {
	now := someTime
	gen := ids.NewGenerator(clockAt(&now), ids.WithEntropy(repeated(0xff)))
	ids.Must(ids.New[ids.ULID[bare]](gen))
	for range 2 {
		if id, err := ids.New[ids.ULID[bare]](gen); !errors.Is(err, ids.ErrOverflow) || !id.IsZero() {
			t.Errorf("New = %q, %v; want ErrOverflow", id, err)
		}
	}
	now = now.Add(time.Millisecond)
	if _, err := ids.New[ids.ULID[bare]](gen); err != nil {
		t.Errorf("in the next millisecond: %v", err)
	}
}

func TestClockMustFit48Bits(t *testing.T) {
	for now, fits := range map[time.Time]bool{
		time.Unix(0, 0): true, lastTime: true,
		{}: false, time.Unix(0, -1): false, lastTime.Add(time.Millisecond): false,
		time.Unix(1<<61, 0): false, // Its milliseconds wrap round to zero.
	} {
		for _, s := range schemes {
			id, err := s.mint(ids.NewGenerator(clockAt(&now)))
			if want := fits || !s.ordered; (err == nil) != want || (id != "") != want {
				t.Errorf("%s at %v = %q, %v", s.name, now, id, err)
			}
		}
	}
}

func TestFailingEntropyYieldsNoID(t *testing.T) {
	broken := errors.New("broken")
	for _, s := range schemes {
		for _, available := range []int64{0, 1, 9} {
			entropy := io.MultiReader(io.LimitReader(seeded(), available), iotest.ErrReader(broken))
			if id, err := s.mint(ids.NewGenerator(ids.WithEntropy(entropy))); id != "" || !errors.Is(err, broken) {
				t.Errorf("%s from %d bytes = %q, %v", s.name, available, id, err)
			}
		}
	}
	gen := ids.NewGenerator(clockAt(&someTime), ids.WithEntropy(io.LimitReader(seeded(), 12)))
	ids.Must(ids.New[UserID](gen))
	if id, err := ids.New[UserID](gen); !id.IsZero() || !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("second TypeID of a millisecond = %q, %v", id, err)
	}
}

func TestShortReadsAreFilled(t *testing.T) {
	for _, s := range schemes {
		want, _ := s.mint(ids.NewGenerator(clockAt(&someTime), ids.WithEntropy(seeded())))
		got, err := s.mint(ids.NewGenerator(clockAt(&someTime), ids.WithEntropy(iotest.OneByteReader(seeded()))))
		if err != nil || got != want {
			t.Errorf("%s read a byte at a time = %q, %v; want %q", s.name, got, err, want)
		}
	}
}

func TestTinyValuesKeepTheirWidth(t *testing.T) {
	for _, s := range schemes {
		if id, err := s.mint(fixed{15: 1}); len(id) != s.length {
			t.Errorf("%s = %q, %v; want %d characters", s.name, id, err, s.length)
		}
	}
}

// Each symbol is its own six bits, so uniform bits give uniform symbols.
func TestNanoidIsUnbiased(t *testing.T) {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
	for position := range 21 {
		for value := range 64 {
			var bits fixed
			new(big.Int).Lsh(big.NewInt(int64(value)), uint(122-6*position)).FillBytes(bits[:])
			want := strings.Repeat("A", position) + alphabet[value:value+1] + strings.Repeat("A", 20-position)
			if id := ids.Must(ids.New[ids.Nanoid[bare]](bits)); id.String() != want {
				t.Fatalf("%x gave %v, want %s", bits, id, want)
			}
		}
	}
}

// The fake's clock and entropy are not safe to share, so the race detector also
// shows that the generator locks both.
func TestConcurrentIDsAreDistinct(t *testing.T) {
	const goroutines, each = 8, 2000
	for _, gen := range []ids.Generator{ids.NewGenerator(), idstest.NewGenerator(1)} {
		minted := make([][]string, goroutines)
		var wg sync.WaitGroup
		for g := range minted {
			wg.Add(1)
			go func() {
				defer wg.Done()
				for i := range each {
					id, err := schemes[i%len(schemes)].mint(gen)
					if err != nil {
						t.Error(err)
					}
					minted[g] = append(minted[g], id)
				}
			}()
		}
		wg.Wait()
		all := slices.Concat(minted...)
		slices.Sort(all)
		if n := len(slices.Compact(all)); n != goroutines*each {
			t.Errorf("%d distinct IDs of %d", n, goroutines*each)
		}
	}
}

// A burst reads crypto/rand ahead, and must still give each UUID bits of its own, also once the clock has moved.
func TestBurstsRepeatNoRandomBits(t *testing.T) {
	now := someTime
	gen := ids.NewGenerator(clockAt(&now))
	seen := map[[8]byte]bool{}
	for i := range 1000 {
		if i%37 == 0 {
			now = now.Add(-time.Millisecond)
		}
		bits, err := gen.UUIDv7()
		if err != nil || seen[[8]byte(bits[8:])] {
			t.Fatalf("UUID %d is %x, with error %v; want random bits that no earlier one has", i, bits, err)
		}
		seen[[8]byte(bits[8:])] = true
	}
}
