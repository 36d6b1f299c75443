package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/host/driver"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/result/report"
	"github.com/idlint/idlint/internal/workflow/ratchet"
)

type checkFlags struct {
	runFlags
	format, base         *string
	fix, diff, baselined bool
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
  idlint check --service billing --format sarif > billing.sarif
  idlint check --base origin/main --format github
  idlint check --baselined --diff`,
		Args:              cobra.ArbitraryArgs,
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(cmd *cobra.Command, patterns []string) error {
			if err := errors.Join(mistypedCommand(cmd, patterns), f.validate()); err != nil {
				return a.fail(err, &f)
			}
			r := a.check(cmd.Context(), &f, patterns)
			switch {
			case f.diff:
				return a.diff(cmd.Context(), &f.runFlags, r)
			case f.fix:
				r = a.fix(cmd.Context(), &f.runFlags, r, func() *report.Report { return a.check(cmd.Context(), &f, patterns) })
			}
			return a.conclude(r, *f.format)
		},
	}
	f.format = bindFormat(cmd, lists.Map(report.Formats, func(format report.Format) string { return format.Name })...)
	f.bindRun(cmd)
	a.bindService(cmd, &f.runFlags)
	f.base = bindBase(cmd, "", "show, and fail on, only the findings that the merge base with `REF` does not have")
	cmd.Flags().BoolVar(&f.baselined, "baselined", false, "also list the baselined findings, which never fail; --fix then fixes them too")
	cmd.Flags().BoolVar(&f.fix, "fix", false, "apply the fixes that findings offer, then report what remains")
	cmd.Flags().BoolVar(&f.diff, "diff", false, "print the fixes that findings offer as a patch, and change nothing")
	cmd.SetFlagErrorFunc(func(failed *cobra.Command, err error) error {
		err = fmt.Errorf("%w; see `%s --help`", err, failed.CommandPath())
		if failed != cmd { // subcommands inherit the root's function
			return err
		}
		return a.fail(err, &f)
	})
	return cmd
}

func (f *checkFlags) validate() error {
	if f.diff && f.fix {
		return errors.New("--diff changes nothing and --fix does; leave out one of them")
	}
	if f.diff && *f.format != "text" {
		return fmt.Errorf("--diff prints a patch, which is not %s; leave out one of --diff and --format", *f.format)
	}
	return nil
}

// mistypedCommand catches `idlint inventroy`, which the bare form would take for an import path.
func mistypedCommand(cmd *cobra.Command, patterns []string) error {
	if len(patterns) == 0 || strings.ContainsAny(patterns[0], `./\`) {
		return nil
	}
	if nearest := names.Nearest(patterns[0], commandNames(cmd)); nearest != "" {
		return fmt.Errorf("unknown command %q; did you mean %q? For a directory, write ./%[1]s/... instead", patterns[0], nearest)
	}
	return nil
}

func (a *app) newReport(f *runFlags) *report.Report {
	var rules []report.Rule
	for _, r := range analyzers.Rules() {
		rules = append(rules, report.Rule{Name: r.Name, Summary: r.Summary(), Doc: r.Doc, Lacks: r.Lacks})
	}
	return &report.Report{
		Dir:        a.dir,
		Repository: checkoutRoot(a.dir),
		Rules:      rules,
		Service:    f.service,
		Terminal:   isTerminal(a.stdout),
		Palette:    paletteFor(a.stdout),
	}
}

// check runs the rules. Whatever goes wrong is in the report.
func (a *app) check(ctx context.Context, f *checkFlags, patterns []string) *report.Report {
	r := a.newReport(&f.runFlags)
	r.ListsBaselined = f.baselined
	req, err := a.request(&f.runFlags, patterns)
	if err != nil {
		r.Problems = source.Problems(err)
		return r
	}
	r.Repository = checkoutRoot(req.Policy.Root)
	var runs []ratchet.Run
	problems := a.runNested(ctx, &f.runFlags, req, func(req driver.Request, result *record.Run) {
		run := ratchet.Run{Request: req, Result: result}
		if len(result.Errors) == 0 {
			r.Summary.Stale += ratchet.Stale(run)
		}
		if *f.base == "" {
			r.Add(req.Policy, result)
		} else {
			runs = append(runs, run)
		}
	})
	if len(runs) > 0 {
		problems = append(problems, source.Problems(a.addNew(ctx, r, runs, *f.base))...)
	}
	r.Problems = append(r.Problems, problems...)
	return r
}

// fail reports a fault in the command line, in the chosen format too if that is for a program.
func (a *app) fail(err error, f *checkFlags) error {
	if *f.format == "text" {
		return err
	}
	r := a.newReport(&f.runFlags)
	r.Problems = source.Problems(err)
	return a.conclude(r, *f.format)
}

// conclude writes a report and returns its exit code.
func (a *app) conclude(r *report.Report, formatName string) error {
	format := report.Formats[slices.IndexFunc(report.Formats, func(f report.Format) bool { return f.Name == formatName })]
	if !format.Logged {
		a.printProblems(r.Problems)
	}
	if err := a.print(format.Write(r)); err != nil {
		return err
	}
	if format.Uploaded {
		a.logSummary(r)
	}
	if file := os.Getenv("GITHUB_STEP_SUMMARY"); file != "" && format.Name == "github" {
		if err := appendFile(file, r.JobSummary()); err != nil {
			return fmt.Errorf("cannot write the job's summary: %w", err)
		}
	}
	return exitCodeOf(r)
}

// logSummary closes a run whose standard output is taken.
func (a *app) logSummary(r *report.Report) {
	r.Terminal, r.Palette = false, paletteFor(a.stderr)
	a.log(r.SummaryText())
}

func exitCodeOf(r *report.Report) error {
	switch {
	case len(r.Problems) > 0:
		return errIncomplete
	case r.Summary.Errors > 0:
		return errFindings
	}
	return nil
}

func appendFile(name, text string) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
