// Command golangci-lint is golangci-lint with this checkout's plugin linked in, as
// "golangci-lint custom" would build it. The tests run it, and it lints the project.
package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"

	_ "github.com/idlint/idlint/plugin"
)

func main() {
	// With no version, golangci-lint keys its cache on the executable, so a rebuild never meets old results.
	if err := commands.Execute(commands.BuildInfo{GoVersion: runtime.Version()}); err != nil {
		fmt.Fprintln(os.Stderr, "golangci-lint:", err)
		os.Exit(exitcodes.Failure)
	}
}
