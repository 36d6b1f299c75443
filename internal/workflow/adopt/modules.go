package adopt

import (
	"path"
	"path/filepath"

	"github.com/idlint/idlint/internal/config/policy"
)

// modules is the set of the relative directories that have a go.mod.
type modules map[string]bool

func findModules(root string) modules {
	found := modules{}
	for _, file := range (policy.Disk{}).GoMods(root) {
		if dir, err := filepath.Rel(root, filepath.Dir(file)); err == nil {
			found[filepath.ToSlash(dir)] = true
		}
	}
	return found
}

// holding returns the directory of the module that a relative directory belongs to.
func (m modules) holding(dir string) string {
	for !m[dir] && dir != "." {
		dir = path.Dir(dir)
	}
	return dir
}
