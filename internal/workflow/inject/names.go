package inject

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/workflow/inject/index"
)

// A claim is a name that an edit brings into a declaration, a struct or a file.
type claim struct {
	within any
	name   string
}

// claim returns a name, with a number after it if that is what it takes to be free.
func (d *draft) claim(within any, stem string, taken func(string) bool) string {
	name := stem
	for i := 2; d.claims[claim{within, name}] || taken(name); i++ {
		name = fmt.Sprint(stem, i)
	}
	d.claims[claim{within, name}] = true
	return name
}

// freshName returns a name for a variable that nothing in a declaration hides, and that hides nothing which it uses.
func (d *draft) freshName(decl index.Place, stem string) string {
	used := map[string]bool{}
	for node := range ast.Preorder(decl.Node()) {
		if id, ok := node.(*ast.Ident); ok && (decl.VariableOf(id) == nil || !decl.VariableOf(id).IsField()) {
			used[id.Name] = true
		}
	}
	return d.claim(decl.Node(), stem, func(name string) bool {
		return used[name] || d.Declares(decl.File, name) || decl.Scopes[decl.Syntax].Lookup(name) != nil
	})
}

// receiverName gives a name to a receiver that has none.
func (d *draft) receiverName(decl index.Place) string {
	if d.receivers[decl.Node()] == "" {
		recv := decl.Node().(*ast.FuncDecl).Recv.List[0]
		initial := []rune(strings.TrimLeft(syntax.ReceiverName(decl.Signature()), "_") + "r")[0]
		d.receivers[decl.Node()] = d.freshName(decl, strings.ToLower(string(initial)))
		d.replace(decl.File, recv.Pos(), recv.Type.Pos(), d.receivers[decl.Node()]+" ")
	}
	return d.receivers[decl.Node()]
}

// qualifier returns what names a package at a position, with its dot. It imports the package if the file
// does not, or if a variable hides it there.
func (d *draft) qualifier(f *index.File, at token.Pos, importPath, name string) string {
	if f.Pkg.Path() == importPath {
		return ""
	}
	lookup := func(name string) types.Object {
		_, obj := f.Pkg.Scope().Innermost(at).LookupParent(name, at)
		return obj
	}
	s := d.sheet(f)
	for _, spec := range f.Syntax.Imports {
		local := f.PkgNameOf(spec)
		if local != nil && local.Imported().Path() == importPath && (local.Name() == "." || lookup(local.Name()) == local) {
			s.needed[local] = true
			return strings.TrimPrefix(local.Name()+".", "..")
		}
	}
	for _, added := range s.imports {
		if added.path == importPath && lookup(added.name) == nil {
			return added.name + "."
		}
	}
	taken := func(name string) bool { return lookup(name) != nil || d.Declares(f, name) }
	stem := name
	if taken(stem) || d.claims[claim{f, stem}] {
		stem += "pkg"
	}
	added := newImport{d.claim(f, stem, taken), importPath}
	s.imports = append(s.imports, added)
	return added.name + "."
}

type newImport struct{ name, path string }
