//go:build !linux || !amd64

package ids

// wallMillis has no reading to offer that costs less than time.Now.
func wallMillis() (ms int64, ok bool) { return 0, false }
