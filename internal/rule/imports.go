package rule

import (
	"go/ast"
	"go/token"
	"slices"
)

// An Import is an import of the file that a fix edits. It is unused once the file refers to none of Declares.
type Import struct {
	Name, Path string // Name is as written: empty unless the import is renamed
	Declares   []string
}

// importsOf describes the imports of a file that are there for their names.
func (p *Pass) importsOf(file *ast.File) []Import {
	var list []Import
	for _, spec := range file.Imports {
		name := p.TypesInfo.PkgNameOf(spec)
		if name == nil || name.Name() == "_" || name.Imported().Path() == "C" {
			continue
		}
		imported := Import{Path: spec.Path.Value[1 : len(spec.Path.Value)-1], Declares: []string{name.Name()}}
		if spec.Name != nil {
			imported.Name = spec.Name.Name
		}
		if imported.Name == "." {
			imported.Declares = slices.DeleteFunc(name.Imported().Scope().Names(), func(n string) bool { return !token.IsExported(n) })
		}
		list = append(list, imported)
	}
	return list
}
