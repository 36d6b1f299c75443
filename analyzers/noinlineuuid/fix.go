package noinlineuuid

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/idlint/idlint/internal/base/imports"
	"github.com/idlint/idlint/internal/config/generators"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/ident"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/suite/rule"
)

// A replacement puts a generator's function in the place of an inline minter.
type replacement struct {
	old       ast.Node
	generator string // as the file will spell it
	edits     []finding.Edit
	cleanup   []finding.Edit
}

func (r *replacement) fix() *finding.Fix {
	if r == nil {
		return nil
	}
	return &finding.Fix{Title: "Call " + r.generator, Edits: r.edits, Cleanup: r.cleanup}
}

// planFixes returns the replacement for each mint, or nil where none is safe.
func planFixes(pass *rule.Pass, mints []ident.Mint) []*replacement {
	planned := make([]*replacement, len(mints))
	mustInject := pass.Scope.Service.Levels[injectRuleName] != policy.Off && pass.Scope.Name != "main"
	if len(mints) == 0 || mustInject {
		return planned
	}
	reach := generatorsInReach(pass)
	byFile := map[*ast.File][]*replacement{}
	for i, m := range mints {
		file := pass.Scope.FileAt(m.Name.Pos())
		if isSecret(pass, m) || file.Cgo || needsPrefix(pass, m) {
			continue
		}
		planned[i] = replace(pass, file.Syntax, m, reach)
		if planned[i] != nil {
			byFile[file.Syntax] = append(byFile[file.Syntax], planned[i])
		}
	}
	for file, replacements := range byFile {
		dropUnusedImports(pass, file, replacements)
	}
	return planned
}

// IsSecret reports whether a finding is about an ID that serves as a secret, and so must not come from the generator at all.
func IsSecret(f finding.Finding) bool { return strings.Contains(f.Message, "crypto/rand.Text") }

// needsPrefix reports whether the ID becomes that of an entity with a prefix.
func needsPrefix(pass *rule.Pass, m ident.Mint) bool {
	return slices.ContainsFunc(pass.Flow.Reaches(m.Cursor.Node(), model.IDSink), func(s *model.Sink) bool {
		entity := pass.Policy.Registry.Entity(s.Entity)
		return entity != nil && (pass.Scope.Service.ClassOf(entity).Prefixed || len(pass.Policy.Registry.PrefixesOf(entity)) > 0)
	})
}

// replace finds the one generator function that gives the scheme and type of the mint, or of the Must or String around it.
func replace(pass *rule.Pass, file *ast.File, m ident.Mint, reach []*generators.Package) *replacement {
	call, called := m.Cursor.Node().(*ast.CallExpr)
	// Arguments and receivers may have effects, or be the last use of a variable.
	if called && len(call.Args) > 0 || m.Callee.Func.Signature().Recv() != nil {
		return nil
	}
	for _, old := range slices.Backward(generators.Spellings(pass.TypesInfo, m.Cursor)) {
		var fits []generators.Func
		for _, g := range reach {
			for _, fn := range g.Funcs {
				want := fn.Result
				if !called {
					want = "func() " + want
				}
				// Rows that sort by time must go on doing so, and what was random must not become guessable.
				keeps := (fn.Mint.Ordered || !m.ID.Has(model.Ordered)) && (!fn.Mint.Guessable || m.ID.Has(model.Guessable))
				if fn.Mint.Scheme == model.SchemeOf(m.ID) && keeps && want == typeString(pass.TypesInfo.TypeOf(old)) {
					fits = append(fits, fn)
				}
			}
		}
		if len(fits) == 1 {
			return replaceWith(pass, file, old, fits[0], called)
		} else if len(fits) > 1 {
			break
		}
	}
	return nil
}

// typeString spells a type with full import paths, and a function's without the names of its results.
func typeString(typ types.Type) string {
	if sig, ok := typ.(*types.Signature); ok && sig.Params().Len() == 0 && sig.Results().Len() == 1 {
		return "func() " + typeString(sig.Results().At(0).Type())
	}
	return types.TypeString(types.Unalias(typ), nil)
}

func replaceWith(pass *rule.Pass, file *ast.File, old ast.Expr, fn generators.Func, called bool) *replacement {
	r := &replacement{old: old}
	name, imported := fn.Package.Name, false
	for _, spec := range file.Imports {
		if local := pass.TypesInfo.PkgNameOf(spec); local != nil && local.Imported().Path() == fn.Package.Path {
			name, imported = local.Name(), true
		}
	}
	_, visible := pass.Pkg.Scope().Innermost(old.Pos()).LookupParent(name, old.Pos())
	if _, isImport := visible.(*types.PkgName); imported && !isImport || !imported && visible != nil {
		return nil
	}
	if !imported {
		r.edits = append(r.edits, fileEdit(pass, imports.Of(pass.Fset, file).Add("", fn.Package.Path)))
	}
	r.generator = name + "." + fn.Name
	text := r.generator
	if called {
		text += "()"
	}
	r.edits = append(r.edits, fileEdit(pass, analysis.TextEdit{Pos: old.Pos(), End: old.End(), NewText: []byte(text)}))
	return r
}

func fileEdit(pass *rule.Pass, e analysis.TextEdit) finding.Edit {
	file := pass.Fset.File(e.Pos)
	return finding.Edit{Start: file.Offset(e.Pos), End: file.Offset(e.End), Text: string(e.NewText)}
}

// dropUnusedImports gives the replacements of a file the edits that remove the imports which only they used.
func dropUnusedImports(pass *rule.Pass, file *ast.File, replacements []*replacement) {
	replaced := map[ast.Node]*replacement{}
	for _, r := range replacements {
		replaced[r.old] = r
	}
	// users holds, for each package, the replacement around each of its uses: nil for a use that stays.
	users := map[*types.Package][]*replacement{}
	var around *replacement
	for node := range ast.Preorder(file) {
		if replaced[node] != nil {
			around = replaced[node]
		} else if around != nil && node.Pos() >= around.old.End() {
			around = nil
		}
		if id, ok := node.(*ast.Ident); ok {
			if obj := pass.TypesInfo.Uses[id]; obj != nil && obj.Pkg() != nil && obj.Parent() == obj.Pkg().Scope() {
				users[obj.Pkg()] = append(users[obj.Pkg()], around)
			}
		}
	}
	for _, spec := range file.Imports {
		local := pass.TypesInfo.PkgNameOf(spec)
		if local == nil || local.Name() == "_" || slices.Contains(users[local.Imported()], nil) {
			continue
		}
		for _, r := range slices.Compact(users[local.Imported()]) {
			r.cleanup = append(r.cleanup, fileEdit(pass, imports.Of(pass.Fset, file).Remove(spec)))
		}
	}
}
