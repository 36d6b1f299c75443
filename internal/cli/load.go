package cli

import (
	"go/build"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/host/driver"
)

// loadPolicy reads the policy of --config, or else the one that governs all that the patterns match.
func (a *app) loadPolicy(f *runFlags, patterns []string) (*policy.Policy, error) {
	dir := a.commonDir(patterns)
	if f.config != "" {
		return policy.Load(dir, a.abs(f.config))
	}
	return policy.Load(dir, "")
}

// request loads the policy and its baselines, and returns a request to check the patterns.
func (a *app) request(f *runFlags, patterns []string) (driver.Request, error) {
	pol, err := a.loadPolicy(f, patterns)
	if err != nil {
		return driver.Request{}, err
	}
	baselines, err := baseline.Load(pol)
	if err != nil {
		return driver.Request{}, err
	}
	req, err := f.wholeRequest(pol, baselines)
	req.Dir, req.Patterns = a.dir, patterns
	return req, err
}

// wholeRequest returns a request to check all that a policy governs, or all of --service.
func (f *runFlags) wholeRequest(pol *policy.Policy, baselines *baseline.Set) (req driver.Request, err error) {
	req = driver.Request{Dir: pol.Root, Policy: pol, OnePolicy: f.config != "", Baselines: baselines, Tags: f.buildTags(), Now: time.Now()}
	if !f.noCache {
		req.CacheDir = driver.DefaultCacheDir()
	}
	if f.service != "" {
		req.Service, err = findService(pol, f.service)
	}
	return req, err
}

func findService(pol *policy.Policy, name string) (*policy.Service, error) {
	for _, s := range pol.Services {
		if s.Name == name {
			return s, nil
		}
	}
	return nil, unknown("service", name, serviceNames(pol))
}

func serviceNames(pol *policy.Policy) []string {
	var list []string
	for _, s := range pol.Services {
		list = append(list, s.Name)
	}
	return list
}

// abs returns the absolute form of a path from the command line.
func (a *app) abs(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(a.dir, path)
}

// patternDir returns the directory at or below which a pattern matches, with links
// resolved. It is "" for an import path and for a directory that does not exist.
func (a *app) patternDir(pattern string) string {
	if !build.IsLocalImport(filepath.ToSlash(pattern)) && !filepath.IsAbs(pattern) {
		return ""
	}
	if literal, _, wild := strings.Cut(pattern, "..."); wild {
		pattern, _ = filepath.Split(literal)
	}
	dir, err := filepath.EvalSymlinks(a.abs(pattern))
	if err != nil {
		return ""
	}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return filepath.Dir(dir)
	}
	return dir
}

// commonDir returns the deepest directory that holds all that the patterns can match.
func (a *app) commonDir(patterns []string) string {
	common := a.dir
	for i, pattern := range patterns {
		dir := a.patternDir(pattern)
		if dir == "" {
			dir = a.dir
		}
		if i == 0 {
			common = dir
		}
		for !policy.Inside(dir, common) && common != filepath.Dir(common) {
			common = filepath.Dir(common)
		}
	}
	return common
}

// checkoutRoot returns the top of the git checkout that holds dir, or else dir.
func checkoutRoot(dir string) string {
	for at := dir; ; at = filepath.Dir(at) {
		if _, err := os.Lstat(filepath.Join(at, ".git")); err == nil {
			return at
		}
		if at == filepath.Dir(at) {
			return dir
		}
	}
}
