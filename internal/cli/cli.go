// Package cli is the standalone command: one file a subcommand.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/base/version"
)

// An exitCode is the error of a command that has already said all that there is to say.
type exitCode int

const (
	errFindings   exitCode = 1 // something is at fault in the repository
	errIncomplete exitCode = 2 // idlint could not do its job
)

func (c exitCode) Error() string { return fmt.Sprintf("exit status %d", int(c)) }

// An app is the surroundings of one invocation.
type app struct {
	dir            string // the working directory: absolute, with links resolved, as a policy's root is
	stdout, stderr io.Writer
}

// Main runs the command with its arguments, without the program's name, and returns the exit code.
func Main(args []string) int {
	a := &app{stdout: os.Stdout, stderr: os.Stderr}
	var code exitCode
	if err := a.execute(args); err != nil && !errors.As(err, &code) {
		a.printProblems(source.Problems(err))
		code = errIncomplete
	}
	return int(code)
}

func (a *app) execute(args []string) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error in idlint %s: %v; please report it", version.String(), cause)
		}
	}()
	a.dir, err = source.Real(".")
	if err != nil {
		return fmt.Errorf("cannot find the working directory: %w", err)
	}
	root := a.rootCommand()
	root.SetArgs(args)
	return root.Execute()
}

const rootHelp = `idlint checks that a repository keeps to its identifier standard.

With no command it checks: "idlint ./billing/..." is "idlint check ./billing/...".
To adopt it in a repository that has code already, run "idlint init".

Exit codes: 0 nothing failed, 1 findings at error level, 2 idlint could not do its job.`

func (a *app) rootCommand() *cobra.Command {
	root := a.checkCommand()
	root.Use, root.Long, root.Example = "idlint [patterns]", rootHelp, ""
	root.Version = version.String()
	// Cobra's own flag has the shorthand -v, under which "idlint -v ./..." would pass without checking.
	root.Flags().Bool("version", false, "print the version")
	root.SetVersionTemplate("idlint {{.Version}}\n")
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.AddCommand(
		a.checkCommand(),
		a.initCommand(),
		a.injectCommand(),
		a.inventoryCommand(),
		a.reportCommand(),
		a.rulesCommand(),
		a.explainCommand(),
		a.baselineCommand(),
		a.ratchetCommand(),
		a.schemaCommand(),
		a.cacheCommand(),
		a.lspCommand(),
		vetCommand(),
		a.versionCommand(),
	)
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.Args, completion.RunE = nil, runGroup
	}
	return root
}

// group returns a command that only holds others.
func group(name, short string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: short, RunE: runGroup}
	cmd.AddCommand(commands...)
	return cmd
}

// runGroup fails on a mistyped subcommand, which cobra would answer with help and success.
func runGroup(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return cmd.Help()
	}
	return unknown("command", args[0], commandNames(cmd))
}

func commandNames(parent *cobra.Command) []string {
	return lists.Map(lists.Filter(parent.Commands(), (*cobra.Command).IsAvailableCommand), (*cobra.Command).Name)
}

// print writes a result to standard output.
func (a *app) print(text string) error {
	_, err := io.WriteString(a.stdout, text)
	return err
}

// printAs writes a result in the format text, markdown or json. The last is data, and the others are what prose gives in their style.
func (a *app) printAs(format string, data any, prose func(display.Style) string) error {
	switch format {
	case "json":
		return a.print(display.JSON(data))
	case "markdown":
		return a.print(prose(display.AsMarkdown))
	}
	return a.print(prose(display.AsText))
}

// log writes to standard error, where a failure has nowhere left to be reported.
func (a *app) log(text string) { _, _ = io.WriteString(a.stderr, text) }
