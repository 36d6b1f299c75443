package gosql

import (
	"go/ast"
	"go/token"
	"slices"
)

// block walks statements, and reports whether they are sure to leave the function or the round of a loop.
func (w *walker) block(statements []ast.Stmt) (leaves bool) {
	var forks []fork
	for _, s := range statements {
		leaves = w.statement(s, &forks)
		if leaves {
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

// maxRounds is the length past which a list with no DDL is taken for data, and not for tables or columns.
const maxRounds = 200

func (w *walker) rangeStatement(s *ast.RangeStmt) {
	over := w.eval(s.X)
	items, known := elements(over)
	sameRounds := s.Value == nil && len(items) > 0 && items[0].key == "" // for i := range all[n].statements
	if isData := len(items) > maxRounds && !runnable(over) && !w.holdsDDL(s.Body); !known || sameRounds || isData {
		items = nil
		w.declare(s.Key, nil)
		w.declare(s.Value, nil)
		w.loop(s.Body)
	}
	for _, item := range items {
		if w.declare(s.Key, nil); item.key != "" && s.Key != nil {
			w.declare(s.Key, w.textAt(s.Key, item.key)).ranges = true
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
	verdict := w.decide(s.Cond)
	if _, hasElse := s.Else.(*ast.BlockStmt); hasElse && w.asksForUp(s.Cond) {
		verdict = holds
	}
	switch verdict {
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
