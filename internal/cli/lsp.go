package cli

import (
	"errors"
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/idlint/idlint/internal/host/lsp"
	"github.com/idlint/idlint/internal/workflow/safefix"
)

// ballast is memory that is never touched, and only makes the heap count as larger. The server keeps
// less than one check allocates, so the collector would otherwise run several times for each keystroke.
const ballast = 48 << 20

func (a *app) lspCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Show findings in an editor while you type",
		Long: `Serve the Language Server Protocol on standard input and output.

An editor starts this command beside gopls, and gets the findings of the text as it is typed,
their fixes, and the entity of each prefix. The server never writes to the repository.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if f.config != "" {
				f.config = a.abs(f.config)
			}
			defer runtime.KeepAlive(make([]byte, ballast))
			err := lsp.Serve(cmd.Context(), *a.session(&f), safefix.Objection, os.Stdin, os.Stdout)
			if errors.Is(err, lsp.ErrNoShutdown) {
				return exitCode(1)
			}
			return err
		},
	}
	f.bindRun(cmd)
	// Some clients add this flag for any server that they reach in this way.
	cmd.Flags().Bool("stdio", true, "use standard input and output, as is always done")
	return cmd
}
