package flow

import (
	"fmt"
	"go/types"
	"strings"

	"github.com/idlint/idlint/internal/catalog"
	"github.com/idlint/idlint/internal/names"
	"github.com/idlint/idlint/internal/policy"
)

// verifyPolicy refuses a function that the policy names but its package lacks, since
// such an entry would match nothing. It looks at the package and its direct imports.
func verifyPolicy(pkg *types.Package, pol *policy.Policy) error {
	for _, loaded := range append([]*types.Package{pkg}, pkg.Imports()...) {
		for _, m := range pol.Minters {
			if err := verifyFunc(loaded, m.Func, m.PrefixArg, m.Pos); err != nil {
				return err
			}
		}
		for _, r := range pol.Routes.Funcs {
			if err := verifyFunc(loaded, r.Func, r.PathArg, r.Pos); err != nil {
				return err
			}
		}
	}
	return nil
}

func verifyFunc(pkg *types.Package, symbol string, arg catalog.Operand, pos policy.Position) error {
	name, ok := strings.CutPrefix(symbol, pkg.Path()+".")
	if !ok || strings.Contains(name, "/") || !pkg.Complete() {
		return nil
	}
	outer, method, isMethod := strings.Cut(name, ".")
	obj := pkg.Scope().Lookup(outer)
	if obj != nil && isMethod {
		obj, _, _ = types.LookupFieldOrMethod(obj.Type(), true, pkg, method)
	}
	var problem string
	if fn, ok := obj.(*types.Func); !ok {
		problem = fmt.Sprintf("package %s has no function %s", pkg.Path(), name)
		if near := names.Nearest(name, funcNames(pkg)); near != "" {
			problem += fmt.Sprintf("; did you mean %s?", near)
		}
	} else if n := fn.Signature().Params().Len(); int(arg) >= n {
		problem = fmt.Sprintf("%s has %d parameters, so none at position %d; count from 0, without the receiver", symbol, n, arg)
	} else {
		return nil
	}
	return &policy.LoadError{Position: pos, Message: problem}
}

func funcNames(pkg *types.Package) []string {
	var list []string
	for _, name := range pkg.Scope().Names() {
		switch obj := pkg.Scope().Lookup(name).(type) {
		case *types.Func:
			list = append(list, name)
		case *types.TypeName:
			for _, fn := range methodsOf(obj.Type()) {
				list = append(list, name+"."+fn.Name())
			}
		}
	}
	return list
}
