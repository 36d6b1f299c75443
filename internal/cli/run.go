package cli

import (
	"context"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/host/driver"
	"github.com/idlint/idlint/internal/result/record"
)

// run runs the driver under one policy.
func (a *app) run(ctx context.Context, req driver.Request) (*record.Run, error) {
	defer a.showProgress(&req)()
	return driver.Run(ctx, req)
}

// runNested runs a request and the policies within it, and returns why some could not be run.
func (a *app) runNested(ctx context.Context, f *runFlags, req driver.Request, visit func(driver.Request, *record.Run)) []source.Problem {
	defer a.showProgress(&req)()
	return source.Problems(a.session(f).Check(ctx, req, visit))
}

func (a *app) printProblems(problems []source.Problem) {
	for _, p := range problems {
		a.log("idlint: " + p.Text(a.dir) + "\n")
	}
}
