package generators

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
)

// A Method is one that is named and shaped for minting. An interface that has its like is a port, wherever it is declared.
type Method struct {
	Signature string // as [Signature] gives it
	PrefixArg catalog.Operand
}

// Signature is a method's name and the bare names of its types, which is all that syntax shows.
func Signature(fn *types.Func) string {
	var params, results []string
	for v := range fn.Signature().Params().Variables() {
		params = append(params, types.TypeString(v.Type(), nil))
	}
	for v := range fn.Signature().Results().Variables() {
		results = append(results, types.TypeString(v.Type(), nil))
	}
	return signature(fn.Name(), params, results)
}

var qualifier = lazy.Regexp(`[\w./-]+\.`)

func signature(name string, params, results []string) string {
	text := name + "(" + strings.Join(params, ",") + ")" + strings.Join(results, ",")
	return qualifier().ReplaceAllString(strings.ReplaceAll(text, "...", "[]"), "")
}

// mintingMethods finds, in the files that can mint, the exported methods that are named for it and return a string or an ID:
//
//	func (s *Service) Generate() string
func mintingMethods(pkg *Package, files []header) (methods []Method) {
	isRandom := func(imported string) bool {
		return catalog.Has[catalog.Random](imported) || catalog.Has[catalog.Mint](imported)
	}
	for _, h := range files {
		if !names.Of(pkg.Name).SpeaksOfIDs() && !slices.ContainsFunc(h.imports(), isRandom) {
			continue
		}
		for _, decl := range h.declarations() {
			fn, ok := decl.(*ast.FuncDecl)
			if !ok || fn.Recv.NumFields() != 1 || !fn.Name.IsExported() || fn.Type.Results.NumFields() == 0 {
				continue
			}
			name, receiver := names.Of(fn.Name.Name), names.Of(types.ExprString(fn.Recv.List[0].Type))
			params, prefixArg := typesOf(fn.Type.Params)
			results, _ := typesOf(fn.Type.Results)
			givesID := results[0] == "string" || names.Of(results[0]).SpeaksOfIDs()
			if givesID && !receiver.IsID() && (name.Says(names.Mints) || name.IsID() && receiver.Has("generator", "gen")) && !name.IsSecret() {
				methods = append(methods, Method{signature(fn.Name.Name, params, results), prefixArg})
			}
		}
	}
	return methods
}

// typesOf returns the type of each parameter or result, and the position of the one that is a prefix.
func typesOf(list *ast.FieldList) (all []string, prefixArg catalog.Operand) {
	prefixArg = catalog.None
	for _, field := range list.List {
		typ := types.ExprString(field.Type)
		for i := range max(len(field.Names), 1) {
			if prefixArg == catalog.None && (typ == "Prefix" || field.Names != nil && field.Names[i].Name == "prefix") {
				prefixArg = catalog.Operand(len(all))
			}
			all = append(all, typ)
		}
	}
	return all, prefixArg
}
