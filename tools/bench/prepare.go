package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A bench is one measuring session.
type bench struct {
	options
	ctx     context.Context
	scratch string // holds all that is written
	dir     string // the code
	lines   int    // of Go, tests aside
	edits   int

	comparisons, served, extras [][]string // the rows of the three tables
}

// settleTime lets the files of a new copy age, since idlint reads those again that were written moments ago.
const settleTime = 2100 * time.Millisecond

func (b *bench) prepare() error {
	b.goCache, b.goplsCache = cmp.Or(b.goCache, b.path("gocache")), cmp.Or(b.goplsCache, b.path("goplscache"))
	for _, step := range []func() error{b.build, b.fill, b.configure, b.commit, b.countLines, b.chooseEdit} {
		if err := step(); err != nil {
			return err
		}
	}
	// This run downloads what is missing and brings the sources into memory, for every tool alike.
	_, err := b.time(b.standalone("--no-cache"))
	time.Sleep(settleTime)
	return err
}

func (b *bench) path(name string) string { return filepath.Join(b.scratch, name) }

func (b *bench) build() (err error) {
	if b.idlint == "" {
		b.idlint = b.path("idlint.exe")
		_, err = b.output("", "go", "build", "-o", b.idlint, "github.com/idlint/idlint/cmd/idlint")
	}
	return err
}

func (b *bench) fill() error {
	if b.fleet == 0 {
		return os.CopyFS(b.dir, os.DirFS(b.folder))
	}
	if err := writeFleet(b.dir, b.fleet); err != nil {
		return err
	}
	_, err := b.output(b.dir, "go", "mod", "tidy")
	return err
}

// commit gives the copy a history of its own, for the guard. A .git that was copied might lead back to the original.
func (b *bench) commit() error {
	if err := os.RemoveAll(filepath.Join(b.dir, ".git")); err != nil {
		return err
	}
	settings := []string{"-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "commit.gpgSign=false", "-c", "gc.auto=0"}
	for _, args := range [][]string{{"init"}, {"add", "--all"}, {"commit", "--no-verify", "--message=Start"}} {
		if _, err := b.output(b.dir, "git", append(settings, args...)...); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) countLines() error {
	return filepath.WalkDir(b.dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		text, err := os.ReadFile(path)
		b.lines += bytes.Count(text, []byte("\n"))
		return err
	})
}

// chooseEdit finds a hand-written file of the package that most others import.
func (b *bench) chooseEdit() error {
	if b.edit != "" {
		return nil
	}
	out, err := b.output(b.dir, "go", "list", "-e", "-f", `{{.ImportPath}}|{{.Dir}}|{{join .GoFiles ","}}|{{join .Imports ","}}`, "./...")
	if err != nil {
		return fmt.Errorf("%w; name a file with -edit", err)
	}
	importers, files := map[string]int{}, map[string]string{}
	for line := range strings.Lines(out) {
		fields := strings.Split(strings.TrimSpace(line), "|")
		for imported := range strings.SplitSeq(fields[3], ",") {
			importers[imported]++
		}
		for name := range strings.SplitSeq(fields[2], ",") {
			if path := filepath.Join(fields[1], name); files[fields[0]] == "" && handWritten(path) {
				files[fields[0]] = path
			}
		}
	}
	if len(files) == 0 {
		return errors.New("the folder's module has no hand-written Go file; name one with -edit")
	}
	central := slices.MaxFunc(slices.Sorted(maps.Keys(files)), func(p, q string) int { return importers[p] - importers[q] })
	b.edit, err = filepath.Rel(b.dir, files[central])
	return err
}

func handWritten(path string) bool {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.PackageClauseOnly|parser.ParseComments)
	return err == nil && !ast.IsGenerated(file)
}

// addFunction makes an edit that no tool has seen before.
func (b *bench) addFunction() error {
	root, err := os.OpenRoot(b.dir) // a link must not lead the edit out of the copy
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	text, err := root.ReadFile(b.edit)
	if err != nil {
		return err
	}
	b.edits++
	return root.WriteFile(b.edit, fmt.Appendf(text, "\nfunc AddedByBench%d() int64 { return %d }\n", b.edits, time.Now().UnixNano()), 0o666)
}

// output runs a command that is not timed. In the copy it uses the session's build cache.
func (b *bench) output(dir, name string, args ...string) (string, error) {
	cmd := exec.CommandContext(b.ctx, name, args...)
	var complaint bytes.Buffer
	cmd.Dir, cmd.Stderr = dir, &complaint
	if dir != "" {
		cmd.Env = append(cmd.Environ(), "GOCACHE="+b.goCache)
	}
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, &complaint)
	}
	return string(out), nil
}
