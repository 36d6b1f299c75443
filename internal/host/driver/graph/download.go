package graph

import (
	"slices"
	"strings"
	"time"

	"golang.org/x/mod/module"

	"github.com/idlint/idlint/internal/base/gomod"
	"github.com/idlint/idlint/internal/base/lazy"
)

// notRequired matches the go command's words for an import that go.mod and go.sum do not provide for.
var notRequired = lazy.Regexp(`^(no required module provides|missing go\.sum entry|package \S+ is not in std)`)

// mayAppear reports whether a package is missing, and may be there next time with no file changed, as after a download.
func (s Source) mayAppear() bool {
	return s.Problem != "" && !s.Constrained && !notRequired().MatchString(s.Problem)
}

// retryAfter is how long a download that failed is left alone.
const retryAfter = time.Hour

// awaited returns the directories of the module cache where the listing's missing packages would be downloaded to.
// It is not ok if the next run must try those downloads again, which it need not for what only excluded code or
// other builds import: their errors do not count, so nobody would wait for the network in every run to mend them.
func (l *Loader) awaited(all *listing, manifests []*gomod.Module) (dirs []string, ok bool) {
	if !slices.ContainsFunc(all.Packages, Source.mayAppear) {
		return nil, true
	}
	needed := map[string]bool{}
	for _, s := range slices.Backward(all.Packages) {
		if s.IsDependency() && needed[s.Path] || !s.IsDependency() && !s.Variant && !l.Excluded(s) {
			for _, path := range s.ImportPaths {
				needed[path] = true
			}
		}
	}
	for _, s := range all.Packages {
		if !s.mayAppear() {
			continue
		}
		absent := slices.DeleteFunc(l.downloadDirs(s.Path, manifests), present)
		if needed[s.Path] || len(absent) == 0 {
			return nil, false
		}
		dirs = append(dirs, absent...)
	}
	return slices.Compact(slices.Sorted(slices.Values(dirs))), true
}

// downloadDirs returns those of the required modules, and of their replacements, that could hold a package.
func (l *Loader) downloadDirs(path string, manifests []*gomod.Module) (dirs []string) {
	add := func(holder string, m module.Version) {
		if dir := l.downloadDir(m); strings.HasPrefix(path+"/", holder+"/") && dir != "" {
			dirs = append(dirs, dir)
		}
	}
	for _, manifest := range manifests {
		for _, required := range manifest.Require {
			add(required.Path, required)
		}
		for _, replace := range manifest.Replace {
			add(replace.Old.Path, replace.New)
		}
	}
	return dirs
}

// stillAwaits reports whether the downloads that a listing lacks are neither there now, nor due to be tried again.
func (l *listing) stillAwaits(now time.Time) bool {
	return len(l.Awaited) == 0 || now.Sub(l.Made).Abs() < retryAfter && !slices.ContainsFunc(l.Awaited, present)
}
