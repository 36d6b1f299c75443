package cli

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/host/driver"
	"github.com/idlint/idlint/internal/host/session"
	"github.com/idlint/idlint/internal/result/record"
)

func (a *app) session(f *runFlags) *session.Session {
	s := &session.Session{Files: source.Disk{}, Dir: a.dir, Config: f.config, Tags: f.buildTags()}
	if !f.noCache {
		s.CacheDir = driver.DefaultCacheDir()
	}
	return s
}

// request returns a request to check the patterns, as far as they lie in --service.
func (a *app) request(f *runFlags, patterns []string) (driver.Request, error) {
	req, err := a.session(f).Request(patterns)
	if err != nil {
		return req, err
	}
	return f.inService(req)
}

// inService narrows a request to --service.
func (f *runFlags) inService(req driver.Request) (_ driver.Request, err error) {
	if f.service != "" {
		req.Service, err = findService(req.Policy, f.service)
	}
	if s := req.Service; s != nil && !record.CheckedOut(req.Policy, s) {
		err = fmt.Errorf("the service %s is not checked out; run git sparse-checkout add %s", s.Name, display.ShellWord(s.Path))
	}
	return req, err
}

func findService(pol *policy.Policy, name string) (*policy.Service, error) {
	if i := slices.Index(serviceNames(pol), name); i >= 0 {
		return pol.Services[i], nil
	}
	return nil, unknown("service", name, serviceNames(pol))
}

func serviceNames(pol *policy.Policy) []string {
	return lists.Map(pol.Services, func(s *policy.Service) string { return s.Name })
}

// abs returns the absolute form of a path from the command line.
func (a *app) abs(path string) string { return source.Under(a.dir, path) }

// checkoutRoot returns the top of the git checkout that holds dir, or else dir.
func checkoutRoot(dir string) string { return cmp.Or(source.Nearest(dir, ".git"), dir) }
