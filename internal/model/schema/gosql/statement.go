package gosql

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/idlint/idlint/internal/model/schema/layout"
)

// block walks statements, and reports whether they are sure to leave the function or the round of a loop.
func (w *walker) block(statements []ast.Stmt) (leaves bool) {
	var forks []fork
	for _, s := range statements {
		if leaves = w.statement(s, &forks); leaves {
			break
		}
	}
	for _, f := range slices.Backward(forks) {
		w.keepInstall(f.start, f.middle)
	}
	return leaves
}

// A fork is a branch that executed DDL and returned, so that the rest of its block is another path.
type fork struct{ start, middle int }

func (w *walker) statement(s ast.Stmt, forks *[]fork) (leaves bool) {
	if !w.spend(1) {
		return true
	}
	switch s := s.(type) {
	case *ast.ExprStmt:
		w.run(w.eval(s.X))
	case *ast.GoStmt:
		w.run(w.eval(s.Call))
	case *ast.SendStmt:
		w.run(w.eval(s.Value))
	case *ast.AssignStmt:
		w.assignment(s)
	case *ast.DeclStmt:
		w.locals(s.Decl.(*ast.GenDecl))
	case *ast.ReturnStmt:
		w.results(s)
		return true
	case *ast.BranchStmt:
		return s.Tok == token.CONTINUE
	case *ast.BlockStmt:
		return w.block(s.List)
	case *ast.LabeledStmt:
		return w.statement(s.Stmt, forks)
	case *ast.IfStmt:
		return w.ifStatement(s, forks)
	case *ast.SwitchStmt:
		w.statement(s.Init, forks)
		return w.switchStatement(s.Body, s.Tag == nil)
	case *ast.TypeSwitchStmt:
		return w.switchStatement(s.Body, false)
	case *ast.SelectStmt:
		for _, clause := range s.Body.List {
			w.branch(clause.(*ast.CommClause).Body...)
		}
	case *ast.ForStmt:
		w.loop(s.Body)
	case *ast.RangeStmt:
		w.rangeStatement(s)
	}
	return false
}

// branch walks statements that may or may not run.
func (w *walker) branch(statements ...ast.Stmt) bool {
	w.branches++
	defer func() { w.branches-- }()
	return w.block(statements)
}

func (w *walker) loop(body *ast.BlockStmt) {
	w.loops++
	w.branch(body)
	w.loops--
}

func (w *walker) rangeStatement(s *ast.RangeStmt) {
	items, known := elements(w.eval(s.X))
	if !known {
		w.declare(s.Key, nil)
		w.declare(s.Value, nil)
		w.loop(s.Body)
	}
	for _, item := range items {
		if w.declare(s.Key, nil); item.key != "" && s.Key != nil {
			w.declare(s.Key, w.textAt(s.Key, item.key))
		}
		w.declare(s.Value, item.value)
		w.loops++
		w.block(s.Body.List)
		w.loops--
	}
}

func (w *walker) ifStatement(s *ast.IfStmt, forks *[]fork) bool {
	w.statement(s.Init, forks)
	w.force(w.eval(s.Cond))
	switch w.decide(s.Cond) {
	case holds:
		return w.block(s.Body.List)
	case fails:
		return w.statement(s.Else, forks)
	}
	start, recursed := len(w.out), w.recursed
	leaves := w.branch(s.Body)
	middle := len(w.out)
	mayInstall := middle > start && w.loops == 0 && w.recursed == recursed && !w.countsVersions(s.Cond)
	if s.Else == nil {
		if leaves && mayInstall {
			*forks = append(*forks, fork{start, middle})
		}
		return false
	}
	elseLeaves := w.branch(s.Else)
	if mayInstall && leaves {
		*forks = append(*forks, fork{start, middle})
	} else if mayInstall {
		w.keepInstall(start, middle)
	}
	return leaves && elseLeaves
}

// countsVersions reports whether a condition holds a number above 0, and so picks one migration of several.
func (w *walker) countsVersions(condition ast.Expr) bool {
	for node := range ast.Preorder(condition) {
		if lit, ok := node.(*ast.BasicLit); ok && lit.Kind == token.INT && lit.Value != "0" {
			return true
		}
	}
	return false
}

func (w *walker) switchStatement(body *ast.BlockStmt, tagless bool) bool {
	decide := w.matches
	if tagless {
		decide = w.decide
	}
	var open []*ast.CaseClause
	var fallback *ast.CaseClause
	for _, s := range body.List {
		clause, verdict := s.(*ast.CaseClause), fails
		for _, e := range clause.List {
			verdict = either(verdict, decide(e))
		}
		switch {
		case clause.List == nil:
			fallback = clause
		case verdict == holds:
			return w.clause(body.List[slices.Index(body.List, s):])
		case verdict == undecided:
			open = append(open, clause)
		}
	}
	if fallback != nil && len(open) == 0 {
		return w.block(fallback.Body)
	} else if fallback != nil {
		open = append(open, fallback)
	}
	var forks []fork
	for _, clause := range open {
		start, recursed := len(w.out), w.recursed
		w.branch(clause.Body...)
		if len(w.out) > start && w.loops == 0 && w.recursed == recursed && !fallsThrough(clause) && !slices.ContainsFunc(clause.List, w.countsVersions) {
			forks = append(forks, fork{start, len(w.out)})
		}
	}
	for _, f := range slices.Backward(forks) {
		w.keepInstall(f.start, f.middle)
	}
	return false
}

// clause walks the first of a switch's clauses, and those that it falls through to.
func (w *walker) clause(clauses []ast.Stmt) bool {
	first := clauses[0].(*ast.CaseClause)
	return w.block(first.Body) || fallsThrough(first) && len(clauses) > 1 && w.clause(clauses[1:])
}

func fallsThrough(clause *ast.CaseClause) bool {
	if len(clause.Body) == 0 {
		return false
	}
	last, ok := clause.Body[len(clause.Body)-1].(*ast.BranchStmt)
	return ok && last.Tok == token.FALLTHROUGH
}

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

func (w *walker) declare(name ast.Expr, v value) {
	if id, ok := name.(*ast.Ident); ok && w.Info.ObjectOf(id) != nil {
		w.frame.variables[w.Info.ObjectOf(id)] = &variable{v, w.branches}
	}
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
		v = inStep(v, step{w.step.within(target.Pos()).path, layout.Version(key)})
	}
	w.run(v)
}
