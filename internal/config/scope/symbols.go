package scope

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/know/names"
)

// verifyPolicy refuses a function or type that the policy names but its package lacks, since
// such an entry would match nothing. It looks at the package and its direct imports.
func verifyPolicy(pkg *types.Package, pol *policy.Policy) error {
	for _, loaded := range append([]*types.Package{pkg}, pkg.Imports()...) {
		for _, symbol := range pol.Symbols {
			name, ok := strings.CutPrefix(symbol.Name, loaded.Path()+".")
			if !ok || strings.Contains(name, "/") || !loaded.Complete() {
				continue
			}
			if problem := problemWith(loaded, name, symbol, slices.Contains(pol.RequestIDs.Types, symbol.Name)); problem != "" {
				return source.Problem{Position: symbol.Pos, Message: problem}
			}
		}
	}
	return nil
}

// problemWith says why a name within a package cannot be the symbol, or returns "".
func problemWith(pkg *types.Package, name string, symbol policy.Symbol, isType bool) string {
	outer, method, isMethod := strings.Cut(name, ".")
	obj := pkg.Scope().Lookup(outer)
	if obj != nil && isMethod {
		obj, _, _ = types.LookupFieldOrMethod(obj.Type(), true, pkg, method)
	}
	switch obj := obj.(type) {
	case *types.TypeName:
		if named := syntax.NamedType(obj.Type()); isType && named != obj {
			return fmt.Sprintf("%s is an alias, which its values do not carry; name a defined type", symbol.Name)
		} else if isType {
			return ""
		}
	case *types.Func:
		if n := obj.Signature().Params().Len(); int(symbol.Arg) >= n {
			return fmt.Sprintf("%s has %d parameters, so none at position %d; count from 0, without the receiver", symbol.Name, n, symbol.Arg)
		} else if declared := syntax.SymbolOf(obj); declared != symbol.Name {
			return fmt.Sprintf("%s is only promoted or aliased there; write %s", symbol.Name, declared)
		} else if !isType {
			return ""
		}
	}
	kind, known := "function", funcNames(pkg)
	if isType {
		kind, known = "type", pkg.Scope().Names()
	}
	problem := fmt.Sprintf("package %s has no %s %s", pkg.Path(), kind, name)
	if near := names.Nearest(name, known); near != "" && near != name {
		problem += fmt.Sprintf("; did you mean %s?", near)
	}
	return problem
}

func funcNames(pkg *types.Package) []string {
	var list []string
	for _, name := range pkg.Scope().Names() {
		switch obj := pkg.Scope().Lookup(name).(type) {
		case *types.Func:
			list = append(list, name)
		case *types.TypeName:
			for _, fn := range syntax.MethodsOf(obj.Type()) {
				list = append(list, name+"."+fn.Name())
			}
		}
	}
	return list
}
