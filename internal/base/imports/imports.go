// Package imports adds and removes a file's imports by edits to its text, which leave its groups as they were.
// The edits are all made against the same text, and do not overlap.
package imports

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/idlint/idlint/internal/base/syntax"
)

// A File is a parsed file, with its comments.
type File struct {
	syntax *ast.File
	lines  *token.File
}

// Of returns the file for editing its imports.
func Of(fset *token.FileSet, file *ast.File) File { return File{file, fset.File(file.FileStart)} }

func (f File) line(pos token.Pos) int { return f.lines.PositionFor(pos, false).Line }

// declarations leaves out that of "C", which must stay alone below its comment.
func (f File) declarations() (list []*ast.GenDecl) {
	for _, decl := range f.syntax.Decls {
		group, ok := decl.(*ast.GenDecl)
		if ok && group.Tok == token.IMPORT && len(group.Specs) > 0 && pathOf(group.Specs[0]) != "C" {
			list = append(list, group)
		}
	}
	return list
}

func pathOf(spec ast.Spec) string { return syntax.ImportPath(spec.(*ast.ImportSpec)) }

func insert(at token.Pos, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: at, End: at, NewText: []byte(text)}
}

// spell leaves out a name that the path ends in.
func spell(name, path string) string {
	if strings.HasSuffix("/"+path, "/"+name) {
		return strconv.Quote(path)
	}
	return name + " " + strconv.Quote(path)
}

// Add imports a path under a name, beside the import that is most like it.
// The edit depends on nothing else, so hosts merge those of several fixes.
func (f File) Add(name, path string) analysis.TextEdit {
	var nearest ast.Spec
	var within *ast.GenDecl
	for _, group := range f.declarations() {
		for _, spec := range group.Specs {
			if _, _, alone := f.linesOf(spec, group); !alone || !group.Lparen.IsValid() {
				continue
			}
			if nearest == nil {
				nearest, within = spec, group
			}
			closer := likeness(pathOf(spec), path) - likeness(pathOf(nearest), path)
			if closer > 0 || closer == 0 && (pathOf(spec) < path || likeness(pathOf(spec), path) <= 1 && !isStandard(path)) {
				nearest, within = spec, group
			}
		}
	}
	if nearest == nil {
		return f.declare(spell(name, path))
	}
	start, end, _ := f.linesOf(nearest, within)
	text := "\t" + spell(name, path) + "\n"
	switch apart := likeness(pathOf(nearest), path) == 0; {
	case apart && isStandard(path):
		return insert(start, text+"\n")
	case apart:
		return insert(end, "\n"+text)
	case pathOf(nearest) > path:
		return insert(start, text)
	}
	return insert(end, text)
}

// Join is Add for a file whose only import has no parentheses, and stays. It returns nil for any other file.
func (f File) Join(name, path string) []analysis.TextEdit {
	groups := f.declarations()
	if len(groups) != 1 || groups[0].Lparen.IsValid() {
		return nil
	}
	old := groups[0].Specs[0]
	_, end, alone := f.linesOf(groups[0], nil)
	gap := ""
	if likeness(pathOf(old), path) == 0 {
		gap = "\n"
	}
	if !alone {
		return nil
	}
	return []analysis.TextEdit{insert(old.Pos(), "(\n\t"), insert(end, gap+"\t"+spell(name, path)+"\n)\n")}
}

func isStandard(path string) bool {
	host, _, _ := strings.Cut(path, "/")
	return !strings.Contains(host, ".")
}

// likeness is 0 if just one path is of the standard library, and else 1 more than the elements that both begin with.
// A shared host alone, such as github.com, says nothing.
func likeness(a, b string) int {
	if isStandard(a) != isStandard(b) {
		return 0
	}
	as, bs := strings.Split(a, "/"), strings.Split(b, "/")
	shared := 0
	for shared < min(len(as), len(bs)) && as[shared] == bs[shared] {
		shared++
	}
	if shared == 1 && !isStandard(a) {
		return 1
	}
	return shared + 1
}

// declare adds a declaration of its own, after the package clause.
func (f File) declare(spec string) analysis.TextEdit {
	// The next line may not exist, or may lie in a comment or a declaration that began on the package's own.
	at := f.syntax.Name.End()
	isOpen := func(c *ast.CommentGroup) bool { return f.line(c.Pos()) == f.line(at) && f.line(c.End()) > f.line(at) }
	if f.line(f.syntax.Decls[0].Pos()) == f.line(at) || slices.ContainsFunc(f.syntax.Comments, isOpen) {
		return insert(at, "\n\nimport "+spec)
	}
	return insert(f.lines.LineStart(f.line(at)+1), "\nimport "+spec+"\n")
}

// Remove deletes an import with its comments, and with its line if nothing else is on that.
func (f File) Remove(spec *ast.ImportSpec) analysis.TextEdit {
	var gone ast.Node = spec
	groups := f.declarations()
	within := groups[slices.IndexFunc(groups, func(g *ast.GenDecl) bool { return slices.Contains(g.Specs, ast.Spec(spec)) })]
	if !within.Lparen.IsValid() {
		gone, within = within, nil
	}
	if start, end, alone := f.linesOf(gone, within); alone {
		return analysis.TextEdit{Pos: start, End: end}
	}
	return analysis.TextEdit{Pos: gone.Pos(), End: gone.End()}
}

// linesOf returns the whole lines of an import within a group, or of a declaration within none, and whether it has them to itself.
func (f File) linesOf(node ast.Node, within *ast.GenDecl) (start, end token.Pos, alone bool) {
	first, last := f.line(node.Pos()), f.line(node.End())
	if spec, ok := node.(*ast.ImportSpec); ok && spec.Doc != nil {
		first = f.line(spec.Doc.Pos())
	}
	others := []token.Pos{f.syntax.Name.End()}
	around := func(other ast.Node) {
		if other != node {
			others = append(others, other.Pos(), other.End())
		}
	}
	for _, decl := range f.syntax.Decls {
		around(decl)
	}
	if within != nil {
		for _, spec := range within.Specs {
			around(spec)
		}
	}
	for _, c := range f.syntax.Comments {
		if f.line(c.Pos()) < first || f.line(c.End()) > last {
			around(c)
		}
	}
	if last == f.lines.LineCount() || slices.ContainsFunc(others, func(pos token.Pos) bool { return first <= f.line(pos) && f.line(pos) <= last }) {
		return token.NoPos, token.NoPos, false
	}
	return f.lines.LineStart(first), f.lines.LineStart(last + 1), true
}
