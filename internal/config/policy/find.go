package policy

import (
	"cmp"
	"iter"
	"os"
	"path/filepath"
)

// FileNames are the names that a policy may have, the usual one first.
var FileNames = []string{".idlint.yml", ".idlint.yaml"}

// Find returns the absolute path of the nearest policy at or above dir, or "" if there is none.
// It looks no further than the root of the enclosing git repository.
func Find(dir string) (file string, err error) {
	if dir, err = realDir(dir); err != nil {
		return "", err
	}
	for at := range upwards(dir) {
		for _, name := range FileNames {
			if !holds(at, name) {
				continue
			}
			if file != "" {
				return "", &LoadError{Position{File: file}, "there is a " + name + " beside it; keep one of the two"}
			}
			file = filepath.Join(at, name)
		}
		if file != "" || holds(at, ".git") {
			break
		}
	}
	return file, nil
}

// defaultRoot is the root of a repository that has no policy.
func defaultRoot(dir string) string {
	return cmp.Or(Nearest(dir, ".git"), Nearest(dir, "go.work"), Nearest(dir, "go.mod"), dir)
}

// Nearest returns the first directory at or above dir that holds name, or "".
func Nearest(dir, name string) string {
	for at := range upwards(dir) {
		if holds(at, name) {
			return at
		}
	}
	return ""
}

// holds counts a broken link too, so that a policy which cannot be read is an error and not the default one.
func holds(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, name))
	return err == nil
}

// upwards yields dir and then each directory above it.
func upwards(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := dir; yield(at) && filepath.Dir(at) != at; {
			at = filepath.Dir(at)
		}
	}
}

func realDir(dir string) (string, error) {
	abs, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(abs)
}
