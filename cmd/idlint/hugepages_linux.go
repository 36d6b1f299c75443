package main

import (
	"runtime"
	"runtime/debug"

	"golang.org/x/sys/unix"
)

// preferHugePages asks the kernel to back the first bytes of the heap with huge pages, which many
// distributions give only on request. Faulting in small ones takes a fifth of a first run in a virtual machine.
// The runtime has no setting for this, so the range is reserved by allocations that are never written, and then freed.
// They start small, since the runtime clears the whole of one that overlaps any memory that was used before.
func preferHugePages(bytes int) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // on several cores, the collection spins for longer than it works
	for size := 2 << 20; size < bytes; size *= 2 {
		_ = unix.Madvise(make([]byte, size), unix.MADV_HUGEPAGE) // a refusal costs only time
	}
	runtime.GC()
}
