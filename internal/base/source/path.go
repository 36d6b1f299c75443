package source

import (
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
)

// Inside reports whether the absolute path name is dir or lies below it.
func Inside(name, dir string) bool {
	rel, err := filepath.Rel(dir, name)
	return err == nil && filepath.IsLocal(rel)
}

// Within reports whether the relative path name is dir or lies below it.
func Within(name, dir string) bool {
	return dir == "." || strings.HasPrefix(name, dir) && (len(name) == len(dir) || name[len(dir)] == '/')
}

// Relative returns the path from dir to name, with forward slashes.
func Relative(dir, name string) string {
	if rel, err := filepath.Rel(dir, name); err == nil {
		name = rel
	}
	return filepath.ToSlash(name)
}

// Under returns the absolute form of a path that may be relative to dir.
func Under(dir, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}

// Real returns a path as an absolute one without links.
func Real(name string) (string, error) {
	abs, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(abs)
}

// Holds reports whether a directory of the disk has an entry with a name. A broken link counts.
func Holds(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, name))
	return err == nil
}

// TypeOf returns the type of the file that name leads to. On the disk it costs one system call, where Resolve makes many.
func TypeOf(tree Tree, name string) (fs.FileMode, error) {
	if tree != Tree(Disk{}) {
		_, mode, err := tree.Resolve(name)
		return mode, err
	}
	info, err := os.Stat(name)
	if err != nil {
		return 0, err
	}
	return info.Mode().Type(), nil
}

// IsFile reports whether name leads to anything but a directory.
func IsFile(tree Tree, name string) bool {
	mode, err := TypeOf(tree, name)
	return err == nil && !mode.IsDir()
}

// Upwards yields dir and then each directory above it.
func Upwards(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := dir; yield(at) && filepath.Dir(at) != at; {
			at = filepath.Dir(at)
		}
	}
}

// Nearest returns the first directory at or above dir that [Holds] name, or "".
func Nearest(dir, name string) string {
	for at := range Upwards(dir) {
		if Holds(at, name) {
			return at
		}
	}
	return ""
}

// NearestIn is [Nearest] for a file of any tree.
func NearestIn(tree Tree, dir, name string) string {
	for at := range Upwards(dir) {
		if IsFile(tree, filepath.Join(at, name)) {
			return at
		}
	}
	return ""
}

// OnDisk returns dir, or if only an overlay has that, the nearest directory above it that the disk has.
func OnDisk(dir string) string {
	for at := range Upwards(dir) {
		if mode, err := TypeOf(Disk{}, at); err == nil && mode.IsDir() {
			return at
		}
	}
	return dir
}
