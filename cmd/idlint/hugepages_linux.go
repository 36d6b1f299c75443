package main

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// preferHugePages asks the kernel to back the first bytes of the heap with huge pages, which many
// distributions give only on request. Faulting in small ones takes a fifth of a first run in a virtual machine.
// The runtime has no setting for this, so the range is reserved by an allocation that is never written, and then freed.
func preferHugePages(bytes int) {
	_ = unix.Madvise(make([]byte, bytes), unix.MADV_HUGEPAGE) // a refusal costs only time
	runtime.GC()
}
