// Package plugin is idlint as a golangci-lint module plugin. Importing it registers the linter "idlint".
package plugin

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/host/cachekey"
	"github.com/idlint/idlint/internal/model/idflow"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/suite/rule"
)

const name = "idlint"

func init() { register.Plugin(name, New) }

// Settings are the keys under linters.settings.custom.idlint.settings.
type Settings struct {
	// Config is the policy file for every package. A relative path is looked for in the working
	// directory and then in each one above it. By default a package has the nearest policy above it.
	Config string `json:"config"`
	// Warnings reports findings at warn too, on which golangci-lint fails like on any other.
	Warnings bool `json:"warnings"`
}

type plugin struct{ settings Settings }

// New returns the plugin with the settings that golangci-lint read.
func New(raw any) (register.LinterPlugin, error) {
	settings, err := register.DecodeSettings[Settings](raw)
	if err != nil {
		return nil, fmt.Errorf("linters.settings.custom.idlint.settings: %w; the settings are config (a path) and warnings (true or false)", err)
	}
	return plugin{settings}, nil
}

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }

// BuildAnalyzers configures the suite for this process.
//
// golangci-lint caches findings under the names of the analyzers returned here, and facts under
// the name of the analyzer that exports them. So one silent analyzer carries a key in
// its name, and the flow analysis, whose name no message shows, carries another.
func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	config, err := findConfig(dir, p.settings.Config)
	if err != nil {
		return nil, err
	}
	host := &scope.Host{Config: config, Warnings: p.settings.Warnings, AppliesNolint: true, NoRelated: true}
	host.Install()
	current, err := cachekey.Take(host, dir, namedDirs(os.Args[1:]), time.Now())
	if err != nil {
		return nil, err
	}
	// golangci-lint runs an analyzer despite a failed prerequisite, unless the error wraps another.
	rule.HandleErrors(analyzers.Idlint, func(err error) error { return fmt.Errorf("%w", err) })
	idflow.Analyzer.Name = "idflow_" + current.Facts
	// Which fixes are safe depends on files that no key covers, so a run that makes them takes no finding from the cache.
	if slices.Contains(os.Args, "--fix") || slices.Contains(os.Args, "--fix=true") {
		current.Findings = rand.Text()
	}
	sentinel := &analysis.Analyzer{
		Name: name + "_" + current.Findings,
		Doc:  "keep cached findings from outliving the policy that they were judged by",
		Run:  func(*analysis.Pass) (any, error) { return nil, nil },
	}
	return []*analysis.Analyzer{reporter, sentinel}, nil
}

// reporter reports for the whole suite, since golangci-lint puts the name of any other analyzer before its messages.
var reporter = rule.Analyzer(name, "check that identifiers keep to the repository's standard", func(pass *rule.Pass) {
	pass.Publish(pass.ResultOf[analyzers.Idlint].(*record.Package).Findings, rule.AllAnalyzers)
}, analyzers.Idlint)

// findConfig makes the config setting absolute. A plugin is not told where the file with its settings lies,
// and editors run golangci-lint in the directory of the open file, so the path is tried on the way up.
func findConfig(dir, config string) (string, error) {
	if config == "" || filepath.IsAbs(config) {
		return config, nil
	}
	if above := source.Nearest(dir, config); above != "" {
		return filepath.Join(above, config), nil
	}
	return "", fmt.Errorf("linters.settings.custom.idlint.settings.config: there is no %s in %s or above it; check the path", config, dir)
}

// namedDirs returns the directories among golangci-lint's arguments.
func namedDirs(args []string) []string {
	var dirs []string
	for _, arg := range args {
		if strings.HasSuffix(arg, ".go") {
			arg = filepath.Dir(arg)
		}
		if dir, err := source.Real(strings.TrimSuffix(arg, "...")); err == nil && !source.IsFile(source.Disk{}, dir) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}
