package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"time"
)

// A tool is a command to time. It exits 0 or 1 if it did its job.
type tool struct {
	args  []string // nil if the tool is not at hand
	cache string   // its own cache directory, if any
	// goCache is its build cache; empty for the warm one that all share.
	goCache string
}

// A sample is what one run took, or the median time and the highest peak of several.
type sample struct {
	time time.Duration
	peak int64 // resident bytes of the largest process; 0 where the system does not tell
}

const forbidigoConfig = `version: "2"
run: {tests: false, allow-parallel-runners: true}
linters:
  default: none
  enable: [forbidigo]
  settings:
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: '^(uuid|ulid|xid|ksuid|typeid)\.(New.*|Make|MustNew)$'
`

// linterConfig takes the linters to enable, and then any settings.
const linterConfig = `version: "2"
run: {tests: false, allow-parallel-runners: true}
linters:
  default: none
  enable: [%s]
%s`

func (b *bench) configure() error {
	const plugin = "  settings: {custom: {idlint: {type: module}}}\n"
	var errs []error
	for name, config := range map[string]string{
		"forbidigo":    forbidigoConfig,
		"plugin":       fmt.Sprintf(linterConfig, "idlint", plugin),
		"govet":        fmt.Sprintf(linterConfig, "govet", ""),
		"govet-plugin": fmt.Sprintf(linterConfig, "govet, idlint", plugin),
	} {
		errs = append(errs, os.WriteFile(b.path(name+".yml"), []byte(config), 0o666))
	}
	return errors.Join(errs...)
}

func (b *bench) standalone(args ...string) tool {
	return tool{args: append([]string{b.idlint}, args...), cache: b.path("idlint-cache")}
}

// golangciWith returns golangci-lint under one of the configurations that configure writes.
func (b *bench) golangciWith(config string) tool {
	if b.golangci == "" {
		return tool{}
	}
	return tool{args: []string{b.golangci, "run", "--config", b.path(config + ".yml"), "./..."}, cache: b.path(config + "-cache")}
}

func (b *bench) grep() tool {
	if b.astGrep == "" {
		return tool{}
	}
	return tool{args: []string{b.astGrep, "run", "--lang=go", "--pattern=uuid.New()", "--globs=!*_test.go", "."}}
}

func (b *bench) vet() tool {
	return tool{args: []string{"go", "vet", "-vettool=" + b.idlint, "./..."}}
}

// time runs a tool once. A run that could not load the code is an error, since its time would mean nothing.
func (b *bench) time(t tool) (sample, error) {
	cmd := exec.CommandContext(b.ctx, t.args[0], t.args[1:]...)
	cmd.Dir = b.dir
	cmd.Env = append(cmd.Environ(), "IDLINT_CACHE="+t.cache, "GOLANGCI_LINT_CACHE="+t.cache, "GOCACHE="+cmp.Or(t.goCache, b.goCache))
	start := time.Now()
	out, err := cmd.CombinedOutput()
	elapsed := time.Since(start)
	if err != nil && (cmd.ProcessState.ExitCode() != 1 || unloaded.Match(out)) {
		const shown = 2000
		return sample{}, fmt.Errorf("%s: %w\n%s", cmd, err, out[max(0, len(out)-shown):])
	}
	return sample{elapsed, peakMemory(cmd.ProcessState)}, nil
}

// unloaded matches what golangci-lint and go vet print, with exit code 1, for code that does not compile.
var unloaded = regexp.MustCompile(`(?m)\(typecheck\)$|^(vet|go): |no matching files found|no required module`)
