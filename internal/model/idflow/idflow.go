// Package idflow joins the models into the one analyzer of the suite that has facts.
//
// A function's results and parameter sinks are its [model.Summary], which travels to importers.
// Only the repository's own hand-written code has summaries, so nothing else is ever read.
package idflow

import (
	"reflect"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/idlint/idlint/internal/config/scope"
	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/know/catalog"
	"github.com/idlint/idlint/internal/model"
	"github.com/idlint/idlint/internal/model/cut"
	"github.com/idlint/idlint/internal/model/ident"
	"github.com/idlint/idlint/internal/model/orm"
	"github.com/idlint/idlint/internal/model/query"
	"github.com/idlint/idlint/internal/model/request"
	"github.com/idlint/idlint/internal/model/route"
	"github.com/idlint/idlint/internal/model/share"
	"github.com/idlint/idlint/internal/model/slug"
	"github.com/idlint/idlint/internal/model/text"
	"github.com/idlint/idlint/internal/result/record"
)

// Analyzer gives a [*Package], which is nil for a dependency.
var Analyzer = &analysis.Analyzer{
	Name:       "idflow",
	Doc:        "follow identifiers through a package, for idlint's rules",
	Requires:   []*analysis.Analyzer{scope.Analyzer, model.LinkedAnalyzer},
	ResultType: reflect.TypeFor[*Package](),
	FactTypes:  []analysis.Fact{new(model.Summary), new(model.PackageFact), new(ident.Snowflakes), new(request.Reader), new(request.ErrorText)},
	Run:        run,
}

// A Package is what the analysis found in one package. Values are worked out when they are first
// asked for, so whoever asks must hold the lock: hosts run analyzers side by side.
type Package struct {
	sync.Mutex
	*model.Package
	IDs     *ident.Model
	Flakes  *ident.Flakes
	Queries *query.Model
	Shared  *share.Model

	Mints         []ident.Mint
	GeneratorUses []ident.GeneratorUse
	Prefixes      []record.PrefixUse
	Routes        []record.Route
	Registrations []record.Registration
	Middlewares   []request.Middleware
	Tables        []orm.Table
	// ReadsRequestID says that the package is a [request.Reader].
	ReadsRequestID bool

	slugs    *slug.Model
	texts    *text.Model
	requests *request.Model
	cuts     *cut.Model
	routers  *route.Model
	fields   map[fieldKey]*flow.Cell
}

func run(pass *analysis.Pass) (any, error) {
	pkg := pass.ResultOf[scope.Analyzer].(*scope.Package)
	if pkg == nil {
		return (*Package)(nil), nil
	}
	p := &Package{fields: map[fieldKey]*flow.Cell{}}
	m := model.New(pass, pkg, p)
	p.Package, p.Queries, p.slugs = m, &query.Model{Package: m}, &slug.Model{Package: m}
	p.texts = &text.Model{Package: m, Slugs: p.slugs}
	p.IDs, p.routers, p.requests = ident.New(m, p.texts), route.New(m), request.New(m)
	p.cuts, m.Computed = cut.New(m, p.texts, p.requests), p.computed

	m.Index()
	p.Shared = share.New(m)
	p.noteEffects()
	p.requests.NoteErrors()
	p.findSinks()
	references := m.RoleReferences()
	p.Routes, p.Prefixes, p.Tables = p.routers.Routes(), p.IDs.Prefixes(), orm.Tables(m)
	p.Registrations = p.routers.Registrations()
	p.Mints, p.GeneratorUses, p.Middlewares = p.IDs.Mints(references), p.IDs.GeneratorUses(), p.requests.Middlewares(references)
	p.Flakes, p.ReadsRequestID = ident.FindSnowflakes(m), p.requests.FindReader()
	if m.Linked != nil {
		p.Shared.Stores() // they show which parameters are kept
	}
	if pass.Pkg.Name() != "main" {
		p.Queries.ExportGenerated()
		m.Export(p.IDs.MintingMethods(), p.IDs.Claims(p.Prefixes), p.IDs.PrefixedTypes())
		p.requests.ExportRandomKeys()
		p.requests.ExportErrors()
	}
	return p, nil
}

// noteEffects adds to the index what libraries do with what they are given.
func (p *Package) noteEffects() {
	for _, a := range p.Assignments {
		p.texts.URLEffect(a)
		p.IDs.WrapperEffect(a)
	}
	for _, c := range p.Calls {
		p.routers.Effect(c)
		if c.Callee == nil {
			continue
		}
		p.Shared.Effect(c)
		p.IDs.LinkPort(c, p.Shared.ResultPlace(c, 0))
		for _, role := range c.Callee.Roles {
			p.texts.Effect(c, role)
			p.requests.Effect(c, role)
		}
	}
}

// findSinks visits all that the index holds, and then takes each parameter sink to its function's calls.
func (p *Package) findSinks() {
	for _, a := range p.Assignments {
		if a.Expr == nil {
			continue
		}
		if a.Form == flow.FieldForm && p.Follows(a.Field.Type()) {
			p.FollowField(a)
			p.slugs.FieldSink(a)
			p.Queries.FieldSink(a)
		}
		p.IDs.AssignmentSinks(a)
		p.IDs.EmbeddedSink(a)
		p.IDs.SecretSinks(a)
	}
	for _, cur := range p.Operators {
		p.IDs.OperatorSinks(cur)
		p.cuts.OperatorSinks(cur)
	}
	for _, c := range p.Calls {
		if c.Callee != nil {
			p.callSinks(c)
		} else {
			p.IDs.CalledPrefixSink(c)
		}
	}
	p.IDs.MadeSinks()
	p.FollowOwn()
	p.slugs.KeepSinks()
	p.SortSinks()
}

func (p *Package) callSinks(c *model.Call) {
	p.requests.IDSinks(c)
	if c.Callee.Logs {
		p.requests.LogSinks(c)
		return
	}
	p.IDs.PrefixSink(c)
	p.IDs.PanicSink(c)
	p.IDs.SecretCallSinks(c)
	for _, role := range c.Callee.Roles {
		if registers, ok := role.(catalog.Route); ok {
			p.routers.RoleSinks(c, registers)
		}
		p.requests.RoleSinks(c, role)
		p.cuts.RoleSinks(c, role)
		p.IDs.RoleSinks(c, role)
	}
	if len(c.Callee.Roles) == 0 {
		p.IDs.ParameterSinks(c)
		p.Queries.CallSinks(c)
		p.slugs.UpdateSink(c)
	}
	p.FollowImported(c)
}
