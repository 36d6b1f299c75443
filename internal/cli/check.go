package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/driver"
	"github.com/idlint/idlint/internal/report"
)

type checkFlags struct {
	runFlags
	format *string
}

func (a *app) checkCommand() *cobra.Command {
	var f checkFlags
	cmd := &cobra.Command{
		Use:   "check [patterns]",
		Short: "Check the code against the policy (the default command)",
		Long: `Check the code against the policy.

With no pattern, or ./..., it checks every package at or below the working
directory, in however many modules, and the SQL and template files there.`,
		Example: `  idlint check ./services/billing/...
  idlint check --service billing --format sarif > billing.sarif`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, patterns []string) error {
			return a.conclude(a.check(cmd.Context(), &f.runFlags, patterns), *f.format)
		},
	}
	var formats []string
	for _, format := range report.Formats {
		formats = append(formats, format.Name)
	}
	f.format = bindFormat(cmd, formats...)
	f.bindRun(cmd)
	a.bindService(cmd, &f.runFlags)
	return cmd
}

func (a *app) newReport() *report.Report {
	return &report.Report{
		Dir:        a.dir,
		Repository: checkoutRoot(a.dir),
		Rules:      analyzers.Rules(),
		Terminal:   isTerminal(a.stdout),
		Palette:    paletteFor(a.stdout),
	}
}

// check runs the rules. Whatever goes wrong is in the report.
func (a *app) check(ctx context.Context, f *runFlags, patterns []string) *report.Report {
	r := a.newReport()
	req, err := a.request(f, patterns)
	if err != nil {
		r.Problems = problemsOf(err)
		return r
	}
	problems := a.runNested(ctx, req, func(req driver.Request, result *driver.Result) { r.Add(req.Policy, result) })
	r.Problems = append(r.Problems, problems...)
	return r
}

// conclude writes a report and returns its exit code.
func (a *app) conclude(r *report.Report, formatName string) error {
	format := report.Formats[slices.IndexFunc(report.Formats, func(f report.Format) bool { return f.Name == formatName })]
	a.printProblems(r.Problems)
	if err := format.Write(a.stdout, r); err != nil {
		return err
	}
	switch {
	case len(r.Problems) > 0:
		return errIncomplete
	case r.Summary.Errors > 0:
		return errFindings
	}
	return nil
}
