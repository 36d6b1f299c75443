package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
)

// Closures and pointers assign at times that no graph shows. Such a definition may reach any later use,
// and if it competes with another, it is open which constant arrives. Then none does.

// indexAddress notes that a local string can change from here on: rows.Scan(&s), or p := &s.
func (w *walker) indexAddress(cur *syntax.Cursor, e *ast.UnaryExpr) {
	id, _ := ast.Unparen(e.X).(*ast.Ident)
	v, ok := w.Info.Uses[id].(*types.Var)
	if !ok || v.Kind() == types.PackageVar || !w.model.IsString(v.Type()) {
		return
	}
	switch parent := cur.Parent().Node().(type) {
	case *ast.CallExpr, *ast.ValueSpec:
	case *ast.AssignStmt:
		name, _ := parent.Lhs[0].(*ast.Ident)
		if pointer, ok := w.Info.ObjectOf(name).(*types.Var); !ok || pointer.Kind() == types.PackageVar {
			return // a pointer that is kept, as in req.Name = &s, is there to be read
		}
	default:
		return
	}
	w.define(v, &def{kind: escapes, at: cur.Parent().Node().End(), cur: cur, compute: func() value.Value { return value.Opaque }})
}

// reaching returns the definition that a use at pos in fn sees, or nil.
func (s *search) reaching(fn *Function, pos token.Pos) *def {
	var unordered []*def
	for _, d := range s.local.unordered {
		switch {
		case d.kind == escapes && syntax.Contains(d.cur.Node(), pos) && s.CallAt(d.cur.Parent().Node()) == nil:
			// What p := &s points to changes with s.
			unordered = append(unordered, s.local.after(d.at)...)
		case d.at > pos || d.fn.timing == deferred && !s.local.isResult:
		case d.kind == escapes || d.fn != fn && syntax.Contains(fn.Syntax, d.at):
			unordered = append(unordered, d)
		}
	}
	return s.compete(s.ordered(fn, pos), unordered)
}

// captured returns the definition that a literal sees when it starts.
func (s *search) captured(lit *Function) *def {
	made := s.reaching(lit.Outer, lit.Syntax.Pos())
	if lit.timing == immediate {
		return made
	}
	return s.compete(made, s.local.after(lit.Syntax.Pos()))
}

// compete returns the definition that is the ordered one or any of the unordered.
func (s *search) compete(ordered *def, unordered []*def) *def {
	if len(unordered) == 0 || ordered == nil && s.barred != nil {
		return ordered
	}
	s.local.shapesRead += len(unordered) // each has one at least, though doubt may leave none
	all, rivals := merged(append(slices.Clip(unordered), ordered)), 0
	if ordered != nil && ordered.kind != zeroes {
		rivals++
	}
	for _, d := range unordered {
		switch d.kind {
		case replaces:
			rivals++
		case escapes:
			rivals += 2
		}
	}
	if rivals < 2 {
		return all
	}
	return &def{kind: merges, at: all.at, merged: []*def{all}, compute: func() value.Value { return s.valueOf(all).Doubted() }}
}
