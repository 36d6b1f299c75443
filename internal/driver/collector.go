package driver

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

const (
	// headroom is how far the heap may grow between collections, or else by minGrowth per cent if that is more.
	headroom  = 64 << 20
	minGrowth = 50
	// minHeap is the least heap that the runtime applies its percentage to.
	minHeap = 4 << 20
)

// paceCollector fits the garbage collector, for the rest of the process, to a short run whose heap starts at nothing.
// Go's default would collect a small heap dozens of times, and let a large one double.
var paceCollector = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" {
		repace(struct{}{})
	}
})

// repace sets the pace for the present heap, and runs again after the next collection.
func repace(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(max(minGrowth, int(100*headroom/max(minHeap, live[0].Value.Uint64()))))
	runtime.AddCleanup(new(*byte), repace, struct{}{})
}
