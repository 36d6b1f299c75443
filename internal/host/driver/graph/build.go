package graph

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/idlint/idlint/internal/base/gomod"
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
func plan(dirs []*tree.Dir) []*build {
	var builds []*build
	workspaces := workspaces{}
	workFiles, open := map[string]string{}, map[string]*build{}
	for _, dir := range dirs {
		root := dir.Module.Dir
		if workFiles[root] == "" {
			workFiles[root] = workspaces.fileFor(root)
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

// workspaces holds the module directories that each go.work uses; nil for one that cannot be read.
type workspaces map[string][]string

// fileFor returns the go.work that uses the module in dir, or off.
func (w workspaces) fileFor(dir string) string {
	file := os.Getenv("GOWORK")
	if file == "" || file == "auto" {
		if root := tree.Nearest(dir, "go.work"); root != "" {
			file = filepath.Join(root, "go.work")
		} else {
			file = "off"
		}
	} else if filepath.IsAbs(file) {
		file = filepath.Join(realDir(filepath.Dir(file)), filepath.Base(file))
	}
	if _, known := w[file]; !known && file != "off" {
		w[file], _ = readWorkspace(file)
	}
	// A broken go.work is kept, for the go command to explain.
	if used := w[file]; used != nil && !slices.Contains(used, dir) {
		return "off"
	}
	return file
}

// readWorkspace follows links to the modules, as the walk of the tree does.
func readWorkspace(file string) (used, replacements []string) {
	used, replacements = gomod.Workspace(file)
	for i, dir := range used {
		used[i] = realDir(dir)
	}
	return used, replacements
}

func realDir(dir string) string {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		return resolved
	}
	return dir
}

func (b *build) manifest() string {
	if b.workFile != "off" {
		return b.workFile
	}
	return filepath.Join(b.root, "go.mod")
}

// manifests returns the files, present or not, that decide which modules the build has,
// and the directories of its main modules by their paths.
func (b *build) manifests() (files []string, mainModules map[string]string) {
	used, replacements := []string{b.root}, []string(nil)
	files = []string{filepath.Join(b.root, "vendor", "modules.txt")}
	if b.workFile != "off" {
		used, replacements = readWorkspace(b.workFile)
		files = append(files, b.workFile, b.workFile+".sum")
	}
	mainModules = map[string]string{}
	for _, dir := range used {
		files = append(files, filepath.Join(dir, "go.mod"), filepath.Join(dir, "go.sum"))
		if path, replaced := gomod.Module(dir); path != "" {
			mainModules[path] = dir
			replacements = append(replacements, replaced...)
		}
	}
	for _, dir := range replacements {
		files = append(files, filepath.Join(dir, "go.mod"))
	}
	return files, mainModules
}
