package inject

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/idlint/idlint/internal/base/imports"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/result/finding"
	"github.com/idlint/idlint/internal/result/fix"
	"github.com/idlint/idlint/internal/workflow/inject/index"
)

// A draft gathers the edits for all ports. They are edits of the text, so comments and layout stay.
type draft struct {
	*index.Index
	sheets    map[string]*sheet // by path
	lists     map[ast.Node]*list
	literals  map[ast.Node]*literal
	order     []*literal
	claims    map[claim]bool
	receivers map[ast.Node]string
}

func newDraft(x *index.Index) *draft {
	return &draft{x, map[string]*sheet{}, map[ast.Node]*list{}, map[ast.Node]*literal{}, nil, map[claim]bool{}, map[ast.Node]string{}}
}

// A sheet holds the edits of one file.
type sheet struct {
	*index.File
	edits   []edit
	imports []newImport
	needed  map[*types.PkgName]bool // by the new code
}

type edit struct {
	from, to token.Pos
	text     string
	rank     int // among the insertions at one position
}

func (d *draft) sheet(f *index.File) *sheet {
	if d.sheets[f.Path] == nil {
		d.sheets[f.Path] = &sheet{File: f, needed: map[*types.PkgName]bool{}}
	}
	return d.sheets[f.Path]
}

func (d *draft) line(pos token.Pos) int { return d.Fset.PositionFor(pos, false).Line }

func (d *draft) replace(f *index.File, from, to token.Pos, text string) {
	d.sheet(f).edits = append(d.sheet(f).edits, edit{from, to, text, 0})
}

// replaceFirst inserts a text before all others at its position, and replaceLast after them.
func (d *draft) replaceFirst(f *index.File, at token.Pos, text string) {
	d.sheet(f).edits = append(d.sheet(f).edits, edit{at, at, text, -1})
}

func (d *draft) replaceLast(f *index.File, at token.Pos, text string) {
	d.sheet(f).edits = append(d.sheet(f).edits, edit{at, at, text, 1})
}

// A list is one of parameters, arguments or elements.
type list struct {
	*draft
	file             *index.File
	opening, closing token.Pos
	items            []ast.Node
	added            []string
}

func nodes[T ast.Node](items []T) (list []ast.Node) {
	for _, item := range items {
		list = append(list, item)
	}
	return list
}

func (d *draft) list(f *index.File, of ast.Node, opening, closing token.Pos, items []ast.Node) *list {
	if d.lists[of] == nil {
		d.lists[of] = &list{draft: d, file: f, opening: opening, closing: closing, items: items}
	}
	return d.lists[of]
}

// add inserts an item before the one at an index, on a line of its own if the list has a break there.
func (l *list) add(i int, text string) {
	previous, next := l.opening, l.closing
	if i > 0 {
		previous = l.items[i-1].End()
	}
	if i < len(l.items) {
		next = l.items[i].Pos()
	}
	switch {
	case l.line(next) > l.line(previous):
		l.replace(l.file, next, next, text+",\n")
	case i < len(l.items):
		l.replace(l.file, next, next, text+", ")
	case i > 0:
		l.replace(l.file, previous, previous, ", "+text)
	case len(l.added) > 0:
		l.replace(l.file, next, next, ", "+text)
	default:
		l.replace(l.file, next, next, text)
	}
	l.added = append(l.added, text)
}

// changes applies the edits.
func (d *draft) changes() ([]fix.Change, error) {
	for _, l := range d.order {
		d.writeLiteral(l)
	}
	var changes []fix.Change
	for _, path := range slices.Sorted(maps.Keys(d.sheets)) {
		s := d.sheets[path]
		s.sort()
		for _, e := range s.importEdits(d.Fset) {
			s.edits = append(s.edits, edit{e.Pos, e.End, string(e.NewText), 0})
		}
		s.sort()
		var edits []finding.Edit
		for _, e := range s.edits {
			edits = append(edits, finding.Edit{Start: int(e.from - s.Syntax.FileStart), End: int(e.to - s.Syntax.FileStart), Text: e.text})
		}
		change, err := fix.Edit(path, s.Text, edits)
		if err != nil {
			return nil, source.ProblemIn(path, "%v", err)
		}
		changes = append(changes, change)
	}
	return changes, nil
}

// sort puts the edits in order, and drops those that lie in text which another removes.
func (s *sheet) sort() {
	slices.SortStableFunc(s.edits, func(a, b edit) int {
		return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to), cmp.Compare(a.rank, b.rank))
	})
	done := token.NoPos
	s.edits = slices.DeleteFunc(s.edits, func(e edit) bool {
		inside := e.from < done
		done = max(done, e.to)
		return inside
	})
}

// importEdits adds the imports of the new code, and removes those that only replaced code used.
func (s *sheet) importEdits(fset *token.FileSet) (edits []analysis.TextEdit) {
	kept, lost := maps.Clone(s.needed), map[*types.PkgName]bool{}
	dotted := map[*types.Package]*types.PkgName{}
	for _, spec := range s.Syntax.Imports {
		if local := s.PkgNameOf(spec); local != nil && local.Name() == "." {
			dotted[local.Imported()] = local
		}
	}
	for node := range ast.Preorder(s.Syntax) {
		id, _ := node.(*ast.Ident)
		local, _ := s.Uses[id].(*types.PkgName)
		if obj := s.Uses[id]; local == nil && obj != nil && obj.Pkg() != nil && obj.Parent() == obj.Pkg().Scope() {
			local = dotted[obj.Pkg()]
		}
		if local != nil && s.removes(id.Pos()) {
			lost[local] = true
		} else if local != nil {
			kept[local] = true
		}
	}
	header := imports.Of(fset, s.Syntax)
	for _, spec := range s.Syntax.Imports {
		if local := s.PkgNameOf(spec); lost[local] && !kept[local] {
			edits = append(edits, header.Remove(spec))
		}
	}
	if len(edits) == 0 && len(s.imports) == 1 {
		if joined := header.Join(s.imports[0].name, s.imports[0].path); joined != nil {
			return joined
		}
	}
	for _, added := range s.imports {
		edits = append(edits, header.Add(added.name, added.path))
	}
	return edits
}

// removes reports whether the edits, which are sorted, take away the text at a position.
func (s *sheet) removes(pos token.Pos) bool {
	i, _ := slices.BinarySearchFunc(s.edits, pos, func(e edit, pos token.Pos) int { return cmp.Or(cmp.Compare(e.to, pos), -1) })
	return i < len(s.edits) && s.edits[i].from <= pos
}
