//go:build go1.25

package ids_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/idlint/idlint/ids"
)

func TestSystemClockIsReadForEachID(t *testing.T) {
	gen := ids.NewGenerator()
	for range 50_000 { // These span many milliseconds.
		before := time.Now().Truncate(time.Millisecond)
		minted := ids.Must(ids.New[ids.ULID[bare]](gen)).Time()
		if after := time.Now(); minted.Before(before) || minted.After(after) {
			t.Fatalf("an ID minted between %v and %v has the time %v", before, after, minted)
		}
	}
}

func TestSystemClockFollowsSynctest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gen := ids.NewGenerator()
		for _, pause := range []time.Duration{0, 0, time.Hour, time.Millisecond} {
			time.Sleep(pause)
			if minted := ids.Must(ids.New[ids.ULID[bare]](gen)).Time(); !minted.Equal(time.Now()) {
				t.Errorf("an ID minted at %v has the time %v", time.Now(), minted)
			}
		}
	})
}
