package program

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/host/driver/outline"
)

// A unit is some files with their imports resolved. Builds, modules and views that agree on all of these share it.
type unit struct {
	path      string
	goVersion string
	files     []*File  // of the repository's own package
	foreign   []string // or else the names of a dependency's
	imports   map[string]*unit
	broken    string // why it cannot be imported

	once         sync.Once
	declarations *types.Package
}

// share returns the program's one unit that is equal to u.
func (p *Program) share(u *unit) *unit {
	var key strings.Builder
	fmt.Fprint(&key, u.path, u.foreign, u.broken)
	for _, f := range u.files {
		fmt.Fprintf(&key, " %p", f)
	}
	for _, path := range slices.Sorted(maps.Keys(u.imports)) {
		fmt.Fprintf(&key, " %p", u.imports[path])
	}
	if p.units[key.String()] == nil {
		p.units[key.String()] = u
	}
	return p.units[key.String()]
}

// An importer gives the declarations of a unit's imports.
type importer struct {
	*Program
	*unit
}

func (i importer) Import(path string) (*types.Package, error) {
	u := i.imports[path]
	switch {
	case path == "unsafe":
		return types.Unsafe, nil
	case u == nil:
		return nil, errors.New("the go command does not resolve it")
	case u.broken != "":
		return nil, errors.New(u.broken)
	}
	u.once.Do(func() { u.declarations, _ = i.typeCheck(u, nil) })
	return u.declarations, nil
}

// typeCheck checks function bodies only if it is given an info, which may be empty.
func (p *Program) typeCheck(u *unit, info *types.Info) (pkg *types.Package, problems []source.Problem) {
	var files []*ast.File
	for _, f := range u.files {
		file, err := f.parse()
		if list, ok := errors.AsType[scanner.ErrorList](err); ok {
			problems = append(problems, source.ProblemAt(p.Fset, file.FileStart+token.Pos(list[0].Pos.Offset), list[0].Msg))
		}
		files = append(files, file)
	}
	for _, name := range u.foreign {
		text, _ := source.ReadFile(p.tree, name) // what a dependency lacks shows in its importers
		file, _ := parser.ParseFile(p.Fset, name, outline.Parse(text).WithoutBodies(), parser.SkipObjectResolution)
		files = append(files, file)
	}
	config := syntax.Config(importer{p, u}, p.env["GOARCH"], u.goVersion, info != nil, func(fault types.Error) {
		if !strings.HasPrefix(fault.Msg, "\t") { // or else it is a further line of the last error
			problems = append(problems, source.ProblemAt(p.Fset, fault.Pos, fault.Msg))
		}
	})
	pkg, _ = config.Check(u.path, p.Fset, files, info) // the first of problems
	return pkg, problems
}
