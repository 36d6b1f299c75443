package graph

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/host/driver/cache"
)

// settings are those of the go command's variables that choose files and packages, or say where it keeps them.
var settings = []string{
	"GOARCH", "GOFLAGS", "GOENV", "GOROOT", "GOVERSION", "GOOS", "GOMODCACHE", "GOCACHE", "GOEXPERIMENT", "GOFIPS140", "GO111MODULE",
	"CGO_ENABLED", "GO386", "GOAMD64", "GOARM", "GOARM64", "GOMIPS", "GOMIPS64", "GOPPC64", "GORISCV64", "GOWASM",
}

// An Env is how the go command is set up.
type Env map[string]string

// ReadEnv asks the go command, since a version manager may choose it anew for each directory.
func ReadEnv(ctx context.Context, dir string) (Env, error) {
	// Left to choose, the command might download a toolchain that no package asked for needs.
	out, err := goCommand(ctx, dir, []string{"GOTOOLCHAIN=local", "GOWORK=off"}, append([]string{"env"}, settings...))
	if errors.Is(err, exec.ErrNotFound) {
		return nil, errors.New("the go command is not on the PATH; idlint needs it to find packages, so install Go")
	} else if err != nil {
		return nil, err
	}
	env := Env{}
	for _, name := range settings {
		value, rest, _ := bytes.Cut(out, []byte("\n"))
		env[name], out = string(value), rest
	}
	return env, nil
}

// RecallEnv is [ReadEnv] behind a store, which may be nil. It asks every time unless the go on the PATH is a release's own, and no shim.
func RecallEnv(ctx context.Context, store *cache.Store, dir string) (Env, error) {
	command, _ := exec.LookPath("go")
	command, _ = filepath.EvalSymlinks(command)
	root := filepath.Dir(filepath.Dir(command))
	if store == nil || toolchainAt(root) == "" {
		return ReadEnv(ctx, dir)
	}
	config, _ := os.UserConfigDir()
	caches, _ := os.UserCacheDir()
	home, _ := os.UserHomeDir()
	parts := []string{"env", command, config, caches, home, os.Getenv("PATH"), os.Getenv("CC")} // cgo is on if there is a compiler
	for _, name := range []string{filepath.Join(root, "VERSION"), filepath.Join(root, "go.env"), cmp.Or(os.Getenv("GOENV"), filepath.Join(config, "go", "env"))} {
		text, _ := source.ReadFile(source.Disk{}, name) // the go command also does without
		parts = append(parts, string(text))
	}
	for _, name := range append([]string{"GOPATH"}, settings...) {
		parts = append(parts, os.Getenv(name))
	}
	key := cache.Hash(parts...)
	if env := cache.Get[Env](store, key); env != nil {
		return *env, nil
	}
	env, err := ReadEnv(ctx, dir)
	if err == nil {
		store.Put(key, env)
	}
	return env, err
}

// Standard returns the setup with the platform that is the main one on every machine.
func (e Env) Standard() Env {
	standard := maps.Clone(e)
	standard["GOOS"], standard["GOARCH"], standard["CGO_ENABLED"] = "linux", "amd64", "1"
	return standard
}

func (e Env) platform() []string {
	return []string{"GOOS=" + e["GOOS"], "GOARCH=" + e["GOARCH"], "CGO_ENABLED=" + e["CGO_ENABLED"]}
}

// listing returns the variables for go list. It indexes every module that it reads, in the build
// cache. Where that is new, as in most CI jobs, writing the index takes twice as long as doing without.
func (e Env) listing() []string {
	if source.Holds(e["GOCACHE"], "README") {
		return e.platform()
	}
	return append(e.platform(), "GODEBUG="+os.Getenv("GODEBUG")+",goindex=0")
}

var tagsFlag = lazy.Regexp(`(?:^|[\s'"])--?tags=([^\s'"]*)`)

// tags returns those of the last -tags in GOFLAGS, which one on the command line would override.
func (e Env) tags() (tags []string) {
	for _, match := range tagsFlag().FindAllStringSubmatch(e["GOFLAGS"], -1) {
		tags = strings.FieldsFunc(match[1], func(r rune) bool { return r == ',' })
	}
	return tags
}

// namesFiles reports whether GOFLAGS makes the go command read files that no listing keeps track of.
func (e Env) namesFiles() bool {
	return strings.Contains(e["GOFLAGS"], "-modfile") || strings.Contains(e["GOFLAGS"], "-overlay")
}

// followsGoMod reports whether go.mod alone decides where packages lie, and no flag or snapshot of the standard library does.
func (e Env) followsGoMod() bool {
	flags := strings.NewReplacer("-modcacherw", "", "-mod=readonly", "").Replace(e["GOFLAGS"])
	return !strings.Contains(flags, "-mod") && !e.namesFiles() && e["GO111MODULE"] != "off" && cmp.Or(e["GOFIPS140"], "off") == "off"
}

// goCommand returns what the go command prints, or an error that holds its complaint.
func goCommand(ctx context.Context, dir string, env, args []string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = source.OnDisk(dir)
	cmd.Env = append(cmd.Environ(), env...)
	if os.Getenv("GOGC") == "" {
		cmd.Env = append(cmd.Env, "GOGC=400")
	}
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		return nil, errors.New(oneLine(string(exit.Stderr)))
	} else if err != nil {
		return nil, fmt.Errorf("go %s: %w", args[0], err)
	}
	return out, nil
}

// oneLine joins a complaint of the go command, without its notes of progress.
func oneLine(complaint string) string {
	var words []string
	for line := range strings.Lines(complaint) {
		if !strings.HasPrefix(line, "go: downloading ") {
			words = append(words, strings.Fields(strings.TrimPrefix(line, "go: "))...)
		}
	}
	return strings.Join(words, " ")
}
