// Package flow answers, once a package, where values come from and where they land.
//
// One walk indexes the package's functions, assignments, stores and calls. Each place where
// an identifier matters is a [Sink]; its [Value] is worked out backwards, on demand and once,
// through reaching assignments, struct fields (each field apart), context keys and calls.
//
// A value that comes from a parameter has an Input part. A sink with such a value becomes a lead
// of its function, and is a sink again at each call, with the arguments put in. A function's
// results and leads are its [Summary], which travels to importers as a fact. So a wrapper costs
// the same at any depth, and nothing but the repository's own hand-written code is ever read.
package flow

import (
	"go/ast"
	"go/types"
	"reflect"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/know/names"
)

// Analyzer gives a [*Package], which is nil for a dependency. It is the only analyzer of the suite with facts.
var Analyzer = &analysis.Analyzer{
	Name:       "idflow",
	Doc:        "follow identifiers through a package, for idlint's rules",
	Requires:   []*analysis.Analyzer{scope.Analyzer},
	ResultType: reflect.TypeFor[*Package](),
	FactTypes:  []analysis.Fact{new(Summary), new(Surroundings)},
	Run:        run,
}

// A Package is what the analysis found in one package. Rules read it concurrently and never change it.
type Package struct {
	Mints         []Mint
	GeneratorUses []GeneratorUse
	Prefixes      []PrefixUse
	Routes        []Route
	DeclaredIDs   []DeclaredID
	Trusting      []Middleware  // where middleware that accepts any inbound request ID is installed
	ChecksInbound bool          // it installs middleware that does not
	OwnsFormat    bool          // it may look inside IDs
	Around        *Surroundings // as its imports gave them
	CutOff        int           // how often a bound of the analysis stopped a value from being followed
	scope         *scope.Package
	imports       []string
	sinks         [sinkKinds][]*Sink
	reached       map[ast.Node][]*Sink
}

// Sinks returns the sinks of a kind whose values could interest a rule, in source order.
func (p *Package) Sinks(kind SinkKind) []*Sink { return p.sinks[kind] }

// Reaches returns the sinks of a kind that the part made at node reaches, in source order.
func (p *Package) Reaches(node ast.Node, kind SinkKind) []*Sink {
	var sinks []*Sink
	for _, s := range p.reached[node] {
		if s.Kind == kind {
			sinks = append(sinks, s)
		}
	}
	return sinks
}

// A tracer is the state of the analysis of one package.
type tracer struct {
	*Package
	solver
	index
	pass   *analysis.Pass
	info   *types.Info
	policy *policy.Policy

	callees     map[*types.Func]*Callee
	classes     map[types.Type]*typeClass
	spellings   map[string]*spelling
	entities    map[string]string // by a name's words, joined
	reads       map[fieldKey]*cell
	mounts      map[ast.Node]*mount
	inFileNames map[ast.Node]bool // constants that end up before an ID in the name of a file
	queue       []*lead           // not yet applied to their function's calls
	claimed     map[*Callee]bool  // Prefix methods that an ID type of this package calls
}

func run(pass *analysis.Pass) (any, error) {
	pkg := pass.ResultOf[scope.Analyzer].(*scope.Package)
	if pkg == nil {
		return (*Package)(nil), nil
	}
	if err := verifyPolicy(pass.Pkg, pkg.Policy); err != nil {
		return nil, err
	}
	t := &tracer{
		Package:     &Package{scope: pkg, Around: inherit(pass, pkg), reached: map[ast.Node][]*Sink{}},
		pass:        pass,
		info:        pass.TypesInfo,
		policy:      pkg.Policy,
		callees:     map[*types.Func]*Callee{},
		classes:     map[types.Type]*typeClass{},
		spellings:   map[string]*spelling{},
		entities:    map[string]string{},
		reads:       map[fieldKey]*cell{},
		mounts:      map[ast.Node]*mount{},
		inFileNames: map[ast.Node]bool{},
		claimed:     map[*Callee]bool{},
	}
	t.OwnsFormat = pkg.Generator || pkg.Policy.RequestIDs.Packages.Has(pkg.Package)
	for _, imported := range pass.Pkg.Imports() {
		t.imports = append(t.imports, imported.Path())
	}
	t.buildIndex()
	t.findSinks()
	t.findRoutes()
	t.findPrefixUses()
	t.findMints()
	t.findDeclarations()
	t.export()
	t.CutOff += t.cutOff
	return t.Package, nil
}

// A spelling is what an identifier says.
type spelling struct {
	words names.Name
	kinds []SinkKind // that a destination so named is
}

// spellings holds each identifier met so far. A repository's packages share most of theirs.
var spellings sync.Map

func (t *tracer) spelling(identifier string) *spelling {
	s := t.spellings[identifier]
	if s == nil {
		shared, ok := spellings.Load(identifier)
		if !ok {
			words := names.Of(identifier)
			shared, _ = spellings.LoadOrStore(strings.Clone(identifier), &spelling{words, kindsOf(words)})
		}
		s = shared.(*spelling)
		t.spellings[identifier] = s
	}
	return s
}

func (t *tracer) name(identifier string) names.Name { return t.spelling(identifier).words }

func (t *tracer) destinationKinds(identifier string) []SinkKind { return t.spelling(identifier).kinds }
