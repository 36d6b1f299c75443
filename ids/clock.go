package ids

import (
	"fmt"
	"sync/atomic"
	"time"
)

const maxMillis = 1<<48 - 1

// A systemClock reads time.Now in milliseconds. It is safe for concurrent use.
type systemClock struct{ last atomic.Int64 }

// millis spares a burst the call of time.Now, which reads two clocks where one is needed.
// The wall clock only ever confirms the last reading, so the fake time of testing/synctest still counts.
func (c *systemClock) millis() (int64, error) {
	if ms, ok := wallMillis(); ok && ms == c.last.Load() {
		return ms, nil
	}
	ms, err := millisOf(time.Now())
	if ms != c.last.Load() { // A store would take the cache line from the other cores.
		c.last.Store(ms)
	}
	return ms, err
}

func millisOf(now time.Time) (int64, error) {
	ms := now.UnixMilli() // It wraps round for times far enough away, so the seconds are checked too.
	if s := now.Unix(); s < 0 || s > maxMillis/1000 || ms > maxMillis {
		return 0, fmt.Errorf("ids: the clock reads %v, outside the years 1970 to 10889 that an ID can hold", now)
	}
	return ms, nil
}
