package change

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"sort"

	"github.com/idlint/idlint/internal/base/lists"
	"github.com/idlint/idlint/internal/base/syntax"
)

// An outline is the expressions of a piece, indexed. Each list is in the order of the source.
type outline struct {
	leaves   []*syntax.Cursor            // names and literals
	mentions map[string][]*syntax.Cursor // by name
	fillers  map[string][]*syntax.Cursor // those of the statements that the twin lacks, by the name of the place that they fill
}

func (p *piece) outline() *outline {
	if p.indexed != nil {
		return p.indexed
	}
	o := &outline{mentions: map[string][]*syntax.Cursor{}, fillers: map[string][]*syntax.Cursor{}}
	for _, root := range p.roots {
		syntax.Walk(syntax.Root(p.file.syntax).Child(root), func(node ast.Node, here func() *syntax.Cursor) bool {
			switch node := node.(type) {
			case *ast.Ident:
				o.leaves, o.mentions[node.Name] = append(o.leaves, here()), append(o.mentions[node.Name], here())
			case *ast.BasicLit:
				o.leaves = append(o.leaves, here())
			}
			if _, ok := node.(ast.Expr); ok && p.statementAt(p.indexOf(node)).unique {
				for _, to := range p.placesFilledBy(here()) {
					o.fillers[to.name] = append(o.fillers[to.name], here())
				}
			}
			return true
		})
	}
	p.indexed = o
	return o
}

// fills reports whether a piece may put something into a field or give it to a function.
func (p *piece) fills(to place) bool { return p.outline().mentions[to.name] != nil }

// indexOf returns the index of the statement in which a node starts.
func (p *piece) indexOf(node ast.Node) int {
	at := p.file.lines.PositionFor(min(node.Pos(), p.file.syntax.FileEnd), false)
	return p.indexAt(at.Line, at.Column)
}

// leafAt returns the first name or literal that ends after a place, or nil.
func (p *piece) leafAt(line, column int) *syntax.Cursor {
	leaves := p.outline().leaves
	if len(leaves) == 0 || line < 1 || line > p.file.lines.LineCount() {
		return nil
	}
	if rest := after(leaves, p.file.lines.LineStart(line)+token.Pos(column-1)); len(rest) > 0 {
		return rest[0]
	}
	return nil
}

func after(list []*syntax.Cursor, pos token.Pos) []*syntax.Cursor {
	return list[sort.Search(len(list), func(i int) bool { return list[i].Node().End() > pos }):]
}

// reads returns where a variable is read after an assignment, until its scope ends or it is declared again.
func (o *outline) reads(name string, assignment *syntax.Cursor) (list []*syntax.Cursor) {
	scope, later := assignment.Parent().Node(), after(o.mentions[name], assignment.Node().End())
	for _, use := range first(later, maxPassed) {
		if defines(assignment.Node()) && use.Node().Pos() >= scope.End() {
			break
		}
		switch parent := use.Parent().Node().(type) {
		case *ast.AssignStmt:
			if !slices.Contains(parent.Lhs, use.Node().(ast.Expr)) {
				list = append(list, use)
			} else if defines(parent) && use.Parent().Parent().Node() == scope {
				return list
			}
		case *ast.SelectorExpr:
			if parent.X == use.Node() {
				list = append(list, use)
			}
		default:
			list = append(list, use)
		}
	}
	return list
}

func defines(node ast.Node) bool {
	assignment, ok := node.(*ast.AssignStmt)
	return ok && assignment.Tok == token.DEFINE
}

// signature returns that of a function, and an empty one for any other piece.
func (p *piece) signature() *ast.FuncType {
	if len(p.roots) > 0 && syntax.Is[*ast.FuncDecl](p.roots[0]) {
		return p.roots[0].(*ast.FuncDecl).Type
	}
	return &ast.FuncType{Params: &ast.FieldList{}}
}

// parameters returns the names of a function's, in their order.
func (p *piece) parameters() []string { return namesOf(p.signature().Params) }

// yields reports whether those who name a piece get the value of a variable: the piece itself, or a named result.
func (p *piece) yields(variable string) bool {
	results := p.signature().Results
	return variable == p.name || results != nil && slices.Contains(namesOf(results), variable)
}

func namesOf(fields *ast.FieldList) []string {
	declared := lists.Gather(fields.List, func(group *ast.Field) []*ast.Ident { return group.Names })
	return lists.Map(declared, (*ast.Ident).String)
}

// A target is a function that a call may run: a piece, or a literal in one.
type target struct {
	piece      *piece
	parameters []string
}

// callees returns a call's targets: a closure in a variable, functions of the changed files, or one of the caller's own package.
func (p *piece) callees(call *ast.CallExpr) []target {
	name, isBare := lastName(call.Fun), syntax.Is[*ast.Ident](call.Fun)
	if mentions := p.outline().mentions[name]; isBare && len(mentions) > 0 && defines(mentions[0].Parent().Node()) {
		if literal, ok := mentions[0].Parent().Node().(*ast.AssignStmt).Rhs[0].(*ast.FuncLit); ok {
			return []target{{p, namesOf(literal.Type.Params)}}
		}
	}
	statement := p.statementAt(p.indexOf(call))
	called := lists.Filter(statement.calls, func(f *piece) bool { return f.bareName() == name })
	if len(called) == 0 && isBare && statement.unique && types.Universe.Lookup(name) == nil {
		called = lists.Without([]*piece{p.version.declaration(p.dir(), name)}, []*piece{nil})
	}
	return lists.Map(called, func(f *piece) target { return target{f, f.parameters()} })
}
