package tables

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/ident"
)

// An IDType is a type of package ids, such as ids.Nanoid[store]. It knows the width of its values, where a scheme gives only the least.
type IDType struct {
	Entity string
	Scheme catalog.Scheme
	AsUUID bool `json:",omitzero"` // its values reach the database as UUIDs
	// Prefix and Length are what its marker's methods return. They are empty where that is not known.
	Prefix string `json:",omitzero"`
	Length int    `json:",omitzero"` // of a nanoid
	Marker string `json:",omitzero"` // importpath.Type
}

// defaultNanoid is the length of an ids.Nanoid whose marker has no method NanoidLength.
const defaultNanoid = 21

// idTypesIn returns those that a package names, with the ones that are stored as UUIDs first.
func idTypesIn(pkg *model.Package) (all []IDType) {
	if !slices.ContainsFunc(pkg.Pass.Pkg.Imports(), func(p *types.Package) bool { return p.Path() == catalog.Generator }) {
		return nil
	}
	for _, entity := range ident.UUIDEntities(pkg) {
		all = append(all, IDType{Entity: entity, Scheme: catalog.UUID, AsUUID: true})
	}
	var named []IDType
	for id, instance := range pkg.Info.Instances {
		class, file := pkg.Class(instance.Type), pkg.Scope.FileAt(id.Pos())
		if class.Marker == nil || syntax.NamedType(class.Marker) == nil || file == nil || !file.Followed() {
			continue
		}
		marker := syntax.NamedType(class.Marker)
		words := slices.DeleteFunc(names.Of(marker.Name()), func(word string) bool { return slices.Contains(markerWords, word) })
		t := IDType{Entity: strings.Join(words, "_"), Scheme: class.ID.Scheme, AsUUID: ident.StoredAsUUID(pkg, instance.Type)}
		t.Entity, t.Marker = cmp.Or(t.Entity, marker.Pkg().Name()), marker.Pkg().Path()+"."+marker.Name()
		if t.Scheme == catalog.NanoID && types.NewMethodSet(class.Marker).Lookup(nil, "NanoidLength") == nil {
			t.Length = defaultNanoid
		}
		named = append(named, t)
	}
	slices.SortFunc(named, func(a, b IDType) int { return cmp.Or(cmp.Compare(a.Marker, b.Marker), cmp.Compare(a.Scheme, b.Scheme)) })
	return append(all, slices.Compact(named)...)
}

// markerWords say nothing of the entity in the name of a marker.
var markerWords = []string{"prefix", "entity", "kind", "brand", "marker", "tag", "id"}

// markersIn returns the constants of a package's markers, by importpath.Type.Method:
//
//	func (store) Prefix() string    { return "store" }
//	func (store) NanoidLength() int { return 16 }
func markersIn(pkg *model.Package) (constants map[string]string) {
	for _, fn := range pkg.Functions {
		decl, ok := fn.Syntax.(*ast.FuncDecl)
		if !ok || decl.Name.Name != "Prefix" && decl.Name.Name != "NanoidLength" || decl.Recv == nil || decl.Body == nil || len(decl.Body.List) != 1 {
			continue
		}
		result, _ := decl.Body.List[0].(*ast.ReturnStmt)
		fields := syntax.StructOf(fn.Sig.Recv().Type())
		if result == nil || len(result.Results) != 1 || fields == nil || fields.NumFields() > 0 || pkg.Info.Types[result.Results[0]].Value == nil {
			continue
		}
		if constants == nil {
			constants = map[string]string{}
		}
		value := pkg.Info.Types[result.Results[0]].Value
		constants[syntax.SymbolOf(fn.Obj)] = value.String()
		if value.Kind() == constant.String {
			constants[syntax.SymbolOf(fn.Obj)] = constant.StringVal(value)
		}
	}
	return constants
}

// completed returns the ID types of some packages with what their markers say, wherever those are declared.
func completed(packages ...hints) (all []IDType) {
	constants := map[string]string{}
	for _, h := range packages {
		for symbol, value := range h.Markers {
			constants[symbol] = value
		}
		all = append(all, h.IDTypes...)
	}
	for i, t := range all {
		length, _ := strconv.Atoi(constants[t.Marker+".NanoidLength"])
		all[i].Prefix, all[i].Length = constants[t.Marker+".Prefix"], cmp.Or(t.Length, length)
	}
	return all
}
