// Package model holds what all models of values share: the kinds of origin and of sink, and what the
// catalogue, the policy and names say of a package's types and functions.
//
// Each package below it gives one subject its meaning, on top of package flow, and idflow joins them into one analyzer.
// A model describes code. Whether that code is at fault is for a rule to say.
package model

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"sort"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/idlint/idlint/internal/base/syntax"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
)

// A Package is one of the repository's own packages, as the models see it. It is not safe for concurrent use.
type Package struct {
	*flow.Tracer
	Laws
	Pass   *analysis.Pass
	Scope  *scope.Package
	Policy *policy.Policy
	// Inherited is what the package's imports say.
	Inherited *PackageFact
	// Linked is what the link step found for the package; nil in a host that has none.
	Linked *Linked
	// Members are those that the summaries have, once they are exported.
	Members []ExportedMember
	// Followed are the files that values are followed through, and Calls the calls in them.
	Followed []*ast.File
	Calls    []*Call

	// The models set these before Index is called.
	Describers []func(*Callee) // each completes a function's description
	SinkRules  [sinkKinds]SinkRule
	// Computed returns what a Formatted or Keyed input stands for at a call.
	Computed func(*Call, value.Part) value.Value

	callees      map[flow.Target]*Callee
	classes      map[types.Type]*Class
	identifiers  map[string]*identifier
	entities     map[string]string              // by a name's words, joined
	definedOn    map[*types.TypeName]types.Type // for type A B, where B is named
	definedTypes []*types.TypeName
	sinks        [sinkKinds][]*Sink
	paramSinks   flow.ParamSinks[Detail]
	reached      map[ast.Node][]*Sink
	keyReads     []keyRead // nil until they are needed
	sharing
}

// New returns the package of a pass, whose values get their meaning from all.
func New(pass *analysis.Pass, pkg *scope.Package, all flow.Model) *Package {
	m := &Package{
		Tracer: flow.New(pass.Pkg, pass.TypesInfo, all),
		Linked: pass.ResultOf[LinkedAnalyzer].(*Linked), sharing: newSharing(),
		Pass: pass, Scope: pkg, Policy: pkg.Policy, Inherited: inherit(pass, pkg), SinkRules: sinkRules,
		callees: map[flow.Target]*Callee{}, classes: map[types.Type]*Class{}, identifiers: map[string]*identifier{},
		entities: map[string]string{}, definedOn: map[*types.TypeName]types.Type{}, reached: map[ast.Node][]*Sink{},
	}
	m.paramSinks = flow.ParamSinks[Detail]{
		Tracer: m.Tracer, Same: m.sameSink, Positional: InURL,
		Telling: value.Checked | value.Doubtful | value.Passed | value.Keyed | HeaderKey | Inbound,
	}
	return m
}

// Index walks the package's code, without its tests.
func (m *Package) Index() {
	var files []flow.File
	for _, file := range m.Scope.Files {
		if file.LeftOut != scope.TestCode {
			m.indexTypes(file.Syntax)
		}
		if file.Followed() {
			m.Followed = append(m.Followed, file.Syntax)
			files = append(files, flow.File{Syntax: file.Syntax, BareReferences: m.namesMintersBare(file.Syntax)})
		}
	}
	m.Walk(files, func(fn *ast.FuncType) bool { return scope.TakesTesting(m.Info, fn) })
	calls := make([]Call, len(m.Tracer.Calls))
	for i, c := range m.Tracer.Calls {
		calls[i] = Call{c, m.calleeOf(c.Target)}
		m.Calls = append(m.Calls, &calls[i])
	}
	m.noteChecks()
}

// namesMintersBare reports whether a file can name a minter without a selector: by a dot import, or as its own.
func (m *Package) namesMintersBare(file *ast.File) bool {
	return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Name != nil && spec.Name.Name == "." }) ||
		slices.ContainsFunc(m.Policy.Minters, func(own policy.Minter) bool { return strings.HasPrefix(own.Func, m.Scope.Path+".") })
}

func (m *Package) indexTypes(file *ast.File) {
	for _, decl := range file.Decls {
		if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.TYPE {
			for _, spec := range decl.Specs {
				spec := spec.(*ast.TypeSpec)
				obj, _ := m.Info.Defs[spec.Name].(*types.TypeName)
				if origin := m.Info.TypeOf(spec.Type); obj != nil && !obj.IsAlias() && syntax.NamedType(origin) != nil {
					m.definedOn[obj] = origin
					m.definedTypes = append(m.definedTypes, obj)
				}
			}
		}
	}
}

// OwnsFormat reports whether the package may look inside IDs.
func (m *Package) OwnsFormat() bool {
	return m.Scope.Generator || m.Policy.RequestIDs.Packages.Has(m.Scope.Package)
}

// CompareNodes orders by file name and offset, since the order of positions across files differs by host.
func (m *Package) CompareNodes(a, b ast.Node) int {
	return cmp.Or(cmp.Compare(m.Scope.FileAt(a.Pos()).Path, m.Scope.FileAt(b.Pos()).Path), cmp.Compare(a.Pos(), b.Pos()))
}

// DeclarationAt returns the top-level declaration that holds pos.
func (m *Package) DeclarationAt(pos token.Pos) ast.Decl {
	decls := m.Scope.FileAt(pos).Syntax.Decls
	return decls[sort.Search(len(decls)-1, func(i int) bool { return decls[i].End() > pos })]
}
