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
	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/host/cachekey"
	"github.com/idlint/idlint/internal/suite/rule"
)

// The three ways in which the go command calls its tool.
const (
	askVersion = "-V=full"
	askFlags   = "-flags"
	unitFile   = "vet.cfg" // the last argument's base name
)

const warningsVariable = "IDLINT_WARNINGS"

// CalledByGo reports whether the arguments are those that go vet and go fix give to their tool.
func CalledByGo(args []string) bool {
	return len(args) > 0 && (args[0] == askVersion || args[0] == askFlags || filepath.Base(args[len(args)-1]) == unitFile)
}

// Main runs multichecker with its flags and patterns, or for the go command, and exits.
func Main(args []string) {
	finished, err := prepare(args)
	if err != nil {
		fail(err)
	}
	if finished {
		os.Exit(0)
	}
	os.Args = append([]string{"idlint vet"}, args...)
	// Returned to the go command, an error would fail once and then be
	// cached as a pass; and multichecker exits 0 after one when it prints JSON.
	rule.HandleErrors(analyzers.Idlint, func(err error) error {
		fail(err)
		return err
	})
	multichecker.Main(analyzers.All()...)
}

// prepare does what comes before multichecker, and reports whether that was all.
func prepare(args []string) (finished bool, err error) {
	if slices.Contains(args, askFlags) { // the go command would hide an error here, and asks for the version next
		return false, nil
	}
	host := &scope.Host{}
	host.Install()
	if value := os.Getenv(warningsVariable); value != "" {
		host.Warnings, err = strconv.ParseBool(value)
		if err != nil {
			return false, fmt.Errorf("%s is %q; set it to 1 or 0", warningsVariable, value)
		}
	}
	switch {
	case !CalledByGo(args):
		return false, applyBuildTags(host)
	case args[0] == askVersion:
		return true, printVersion(host)
	}
	return prepareUnit(args[:len(args)-1], args[len(args)-1])
}

// printVersion answers the one question whose answer is part of the go command's cache keys.
func printVersion(host *scope.Host) error {
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	var current cachekey.Key
	if losesFindings() {
		current, err = cachekey.TakeWithTests(host, dir, time.Now())
	} else {
		current, err = cachekey.Take(host, dir, nil, time.Now())
	}
	if err != nil {
		return err
	}
	_, err = fmt.Printf("idlint version devel buildID=%s%s\n", current.Facts, current.Findings)
	return err
}

// applyBuildTags passes the policy's tags to the go command that multichecker starts, whose own -tags has no effect.
func applyBuildTags(host *scope.Host) error {
	pol, _, err := host.Settings(".")
	if err != nil || len(pol.BuildTags) == 0 {
		return err
	}
	current, err := exec.Command("go", "env", "GOFLAGS").Output() // the variable would hide what "go env -w" set
	if err != nil {
		return fmt.Errorf("go env GOFLAGS: %w", err)
	}
	flags, tags := strings.Fields(string(current)), slices.Clone(pol.BuildTags)
	for _, flag := range flags {
		if given, ok := strings.CutPrefix(strings.TrimLeft(flag, "-"), "tags="); ok {
			tags = append(tags, given)
		}
	}
	return os.Setenv("GOFLAGS", strings.Join(append(flags, "-tags="+strings.Join(tags, ",")), " "))
}

// errReported is the failure of a child process that has said why.
var errReported = errors.New("already reported")

// failing is never unlocked, so that of many packages with one wrong policy only the first reports it.
var failing sync.Mutex

func fail(err error) {
	failing.Lock()
	if !errors.Is(err, errReported) {
		fmt.Fprintln(os.Stderr, "idlint:", err)
	}
	os.Exit(2)
}
