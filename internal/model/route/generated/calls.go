package generated

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/know/catalog"
)

var (
	verbs      = []string{"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "CONNECT", "TRACE", "QUERY"}
	registrars = []string{"Handle", "HandleFunc", "Method", "MethodFunc", "Add"}
)

// readCalls reads the calls that register templates, on whichever router:
//
//	r.Get(options.BaseURL+"/pets/{id}", wrapper.GetPet)
//	m.HandleFunc(http.MethodGet+" "+options.BaseURL+"/pets/{id}", wrapper.GetPet)
//	r.Handle("GET", "/pets/{id}", handler)
func readCalls(r *reader, entry *ast.FuncDecl) {
	r.Calls = true
	r.inspect(entry, func(call *ast.CallExpr) bool {
		name := lastName(call.Fun)
		if !slices.Contains(verbs, strings.ToUpper(name)) && !slices.Contains(registrars, name) {
			return true
		}
		method := methodIn(name)
		for _, arg := range call.Args[:max(len(call.Args)-1, 0)] { // a handler follows
			pieces := addends(arg)
			text := literal(pieces[len(pieces)-1])
			for _, word := range []string{lastName(pieces[0]), literal(pieces[0])} {
				if method == "" {
					method = methodIn(word)
				}
			}
			if _, path, _ := strings.Cut(text, " "); methodIn(text) != "" {
				text = path
			}
			if strings.HasPrefix(text, "/") {
				r.add(arg, method, text, catalog.Braces|catalog.Colons)
				break
			}
		}
		return true
	})
}

// methodIn returns the HTTP method that a name or a pattern begins with, or "": Get, MethodGet, "GET /pets".
func methodIn(text string) string {
	word, _, _ := strings.Cut(strings.ToUpper(strings.TrimPrefix(text, "Method")), " ")
	if slices.Contains(verbs, word) {
		return word
	}
	return ""
}

// addends returns the operands of a chain of +.
func addends(e ast.Expr) []ast.Expr {
	if sum, ok := e.(*ast.BinaryExpr); ok {
		return append(addends(sum.X), sum.Y)
	}
	return []ast.Expr{e}
}

func readKratos(r *reader, entry *ast.FuncDecl) {
	r.RPC = true
	readCalls(r, entry)
}
