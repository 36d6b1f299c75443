// Package gomod finds the directories that go.work and go.mod files name.
package gomod

import (
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"
)

// Workspace returns the modules that a go.work uses, and the directories that it replaces others with.
// used is nil only if the file cannot be read or parsed.
func Workspace(file string) (used, replacements []string) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, nil
	}
	work, err := modfile.ParseWork(file, data, nil)
	if err != nil {
		return nil, nil
	}
	used = []string{}
	for _, use := range work.Use {
		used = append(used, beside(file, use.Path))
	}
	return used, localReplacements(file, work.Replace)
}

// Module returns the path of the module in dir, and the directories that it replaces others with.
// A go.mod that cannot be read or parsed gives neither: the go command fails on it too, and says why.
func Module(dir string) (path string, replacements []string) {
	file := filepath.Join(dir, "go.mod")
	data, _ := os.ReadFile(file)
	mod, err := modfile.Parse(file, data, nil)
	if err != nil {
		return "", nil
	}
	if mod.Module != nil {
		path = mod.Module.Mod.Path
	}
	return path, localReplacements(file, mod.Replace)
}

func localReplacements(file string, list []*modfile.Replace) (dirs []string) {
	for _, replace := range list {
		if replace.New.Version == "" {
			dirs = append(dirs, beside(file, replace.New.Path))
		}
	}
	return dirs
}

// beside returns the absolute form of a path that a file names.
func beside(file, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(filepath.Dir(file), path)
}
