package inject

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/generators"
	"github.com/idlint/idlint/internal/workflow/inject/index"
)

// match finds the port for a finding, among those that its service may use. Failing that, it says what is missing.
func (p *planner) match(t Target) (*rewrite, *port, *index.Reason) {
	if t.Secret {
		return nil, nil, &index.Reason{Text: "it is a secret, which must not come from a generator that can be replaced; use crypto/rand.Text"}
	}
	at, found := p.locate(t)
	if !found {
		return nil, nil, &index.Reason{Text: "no build that idlint can type-check has this code"}
	}
	var own, common []*port
	for _, port := range p.ports[t.Policy] {
		dir, inside := t.Policy.Rel(port.dir)
		switch owner := t.Policy.ServiceAt(dir); {
		case inside && owner.Name == t.Service:
			own = append(own, port)
		case !inside || owner.Name == "." || strings.HasPrefix(t.Subject, port.Pkg().Path()+".") || sees(at.Pkg, port):
			common = append(common, port)
		}
	}
	ports := append(own, common...)
	// One that the package can import comes first; with any other, the need says what stands in the way.
	for _, importable := range []bool{true, false} {
		for _, port := range ports {
			if r := p.rewriteFor(at, port); r != nil && port.importableIn(at.Dir) == importable {
				return r, port, nil
			}
		}
	}
	if call, ok := at.Node().(*ast.CallExpr); ok && at.NamedFunction() != nil &&
		p.yieldOf(callOf(at.NamedFunction(), p.subjectOf(at.File, call.Fun, ""))).swapped {
		return nil, nil, &index.Reason{Text: "it mints from a package-level generator that other code replaces, which would then have no effect"}
	}
	return nil, nil, missing(t, at, ports)
}

func sees(pkg *types.Package, p *port) bool {
	return slices.ContainsFunc(pkg.Imports(), func(imported *types.Package) bool { return imported.Path() == p.Pkg().Path() })
}

// missing says what a generator package must gain so that the code at a place can go through a port.
func missing(t Target, at index.Place, ports []*port) *index.Reason {
	fn := at.NamedFunction()
	if fn == nil || slices.ContainsFunc(ports, func(p *port) bool { return p.accepts(at.TypeOf(at.Node().(ast.Expr)), nil) }) {
		return &index.Reason{Text: "it makes or uses a generator other than the one that the port's constructor gives"}
	}
	call, sig := fn.Pkg().Name()+"."+fn.Name()+"()", fn.Signature()
	if called, ok := at.Node().(*ast.CallExpr); ok && sig.TypeParams() != nil {
		call, sig = syntax.Quote(called), at.TypeOf(called.Fun).(*types.Signature)
	}
	if sig.Params().Len() > 0 || sig.Recv() != nil {
		call = "what " + fn.Pkg().Name() + "." + fn.Name() + " does"
	}
	if minterOf(fn).Scheme != "" && (sig.Recv() != nil || syntax.Is[*ast.CallExpr](at.Node()) && len(at.Node().(*ast.CallExpr).Args) > 0) {
		return &index.Reason{Text: "the minter has arguments or a receiver, which a port would not keep; move it into the generator by hand"}
	}
	if spellings := generators.Spellings(at.Info, at.Cursor); len(spellings) > 1 {
		whole := spellings[len(spellings)-1]
		call = syntax.Quote(whole)
		sig = types.NewSignatureType(nil, nil, nil, sig.Params(), types.NewTuple(types.NewVar(0, nil, "", at.TypeOf(whole))), sig.Variadic())
	}
	shape := strings.TrimPrefix(types.TypeString(sig, (*types.Package).Name), "func")
	if len(ports) > 0 {
		return &index.Reason{Text: ports[0].String() + " has no method for it", Remedy: fmt.Sprintf("add one of the shape `%s` that returns %s", shape, call)}
	}
	where := "a package named ids"
	if packages := generators.Of(t.Policy).Packages; len(packages) > 0 {
		where = packages[max(0, slices.IndexFunc(packages, func(g *generators.Package) bool { return t.Policy.ServiceAt(g.Dir).Name == t.Service }))].Dir
	}
	return &index.Reason{Text: "there is no port", Remedy: fmt.Sprintf(
		"add to %s `type Generator interface{ New%s }`, a type whose New returns %s, and `func NewGenerator() Generator`", where, shape, call)}
}
