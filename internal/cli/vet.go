package cli

import (
	"github.com/spf13/cobra"

	"github.com/idlint/idlint/internal/host/vet"
)

func vetCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "vet [flags] patterns",
		Short: "Check Go files through multichecker, as go vet -vettool does",
		Long: `Check Go files through multichecker, the driver behind go vet -vettool and go fix -fixtool.

It shows errors only, unless IDLINT_WARNINGS is 1, and exits 3 when it shows any.
"idlint vet help" lists its analyzers and flags.`,
		DisableFlagParsing: true,
		Run:                func(_ *cobra.Command, args []string) { vet.Main(args) },
	}
}
