package adopt

import (
	"path"

	"github.com/idlint/idlint/internal/base/gomod"
	"github.com/idlint/idlint/internal/base/source"
)

// modules is the set of the relative directories that have a go.mod.
type modules map[string]bool

func findModules(root string) modules {
	found := modules{}
	for _, module := range gomod.Below(source.Disk{}, root) {
		found[source.Relative(root, module.Dir)] = true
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
