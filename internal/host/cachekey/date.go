package cachekey

import (
	"bytes"
	"os"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/idlint/idlint/internal/config/ignore"
)

// lastExpired returns the latest until= date in the files that has passed, or "". It changes on
// the morning on which some directive expires, where the date itself would empty a cache daily.
func lastExpired(files []string, now time.Time) string {
	last := make([]string, runtime.GOMAXPROCS(0))
	var workers sync.WaitGroup
	for worker := range last {
		workers.Go(func() {
			var content bytes.Buffer
			for i := worker; i < len(files); i += len(last) {
				read(files[i], &content)
				last[worker] = max(last[worker], lastExpiredIn(content.Bytes(), now))
			}
		})
	}
	workers.Wait()
	return slices.Max(last)
}

// read reuses one buffer: a large repository would otherwise make tens of megabytes of garbage.
// A file that cannot be read does not load in the host either.
func read(name string, into *bytes.Buffer) {
	into.Reset()
	if file, err := os.Open(name); err == nil {
		_, _ = into.ReadFrom(file)
		_ = file.Close()
	}
}

// lastExpiredIn does not parse: a date outside a directive costs one needless run at most.
func lastExpiredIn(text []byte, now time.Time) (last string) {
	const key = "until"
	for {
		// The key may be in any case, so search for its end and for a year that can pass in idlint's lifetime.
		before, _, found := bytes.Cut(text, []byte("=2"))
		if !found {
			return last
		}
		text = text[len(before)+1:]
		if len(before) < len(key) || len(text) < len(time.DateOnly) || !bytes.EqualFold(before[len(before)-len(key):], []byte(key)) {
			continue
		}
		if d := (ignore.Directive{Until: string(text[:len(time.DateOnly)])}); d.Expired(now) {
			last = max(last, d.Until)
		}
	}
}
