package request

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
)

func (m *Model) responseSink(c *model.Call, arg catalog.Operand) {
	sent := []ast.Expr{c.Arg(arg)}
	if c.Callee.Words.Has("string") && int(arg) < len(c.Args) { // a format and its operands, of which a number is no JSON
		sent = slices.DeleteFunc(slices.Clone(c.Args[arg:]), func(e ast.Expr) bool { return !m.ClassOf(e).IsString })
	}
	for _, e := range sent {
		if e == nil {
			continue
		}
		m.Emit(model.Sink{Detail: model.Detail{Kind: model.ResponseSink, Name: c.Callee.Name()}, Value: m.payload(e), Node: e, Op: c.Expr})
	}
}

// describeSender gives its role to a dependency's function that sends an argument to the client, if the catalogue lacks it.
// Plain text, an error's text and a cookie count as a response too.
//
//	func (r *Request) SendJSON(code int, v any) error
func (m *Model) describeSender(c *model.Callee) {
	if len(c.Roles) > 0 || c.Logs || !c.Words.Has("json", "cookie", "error", "string") || m.Owns(c.Func.Pkg()) {
		return
	}
	params := slices.Collect(c.Sig.Params().Variables())
	arg := -1
	switch name := c.Func.Name(); {
	case c.Symbol == "net/http.Error", isErrorReply(c):
		arg = 1
	case (name == "String" || name == "SendString") && len(params) > 0 && catalog.Has[catalog.RouterType](c.Func.Pkg().Path()) && servesClient(c):
		arg = slices.IndexFunc(params, func(p *types.Var) bool { return m.IsString(p.Type()) })
	case (name == "SetCookie" || name == "Cookie") && servesClient(c):
		arg = slices.IndexFunc(params, func(p *types.Var) bool {
			typ := syntax.NamedType(p.Type())
			return p.Name() == "value" || typ != nil && typ.Name() == "Cookie"
		})
	case c.Words.SendsJSON() && servesClient(c):
		arg = slices.IndexFunc(params, takesAnything)
	}
	if arg >= 0 {
		c.Roles = append(c.Roles, catalog.RespondJSON{Arg: catalog.Operand(arg)})
	}
}

// isErrorReply reports whether a function makes the error that a framework's handler returns for its reply: echo.NewHTTPError(404, text).
func isErrorReply(c *model.Callee) bool {
	params, results := c.Sig.Params(), c.Sig.Results()
	return params.Len() == 2 && params.At(0).Type() == types.Typ[types.Int] && results.Len() == 1 && isError(results.At(0).Type()) &&
		c.Sig.Recv() == nil && catalog.Has[catalog.RouterType](c.Func.Pkg().Path())
}

// servesClient reports whether a function is a server's, and not an HTTP client's or a socket's:
// it has a ResponseWriter, takes a status, or belongs to a request's context.
func servesClient(c *model.Callee) bool {
	isStatus := func(p *types.Var) bool {
		name := names.Of(p.Name())
		return p.Type() == types.Typ[types.Int] && (p == c.Sig.Params().At(0) || name.Has("status", "code"))
	}
	return hasWriter(c.Sig) || slices.ContainsFunc(slices.Collect(c.Sig.Params().Variables()), isStatus) ||
		strings.HasSuffix(c.Owner(), "Context") || strings.HasSuffix(c.Owner(), "Ctx")
}

// hasWriter reports whether a function is given a ResponseWriter, or its receiver is or holds one.
func hasWriter(sig *types.Signature) bool {
	vars := slices.Collect(sig.Params().Variables())
	if recv := sig.Recv(); recv != nil {
		vars = append(vars, recv)
		if fields := syntax.StructOf(recv.Type()); fields != nil {
			vars = slices.AppendSeq(vars, fields.Fields())
		}
	}
	return slices.ContainsFunc(vars, func(v *types.Var) bool {
		return isResponseWriter(v.Type()) || syntax.IsType(v.Type(), "github.com/valyala/fasthttp", "RequestCtx")
	})
}

// encodesResponse reports whether the JSON that a call makes goes to an http.ResponseWriter:
//
//	json.NewEncoder(w).Encode(v)
//	b, _ := json.Marshal(v); w.Write(b)
func (m *Model) encodesResponse(c *model.Call) bool {
	if c.Recv != nil {
		return slices.ContainsFunc(m.Origins(c.Recv, 2), func(e ast.Expr) bool {
			made, ok := e.(*ast.CallExpr)
			return ok && len(made.Args) == 1 && isResponseWriter(m.Info.TypeOf(made.Args[0]))
		})
	}
	assign, ok := c.Cur.Parent().Node().(*ast.AssignStmt)
	if !ok || c.Caller == nil || len(c.Args) == 0 {
		return false
	}
	// A function that has a writer, and marshals what it is given as any type, is a response helper.
	if arg := c.Args[0]; hasWriter(c.Caller.Sig) && !m.isPlain(m.Info.TypeOf(arg)) && m.payload(arg).Has(value.Input) {
		return true
	}
	id, _ := assign.Lhs[0].(*ast.Ident)
	encoded, _ := m.Info.ObjectOf(id).(*types.Var)
	return slices.ContainsFunc(m.CallsIn(c.Caller, c.Expr.End()), func(later *model.Call) bool {
		writes := later.Recv != nil && len(later.Args) == 1 && isResponseWriter(m.Info.TypeOf(later.Recv))
		return writes && m.Mentions(later.Args[0], encoded)
	})
}

// writesToTerminal reports whether a row is a command's output, which an operator reads: csv.NewWriter(os.Stdout).Write(row).
func (m *Model) writesToTerminal(c *model.Call) bool {
	return c.Recv != nil && slices.ContainsFunc(m.Origins(c.Recv, 2), func(e ast.Expr) bool {
		made, ok := e.(*ast.CallExpr)
		if !ok || len(made.Args) != 1 {
			return false
		}
		to := m.VariableOf(made.Args[0])
		return to != nil && to.Pkg() != nil && to.Pkg().Path() == "os" && to.Name() == "Stdout"
	})
}
