package ent

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
)

// everyKey stands for all entities. entgql, entoas and entproto generate APIs that show every key.
const everyKey = "*"

// Keys is what a package's code does with the entities that have integer keys. Each entity is given as a [names.Key].
type Keys struct {
	Used []string `json:",omitzero"` // it builds, queries or reads their rows
	Seen []string `json:",omitzero"` // it reads their keys, looks them up or lets them out
}

// KeysIn returns a package's [Keys]. These see a key:
//
//	row.ID
//	client.Link.Get(ctx, id)
//	link.IDEQ(id)
//	json.Marshal(rows)
//	type reply struct{ Body []*ent.Link }
func KeysIn(pkg *model.Package) Keys {
	if slices.ContainsFunc(pkg.Pass.Pkg.Imports(), func(p *types.Package) bool { return source.Within(p.Path(), "entgo.io/contrib") }) {
		return Keys{Seen: []string{everyKey}}
	}
	used, seen := map[string]bool{}, map[string]bool{}
	isWritten := func(node ast.Node) bool {
		return pkg.Scope.FileAt(node.Pos()) != nil && pkg.Scope.FileAt(node.Pos()).Followed()
	}
	for e, selection := range pkg.Info.Selections {
		if owner := syntax.ElementOf(selection.Recv()); isGenerated(owner) && isWritten(e) {
			used[names.Key(builderSuffix().ReplaceAllString(syntax.NamedType(owner).Name(), ""))] = true
			if e.Sel.Name == "ID" {
				seen[numbered(owner)] = true
			}
		}
	}
	for _, c := range pkg.Calls {
		if c.Func != nil {
			seen[lookedUp(pkg, c)] = true
		}
	}
	for _, t := range letOut(pkg) {
		seen[numbered(t)] = true
		for _, edge := range edgesOf(t) {
			seen[numbered(edge.Type())] = true
		}
	}
	delete(seen, "")
	return Keys{slices.Sorted(maps.Keys(used)), slices.Sorted(maps.Keys(seen))}
}

// builderSuffix matches what ent adds to an entity's name for its client and builders.
var builderSuffix = lazy.Regexp(`\B(Client|Query|Create|Update)$`)

// letOut returns the generated types that a package puts into an interface or a map's entry, or has in a field of its own.
func letOut(pkg *model.Package) (list []types.Type) {
	add := func(t types.Type) {
		if t != nil && isGenerated(syntax.ElementOf(t)) {
			list = append(list, syntax.ElementOf(t))
		}
	}
	isAny := func(v *types.Var) bool { return syntax.Is[*types.Interface](types.Unalias(syntax.ElementOf(v.Type()))) }
	for _, c := range pkg.Calls {
		if c.Func == nil {
			continue
		}
		for i, params := 0, c.Func.Origin().Signature().Params(); i < len(c.Args) && params.Len() > 0; i++ {
			if isAny(params.At(min(i, params.Len()-1))) {
				add(pkg.Info.TypeOf(c.Args[i]))
			}
		}
	}
	for _, a := range pkg.Assignments {
		if a.Expr != nil && (a.Form == flow.KeyForm || a.Form == flow.FieldForm || a.Form == flow.ResultForm && isAny(a.Function.Sig.Results().At(a.Position))) {
			add(pkg.Info.TypeOf(a.Expr))
		}
	}
	for _, name := range pkg.Pass.Pkg.Scope().Names() {
		obj := pkg.Pass.Pkg.Scope().Lookup(name)
		if fields, file := syntax.StructOf(obj.Type()), pkg.Scope.FileAt(obj.Pos()); fields != nil && file != nil && file.Followed() {
			for field := range fields.Fields() {
				if field.Exported() {
					add(field.Type())
				}
			}
		}
	}
	return list
}

// edgesOf returns the fields in which an entity holds the rows that were loaded with it.
func edgesOf(entity types.Type) []*types.Var {
	for field := range syntax.StructOf(entity).Fields() {
		if edges := syntax.StructOf(field.Type()); field.Name() == "Edges" && edges != nil {
			return slices.Collect(edges.Fields())
		}
	}
	return nil
}

// numbered returns the entity that a type is, points to or lists, if ent generated it with an integer key.
func numbered(t types.Type) string {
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
		return names.Key(builderSuffix().ReplaceAllString(owner, ""))
	case owner == "" && strings.HasPrefix(name, "ID") && syntax.NamedType(c.ResultType(0)) != nil: // it gives a predicate.Link
		return names.Key(syntax.NamedType(c.ResultType(0)).Name())
	}
	return ""
}

func isNumber(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsInteger != 0
}

// InnerKeys returns the tables whose key ent has added by itself, and no package sees. It maps each to whether some package uses its rows.
// Most of the schemas must declare their keys, for only then was it a choice to leave one out.
func (s *Schema) InnerKeys(keys Keys) map[string]bool {
	declared, added, tables := 0, 0, map[string]bool{}
	for _, t := range s.tables {
		switch e := t.entity; {
		case e == nil:
		case e.Open || slices.ContainsFunc(e.Fields, func(f Field) bool { return f.Primary }):
			declared++
		default:
			if added++; !slices.Contains(keys.Seen, names.Key(e.Name)) {
				tables[t.Name] = slices.Contains(keys.Used, names.Key(e.Name))
			}
		}
	}
	if declared <= added || slices.Contains(keys.Seen, everyKey) {
		return nil
	}
	return tables
}
