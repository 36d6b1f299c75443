// Command multichecker is what a team gets by adding idlint's exported analyzers to a checker of its own.
package main

import (
	"golang.org/x/tools/go/analysis/multichecker"

	"github.com/idlint/idlint/analyzers"
)

func main() { multichecker.Main(analyzers.All()...) }
