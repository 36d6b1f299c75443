package inject

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/result/fix"
)

// blame bars the edits nearest to each error from the next attempt: those of its declaration, or else
// of its file, or else of its directory. It reports whether it found any.
func (p *planner) blame(d *draft, changes []fix.Change, faults []source.Problem) bool {
	before, texts := len(p.broken), fix.Texts(changes)
	for _, fault := range faults {
		culprits := d.sheets[fault.File].edited()
		if i := declarationAt(texts[fault.File], fault.Line); i >= 0 && slices.Contains(culprits, declarations(p.Files[fault.File].Syntax)[i]) {
			culprits = declarations(p.Files[fault.File].Syntax)[i : i+1]
		}
		for path, s := range d.sheets {
			if d.sheets[fault.File] == nil && filepath.Dir(path) == filepath.Dir(fault.File) {
				culprits = append(culprits, s.edited()...)
			}
		}
		for _, decl := range culprits {
			if p.broken[decl] == nil {
				p.broken[decl] = p.Because(decl, "the result would not compile: %s", fault.Message)
			}
		}
	}
	return len(p.broken) > before
}

// declarations returns those of a file that are no imports. Edits keep their number and their order.
func declarations(file *ast.File) []ast.Decl {
	return slices.DeleteFunc(slices.Clone(file.Decls), func(decl ast.Decl) bool {
		group, ok := decl.(*ast.GenDecl)
		return ok && group.Tok == token.IMPORT
	})
}

// edited returns the declarations that a sheet, which may be nil, changes.
func (s *sheet) edited() []ast.Decl {
	if s == nil {
		return nil
	}
	return slices.DeleteFunc(declarations(s.Syntax), func(decl ast.Decl) bool {
		return !slices.ContainsFunc(s.edits, func(e edit) bool { return syntax.Contains(decl, e.from) })
	})
}

// declarationAt returns the index of the declaration on a line of a text, or -1.
func declarationAt(text []byte, line int) int {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", string(text), parser.SkipObjectResolution)
	if err != nil {
		return -1
	}
	return slices.IndexFunc(declarations(file), func(decl ast.Decl) bool {
		return fset.PositionFor(decl.Pos(), false).Line <= line && line <= fset.PositionFor(decl.End(), false).Line
	})
}
