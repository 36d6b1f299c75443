package rewrite

import (
	"go/ast"
	"go/types"
	"go/version"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/result/finding"
)

// Secret returns the fix that makes a secret with crypto/rand.Text, or nil. The expression must be a call that gives a bare ULID
// which can be guessed. That has the 26 capitals and digits that Text has, so whatever stores the one can store the other.
func (b *Batch) Secret(e ast.Expr) *finding.Fix {
	m, file := b.pass.Flow, b.pass.Scope.FileAt(e.Pos())
	v := m.Eval(e)
	if file == nil || len(v) != 1 || len(v[0]) != 1 || !types.Identical(b.pass.TypesInfo.TypeOf(e), types.Typ[types.String]) || !b.onlyMints(e) {
		return nil
	}
	id := v[0][0]
	if id.Kind != model.Fresh || !id.Has(model.Guessable) || id.Has(model.Piece) || model.SchemeOf(id) != catalog.ULID {
		return nil
	}
	// It must be nothing but a secret: no record's ID as well, and not read back as a ULID.
	parses := func(c *model.Call) bool {
		return c.Callee != nil && model.HasRole[catalog.Parse](c.Callee) && m.Class(c.ResultType(0)).ID.Scheme == catalog.ULID
	}
	if len(m.Reaches(id.Node, model.IDSink)) > 0 || slices.ContainsFunc(m.Calls, parses) {
		return nil
	}
	if module := b.pass.Module; module == nil || version.Compare("go"+strings.TrimPrefix(module.GoVersion, "go"), "go1.24") < 0 {
		return nil
	}
	name, added := b.Import(e, "crypto/rand", "rand", "cryptorand")
	if name == "" {
		return nil
	}
	return b.Replace(e, "Call "+name+".Text", name+".Text()", added)
}

// onlyMints matches ulid.Make().String() and ids.New(): a library's or the generator's function, with no operand that would be lost.
func (b *Batch) onlyMints(e ast.Expr) bool {
	call, ok := ast.Unparen(e).(*ast.CallExpr)
	if !ok || len(call.Args) > 0 {
		return false
	}
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok && selector.Sel.Name == "String" {
		return b.onlyMints(selector.X)
	}
	callee := b.pass.Flow.CalleeAt(call)
	return callee != nil && callee.Func != nil && callee.Sig.Recv() == nil && (callee.Generator || model.HasRole[catalog.Mint](callee))
}
