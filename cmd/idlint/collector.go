package main

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// headroom is how far the heap may grow between collections, or else by minGrowth per cent if that is more.
	headroom  = 192 << 20
	minGrowth = 75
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
	preferHugePages(headroom)
	// A cleanup would need no polling, but on busy cores it can run a whole cycle late.
	go func() {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		for percent := 0; ; time.Sleep(paceEvery) {
			metrics.Read(live)
			if wanted := max(minGrowth, int(100*headroom/max(minHeap, live[0].Value.Uint64()))); wanted != percent {
				percent = wanted
				debug.SetGCPercent(percent)
			}
		}
	}()
}
