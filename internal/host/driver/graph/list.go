package graph

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/host/driver/outline"
)

// listFields lacks the embedded files, so the go command does not look for them.
const listFields = "Dir,ImportPath,Name,Root,Standard,Module,GoFiles,CgoFiles,IgnoredGoFiles,InvalidGoFiles,Imports,ImportMap,Error"

// listed is a package as go list prints it.
type listed struct {
	Dir, ImportPath, Name, Root string
	Standard                    bool
	Module                      *listedModule
	GoFiles, CgoFiles           []string
	IgnoredGoFiles              []string
	InvalidGoFiles              []string
	Imports                     []string
	ImportMap                   map[string]string
	Error                       *struct{ Err string }
}

type listedModule struct {
	Path, Version, Dir, GoVersion string
	Replace                       *listedModule
}

// A listing is the outcome of a build.
type listing struct {
	Packages []Source // each after those that it imports
	// Inputs are the files and directories that Packages was derived from, and Digest is the sum of their states.
	Inputs []string
	Digest string
	// Releases are the directories of the toolchain and of downloaded modules, which only have to exist.
	Releases []string
	// Awaited are those of modules that could not be downloaded, when the listing was Made.
	Awaited []string
	Made    time.Time
}

func (l *Loader) list(ctx context.Context, b *build) (*listing, error) {
	r := l.newReader(ctx, b)
	list := func(packages []string) (*listing, error) {
		if r != nil {
			if all := r.list(packages); all != nil {
				return all, nil
			}
		}
		return l.goList(ctx, b, packages)
	}
	all, err := list(b.args)
	if err == nil {
		l.addVariants(all, list)
	}
	return all, err
}

// tagsFlag returns the flag that gives the go command the main build's tags, if GOFLAGS lacks some.
func (l *Loader) tagsFlag() []string {
	if len(l.Tags) == 0 {
		return nil
	}
	return []string{"-tags=" + strings.Join(slices.Concat(l.Tags, l.Env.tags()), ",")}
}

// goList lists some packages of the main build, and all that they import.
func (l *Loader) goList(ctx context.Context, b *build, packages []string) (*listing, error) {
	args := append([]string{"list", "-e", "-deps", "-pgo=off", "-buildvcs=false", "-json=" + listFields}, l.tagsFlag()...)
	workFile := b.workFile
	if l.ReadOnly {
		scratch, err := os.MkdirTemp("", "idlint")
		defer func() { _ = os.RemoveAll(scratch) }()
		var flags []string
		if err == nil {
			workFile, flags, err = l.onCopies(b, scratch)
		}
		if err != nil {
			return nil, err
		}
		args = append(args, flags...)
	}
	if overlay, _ := l.Files.(source.Overlay); len(overlay.Files()) > 0 {
		err := l.saved.save(overlay, l.Env["GOMODCACHE"])
		if err == nil && source.OnDisk(b.root) != b.root {
			workFile, packages, err = l.fromOutside(b, packages)
		}
		if err != nil {
			return nil, err
		}
		args = append(args, "-overlay="+l.saved.file)
	}
	out, err := goCommand(ctx, b.root, append(l.Env.listing(), "GOWORK="+workFile), append(args, packages...))
	if err != nil {
		return nil, unloadable(err.Error())
	}
	return l.decode(out)
}

func (l *Loader) decode(out []byte) (*listing, error) {
	all, toolchain := &listing{}, ""
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p listed
		if err := decoder.Decode(&p); err != nil {
			return nil, fmt.Errorf("cannot read what go list printed: %w; check GOFLAGS", err)
		}
		s := p.source(l.Files)
		switch m := p.Module; {
		case p.Standard:
			if toolchain == "" {
				toolchain, all.Releases = toolchainAt(p.Root), append(all.Releases, filepath.Join(p.Root, "src"))
			}
			s.Release = toolchain
		case m != nil && m.Dir != "" && cmp.Or(m.Replace, m).Version != "":
			m = cmp.Or(m.Replace, m)
			s.Release, all.Releases = m.Path+"@"+m.Version, append(all.Releases, p.Module.Dir)
		}
		if err := cmp.Or(understood("its module needs", "go"+s.Module.GoVersion), understood("the go command is", toolchain)); err != nil {
			return nil, err
		}
		if s.IsDependency() {
			s.Module.GoVersion = ""
		}
		all.Packages = append(all.Packages, s)
	}
	all.Releases = slices.Compact(slices.Sorted(slices.Values(all.Releases)))
	return all, nil
}

func unloadable(cause string) error {
	remedy := "fix that"
	if strings.Contains(cause, "requires go >=") {
		remedy = "install that Go"
	}
	return fmt.Errorf("the go command cannot load it: %s; %s, or add the directory to the policy's exclude", cause, remedy)
}

// toolchainAt returns the version of the Go release in a GOROOT; "" for a development tree.
func toolchainAt(root string) string {
	data, _ := source.ReadFile(source.Disk{}, filepath.Join(root, "VERSION")) // only releases have one
	first, _, _ := strings.Cut(string(data), "\n")
	return strings.TrimSpace(first)
}

// understood refuses a Go that is newer than the type checker in this binary.
func understood(who, goVersion string) error {
	built, _, _ := strings.Cut(runtime.Version(), " ")
	if !version.IsValid(built) || version.Compare(version.Lang(goVersion), version.Lang(built)) <= 0 {
		return nil
	}
	return fmt.Errorf("%s %s, but this idlint was built with %s and cannot read newer code; install an idlint built with %s or later",
		who, goVersion, built, version.Lang(goVersion))
}

func (p *listed) source(tree source.Tree) Source {
	s := Source{Path: p.ImportPath, Name: p.Name, Dir: p.Dir, Cgo: len(p.CgoFiles) > 0, ImportMap: p.ImportMap}
	s.Files = slices.Sorted(slices.Values(slices.Concat(p.GoFiles, p.CgoFiles)))
	s.Ignored = slices.DeleteFunc(p.IgnoredGoFiles, isTest)
	s.ImportPaths = slices.DeleteFunc(p.Imports, func(path string) bool { return path == "C" })
	if m := p.Module; m != nil {
		s.Module = Module{m.Path, m.GoVersion}
	}
	// Of the errors in a package that has files, the type checker finds those that matter, and with their place.
	unread := slices.ContainsFunc(p.InvalidGoFiles, func(name string) bool { return !isTest(name) && !slices.Contains(s.Files, name) })
	switch {
	case len(s.Files) == 0 && len(s.Ignored) > 0 && !unread:
		s.constrain()
	case p.Error == nil:
	case len(s.Files) == 0 || unread:
		s.Problem = oneLine(p.Error.Err)
	default:
		if src, err := source.ReadFile(tree, filepath.Join(p.Dir, s.Files[0])); err == nil {
			s.Name = outline.Parse(src).Package // the go command may have taken it from a stray test
		}
	}
	return s
}

// constrain marks a package of which the build has no file, or only tests.
func (s *Source) constrain() {
	s.Name, s.Problem, s.Constrained = "", "build constraints exclude all Go files in "+s.Dir, true
}

func isTest(name string) bool { return strings.HasSuffix(name, "_test.go") }
