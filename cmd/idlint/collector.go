package main

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// Between collections the heap may grow to roomyHeap, or by minGrowth per cent if that is more.
	roomyHeap = 128 << 20
	minGrowth = 65
	// minHeap is the least heap that the runtime applies its percentage to.
	minHeap = 4 << 20

	paceEvery = 10 * time.Millisecond
)

// paceCollector fits the garbage collector, for the rest of the process, to a short run whose heap starts at nothing.
// Go's default would collect a small heap dozens of times, and let a large one double.
func paceCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	// A cleanup would need no polling, but on busy cores it can run a whole cycle late.
	go func() {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		for percent := 0; ; time.Sleep(paceEvery) {
			metrics.Read(live)
			if wanted := max(minGrowth, int(100*roomyHeap/max(minHeap, live[0].Value.Uint64()))-100); wanted != percent {
				percent = wanted
				debug.SetGCPercent(percent)
			}
		}
	}()
}
