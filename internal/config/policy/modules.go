package policy

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
)

// A moduleIndex says which modules the repository has and requires. It is filled from go.mod and
// go.work files, not by the go command, so that it also works on a commit that is not checked out.
type moduleIndex struct {
	byPath map[string]*moduleSource
	read   map[string]bool // the files taken in so far
	near   bool            // those at and above the root are among them
	all    bool            // and those below it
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
func (l *loader) module(name string, search bool) (source *moduleSource, rest string) {
	index := &l.modules
	if !index.near {
		*index = moduleIndex{byPath: map[string]*moduleSource{}, read: map[string]bool{}, near: true}
		l.readNearModules()
	}
	for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '/') {
		if source := index.byPath[name[:end]]; source != nil {
			return source, strings.TrimPrefix(name[end:], "/")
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
		for _, file := range l.tree.GoMods(l.p.Root) {
			l.readGoMod(file)
		}
	}
}

// readNearModules passes over files that are missing or broken: loading the packages reports those.
func (l *loader) readNearModules() {
	for dir := range upwards(l.p.Root) {
		l.readGoMod(filepath.Join(dir, "go.mod"))
		content, _ := ReadText(l.tree, filepath.Join(dir, "go.work"), maxFileBytes)
		if work, err := modfile.ParseWork("go.work", content, nil); err == nil {
			for _, use := range work.Use {
				l.readGoMod(filepath.Join(under(dir, use.Path), "go.mod"))
			}
			l.replaceModules(dir, work.Replace)
		}
		if dir == l.repository {
			break
		}
	}
}

func (l *loader) readGoMod(file string) {
	index, dir := &l.modules, filepath.Dir(file)
	if index.read[file] {
		return
	}
	index.read[file] = true
	content, _ := ReadText(l.tree, file, maxFileBytes)
	mod, err := modfile.Parse(file, content, nil)
	if err != nil {
		mod, err = modfile.ParseLax(file, content, nil) // it may have a directive of a newer Go
	}
	if err != nil || mod.Module == nil {
		return
	}
	index.byPath[mod.Module.Mod.Path] = &moduleSource{dir: dir, own: true}
	for _, require := range mod.Require {
		known := index.byPath[require.Mod.Path]
		if known == nil || !known.own && !known.replaced && semver.Compare(require.Mod.Version, known.version.Version) > 0 {
			index.byPath[require.Mod.Path] = &moduleSource{version: require.Mod, vendor: filepath.Join(dir, "vendor", filepath.FromSlash(require.Mod.Path))}
		}
	}
	l.replaceModules(dir, mod.Replace)
}

func (l *loader) replaceModules(dir string, list []*modfile.Replace) {
	for _, replace := range list {
		source := l.modules.byPath[replace.Old.Path]
		if source == nil || source.own || replace.Old.Version != "" && replace.Old != source.version {
			continue
		}
		source.version, source.dir, source.replaced = replace.New, "", true
		if replace.New.Version == "" {
			source.dir = under(dir, replace.New.Path)
		}
	}
}

func under(dir, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, filepath.FromSlash(name))
}

// moduleFile splits the name of a file in a module into the module's directory, resolved, and the rest.
// The directory is empty if the repository has and requires no such module.
func (l *loader) moduleFile(name string) (dir, rest string, err error) {
	source, rest := l.module(name, true)
	if source == nil {
		return "", "", nil
	}
	if _, _, err := l.tree.Resolve(filepath.Join(source.vendor, filepath.FromSlash(rest))); source.vendor != "" && err == nil {
		dir = source.vendor
	} else if dir = source.dir; dir == "" {
		if dir, err = download(source.version); err != nil {
			return "", "", err
		}
	} else if _, _, err := l.tree.Resolve(filepath.Join(dir, "go.mod")); err != nil {
		return "", "", fmt.Errorf("its module is replaced by %s, which has no go.mod; mend the replace directive", source.version.Path)
	}
	dir, _, err = l.tree.Resolve(dir)
	return dir, rest, err
}

// download returns a module's directory in the module cache, which the go command fills if it must.
// The command runs outside the repository, so it changes no go.sum and follows no toolchain line.
func download(version module.Version) (string, error) {
	if err := module.Check(version.Path, version.Version); err != nil {
		return "", fmt.Errorf("%w; mend go.mod", err)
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
