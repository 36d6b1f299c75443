package graph

import (
	"slices"
)

// A Build is a platform with tags, for callers that choose a package's files themselves.
type Build struct{ target }

// A Header is what a Go file says before its declarations.
type Header struct{ header }

// ReadHeader returns the header of the file with a base name.
func ReadHeader(name string, src []byte) Header { return Header{parseHeader(name, src)} }

// Package is the name in the file's package clause.
func (h Header) Package() string { return h.pkg }

// Imports returns the paths that the file imports.
func (h Header) Imports() []string { return h.imports }

// Compiles reports whether the file is part of the build.
func (b Build) Compiles(h Header) bool { return b.compiles(h.header) }

// Platform returns the variables that make the go command build for the setup's platform.
func (e Env) Platform() []string { return e.platform() }

// Tags returns those of GOFLAGS.
func (e Env) Tags() []string { return e.tags() }

// Builds returns the main build, that for Windows, and as few others as it takes to compile each of the files that any does.
// The one for Windows shows what only a file for Linux or Unix declares.
func Builds(env Env, tags []string, files []Header) []Build {
	main := (&Loader{Env: env, Tags: tags}).mainTarget()
	builds := []Build{{main}, {target{"windows", main.arch, main.tags}}}
	for _, h := range files {
		if slices.ContainsFunc(builds, func(b Build) bool { return b.Compiles(h) }) {
			continue
		}
		if other, built := main.nearest(h.header); built {
			builds = append(builds, Build{other})
		}
	}
	return builds
}
