package inject

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/workflow/inject/index"
)

// An editor makes the edits for one port.
type editor struct {
	*graph
	*draft

	variables map[ast.Node]string // the generator's name in each function
	fields    map[*index.Structure]string
	made      []*construction
}

// meet makes the edits of some needs.
func (d *draft) meet(g *graph, needs []*need) {
	e := &editor{graph: g, draft: d, variables: map[ast.Node]string{}, fields: map[*index.Structure]string{}}
	for _, n := range needs {
		if n.edit != nil {
			n.edit(e)
		}
	}
	for _, c := range e.made {
		e.declareGenerator(c)
	}
}

func (e *editor) portType(f *index.File, at token.Pos) string {
	return e.qualifier(f, at, e.port.Pkg().Path(), e.port.Pkg().Name()) + e.port.Name()
}

func (e *editor) constructor(f *index.File, at token.Pos) string {
	text := e.qualifier(f, at, e.port.Pkg().Path(), e.port.Pkg().Name()) + e.port.constructor
	if e.port.address {
		return "&" + text
	}
	return text
}

// generatorName is what a new parameter, variable or field is called. It leaves the name ids to the package.
const generatorName = "idGen"

// variableName returns the name of the generator that a function is passed, or makes.
func (e *editor) variableName(fn index.Place) string {
	if e.variables[fn.Node()] == "" {
		e.variables[fn.Node()] = e.freshName(fn.Declaration(), generatorName)
	}
	return e.variables[fn.Node()]
}

// fieldName returns the name of a struct's new field, which hides no other and makes none ambiguous.
func (e *editor) fieldName(s *index.Structure) string {
	if e.fields[s] != "" {
		return e.fields[s]
	}
	name, fields := generatorName, fieldsOf(s)
	if e.usedOutside[s] || len(fields) > 0 && !slices.ContainsFunc(fields, func(f *types.Var) bool { return !f.Exported() }) && s.Obj.Exported() ||
		slices.ContainsFunc(s.Builds, func(b index.Build) bool { return b.Pkg.Path() != s.Obj.Pkg().Path() }) {
		name = "IDGen"
	}
	holders := append(s.Embedders(), s.Obj.Type())
	e.fields[s] = e.claim(s, name, func(name string) bool {
		return slices.ContainsFunc(holders, func(typ types.Type) bool {
			found, ambiguous, _ := types.LookupFieldOrMethod(typ, true, s.Obj.Pkg(), name)
			return found != nil || ambiguous != nil
		})
	})
	return e.fields[s]
}

// addField puts the field last, where a literal without keys can take it.
func (e *editor) addField(s *index.Structure) {
	for _, decl := range s.Decls {
		list := decl.Node().(*ast.TypeSpec).Type.(*ast.StructType).Fields
		text := e.fieldName(s) + " " + e.portType(decl.File, list.Closing) + "\n"
		if last := len(list.List) - 1; last < 0 && e.line(list.Opening) == e.line(list.Closing) || last >= 0 && e.line(list.List[last].End()) == e.line(list.Closing) {
			text = "\n" + text
		}
		e.replace(decl.File, list.Closing, list.Closing, text)
	}
}

// addParameter puts the parameter last, or before one that is variadic.
func (e *editor) addParameter(decl index.Place) {
	params := decl.Node().(*ast.FuncDecl).Type.Params
	i := len(params.List)
	if i > 0 && syntax.Is[*ast.Ellipsis](params.List[i-1].Type) {
		i--
	}
	list := e.list(decl.File, params, params.Opening, params.Closing, nodes(params.List))
	if len(list.added) == 0 {
		for _, param := range params.List {
			if param.Names == nil {
				e.replaceLast(decl.File, param.Pos(), "_ ")
			}
		}
	}
	list.add(i, e.variableName(decl)+" "+e.portType(decl.File, params.Opening))
}

func (e *editor) addArgument(at index.Place, i int, text string) {
	call := at.Node().(*ast.CallExpr)
	e.list(at.File, call, call.Lparen, call.Rparen, nodes(call.Args)).add(i, text)
}

// fill gives the generator to a field in a literal, or in a struct that the literal has left out so far.
func (e *editor) fill(b index.Build, field, generator string) {
	if e.literals[b.Node()] == nil {
		e.literals[b.Node()] = &literal{Place: b.Place}
		e.order = append(e.order, e.literals[b.Node()])
	}
	within := e.literals[b.Node()]
	for _, step := range b.Path {
		named := syntax.NamedType(step.Type())
		opening := step.Name() + ": " + e.qualifier(b.File, b.Node().Pos(), named.Pkg().Path(), named.Pkg().Name()) + named.Name()
		i := slices.IndexFunc(within.inner, func(l *literal) bool { return l.opening == opening })
		if i < 0 {
			i, within.inner = len(within.inner), append(within.inner, &literal{opening: opening})
		}
		within = within.inner[i]
	}
	within.fields = append(within.fields, [2]string{field, generator})
}

// A literal holds what a composite literal gains.
type literal struct {
	index.Place
	opening string // of an inner one: Field: Type
	fields  [][2]string
	inner   []*literal
}

func (l *literal) elements(keyed bool) (list []string) {
	for _, inner := range l.inner {
		list = append(list, inner.opening+"{"+strings.Join(inner.elements(true), ", ")+"}")
	}
	for _, field := range l.fields {
		if keyed {
			list = append(list, field[0]+": "+field[1])
		} else {
			list = append(list, field[1])
		}
	}
	return list
}

func (d *draft) writeLiteral(l *literal) {
	switch node := l.Node().(type) {
	case *ast.CompositeLit:
		for _, text := range l.elements(len(node.Elts) == 0 || syntax.Is[*ast.KeyValueExpr](node.Elts[0])) {
			d.list(l.File, node, node.Lbrace, node.Rbrace, nodes(node.Elts)).add(len(node.Elts), text)
		}
	case *ast.CallExpr: // new(T)
		opening, closing := "&", "{"+strings.Join(l.elements(true), ", ")+"}"
		switch l.Parent().Node().(type) {
		case *ast.CallExpr, *ast.KeyValueExpr, *ast.CompositeLit, *ast.ReturnStmt, *ast.ValueSpec:
		default:
			if syntax.StatementsOf(cmp.Or(l.Parent().Parent(), l.Parent()).Node()) == nil || !syntax.Is[*ast.AssignStmt](l.Parent().Node()) {
				opening, closing = "("+opening, closing+")"
			}
		}
		d.replace(l.File, node.Pos(), node.Args[0].Pos(), opening)
		d.replace(l.File, node.Args[0].End(), node.End(), closing)
	}
}
