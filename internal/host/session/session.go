// Package session is what a user of the standalone driver holds: the working directory, the options, and
// a view of the files. Each check loads the policy anew, so one that follows a change sees it.
package session

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"strings"
	"time"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/host/driver"
	"github.com/idlint/idlint/internal/host/driver/tree"
	"github.com/idlint/idlint/internal/result/record"
)

// A Session checks the code of one working directory.
type Session struct {
	Files    source.Tree
	Dir      string   // absolute, with links resolved, as a policy's root is
	Config   string   // the policy file for all code; empty for the nearest to each directory
	Tags     []string // beside the policy's
	CacheDir string   // empty for no cache
}

// Policy reads the policy of Config, or else the one that governs all that the patterns match.
func (s *Session) Policy(patterns []string) (*policy.Policy, error) {
	if s.Config != "" {
		return policy.Load(s.Files, s.Dir, s.Config)
	}
	return policy.Load(s.Files, s.commonDir(patterns), "")
}

// Request loads the policy and its baselines, and returns a request to check the patterns.
func (s *Session) Request(patterns []string) (driver.Request, error) {
	pol, err := s.Policy(patterns)
	if err != nil {
		return driver.Request{}, err
	}
	baselines, err := baseline.Load(pol)
	req := s.Whole(pol, baselines)
	req.Dir, req.Patterns = s.Dir, patterns
	return req, err
}

// Whole returns a request to check all that a policy governs.
func (s *Session) Whole(pol *policy.Policy, baselines *baseline.Set) driver.Request {
	return driver.Request{
		Dir: pol.Root, Policy: pol, OnePolicy: s.Config != "", Baselines: baselines,
		Tags: s.Tags, CacheDir: s.CacheDir, Now: time.Now(),
	}
}

// Check runs a request, and then one for each policy that lies within what it matches.
// It gives each result to visit. A policy that cannot be run does not stop the others.
func (s *Session) Check(ctx context.Context, req driver.Request, visit func(driver.Request, *record.Run)) error {
	result, err := driver.Run(ctx, req)
	if err != nil {
		return err
	}
	visit(req, result)
	var errs []error
	for _, file := range result.Nested {
		nested := req
		nested.Service, nested.Patterns = nil, s.narrow(req.Patterns, filepath.Dir(file))
		nested.Policy, err = policy.Load(s.Files, filepath.Dir(file), file)
		if err == nil {
			nested.Baselines, err = baseline.Load(nested.Policy)
		}
		if err == nil {
			err = s.Check(ctx, nested, visit)
		}
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

// narrow returns the part of patterns that lies in the directory root.
func (s *Session) narrow(patterns []string, root string) []string {
	var inside []string
	for _, pattern := range patterns {
		switch dir := s.patternDir(pattern); {
		case dir == "":
		case source.Inside(dir, root):
			inside = append(inside, pattern)
		case source.Inside(root, dir) && strings.Contains(pattern, "..."):
			return []string{filepath.ToSlash(root) + "/..."}
		}
	}
	if inside == nil {
		return []string{filepath.ToSlash(root) + "/..."}
	}
	return inside
}

// commonDir returns the deepest directory that holds all that the patterns can match.
func (s *Session) commonDir(patterns []string) string {
	common := s.Dir
	for i, pattern := range patterns {
		dir := cmp.Or(s.patternDir(pattern), s.Dir)
		if i == 0 {
			common = dir
		}
		for !source.Inside(dir, common) && common != filepath.Dir(common) {
			common = filepath.Dir(common)
		}
	}
	return common
}

// patternDir is "" for an import path, and for a directory that does not exist, which the run reports.
func (s *Session) patternDir(pattern string) string {
	dir, _, _ := tree.PatternDir(s.Files, pattern, s.Dir)
	return dir
}
