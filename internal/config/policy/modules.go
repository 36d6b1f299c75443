package policy

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"github.com/idlint/idlint/internal/base/gomod"
	"github.com/idlint/idlint/internal/base/source"
)

// A moduleIndex says which modules the repository has and requires. It is filled from go.mod and
// go.work files, not by the go command, so that it also works on a commit that is not checked out.
type moduleIndex struct {
	byPath map[string]*moduleSource
	read   map[string]bool // the directories taken in so far
	all    bool            // those below the root are among them, and not only those at and above it
}

// A moduleSource is where a module's files are: in dir, or else in a published version.
type moduleSource struct {
	dir      string
	own      bool
	version  module.Version
	replaced bool
	vendor   string // where go mod vendor would have copied it
}

// module returns the module that a file or import path lies in, and the rest of the path.
// With search, it looks through the whole repository for go.mod files if the nearest ones do not know.
func (l *loader) module(name string, search bool) (origin *moduleSource, rest string) {
	index := &l.modules
	if index.read == nil {
		*index = moduleIndex{byPath: map[string]*moduleSource{}, read: map[string]bool{}}
		l.readNearModules()
	}
	for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '/') {
		if origin := index.byPath[name[:end]]; origin != nil {
			return origin, strings.TrimPrefix(name[end:], "/")
		}
	}
	if !search {
		return nil, ""
	}
	l.readAllModules()
	return l.module(name, false)
}

func (l *loader) readAllModules() {
	if !l.modules.all {
		l.modules.all = true
		for _, mod := range gomod.Below(l.p.Files, l.p.Root) {
			l.addModule(mod)
		}
	}
}

// readNearModules passes over files that are missing or broken: loading the packages reports those.
func (l *loader) readNearModules() {
	for dir := range source.Upwards(l.p.Root) {
		l.addModule(gomod.Read(l.p.Files, dir))
		work := gomod.ReadWork(l.p.Files, filepath.Join(dir, "go.work"))
		for _, used := range work.Use {
			l.addModule(gomod.Read(l.p.Files, used))
		}
		l.replaceModules(work)
		if dir == l.repository {
			break
		}
	}
}

func (l *loader) addModule(mod *gomod.Module) {
	index, dir := &l.modules, mod.Dir
	if index.read[dir] || mod.Path == "" {
		return
	}
	index.read[dir] = true
	index.byPath[mod.Path] = &moduleSource{dir: dir, own: true}
	for _, require := range mod.Require {
		known := index.byPath[require.Path]
		if known == nil || !known.own && !known.replaced && semver.Compare(require.Version, known.version.Version) > 0 {
			index.byPath[require.Path] = &moduleSource{version: require, vendor: filepath.Join(dir, "vendor", filepath.FromSlash(require.Path))}
		}
	}
	l.replaceModules(mod)
}

func (l *loader) replaceModules(mod *gomod.Module) {
	for _, replace := range mod.Replace {
		origin := l.modules.byPath[replace.Old.Path]
		if origin == nil || origin.own || replace.Old.Version != "" && replace.Old != origin.version {
			continue
		}
		origin.version, origin.dir, origin.replaced = replace.New, "", true
		if replace.New.Version == "" {
			origin.dir = source.Under(mod.Dir, replace.New.Path)
		}
	}
}

// moduleFile splits the name of a file in a module into the module's directory, resolved, and the rest.
// The directory is empty if the repository has and requires no such module.
func (l *loader) moduleFile(name string) (dir, rest string, err error) {
	origin, rest := l.module(name, true)
	if origin == nil {
		return "", "", nil
	}
	dir = origin.dir
	if _, _, err := l.p.Files.Resolve(filepath.Join(origin.vendor, filepath.FromSlash(rest))); origin.vendor != "" && err == nil {
		dir = origin.vendor
	} else if dir == "" {
		dir, err = download(origin.version)
		if err != nil {
			return "", "", err
		}
	} else if _, _, err := l.p.Files.Resolve(filepath.Join(dir, "go.mod")); err != nil {
		return "", "", fmt.Errorf("its module is replaced by %s, which has no go.mod; fix the replace directive", origin.version.Path)
	}
	dir, _, err = l.p.Files.Resolve(dir)
	return dir, rest, err
}

// download returns a module's directory in the module cache, which the go command fills if it must.
// The command runs outside the repository, so it changes no go.sum and follows no toolchain line.
func download(version module.Version) (string, error) {
	if err := module.Check(version.Path, version.Version); err != nil {
		return "", fmt.Errorf("%w; fix go.mod", err)
	}
	cmd := exec.Command("go", "mod", "download", "-json", version.String())
	cmd.Dir = filepath.VolumeName(os.TempDir()) + string(filepath.Separator)
	cmd.Env = append(cmd.Environ(), "GOWORK=off", "GOTOOLCHAIN=local")
	out, err := cmd.Output()
	var answer struct{ Dir, Error string }
	if json.Unmarshal(out, &answer) != nil || answer.Dir == "" {
		return "", fmt.Errorf("%s; make go mod download %s work", cmp.Or(answer.Error, fmt.Sprint(err)), version)
	}
	return answer.Dir, nil
}
