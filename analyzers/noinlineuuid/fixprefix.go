package noinlineuuid

import (
	"go/ast"
	"go/constant"
	"go/token"
	"strconv"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/generators"
	"github.com/idlint/idlint/internal/result/finding"
)

// fixPrefixed hands a registered prefix to the generator function that joins it as the code did, as the registry's constant if it has one:
//
//	"ord_" + uuid.NewString()
//	ids.New(ids.PrefixOrder)
func (f fixer) fixPrefixed(mint *syntax.Cursor, spelling ast.Expr, old generators.Minter) *finding.Fix {
	for mint.Node() != spelling {
		mint = mint.Parent()
	}
	join, head := f.joinAround(mint)
	if join == nil {
		return nil
	}
	var fits []generators.Func
	for _, g := range f.reach {
		for _, fn := range g.Prefixers {
			prefix, ok := strings.CutSuffix(head, fn.Separator)
			if ok && fn.Minter.Replaces(old) && len(f.pass.Policy.Registry.Declared(prefix)) > 0 {
				fits = append(fits, fn)
			}
		}
	}
	if len(fits) != 1 {
		return nil
	}
	fn := fits[0]
	name, added := f.Import(join, fn.Package.Path, fn.Package.Name)
	if name == "" {
		return nil
	}
	prefix := strings.TrimSuffix(head, fn.Separator)
	argument := strconv.Quote(prefix)
	for _, c := range fn.Package.Constants {
		if c.Value == prefix && (c.Type == "" || c.Type == fn.PrefixType) {
			argument = name + "." + c.Name
			break
		}
	}
	return f.Replace(join, fixTitle+name+"."+fn.Name, name+"."+fn.Name+"("+argument+")", added)
}

// joinAround returns the expression that puts a literal, and nothing else, before a mint, with that literal's text.
func (f fixer) joinAround(mint *syntax.Cursor) (join ast.Expr, head string) {
	literal := func(e ast.Expr) string {
		if lit, ok := e.(*ast.BasicLit); ok && lit.Kind == token.STRING {
			return constant.StringVal(f.pass.TypesInfo.Types[lit].Value)
		}
		return ""
	}
	switch outer := mint.Parent().Node().(type) {
	case *ast.BinaryExpr:
		if outer.Op == token.ADD && outer.Y == mint.Node() && typeString(f.pass.TypesInfo.TypeOf(outer)) == "string" {
			return outer, literal(outer.X)
		}
	case *ast.CallExpr:
		callee := f.pass.Flow.CalleeAt(outer)
		if _, called := mint.Node().(*ast.CallExpr); called && callee != nil && callee.Symbol == "fmt.Sprintf" && len(outer.Args) == 2 {
			if head, ok := strings.CutSuffix(literal(outer.Args[0]), "%s"); ok && !strings.Contains(head, "%") {
				return outer, head
			}
		}
	}
	return nil, ""
}
