// Package version tells which build of idlint is running.
package version

import "runtime/debug"

const module = "github.com/idlint/idlint"

// release is set by a release build:
//
//	go build -ldflags "-X github.com/idlint/idlint/internal/base/version.release=v1.2.3" ./cmd/idlint
var release string

// String returns the version, such as "v1.2.3", or "(devel)" for a build that records none.
func String() string {
	if release != "" {
		return release
	}
	info, _ := debug.ReadBuildInfo()
	return recorded(info)
}

// recorded finds idlint in a build: it is the main module of its own command, and a dependency in golangci-lint.
func recorded(info *debug.BuildInfo) string {
	if info != nil {
		for _, m := range append([]*debug.Module{&info.Main}, info.Deps...) {
			if m.Path != module {
				continue
			}
			if m.Replace != nil {
				m = m.Replace
			}
			if m.Version != "" {
				return m.Version
			}
		}
	}
	return "(devel)"
}
