package gosql

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/schema/layout"
)

// code is a package that holds DDL.
type code struct {
	*model.Package
	declarations []*declaration // in the order of their files' versions, and then of the source
	byObject     map[types.Object]*declaration
	methods      map[*types.TypeName][]*declaration
	roots        []*declaration
	scripts      map[scriptKey]*script // nil for a text that is no DDL
	builders     map[ast.Node]*Builder
}

// A declaration is a top-level function, variable or constant.
type declaration struct {
	name     string
	file     *scope.File
	node     ast.Node // the function, or the value
	receiver *types.TypeName
	version  []string // of its file
	embeds   string   // the file of a //go:embed

	mentions, users []*declaration
	leadsToDDL      bool
	isRoot          bool
}

// index completes c. It returns nil for a package that holds no DDL.
func index(c *code) *code {
	files := slices.DeleteFunc(slices.Clone(c.Scope.Files), func(f *scope.File) bool { return f.LeftOut != "" })
	if !slices.ContainsFunc(files, func(f *scope.File) bool { return c.holdsDDL(f.Syntax) }) {
		return nil
	}
	slices.SortStableFunc(files, func(a, b *scope.File) int { return layout.CompareNames(a.Path, b.Path) })
	c.byObject, c.methods, c.scripts = map[types.Object]*declaration{}, map[*types.TypeName][]*declaration{}, map[scriptKey]*script{}
	for _, file := range files {
		for _, decl := range file.Syntax.Decls {
			c.declare(file, decl)
		}
	}
	for _, d := range c.declarations {
		c.noteMentions(d)
	}
	for _, d := range c.declarations {
		if c.holdsDDL(d.node) {
			d.lead()
		}
	}
	c.findRoots()
	return c
}

// holdsDDL reports whether a node has a builder, or a string with DDL that is more than a message.
func (c *code) holdsDDL(node ast.Node) (found bool) {
	ast.PreorderStack(node, nil, func(node ast.Node, outer []ast.Node) bool {
		if lit, ok := node.(*ast.BasicLit); ok && lit.Kind == token.STRING && mentionsDDL(lit.Value) {
			var call *ast.CallExpr
			if len(outer) > 0 {
				call, _ = outer[len(outer)-1].(*ast.CallExpr)
			}
			found = found || call == nil || !c.onlyTells(call) || writesText().MatchString(c.NameOf(call.Fun))
		}
		found = found || c.builders != nil && c.builders[node] != nil
		return !found
	})
	return found
}

func (c *code) declare(file *scope.File, decl ast.Decl) {
	version := layout.Version(path.Base(file.Path))
	add := func(name *ast.Ident, node ast.Node) *declaration {
		d := &declaration{name: name.Name, file: file, node: node, version: version}
		c.declarations, c.byObject[c.Info.Defs[name]] = append(c.declarations, d), d
		delete(c.byObject, nil)
		return d
	}
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Body == nil {
			return
		}
		if d := add(decl.Name, decl); decl.Recv != nil && len(decl.Recv.List) == 1 {
			d.receiver = syntax.NamedType(c.Info.TypeOf(decl.Recv.List[0].Type))
			c.methods[d.receiver] = append(c.methods[d.receiver], d)
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			spec, ok := spec.(*ast.ValueSpec)
			if !ok {
				continue
			}
			for i, value := range spec.Values[:min(len(spec.Values), len(spec.Names))] {
				add(spec.Names[i], value)
			}
			if file := embedded(cmp.Or(spec.Doc, decl.Doc)); file != "" {
				add(spec.Names[0], spec.Names[0]).embeds = file
			}
		}
	}
}

// embedded returns the one SQL file that a //go:embed names, or "".
func embedded(doc *ast.CommentGroup) string {
	if doc == nil {
		return ""
	}
	for _, comment := range doc.List {
		if file, ok := strings.CutPrefix(comment.Text, "//go:embed "); ok && isScriptName(strings.Trim(file, ` "`)) {
			return strings.Trim(file, ` "`)
		}
	}
	return ""
}

func (c *code) noteMentions(d *declaration) {
	for node := range ast.Preorder(d.node) {
		id, ok := node.(*ast.Ident)
		if !ok {
			continue
		}
		if other := c.declarationOf(c.Info.Uses[id]); other != nil && other != d {
			d.mentions, other.users = append(d.mentions, other), append(other.users, d)
		}
	}
}

func (c *code) declarationOf(obj types.Object) *declaration {
	if fn, ok := obj.(*types.Func); ok {
		obj = fn.Origin()
	}
	return c.byObject[obj]
}

func (d *declaration) lead() {
	if !d.leadsToDDL {
		d.leadsToDDL = true
		for _, user := range d.users {
			user.lead()
		}
	}
}

// findRoots finds where the walks start: at what leads to DDL and is used, if at all, from outside the package.
func (c *code) findRoots() {
	isAside := func(d *declaration) bool {
		fn, ok := d.node.(*ast.FuncDecl)
		return ok && scope.TakesTesting(c.Info, fn.Type) || isUndo(d.name) || isUndoFile(path.Base(d.file.Path))
	}
	c.leadThroughTypes()
	reached := map[*declaration]bool{}
	var reach func(*declaration)
	reach = func(d *declaration) {
		if !reached[d] {
			reached[d] = true
			for _, other := range d.mentions {
				reach(other)
			}
		}
	}
	unused := func(d *declaration) bool {
		return len(d.users) == 0 || ast.IsExported(d.name) && !slices.ContainsFunc(d.users, func(user *declaration) bool { return !isAside(user) })
	}
	inCycle := func(d *declaration) bool { _, isFunc := d.node.(*ast.FuncDecl); return isFunc && !reached[d] }
	for _, starts := range []func(*declaration) bool{unused, inCycle} {
		for _, d := range c.declarations {
			if d.leadsToDDL && starts(d) {
				reach(d)
				d.isRoot = !isAside(d)
				if d.isRoot {
					c.roots = append(c.roots, d)
				}
			}
		}
	}
	c.sortRoots()
}

// leadThroughTypes finds the lists of migrations that are types: []Migration{addOrders{}, &dropCarts{}}.
func (c *code) leadThroughTypes() {
	for _, d := range c.declarations {
		for node := range ast.Preorder(d.node) {
			if e, ok := node.(ast.Expr); ok && !d.leadsToDDL && slices.ContainsFunc(c.methods[c.builtType(e)], (*declaration).runsByInterface) {
				d.lead()
			}
		}
	}
}

func (d *declaration) runsByInterface() bool {
	return d.receiver != nil && d.leadsToDDL && len(d.users) == 0
}

// builtType returns the named type of T{…} or new(T), or nil.
func (c *code) builtType(e ast.Expr) *types.TypeName {
	_, isLiteral := e.(*ast.CompositeLit)
	if call, ok := e.(*ast.CallExpr); isLiteral || ok && c.Builtin(call) == "new" {
		return syntax.NamedType(c.Info.TypeOf(e))
	}
	return nil
}

// sortRoots puts first what runs as the program starts, and last the methods that a list may call through an interface.
func (c *code) sortRoots() {
	namesakes := map[string]int{}
	for _, d := range c.roots {
		namesakes[d.name]++
	}
	rank := func(d *declaration) int {
		switch {
		case d.receiver != nil:
			return 1 + min(namesakes[d.name], 2)
		case d.name == "init" || d.name == "_":
			return 0
		}
		return 1
	}
	slices.SortStableFunc(c.roots, func(a, b *declaration) int { return rank(a) - rank(b) })
}
