package policy

import (
	"cmp"
	"path/filepath"

	"github.com/idlint/idlint/internal/base/source"
)

// FileNames are the names that a policy may have, the usual one first.
var FileNames = []string{".idlint.yml", ".idlint.yaml"}

// Find returns the absolute path of the nearest policy at or above dir, or "" if there is none.
// It looks no further than the root of the enclosing git repository. A broken link counts,
// so that a policy which cannot be read is an error and not the default one.
func Find(dir string) (file string, err error) {
	dir, err = source.Real(dir)
	if err != nil {
		return "", err
	}
	for at := range source.Upwards(dir) {
		for _, name := range FileNames {
			if !source.Holds(at, name) {
				continue
			}
			if file != "" {
				return "", source.ProblemIn(file, "there is a %s beside it; keep one of the two", name)
			}
			file = filepath.Join(at, name)
		}
		if file != "" || source.Holds(at, ".git") {
			break
		}
	}
	return file, nil
}

// defaultRoot is the root of a repository that has no policy.
func defaultRoot(dir string) string {
	return cmp.Or(source.Nearest(dir, ".git"), source.Nearest(dir, "go.work"), source.Nearest(dir, "go.mod"), dir)
}
