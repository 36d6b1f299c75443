// Package driver is the standalone host. It finds a repository's modules, type-checks
// them from source without compiling anything, and runs the suite over them.
package driver

import (
	"time"

	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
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
	Memory    *Memory         // nil for a run that stands alone
	ReadOnly  bool            // not even the go command may write to the repository
	Now       time.Time
	// Progress, if set, is told how many packages are done. It may be called from any goroutine.
	Progress func(done, total int)
}
