package generated

import (
	"go/ast"
	"strconv"
	"strings"

	"github.com/idlint/idlint/internal/know/catalog"
)

// readGateway reads the bindings of one service. Before version 2, only a compiled pattern has the template.
//
//	mux.Handle("GET", pattern_Pets_Get_0, func(…) { … runtime.WithHTTPPathPattern("/v1/pets/{id}") … })
func readGateway(r *reader, entry *ast.FuncDecl) {
	r.RPC = true
	patterns := r.variables()
	r.inspect(entry, func(call *ast.CallExpr) bool {
		method, pattern := "", ast.Expr(nil)
		if lastName(call.Fun) == "Handle" && len(call.Args) == 3 {
			method, pattern = methodIn(lastName(call.Args[0])+literal(call.Args[0])), patterns[lastName(call.Args[1])]
		} else if lastName(call.Fun) != "WithHTTPPathPattern" {
			return true
		}
		if option := callOf(call, "WithHTTPPathPattern", 1); option != nil {
			r.Calls = true
			r.add(option.Args[0], method, literal(option.Args[0]), catalog.Braces)
		} else if compiled := callOf(pattern, "NewPattern", 4); compiled != nil {
			r.add(compiled, method, decompile(compiled.Args[1], compiled.Args[2], literal(compiled.Args[3])), catalog.Braces)
		} else {
			return true
		}
		return false
	})
}

// variables returns the values of the package's variables, by name.
func (r *reader) variables() map[string]ast.Expr {
	values := map[string]ast.Expr{}
	for _, decl := range r.files[0].Decls {
		if group, ok := decl.(*ast.GenDecl); ok {
			for _, spec := range group.Specs {
				if v, ok := spec.(*ast.ValueSpec); ok && len(v.Values) > 0 {
					values[v.Names[0].Name] = v.Values[0]
				}
			}
		}
	}
	return values
}

// callOf returns the first call in an expression of a function with a name and at least so many arguments, or nil.
func callOf(e ast.Expr, name string, args int) *ast.CallExpr {
	if e == nil {
		return nil
	}
	for node := range ast.Preorder(e) {
		if call, ok := node.(*ast.CallExpr); ok && lastName(call.Fun) == name && len(call.Args) >= args {
			return call
		}
	}
	return nil
}

// The operations of grpc-gateway's stack machine. Each is followed by one operand.
const (
	opPush    = 1 + iota // any one segment
	opLitPush            // the segment at the operand's place in the pool
	opPushM              // all further segments
	opConcatN            // joins so many items
	opCapture            // binds the last item to the name at the operand's place
)

// decompile returns the template that the literals of a pattern's operations and pool stand for.
func decompile(code, pool ast.Expr, verb string) string {
	ops, words := elementsOf(code), elementsOf(pool)
	var stack []string
	for ; len(ops) > 1; ops = ops[2:] {
		operand, word := number(ops[1]), ""
		if operand < len(words) {
			word = literal(words[operand])
		}
		switch op := number(ops[0]); {
		case op == opPush:
			stack = append(stack, "*")
		case op == opLitPush:
			stack = append(stack, word)
		case op == opPushM:
			stack = append(stack, "**")
		case op == opConcatN && operand <= len(stack):
			from := len(stack) - operand
			stack = append(stack[:from], strings.Join(stack[from:], "/"))
		case op == opCapture && len(stack) > 0:
			stack[len(stack)-1] = "{" + strings.TrimSuffix(word+"="+stack[len(stack)-1], "=*") + "}"
		}
	}
	return strings.TrimSuffix("/"+strings.Join(stack, "/")+":"+verb, ":")
}

func elementsOf(e ast.Expr) []ast.Expr {
	if list, ok := e.(*ast.CompositeLit); ok {
		return list.Elts
	}
	return nil
}

// number returns the value of an integer literal, or 0.
func number(e ast.Expr) int {
	lit, ok := e.(*ast.BasicLit)
	if !ok {
		return 0
	}
	n, _ := strconv.Atoi(lit.Value)
	return n
}
