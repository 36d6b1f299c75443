// Package driver is the standalone host. It finds a repository's modules, type-checks
// them from source without compiling anything, and runs the suite over them.
package driver

import (
	"time"

	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/suite/rule"
)

// A Request says what to check.
type Request struct {
	Dir       string   // the working directory, absolute
	Patterns  []string // none means ./...
	Policy    *policy.Policy
	OnePolicy bool // Policy was chosen by the user, and governs directories that have one of their own too
	Baselines *baseline.Set
	Service   *policy.Service // if set, only its code is checked
	Tags      []string        // beside the policy's
	CacheDir  string          // empty for no cache
	Now       time.Time
	// Progress, if set, is told how many packages are done. It may be called from any goroutine.
	Progress func(done, total int)
}

// A Result is what a run found. With Errors it is incomplete.
type Result struct {
	rule.Verdict
	Sheets []*rule.Sheet // of the packages asked for, by directory, then of the other files
	// Constrained lists the relative paths of the Go files that build constraints left out.
	Constrained []string
	// Nested lists the policy files, absolute, that govern directories which the patterns match
	// and which this run therefore left to a run of their own.
	Nested []string
	Errors []Error
	// Analysed lists the directories of the packages whose results did not come from the cache.
	Analysed []string
}

// An Error is a reason why idlint could not do all of its job.
type Error struct {
	File         string // relative to the policy's root; empty if there is no place
	Line, Column int
	Message      string // the cause and the cure
}
