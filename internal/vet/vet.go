// Package vet runs the suite through multichecker: as "idlint vet", and as the tool of go vet and go fix.
package vet

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/tools/go/analysis/multichecker"

	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/rule"
	"github.com/idlint/idlint/internal/scope"
	"github.com/idlint/idlint/internal/stamp"
)

// The three ways in which the go command calls its tool.
const (
	askVersion = "-V=full"
	askFlags   = "-flags"
	unitFile   = "vet.cfg" // the last argument's base name
)

const warningsVariable = "IDLINT_WARNINGS"

// Requested reports whether the arguments of the command are meant for this host.
func Requested(args []string) bool {
	return len(args) > 0 && (slices.Contains([]string{"vet", askVersion, askFlags}, args[0]) || isUnit(args))
}

func isUnit(args []string) bool { return filepath.Base(args[len(args)-1]) == unitFile }

// Main runs the host with the arguments that [Requested] accepted, and exits.
func Main(args []string) {
	args, finished, err := prepare(args)
	if err != nil {
		fail(err)
	}
	if finished {
		os.Exit(0)
	}
	os.Args = append(os.Args[:1], args...)
	// Returned to the go command, an error would fail once and then be
	// cached as a pass; and multichecker exits 0 after one when it prints JSON.
	rule.HandleErrors(analyzers.Idlint, func(err error) error {
		fail(err)
		return err
	})
	multichecker.Main(analyzers.All()...)
}

// prepare does what comes before multichecker, and returns the arguments for it unless that was all.
func prepare(args []string) (_ []string, finished bool, err error) {
	if value := os.Getenv(warningsVariable); value != "" {
		if scope.Host.Warnings, err = strconv.ParseBool(value); err != nil {
			return nil, false, fmt.Errorf("%s is %q; set it to 1 or 0", warningsVariable, value)
		}
	}
	switch {
	case args[0] == "vet":
		return args[1:], false, applyBuildTags()
	case args[0] == askVersion:
		return nil, true, printVersion()
	case isUnit(args):
		finished, err = prepareUnit(args[:len(args)-1], args[len(args)-1])
	}
	return args, finished, err
}

// printVersion answers the one question whose answer is part of the go command's cache keys.
func printVersion() error {
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	current, err := stamp.Take(dir, nil, time.Now())
	if err != nil {
		return err
	}
	_, err = fmt.Printf("idlint version devel buildID=%s%s\n", current.Facts, current.Findings)
	return err
}

// applyBuildTags passes the policy's tags to the go command that multichecker starts, whose own -tags has no effect.
func applyBuildTags() error {
	pol, _, err := scope.Settings(".")
	if err != nil || len(pol.BuildTags) == 0 {
		return err
	}
	flags, tags := strings.Fields(os.Getenv("GOFLAGS")), slices.Clone(pol.BuildTags)
	for _, flag := range flags {
		if given, ok := strings.CutPrefix(strings.TrimLeft(flag, "-"), "tags="); ok {
			tags = append(tags, given)
		}
	}
	return os.Setenv("GOFLAGS", strings.Join(append(flags, "-tags="+strings.Join(tags, ",")), " "))
}

// failing is never unlocked, so that of many packages with one wrong policy only the first reports it.
var failing sync.Mutex

func fail(err error) {
	failing.Lock()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
		os.Exit(exit.ExitCode()) // the child has said why
	}
	fmt.Fprintln(os.Stderr, "idlint:", err)
	os.Exit(2)
}
