package tree

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// A Module is a directory with a go.mod. If that cannot be parsed only Dir is set, and the go command says why.
type Module struct {
	Dir, Path string
	ignore    []string
}

func readModule(dir string) *Module {
	m := &Module{Dir: dir}
	data, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	if err != nil {
		return m
	}
	file, err := modfile.ParseLax("go.mod", data, nil)
	if err != nil || file.Module == nil {
		return m
	}
	m.Path = file.Module.Mod.Path
	for _, ignore := range file.Ignore {
		m.ignore = append(m.ignore, ignore.Path)
	}
	return m
}

// Nearest returns the first directory at or above dir that holds a file called name, or "".
func Nearest(dir, name string) string {
	for ; !isFile(filepath.Join(dir, name)); dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
	return dir
}

// within returns the path of a directory of the module from its root: "/a/b", or "".
func (m *Module) within(dir string) string { return filepath.ToSlash(dir[len(m.Dir):]) }

func (m *Module) importPath(dir string) string { return path.Join(m.Path, m.within(dir)) }

// ignores reports whether an ignore directive of go.mod keeps wildcards from a directory.
func (m *Module) ignores(dir string) bool {
	return slices.ContainsFunc(m.ignore, func(ignored string) bool {
		at := strings.Index(m.within(dir)+"/", path.Join("/", ignored)+"/")
		return at == 0 || at > 0 && !strings.HasPrefix(ignored, "./")
	})
}
