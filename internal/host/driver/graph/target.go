package graph

import (
	"bytes"
	gobuild "go/build"
	"go/build/constraint"
	"io"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/host/driver/outline"
)

// A target is what build constraints are held against: a platform, and tags.
type target struct {
	os, arch string
	tags     []string // with those of the compiler, of Go's releases and of cgo
}

// A header is the start of a Go file: all that says which builds compile it, and what it imports.
type header struct {
	name, pkg string
	text      []byte
	imports   []string
}

func parseHeader(name string, src []byte) header {
	f, text := outline.ParseHeader(src)
	return headerOf(name, f, text)
}

func headerOf(name string, f *outline.File, text []byte) header {
	h := header{name: name, pkg: f.Package, text: text, imports: make([]string, len(f.Imports))}
	for i, imp := range f.Imports {
		h.imports[i] = imp.Path
	}
	return h
}

// compiles reports whether a file is part of the target's build. None has one whose constraint is malformed.
func (t target) compiles(h header) bool {
	meets, _ := t.meets(h)
	return meets && t.admits(h.name)
}

// match asks go/build, which knows the rules of file names and of tags such as unix. It opens a file only if its name fits.
func (t target) match(name string, open func(string) (io.ReadCloser, error)) (bool, error) {
	context := gobuild.Context{GOOS: t.os, GOARCH: t.arch, BuildTags: t.tags, OpenFile: open}
	return context.MatchFile("", name)
}

// admits reports whether a file's name allows the target, as a_linux.go does only that system.
func (t target) admits(name string) bool {
	_, err := t.match(name, func(string) (io.ReadCloser, error) { return nil, io.EOF })
	return err != nil
}

// meets reports whether a file's constraints allow the target, whatever its name.
func (t target) meets(h header) (bool, error) {
	if slices.Contains(h.imports, "C") && !slices.Contains(t.tags, "cgo") {
		return false, nil
	} else if !bytes.Contains(h.text, []byte("go:build")) && !bytes.Contains(h.text, []byte("+build")) {
		return true, nil
	}
	return t.match("a.go", func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(h.text)), nil })
}

// isOS and isArch ask go/build whether a word is one at the end of a file's name, since it keeps its lists to itself.
func isOS(word string) bool   { return !target{arch: "amd64"}.admits("a_" + word + "_amd64.go") }
func isArch(word string) bool { return !isOS(word) && !target{}.admits("a_"+word+".go") }

// words returns the tags that a file's constraints name, and the words of its name that are a platform's.
func (h header) words() []string {
	words := slices.DeleteFunc(strings.Split(strings.TrimSuffix(h.name, ".go"), "_")[1:], func(word string) bool {
		return !isOS(word) && !isArch(word)
	})
	if slices.Contains(h.imports, "C") {
		words = append(words, "cgo")
	}
	for line := range strings.Lines(string(h.text)) {
		if expr, err := constraint.Parse(strings.TrimSpace(strings.TrimPrefix(line, "\uFEFF"))); err == nil {
			expr.Eval(func(tag string) bool { // which visits every tag
				words = append(words, tag)
				return false
			})
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(words)))
}

// notProduct are the tags that by custom mark a file as no part of any build.
var notProduct = []string{"ignore", "tools"}

// maxTags bounds the tags of one file, a platform's aside, that are tried both ways.
const maxTags = 10

// nearest returns a target that compiles a file and differs little from t, or false if the product has none.
func (t target) nearest(h header) (target, bool) {
	systems, archs, tags := []string{t.os}, []string{t.arch}, []string(nil)
	for _, word := range h.words() {
		switch {
		case isOS(word):
			systems = append(systems, word)
		case isArch(word):
			archs = append(archs, word)
		case word != "unix" && !slices.Contains(notProduct, word) && len(tags) < maxTags:
			tags = append(tags, word)
		}
	}
	// For constraints such as !linux && !darwin.
	systems, archs = append(systems, "windows", "darwin", "plan9", "zos"), append(archs, "arm64", "sparc64")
	for flips := range 1 << len(tags) {
		other := target{tags: slices.Clone(t.tags)}
		for i, tag := range tags {
			if flips&(1<<i) == 0 {
				continue
			}
			other.tags = slices.DeleteFunc(other.tags, func(set string) bool { return set == tag })
			if !slices.Contains(t.tags, tag) {
				other.tags = append(other.tags, tag)
			}
		}
		for _, other.os = range systems {
			for _, other.arch = range archs {
				if other.compiles(h) {
					return other, true
				}
			}
		}
	}
	return t, false
}
