package source

import (
	"cmp"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
)

// Rel returns the path from dir to name, with forward slashes, and whether name is dir or lies below it.
// If there is no such path, it returns name.
func Rel(dir, name string) (rel string, inside bool) {
	rel, err := filepath.Rel(dir, name)
	if err != nil {
		return filepath.ToSlash(name), false
	}
	return filepath.ToSlash(rel), filepath.IsLocal(rel)
}

// Inside reports whether the absolute path name is dir or lies below it.
func Inside(name, dir string) bool {
	_, inside := Rel(dir, name)
	return inside
}

// Within reports whether the relative path name is dir or lies below it.
func Within(name, dir string) bool {
	return dir == "." || strings.HasPrefix(name, dir) && (len(name) == len(dir) || name[len(dir)] == '/')
}

// Relative returns the path from dir to name, with forward slashes.
func Relative(dir, name string) string {
	rel, _ := Rel(dir, name)
	return rel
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

// IsDir reports whether name leads to a directory.
func IsDir(tree Tree, name string) bool {
	mode, err := TypeOf(tree, name)
	return err == nil && mode.IsDir()
}

// Upwards yields dir and then each directory above it.
func Upwards(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := dir; yield(at) && filepath.Dir(at) != at; {
			at = filepath.Dir(at)
		}
	}
}

// nearest returns the first directory at or above dir that fits, or "".
func nearest(dir string, fits func(string) bool) string {
	for at := range Upwards(dir) {
		if fits(at) {
			return at
		}
	}
	return ""
}

// Nearest returns the first directory at or above dir that [Holds] name, or "".
func Nearest(dir, name string) string {
	return nearest(dir, func(at string) bool { return Holds(at, name) })
}

// NearestIn is [Nearest] for a file of any tree.
func NearestIn(tree Tree, dir, name string) string {
	return nearest(dir, func(at string) bool { return IsFile(tree, filepath.Join(at, name)) })
}

// OnDisk returns dir, or if only an overlay has that, the nearest directory above it that the disk has.
func OnDisk(dir string) string {
	return cmp.Or(nearest(dir, func(at string) bool { return IsDir(Disk{}, at) }), dir)
}
