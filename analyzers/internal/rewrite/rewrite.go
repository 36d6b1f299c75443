// Package rewrite builds fixes that replace an expression, with the imports that this adds and frees.
package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/idlint/idlint/internal/base/imports"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/suite/rule"
)

// A Batch holds the replacements that one rule offers in one package.
type Batch struct {
	pass  *rule.Pass
	made  map[*ast.File]map[ast.Node]*finding.Fix // by what each replaces
	named map[*types.PkgName]bool                 // the imports that new code uses
}

// NewBatch returns an empty batch.
func NewBatch(pass *rule.Pass) *Batch {
	return &Batch{pass, map[*ast.File]map[ast.Node]*finding.Fix{}, map[*types.PkgName]bool{}}
}

// Edit returns the edit that puts a text between two positions.
func Edit(pass *rule.Pass, from, to token.Pos, text string) finding.Edit {
	file := pass.Fset.File(from)
	return finding.Edit{Start: file.Offset(from), End: file.Offset(to), Text: text}
}

func (b *Batch) edit(e analysis.TextEdit) finding.Edit {
	return Edit(b.pass, e.Pos, e.End, string(e.NewText))
}

// Replace returns the fix that puts a text in the place of a node, and adds an import unless that is the zero one. It is nil in a file that cgo rewrites.
func (b *Batch) Replace(old ast.Node, title, text string, added finding.Import) *finding.Fix {
	file := b.pass.Scope.FileAt(old.Pos())
	if file == nil || file.Cgo {
		return nil
	}
	if b.made[file.Syntax] == nil {
		b.made[file.Syntax] = map[ast.Node]*finding.Fix{}
	}
	if b.made[file.Syntax][old] == nil {
		var edits []finding.Edit
		if added.Path != "" {
			edits = append(edits, b.edit(imports.Of(b.pass.Fset, file.Syntax).Add(added.Name, added.Path)))
		}
		b.made[file.Syntax][old] = &finding.Fix{Title: title, Edits: append(edits, Edit(b.pass, old.Pos(), old.End(), text)), Adds: added}
	}
	return b.made[file.Syntax][old]
}

// Import returns the name of a package at a node, and the import to add if the file lacks it.
// It tries each of some names for that, and gives "" if all are taken, or if a variable hides the file's own import.
func (b *Batch) Import(at ast.Node, importPath string, names ...string) (string, finding.Import) {
	file := b.pass.Scope.FileAt(at.Pos()).Syntax
	lookup := func(name string) types.Object {
		_, obj := b.pass.Pkg.Scope().Innermost(at.Pos()).LookupParent(name, at.Pos())
		return obj
	}
	for _, spec := range file.Imports {
		if local := b.pass.TypesInfo.PkgNameOf(spec); local != nil && local.Imported().Path() == importPath {
			if lookup(local.Name()) != local {
				return "", finding.Import{}
			}
			b.named[local] = true
			return local.Name(), finding.Import{}
		}
	}
	for _, name := range names {
		if lookup(name) == nil {
			return name, finding.Import{Name: name, Path: importPath}
		}
	}
	return "", finding.Import{}
}

// Finish gives the fixes the edits that remove the imports which only the replaced code uses.
func (b *Batch) Finish() {
	info := b.pass.TypesInfo
	for file, made := range b.made {
		// users holds, for each package, the fix around each of its uses: nil for a use that stays.
		users := map[*types.Package][]*finding.Fix{}
		var around ast.Node
		for node := range ast.Preorder(file) {
			if made[node] != nil {
				around = node
			} else if around != nil && node.Pos() >= around.End() {
				around = nil
			}
			id, _ := node.(*ast.Ident)
			if obj := info.Uses[id]; obj != nil && obj.Pkg() != nil && obj.Parent() == obj.Pkg().Scope() {
				users[obj.Pkg()] = append(users[obj.Pkg()], made[around])
			}
		}
		for _, spec := range file.Imports {
			local := info.PkgNameOf(spec)
			if local == nil || local.Name() == "_" || slices.Contains(users[local.Imported()], nil) || b.named[local] {
				continue
			}
			for _, fix := range slices.Compact(users[local.Imported()]) {
				fix.Cleanup = append(fix.Cleanup, b.edit(imports.Of(b.pass.Fset, file).Remove(spec)))
				fix.Frees = append(fix.Frees, local.Imported().Path())
			}
		}
	}
}
