package vet

// Go 1.26 caches a package's vet run under one key, whether it was run for its findings or, as
// a dependency, for its facts alone. After "go vet ./app", the findings of what app imports
// are therefore gone from "go vet ./...". Reporting them from the dependency's run would
// print them unasked, and twice for a package with tests. Instead, a run that hides findings
// is kept out of the cache: its output file is made a directory, which the go command
// hands on to importers but cannot store. It cannot hash it either, so the importers' keys
// would miss a change in the facts, and their runs are kept out in the same way.
//
// A package with tests of its own needs none of this: it is vetted for findings only together with
// them, under another key. So "go vet ./..." keeps nothing out of the cache but the recompiled imports of
// a few external tests. The tool's version names the tested packages, in case one loses its last test.

import (
	"encoding/json"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/host/cachekey"
)

// innerFile holds the facts inside the directory that stands for them.
const innerFile = "facts"

// losesFindings reports whether the go command that started this process has that fault. Go 1.27 mends it.
func losesFindings() bool { return version.Compare(version.Lang(os.Getenv("GOVERSION")), "go1.27") < 0 }

// prepareUnit adapts the go command's description of one package, and reports whether it has also run it.
func prepareUnit(flags []string, file string) (finished bool, err error) {
	content, err := os.ReadFile(file)
	if err != nil {
		return false, err
	}
	var unit unitchecker.Config
	if err := json.Unmarshal(content, &unit); err != nil {
		return false, fmt.Errorf("%s: %w", file, err)
	}
	// Errors name files relative to the working directory, which the user would not take for the package's.
	if err := os.Chdir(filepath.Dir(file)); err != nil {
		return false, err
	}
	// Which fixes are safe depends on files that no key of the go command's covers, so a run that makes them is not cached either.
	fixes := !unit.VetxOnly && slices.Contains(flags, "-fix") && !slices.Contains(flags, "-fix=false")
	if openUncachedImports(&unit) || fixes {
		if err := os.Mkdir(unit.VetxOutput, 0o777); err != nil {
			return false, err
		}
		unit.VetxOutput = filepath.Join(unit.VetxOutput, innerFile)
		return false, writeUnit(file, unit)
	}
	isTest := func(name string) bool { return strings.HasSuffix(name, "_test.go") }
	if !losesFindings() || !unit.VetxOnly || scope.IsDependency(unit.Dir, unit.ImportPath) ||
		!slices.ContainsFunc(unit.GoFiles, isTest) && cachekey.AlwaysTested(unit.Dir) {
		return false, nil
	}
	hides, err := runForFindings(flags, file, unit)
	if err == nil && hides {
		err = keepFromCache(unit.VetxOutput)
	}
	return true, err
}

// openUncachedImports points the unit at the facts of imports that were kept from the cache, and reports whether it has any.
func openUncachedImports(unit *unitchecker.Config) (found bool) {
	for path, name := range unit.PackageVetx {
		if info, err := os.Stat(name); err == nil && info.IsDir() {
			unit.PackageVetx[path], found = filepath.Join(name, innerFile), true
		}
	}
	return found
}

// runForFindings runs a unit that was asked for its facts alone, and reports whether it has findings.
// That takes a second process, since unitchecker ends the one that it runs in.
func runForFindings(flags []string, file string, unit unitchecker.Config) (bool, error) {
	unit.VetxOnly, unit.Stdout = false, ""
	if err := writeUnit(file, unit); err != nil {
		return false, err
	}
	self, err := os.Executable()
	if err != nil {
		return false, err
	}
	child := exec.Command(self, slices.Concat(flags, []string{"-fix=false", "-diff=false", "-json", file})...)
	child.Stderr = os.Stderr
	findings, err := child.Output()
	if err != nil && child.ProcessState != nil && child.ProcessState.Exited() {
		return false, errReported
	}
	return strings.TrimSpace(string(findings)) != "{}", err
}

func keepFromCache(output string) error {
	aside := output + "." + innerFile
	if err := os.Rename(output, aside); err != nil {
		return err
	}
	if err := os.Mkdir(output, 0o777); err != nil {
		return err
	}
	return os.Rename(aside, filepath.Join(output, innerFile))
}

func writeUnit(file string, unit unitchecker.Config) error {
	content, err := json.Marshal(unit)
	if err != nil {
		return err
	}
	return os.WriteFile(file, content, 0o666)
}
