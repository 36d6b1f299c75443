package ent

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
)

// everyKey stands for all entities. entgql, entoas and entproto generate APIs that show every key.
const everyKey = "*"

// KeysSeen returns the entities, each as a [names.Key], whose integer keys the package's code reads, looks up or lets out:
//
//	row.ID
//	client.Link.Get(ctx, id)
//	link.IDEQ(id)
//	json.Marshal(rows)
func KeysSeen(pkg *model.Package) []string {
	if slices.ContainsFunc(pkg.Pass.Pkg.Imports(), func(p *types.Package) bool { return source.Within(p.Path(), "entgo.io/contrib") }) {
		return []string{everyKey}
	}
	seen := map[string]bool{}
	letsOut := func(e ast.Expr) { seen[numbered(pkg.Info.TypeOf(e))] = true }
	for e, selection := range pkg.Info.Selections {
		if e.Sel.Name == "ID" && pkg.Scope.FileAt(e.Pos()) != nil && pkg.Scope.FileAt(e.Pos()).Followed() {
			seen[numbered(selection.Recv())] = true
		}
	}
	for _, c := range pkg.Calls {
		if c.Func == nil {
			continue
		}
		seen[lookedUp(pkg, c)] = true
		for i, params := 0, c.Func.Origin().Signature().Params(); i < len(c.Args) && params.Len() > 0; i++ {
			if param := syntax.ElementOf(params.At(min(i, params.Len()-1)).Type()); syntax.Is[*types.Interface](types.Unalias(param)) {
				letsOut(c.Args[i])
			}
		}
	}
	for _, a := range pkg.Assignments {
		if a.Expr != nil && (a.Form == flow.KeyForm || a.Form == flow.FieldForm) {
			letsOut(a.Expr)
		}
	}
	delete(seen, "")
	return slices.Sorted(maps.Keys(seen))
}

// numbered returns the entity that a type is, points to or lists, if ent generated it with an integer key.
func numbered(t types.Type) string {
	if t == nil {
		return ""
	}
	t = syntax.ElementOf(t)
	if fields := syntax.StructOf(t); isGenerated(t) && fields.NumFields() > 1 && fields.Field(1).Name() == "ID" && isNumber(fields.Field(1).Type()) {
		return names.Key(syntax.NamedType(t).Name())
	}
	return ""
}

// isGenerated matches an entity, and its client and builders. Each starts by embedding config.
func isGenerated(t types.Type) bool {
	fields := syntax.StructOf(t)
	return fields != nil && syntax.NamedType(t) != nil && fields.NumFields() > 0 && fields.Field(0).Embedded() && fields.Field(0).Name() == "config"
}

// lookedUp returns the entity whose integer key a generated function takes or gives, or "".
func lookedUp(pkg *model.Package, c *model.Call) string {
	name, sig := c.Func.Name(), c.Func.Signature()
	if !strings.Contains(name, "ID") && name != "Get" && name != "GetX" || !pkg.Owns(c.Func.Pkg()) {
		return ""
	}
	holdsKey := func(v *types.Var) bool { return isNumber(syntax.ElementOf(v.Type())) }
	switch owner := syntax.ReceiverName(sig); {
	case !slices.ContainsFunc(slices.AppendSeq(slices.Collect(sig.Params().Variables()), sig.Results().Variables()), holdsKey):
	case owner != "" && isGenerated(sig.Recv().Type()):
		return names.Key(strings.TrimSuffix(strings.TrimSuffix(owner, "Client"), "Query"))
	case owner == "" && strings.HasPrefix(name, "ID") && syntax.NamedType(c.ResultType(0)) != nil: // it gives a predicate.Link
		return names.Key(syntax.NamedType(c.ResultType(0)).Name())
	}
	return ""
}

func isNumber(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsInteger != 0
}

// InnerKeys returns the tables whose key ent has added by itself, and is none of those that the service's packages have seen.
// Most of the schemas must declare their keys, for only then was it a choice to leave one out.
func (s *Schema) InnerKeys(seen []string) (tables []string) {
	declared, added := 0, 0
	for _, t := range s.tables {
		switch e := t.entity; {
		case e == nil:
		case e.Open || slices.ContainsFunc(e.Fields, func(f Field) bool { return f.Primary }):
			declared++
		default:
			if added++; !slices.Contains(seen, names.Key(e.Name)) {
				tables = append(tables, t.Name)
			}
		}
	}
	if declared <= added || slices.Contains(seen, everyKey) {
		return nil
	}
	return tables
}
