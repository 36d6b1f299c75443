package cli

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/host/driver"
	"github.com/idlint/idlint/internal/result/report"
)

// run runs the driver, and shows its progress on a terminal.
func (a *app) run(ctx context.Context, req driver.Request) (*driver.Result, error) {
	if isTerminal(a.stderr) {
		meter := startProgress(a.log)
		defer meter.stop()
		req.Progress = meter.update
	}
	return driver.Run(ctx, req)
}

// nestedDir returns the directory of a policy further down, and whether it lies in the request's service.
func nestedDir(req driver.Request, file string) (string, bool) {
	dir := filepath.Dir(file)
	rel, _ := req.Policy.Rel(dir)
	return dir, req.Service == nil || req.Policy.ServiceAt(rel) == req.Service
}

// runNested runs a request, and then one for each policy that lies within what it matches.
// It gives each result to visit. A policy that cannot be run does not stop the others.
func (a *app) runNested(ctx context.Context, req driver.Request, visit func(driver.Request, *driver.Result)) []report.Problem {
	result, err := a.run(ctx, req)
	if err != nil {
		return problemsOf(err)
	}
	visit(req, result)
	var problems []report.Problem
	for _, file := range result.Nested {
		dir, ok := nestedDir(req, file)
		if !ok {
			continue
		}
		nested := req
		nested.Service, nested.Patterns = nil, a.narrow(req, dir)
		if nested.Policy, err = policy.Load(dir, file); err == nil {
			nested.Baselines, err = baseline.Load(nested.Policy)
		}
		if err != nil {
			problems = append(problems, problemsOf(err)...)
			continue
		}
		problems = append(problems, a.runNested(ctx, nested, visit)...)
	}
	return problems
}

// narrow returns patterns for the part of a request that lies in the directory root.
func (a *app) narrow(req driver.Request, root string) []string {
	var inside []string
	for _, pattern := range req.Patterns {
		switch dir := a.patternDir(pattern); {
		case dir == "":
		case policy.Inside(dir, root):
			inside = append(inside, pattern)
		case policy.Inside(root, dir) && strings.Contains(pattern, "..."):
			return []string{filepath.ToSlash(root) + "/..."}
		}
	}
	if inside == nil {
		return []string{filepath.ToSlash(root) + "/..."}
	}
	return inside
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
