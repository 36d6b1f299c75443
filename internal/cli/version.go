package cli

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/idlint/idlint/internal/base/version"
)

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version, and the Go that built it",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return a.print(fmt.Sprintf("idlint %s, built with %s for %s/%s\n", version.String(), runtime.Version(), runtime.GOOS, runtime.GOARCH))
		},
	}
}
