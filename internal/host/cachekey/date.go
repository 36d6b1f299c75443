package cachekey

import (
	"bytes"
	"slices"
	"time"

	"github.com/idlint/idlint/internal/base/parallel"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/ignore"
)

// lastExpired returns the latest until= date in the files that has passed, or "". It changes on
// the morning on which some directive expires, where the date itself would empty a cache daily.
func lastExpired(files []string, now time.Time) string {
	last := make([]string, len(files)+1)
	parallel.Each(files, func(i int, name string) {
		content, _ := source.ReadFile(source.Disk{}, name) // what cannot be read does not load in the host either
		last[i] = lastExpiredIn(content, now)
	})
	return slices.Max(last)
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
