package workspace

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/host/driver"
	"github.com/idlint/idlint/internal/host/lsp/protocol"
	"github.com/idlint/idlint/internal/host/session"
	"github.com/idlint/idlint/internal/result/record"
)

// A Checker checks one state after another. It is not safe for concurrent use, though its results are.
type Checker struct {
	// Session has the options. Its Config, if any, must be absolute.
	Session session.Session

	disk     int // of the last state
	view     view
	checks   map[scope]*check         // the last of each scope
	memories map[scope]*driver.Memory // since the disk last changed
	told     *disk                    // that of the last call of Inputs
}

// A check is the outcome of one scope.
type check struct {
	view   view
	policy *policy.Policy // nil if the scope could not be checked
	run    *record.Run
	marks  map[string][]mark // by path
	// readable has, for each file that is half typed and not Go, its marks from when it last was whole.
	readable map[string][]mark
	// failures keep code from being checked, and have no line at which to be shown.
	failures []source.Problem
	// faults are errors in the Go code, which are for gopls to show.
	faults []source.Problem
}

// An Analysis is the outcome of a state.
type Analysis struct {
	state  State
	checks []*check
}

// Check returns the analysis of a state, or nil if ctx ends first.
// It starts with the scope of the last edit, and gives that file's diagnostics to early.
func (c *Checker) Check(ctx context.Context, state State, early func(protocol.PublishDiagnosticsParams)) *Analysis {
	files := c.view.disk
	if files == nil || state.disk != c.disk {
		files, c.memories = &disk{}, map[scope]*driver.Memory{}
	}
	c.disk, c.view = state.disk, c.view.next(files, state.documents)

	analysis, done := &Analysis{state: state}, map[scope]*check{}
	for queue := state.scopes(c.Session.Config); len(queue) > 0; {
		s := queue[mostUrgent(queue, state.edited)]
		next := c.check(ctx, s)
		if ctx.Err() != nil {
			return nil
		}
		done[s], analysis.checks = next, append(analysis.checks, next)
		for _, file := range next.run.Nested {
			queue = append(queue, scope{dir: filepath.Dir(file)})
		}
		queue = slices.DeleteFunc(queue, func(s scope) bool { return done[s] != nil })
		if _, open := state.documents[state.edited]; open && len(done) == 1 && s.holds(state.edited) {
			early(analysis.diagnosticsOf(state.edited))
		}
	}
	c.checks = done
	return analysis
}

func (c *Checker) check(ctx context.Context, s scope) *check {
	result := &check{view: c.view, run: &record.Run{}, marks: map[string][]mark{}}
	req, err := c.request(s, result.view)
	if err != nil {
		// While the policy is half typed, the saved one holds.
		result.addProblems(err)
		req, err = c.savedRequest(s, &result.view)
	}
	if err != nil {
		result.failures = append(result.failures, source.Problems(err)[0])
		return result
	}
	req.Memory, req.ReadOnly = cmp.Or(c.memories[s], &driver.Memory{}), true
	c.memories[s] = req.Memory
	run, err := driver.Run(ctx, req)
	if err != nil {
		result.addProblems(err)
		return result
	}
	result.policy, result.run = req.Policy, run
	result.addRun(c.checks[s])
	return result
}

func (c *Checker) request(s scope, v view) (driver.Request, error) {
	within := c.Session
	within.Dir, within.Files = s.dir, v.tree()
	return within.Request(s.patterns())
}

// savedRequest takes from a view the unsaved texts of the policy, its registries and its baselines, and tries again.
func (c *Checker) savedRequest(s scope, v *view) (driver.Request, error) {
	saved, err := c.request(s, view{})
	if err != nil {
		return saved, err
	}
	*v = v.reverted(func(path string) bool {
		return slices.Contains(saved.Policy.Inputs, path) || filepath.Base(path) == baseline.FileName
	})
	return c.request(s, *v)
}
