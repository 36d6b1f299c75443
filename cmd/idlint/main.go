// Idlint checks that a repository keeps to its identifier standard.
package main

import (
	"os"
	"runtime"

	"github.com/idlint/idlint/internal/cli"
	"github.com/idlint/idlint/internal/host/vet"
)

func main() {
	runtime.MemProfileRate = 0 // a library links in the profiler, which would sample every run
	if vet.CalledByGo(os.Args[1:]) {
		vet.Main(os.Args[1:])
	}
	if len(os.Args) < 2 || os.Args[1] != "lsp" { // the server lives long, and must be still when idle
		paceCollector()
	}
	os.Exit(cli.Main(os.Args[1:]))
}
