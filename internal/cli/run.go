package cli

import (
	"context"
	"errors"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/host/driver"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/result/report"
)

// showProgress has a request's progress shown on a terminal, until stop is called.
func (a *app) showProgress(req *driver.Request) (stop func()) {
	if !isTerminal(a.stderr) {
		return func() {}
	}
	meter := startProgress(a.log)
	req.Progress = meter.update
	return meter.stop
}

// run runs the driver under one policy.
func (a *app) run(ctx context.Context, req driver.Request) (*record.Run, error) {
	defer a.showProgress(&req)()
	return driver.Run(ctx, req)
}

// runNested runs a request and the policies within it, and returns why some could not be run.
func (a *app) runNested(ctx context.Context, f *runFlags, req driver.Request, visit func(driver.Request, *record.Run)) []report.Problem {
	defer a.showProgress(&req)()
	if err := a.session(f).Check(ctx, req, visit); err != nil {
		return problemsOf(err)
	}
	return nil
}

// problemsOf splits an error into its causes, each with its place if it has one.
func problemsOf(err error) []report.Problem {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		var problems []report.Problem
		for _, cause := range joined.Unwrap() {
			problems = append(problems, problemsOf(cause)...)
		}
		return problems
	}
	if fault, ok := errors.AsType[*policy.LoadError](err); ok {
		return []report.Problem{{Path: fault.File, Line: fault.Line, Column: fault.Column, Message: fault.Message}}
	}
	return []report.Problem{{Message: err.Error()}}
}

func (a *app) printProblems(problems []report.Problem) {
	for _, p := range problems {
		a.log("idlint: " + p.Text(a.dir) + "\n")
	}
}
