package gosql

import (
	"go/ast"
	"go/token"

	"github.com/idlint/idlint/internal/model/schema/layout"
)

func (w *walker) results(s *ast.ReturnStmt) {
	for i, e := range s.Results {
		if v := w.eval(e); i == 0 {
			w.frame.results = append(w.frame.results, v)
		} else {
			w.force(v)
		}
	}
	if named := w.stack[len(w.stack)-1].signature.Results; len(s.Results) == 0 && named != nil && len(named.List) > 0 && len(named.List[0].Names) > 0 {
		if local := w.frame.find(w.Info.Defs[named.List[0].Names[0]]); local != nil {
			w.frame.results = append(w.frame.results, local.value)
		}
	}
}

func (w *walker) locals(decl *ast.GenDecl) {
	for _, spec := range decl.Specs {
		spec, ok := spec.(*ast.ValueSpec)
		for i := 0; ok && i < len(spec.Names); i++ {
			switch name := spec.Names[i]; {
			case i < len(spec.Values):
				w.declare(name, w.force(w.eval(spec.Values[i])))
			case decl.Tok == token.VAR && len(spec.Values) == 0 && isString(w.Info.TypeOf(name)):
				w.declare(name, text{})
			default:
				w.declare(name, nil)
			}
		}
	}
}

func (w *walker) declare(name ast.Expr, v value) *variable {
	local := &variable{value: v, branches: w.branches}
	if id, ok := name.(*ast.Ident); ok && w.Info.ObjectOf(id) != nil {
		w.frame.variables[w.Info.ObjectOf(id)] = local
	}
	return local
}

func (w *walker) assignment(s *ast.AssignStmt) {
	for i, target := range s.Lhs {
		var v value
		if s.Tok == token.ADD_ASSIGN && isString(w.Info.TypeOf(target)) {
			v = w.concat(w.eval(target), target, s.Rhs[0])
		} else if i < len(s.Rhs) && (s.Tok == token.ASSIGN || s.Tok == token.DEFINE) {
			v = w.force(w.eval(s.Rhs[i]))
		}
		id, _ := target.(*ast.Ident)
		switch local := w.frame.find(w.Info.Uses[id]); {
		case w.Info.Defs[id] != nil:
			w.declare(id, v)
		case local != nil:
			local.assign(v, w.branches > local.branches && (i >= len(s.Rhs) || s.Tok == token.ASSIGN && !w.Mentions(s.Rhs[i], w.VariableOf(id))))
		default:
			w.store(target, v)
		}
	}
}

// assign gives a variable a value, or if that only may happen, one more that it can have.
func (v *variable) assign(to value, perhaps bool) {
	if old, ok := v.value.(text); perhaps && (!ok || len(old.pieces) > 0) {
		to = listOf(choice, v.value, to)
	}
	v.value = to
}

// store executes what is put where the walk loses sight of it: registry[3] = up, or m.Up = up.
func (w *walker) store(target ast.Expr, v value) {
	if name := w.NameOf(target); !runnable(v) || isUndo(name) || isProse(name) || !w.isFor(dialectsIn(name)) {
		return
	}
	if index, ok := target.(*ast.IndexExpr); ok {
		key, _ := plain(w.eval(index.Index))
		v = inStep(v, w.step.within(target.Pos()).numbered(layout.Version(key)))
	}
	w.run(v)
}
