package driver

import "runtime"

func relaxCollector() func() {
	ballast := make([]byte, 96<<20)
	return func() { runtime.KeepAlive(ballast) }
}
