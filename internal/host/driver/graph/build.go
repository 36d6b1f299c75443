package graph

import (
	"path/filepath"

	"github.com/idlint/idlint/internal/base/gomod"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/host/driver/tree"
)

// maxArgumentBytes keeps a command line within what Windows allows.
const maxArgumentBytes = 30_000

// A build is one call of go list: directories of a module, or of the modules of a workspace.
type build struct {
	root     string   // where the command runs
	workFile string   // its GOWORK: a path, or off
	dirs     []string // absolute
	args     []string // dirs, relative to root
	argBytes int
}

// plan groups directories into builds. A module that its go.work leaves out is built alone.
func (l *Loader) plan(dirs []*tree.Dir) []*build {
	var builds []*build
	workspaces := map[string]*gomod.Module{}
	workFiles, open := map[string]string{}, map[string]*build{}
	for _, dir := range dirs {
		root := dir.Module.Dir
		if workFiles[root] == "" {
			workFiles[root] = l.workFileFor(root, workspaces)
		}
		workFile := workFiles[root]
		if workFile != "off" {
			root = filepath.Dir(workFile)
		}
		b := open[root+workFile]
		if b == nil || b.argBytes > maxArgumentBytes {
			b = &build{root: root, workFile: workFile}
			open[root+workFile], builds = b, append(builds, b)
		}
		arg := dir.Abs
		if rel, err := filepath.Rel(root, dir.Abs); err == nil {
			arg = "./" + filepath.ToSlash(rel)
		}
		b.dirs, b.args, b.argBytes = append(b.dirs, dir.Abs), append(b.args, arg), b.argBytes+len(arg)+len(`"" `)
	}
	return builds
}

// workFileFor returns the go.work that uses the module in dir, or off. It reads each go.work once, into known.
func (l *Loader) workFileFor(dir string, known map[string]*gomod.Module) string {
	file := gomod.WorkFile(l.Files, dir)
	if known[file] == nil {
		known[file] = gomod.ReadWork(l.Files, file)
	}
	if known[file].LeavesOut(dir) {
		return "off"
	}
	return file
}

func (b *build) manifest() string {
	if b.workFile != "off" {
		return b.workFile
	}
	return filepath.Join(b.root, "go.mod")
}

// manifests returns the build's workspace, if it has one, and its main modules.
func (b *build) manifests(tree source.Tree) []*gomod.Module {
	if b.workFile == "off" {
		return []*gomod.Module{gomod.Read(tree, b.root)}
	}
	all := []*gomod.Module{gomod.ReadWork(tree, b.workFile)}
	for _, dir := range all[0].Use {
		all = append(all, gomod.Read(tree, dir))
	}
	return all
}

// manifestFiles returns the files, present or not, that decide which modules the build has.
func (b *build) manifestFiles(manifests []*gomod.Module) []string {
	files := []string{filepath.Join(b.root, "vendor", "modules.txt")}
	if b.workFile != "off" {
		files = append(files, b.workFile, b.workFile+".sum")
	}
	for _, m := range manifests {
		files = append(files, filepath.Join(m.Dir, "go.mod"), filepath.Join(m.Dir, "go.sum"))
		for _, dir := range m.Replacements() {
			files = append(files, filepath.Join(dir, "go.mod"))
		}
	}
	return files
}
