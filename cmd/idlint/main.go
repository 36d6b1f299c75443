// Idlint checks that a repository keeps to its identifier standard.
package main

import (
	"os"

	"github.com/idlint/idlint/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:]))
}
