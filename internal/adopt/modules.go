package adopt

import (
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/idlint/idlint/internal/policy"
)

// modules holds the path of each of the repository's modules, by its relative directory.
type modules map[string]string

func findModules(root string) modules {
	found := modules{}
	for _, file := range (policy.Disk{}).GoMods(root) {
		// The driver reports a go.mod that cannot be read.
		data, _ := os.ReadFile(file)
		if dir, err := filepath.Rel(root, filepath.Dir(file)); err == nil {
			found[filepath.ToSlash(dir)] = modfile.ModulePath(data)
		}
	}
	return found
}

// holding returns the directory of the module that a relative directory belongs to.
func (m modules) holding(dir string) string {
	for m[dir] == "" && dir != "." {
		dir = path.Dir(dir)
	}
	return dir
}

// importPath returns the import path of the package in a relative directory.
func (m modules) importPath(dir string) string {
	top := m.holding(dir)
	if top == "." {
		return path.Join(m[top], dir)
	}
	return m[top] + strings.TrimPrefix(dir, top)
}
